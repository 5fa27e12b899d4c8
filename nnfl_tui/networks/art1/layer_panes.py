"""ART1's two layers during a search."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from nnfl_tui import figures
from nnfl_tui.model.art1 import NO_CATEGORY
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.search import Trial
from nnfl_tui.networks.art1.run import Instant
from nnfl_tui.networks.art1.state import ART1State
from nnfl_tui.session.patterns import drawable
from nnfl_tui.session.wording import short
from nnfl_tui.ui import picture
from nnfl_tui.ui.text import Line, beside, in_middle, line
from nnfl_tui.ui.widgets.bars import span_bar
from nnfl_tui.ui.widgets.border import Window
from nnfl_tui.ui.widgets.pane import Drawing, Pane


def _expected(now: Instant | None) -> Trial | None:
    """The trial, once the winner's expectation has reached F1."""
    return now.trial if now and now.phase != "competition" else None


class F1(Pane[ART1State]):
    """The expectation beside the input, and the bits that survive both."""

    NAME = "F1"

    def _activations(self) -> Array:
        now = self.state.instant
        if trial := _expected(now):
            return trial.activations
        return now.search.before.f1(now.search.bits) if now else self.state.resting.f1_at_rest

    def titles(self) -> Sequence[str]:
        now = self.state.instant
        if trial := _expected(now):
            return [f"F1 under neuron {trial.neuron}"]
        return ["F1, input alone" if now else "F1 at rest"]

    def draw(self, width: int, height: int) -> Drawing:
        now = self.state.instant
        trial = _expected(now)
        shape = self.state.document.shape
        activations = self._activations()
        bits = now.search.bits if now else np.zeros(len(activations), np.uint8)
        outputs = np.where(activations > 0, picture.ON, picture.LOST * bits)
        if shape[0] == 1 and len(bits) < height:
            lines = self._numbers(bits, trial, activations, outputs, width)
            return Drawing(in_middle(lines, width, height))

        unknown = np.full(len(bits), picture.UNKNOWN)
        shown = {"expects": (trial.expectation > 0) * 1 if trial else unknown, "match": outputs}
        grids = {name: picture.as_grid(kinds, shape) for name, kinds in shown.items()}
        folded = picture.folded(shape)
        appearance = self.place.appearance
        if folded[0] == 1:
            scale = picture.largest(folded, width, 1)
            rows = [
                [line(name, "dim"), *picture.draw(grid, scale, appearance)]
                for name, grid in grids.items()
            ]
            return Drawing(in_middle([*rows[0], (), *rows[1]], width, height))
        half = (width - 1) // 2
        scale = picture.largest(folded, half, height - 1)
        cards = [
            [*picture.draw(grid, scale, appearance), line(name, "dim")]
            for name, grid in grids.items()
        ]
        return Drawing(in_middle(beside(cards, half, 1), width, height))

    def _numbers(
        self, bits: Array, trial: Trial | None, activations: Array, outputs: Array, width: int
    ) -> list[Line]:
        decimals = 6 if width >= 30 else 3
        wide = decimals + 4
        lines = [line(f" in {'expects':>7}{'act':>{wide}} out", "dim")]
        for i, bit in enumerate(bits.tolist()):
            expected = short(trial.expectation[i], 2) if trial else ""
            given, output = picture.BITS[bit], picture.BITS[outputs[i]]
            activation = short(activations[i], decimals)
            lines.append(
                (
                    (f" {given.digit} ", given.style),
                    (f"{expected:>8}", "dim" if expected == "0" else ""),
                    (f"{activation:>{wide}} ", "plus" if activations[i] > 0 else "minus"),
                    (f" {output.digit} ", output.style),
                )
            )
        return lines

    def figure(self) -> figures.Figure:
        now, shape = self.state.instant, self.state.document.shape
        if not now:
            raise InputError("F1 is at rest; n presents the input")
        shown = {"input": now.search.bits}
        if trial := _expected(now):
            shown |= {"expectation": (trial.expectation > 0).view(np.uint8), "match": trial.outputs}
        pictures = [(name, drawable(bits, shape)) for name, bits in shown.items()]
        return figures.Pictures({"": pictures}, title=self.titles()[0])

    def detail(self) -> str:
        levels = ", ".join(short(value) for value in np.unique(self._activations())[::-1])
        return f"F1 activations: {levels}. Above 0 is on; lost input bits are marked."


