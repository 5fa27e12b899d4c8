"""The Perceptron's panes for samples that are pictures."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from textual.binding import Binding

from nnfl_tui import figures as kinds
from nnfl_tui.figures import Figure
from nnfl_tui.model.bits import Array, Bits
from nnfl_tui.model.perceptron import Perceptron
from nnfl_tui.networks.perceptron import figures
from nnfl_tui.networks.perceptron.narration import label_text
from nnfl_tui.networks.perceptron.predictions import predict
from nnfl_tui.networks.perceptron.state import TrainingState
from nnfl_tui.session.document import Document
from nnfl_tui.session.numbers import to_bytes
from nnfl_tui.session.patterns import Pattern
from nnfl_tui.session.samples import Sample
from nnfl_tui.session.wording import short
from nnfl_tui.ui import picture
from nnfl_tui.ui.keys import Hint
from nnfl_tui.ui.text import Line, cells, fit, line
from nnfl_tui.ui.widgets.bars import span_bar
from nnfl_tui.ui.widgets.bit_grid import BitGrid
from nnfl_tui.ui.widgets.gallery import Gallery
from nnfl_tui.ui.widgets.pane import Drawing, Pane


def _shown(state: TrainingState) -> Array:
    """The picture being scored: the sample being presented, or else the user's own."""
    turn, document = state.turn, state.document
    return document.samples[turn.sample].values if turn else np.frombuffer(document.query)


class InputPicture(BitGrid[TrainingState]):  # as Input, it would take the text field's CSS
    NAME = "Input"
    BINDINGS = [
        Binding("[", "choose(-1)", "Take the previous sample as the input", group=Hint("samples")),
        Binding("]", "choose(1)", "Take the next sample as the input", group=Hint("samples")),
        Binding("A", "add", "Add the input to the samples", group=Hint("add")),
    ]

    def pattern(self) -> Pattern:
        turn = self.state.turn
        name = label_text(self.state.document.samples[turn.sample].label) if turn else ""
        return Pattern.of(name, _shown(self.state) > 0)

    def with_bits(self, bits: Bits) -> Document:
        return self.state.document.edited(query=to_bytes(bits))

    def action_choose(self, direction: int) -> None:
        document = self.state.document
        pictures = document.samples + document.tests if document.tests else document.samples
        alike = pictures.matching(document.query)
        at = alike[0] if alike else -direction
        while (at := at + direction) % len(pictures) in alike and len(alike) < len(pictures):
            pass
        self.edit(document.edited(query=pictures[at % len(pictures)].data))

    def action_add(self) -> None:
        document, data = self.state.document, to_bytes(self.pattern().bits)

        def take(text: str) -> None:
            self.edit(
                document.with_sample(len(document.samples), Sample(document.as_label(text), data))
            )

        self.ask("Its label", "", take)


class Scores(Pane[TrainingState]):
    NAME = "Scores"

    def _network(self) -> Perceptron:
        return self.state.turn.before if self.state.turn else self.state.network

    def draw(self, width: int, height: int) -> Drawing:
        names, margins = (
            self.state.document.output_names,
            self._network().margins(_shown(self.state))[0],
        )
        shown = np.sort(np.argsort(-margins, kind="stable")[:height])
        texts = [short(margin, 2) for margin in margins[shown]]
        left = min(width // 3, max(cells(names[n]) for n in shown))
        right, axis = max(4, *map(len, texts)), (min(0, margins.min()), max(0, margins.max()))
        lines: list[Line] = []
        for n, text in zip(shown, texts):
            best = n == margins.argmax() and margins.any()
            style = "plus" if margins[n] > 0 else "minus"
            lines.append(
                line("▶" if best else " ", "accent")
                + fit(line(names[n], "accent" if best else ""), left + 1)
                + span_bar(0, margins[n], axis, width - left - right - 3, style)
                + line(text.rjust(right + 1), style)
            )
            lines += [()] if 2 * len(shown) <= height else []
        return Drawing(lines, self._caption())

    def _caption(self) -> Line:
        if len(self.state.document.classes) < 2 or not self._network().weights.any():
            return line("untrained", "dim")
        [found] = predict(self.state.document, self._network(), _shown(self.state)[None])
        return line(f"predicts {label_text(found.label)}", "strong")

    def figure(self) -> Figure:
        names, [margins] = (
            self.state.document.output_names,
            self._network().margins(_shown(self.state)),
        )
        return kinds.Bars(names, margins, "output", "sum less threshold", title="Scores")

    def detail(self) -> str:
        return "Each output's sum less its threshold, for the input. The largest is the prediction."


class WeightPictures(Gallery[TrainingState]):
    NAME = "Pictures"
    PIXELS = picture.HEAT

    def titles(self) -> Sequence[str]:
        return ["Weight pictures", self.NAME]

    def count(self) -> int:
        return len(self.state.document.output_names)

    def kinds(self, number: int) -> Array:
        weights = self.state.network.weights
        return picture.heat(weights[number], np.abs(weights).max())

    def label(self, number: int, width: int) -> tuple[str, Line]:
        turn = self.state.turn
        error = f"{turn.errors[number]:+.2g}" if turn and turn.errors[number] else ""
        return self.state.document.output_names[number], line(error, "bad") if error else ()

    def figure(self) -> Figure:
        return figures.weights(self.state)

    def caption(self) -> Line:
        top, (width, _, appearance) = np.abs(self.state.network.weights).max(), self.place[:3]
        return picture.legend(top, width - 4, not appearance.paints)


class Pictures(Gallery[TrainingState]):
    NAME = "Samples"
    BINDINGS = [
        Binding("t", "take", "Take this sample as the input", group=Hint("take")),
        Binding("D,delete", "delete", "Delete this sample", group=Hint("delete")),
    ]

    def count(self) -> int:
        return len(self.state.document.samples)

    def kinds(self, number: int) -> Array:
        return (self.state.document.samples[number].values > 0).view(np.uint8)

    def label(self, number: int, width: int) -> tuple[str, Line]:
        return label_text(self.state.document.samples[number].label), ()

    def active(self) -> int | None:
        return turn.sample if (turn := self.state.turn) else None

    def action_take(self) -> None:
        document = self.state.document
        self.edit(document.edited(query=document.samples[self.selected].data))

    def action_delete(self) -> None:
        self.edit(self.state.document.with_sample(self.selected))
