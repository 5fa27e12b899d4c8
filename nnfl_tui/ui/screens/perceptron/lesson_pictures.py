"""The Perceptron's panes for samples that are pictures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from nnfl_tui.book.perceptron import label_text
from nnfl_tui.book.wording import short
from nnfl_tui.model.bits import Array, Bits
from nnfl_tui.model.perceptron import Perceptron
from nnfl_tui.session.numbers import to_bytes
from nnfl_tui.session.patterns import Pattern
from nnfl_tui.session.samples import Sample
from nnfl_tui.ui import picture
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.pane import Pane
from nnfl_tui.ui.text import Line, cells, fit, line
from nnfl_tui.ui.widgets.bars import span_bar
from nnfl_tui.ui.widgets.bit_grid import BitGrid
from nnfl_tui.ui.widgets.gallery import Gallery

if TYPE_CHECKING:
    from nnfl_tui.ui.screens.perceptron.lesson import LessonScreen


def _shown(screen: LessonScreen) -> Array:
    """The picture being scored: the sample being presented, or else the user's own."""
    return screen.turn.inputs if screen.turn else np.frombuffer(screen.work.query)


class Query(BitGrid):
    screen: LessonScreen
    name = "Input"

    def pattern(self) -> Pattern:
        turn = self.screen.turn
        name = label_text(self.screen.work.samples[turn.sample].label) if turn else ""
        return Pattern.of(name, _shown(self.screen) > 0)

    def put(self, bits: Bits) -> None:
        self.screen.edit(self.screen.work.edited(query=to_bytes(bits)))

    @key("[ ]", "Take the previous|next sample as the input", -1, 1, hint="samples")
    def choose(self, direction: int) -> None:
        work = self.screen.work
        pictures = work.samples + work.tests if work.tests else work.samples
        alike = pictures.matching(work.query)
        at = alike[0] if alike else -direction
        while (at := at + direction) % len(pictures) in alike and len(alike) < len(pictures):
            pass
        self.screen.edit(work.edited(query=pictures[at % len(pictures)].data))

    @key("A", "Add the input to the samples", hint="add")
    def add(self) -> None:
        work, data = self.screen.work, to_bytes(self.pattern().bits)

        def take(text: str) -> None:
            self.screen.edit(work.with_sample(len(work.samples), Sample(work.as_label(text), data)))

        self.screen.bench.ask("Its label", "", take)


class Scores(Pane):
    screen: LessonScreen
    name = "Scores"

    def _network(self) -> Perceptron:
        return self.screen.turn.before if self.screen.turn else self.screen.network

    def draw(self, width: int, height: int) -> Sequence[Line]:
        names, margins = (
            self.screen.work.output_names,
            self._network().margins(_shown(self.screen))[0],
        )
        shown = np.sort(np.argsort(-margins, kind="stable")[:height])
        texts = [short(margin, 2) for margin in margins[shown]]
        left = min(width // 3, max(cells(names[n]) for n in shown))
        right, axis = max(4, *map(len, texts)), (min(0, margins.min()), max(0, margins.max()))
        lines: list[Line] = []
        for n, text in zip(shown, texts):
            best = n == margins.argmax() and margins.any()
            ink = "plus" if margins[n] > 0 else "minus"
            lines.append(
                line("▶" if best else " ", "accent")
                + fit(line(names[n], "accent" if best else ""), left + 1)
                + span_bar(0, margins[n], axis, width - left - right - 3, ink)
                + line(text.rjust(right + 1), ink)
            )
            lines += [()] if 2 * len(shown) <= height else []
        return lines

    def caption(self, width: int) -> Line:
        if len(self.screen.work.classes) < 2 or not self._network().weights.any():
            return line("untrained", "dim")
        winner = self._network().winners(_shown(self.screen))[0]
        return line(f"predicts {label_text(self.screen.work.classes[winner])}", "strong")

    def detail(self) -> str:
        return "Each output's sum less its threshold, for the input. The largest is the prediction."


class WeightPictures(Gallery):
    screen: LessonScreen
    name = "Pictures"
    looks = picture.HEAT

    def title(self) -> str:
        return "Weight pictures"

    def count(self) -> int:
        return len(self.screen.work.output_names)

    def kinds(self, number: int) -> Array:
        weights = self.screen.network.weights
        return picture.heat(weights[number], np.abs(weights).max())

    def label(self, number: int, width: int) -> tuple[str, Line]:
        turn = self.screen.turn
        error = f"{turn.errors[number]:+}" if turn and turn.errors[number] else ""
        return self.screen.work.output_names[number], line(error, "bad") if error else ()

    def caption(self, width: int) -> Line:
        return picture.legend(
            np.abs(self.screen.network.weights).max(), width, not self.screen.ink.paints
        )


class Samples(Gallery):
    screen: LessonScreen
    name = "Samples"

    def count(self) -> int:
        return len(self.screen.work.samples)

    def kinds(self, number: int) -> Array:
        return (self.screen.work.samples[number].values > 0).view(np.uint8)

    def label(self, number: int, width: int) -> tuple[str, Line]:
        return label_text(self.screen.work.samples[number].label), ()

    def active(self) -> int | None:
        return turn.sample if (turn := self.screen.turn) else None

    @key("t", "Take this sample as the input", hint="take")
    def take(self) -> None:
        work = self.screen.work
        self.screen.edit(work.edited(query=work.samples[self.selected].data))

    @key("D,delete", "Delete this sample", hint="delete")
    def delete(self) -> None:
        self.screen.edit(self.screen.work.with_sample(self.selected))