class F2(Pane[ART1State]):
    """The competition as bars, over the match against the vigilance."""

    NAME = "F2"

    def active(self) -> int:
        return self.state.step

    def window(self) -> Window:
        """The strongest neurons, as far down as the search has gone."""
        now = self.state.instant
        rows = max(1, self.place.height - 3)
        total = (now.search.before if now else self.state.resting).neurons
        if self.view.scrolled:
            first = self.view.top
        elif now:
            first = now.turn - rows + 1
        else:
            first = 0
        return Window(max(0, min(first, total - rows)), rows, total)

    def draw(self, width: int, height: int) -> Drawing:
        now = self.state.instant
        rows = max(1, height - 3)
        network = now.search.before if now else self.state.resting
        competing = now is not None and now.turn >= 0 and (now.turn > 0 or now.phase != "input")
        activations = now.search.f2 if now and competing else np.zeros(network.neurons)
        trial = now.trial if now else None
        out = set(now.search.tried[: max(0, now.turn)].tolist()) if now else set()
        if now and trial and not trial.resonates and now.matched:
            out.add(trial.neuron)

        shown = np.arange(network.neurons)
        if len(shown) > rows:
            shown = np.argsort(-activations, kind="stable")[self.window().first :][:rows]
        digits = len(str(shown.max()))
        decimals = 6 if width > 32 else 2
        lines: list[Line] = []
        for neuron in shown.tolist():
            if neuron in out:
                glyph, style = "✗", "bad"
            elif trial is not None and neuron == trial.neuron:
                glyph, style = "▶", "accent"
            elif neuron < network.committed:
                glyph, style = " ", "series0"
            else:
                glyph, style = " ", "dim"
            value = short(activations[neuron], decimals).rjust(decimals + 3)
            room = width - digits - len(value) - 2
            bar = span_bar(0, activations[neuron], (0, activations.max()), room, style)
            lines.append(((f"{glyph}{neuron:>{digits}} ", style), *bar, (value, style)))
            if 2 * len(shown) <= rows + 1:
                lines.append(())
        lines += [()] * (height - 2 - len(lines))
        return Drawing(lines + self._gauge(now, network.vigilance, width), self._caption())

    def _gauge(self, now: Instant | None, vigilance: float, width: int) -> list[Line]:
        trial = now.trial if now and now.matched else None
        if not trial:
            words, style = f"vigilance {short(vigilance, 3)}", "dim"
        else:
            sign, style = ("≥", "good") if trial.resonates else ("<", "bad")
            words = f"match {short(trial.match, 2)} {sign} {short(vigilance, 3)}"
            words = words if len(words) <= width else words.removeprefix("match ")
        bar = span_bar(0, trial.match if trial else 0, (0, 1), width - 2, style, vigilance)
        return [line(words.center(width), style), line(" ") + bar]

    def figure(self) -> figures.Figure:
        if not (now := self.state.instant):
            raise InputError("F2 is at rest; n presents the input")
        names = list(map(str, range(len(now.search.f2))))
        return figures.Bars(
            names, now.search.f2, "F2 neuron", "activation", title="The competition in F2"
        )

    def _caption(self) -> Line:
        now = self.state.instant
        if not now or not now.matched:
            return ()
        if now.decided and now.search.winner == NO_CATEGORY:
            return line("no category", "bad")
        if now.trial and now.trial.resonates:
            return line("resonance", "good")
        return line("reset", "bad")

    def detail(self) -> str:
        return (
            "Each F2 neuron's bottom-up weights times the input. The largest that is not reset "
            "wins, and stays if its match reaches the vigilance."
        )
