"""The panes of the Perceptron in the book's form."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from nnfl_tui.book.wording import compared, short
from nnfl_tui.model.errors import InputError
from nnfl_tui.session.patterns import Shape
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.pane import Pane, clamp
from nnfl_tui.ui.text import Line, fit, in_middle, line, remark
from nnfl_tui.ui.widgets.bars import span_bar
from nnfl_tui.ui.widgets.grid import Grid, RowCells
from nnfl_tui.ui.widgets.matrix import Matrix
from nnfl_tui.ui.widgets.number_editor import NumberEditor
from nnfl_tui.ui.widgets.table import Table

if TYPE_CHECKING:
    from nnfl_tui.ui.screens.perceptron.vectors import VectorsScreen

INPUT, WEIGHT, PRODUCT = 1, 3, 5  # the columns with numbers


class Neuron(NumberEditor, Table):
    """A line for each input, then the sum and the threshold."""

    screen: VectorsScreen
    name = "Neuron"
    _margin = 0

    def title(self) -> str:
        work = self.screen.work
        return "Cash register" if work.items else f"Vector {work.current + 1} of {work.count}"

    def header(self) -> Sequence[str]:
        if self.screen.work.items:
            return ["", "price", "", "quantity", "", "cost"]
        return ["", "input", "", "weight", "", "product"]

    def count(self) -> int:
        return self.screen.work.width + 2

    def rows(self, first: int) -> Iterator[Sequence[Any]]:
        work, known = self.screen.work, self.screen.known
        neuron = work.evaluate(work.current)
        for i in range(first, work.width):
            value, weight = float(neuron.inputs[i]), float(neuron.weights[i])
            shown = "?" if work.items and i >= known else value
            yield [
                work.items[i] if work.items else i + 1,
                shown,
                "×",
                weight,
                "=",
                value * weight if i < known else "?",
            ]
        total = neuron.activation if known >= work.width else "?"
        last = [["bill" if work.items else "sum", "", "", "", "", total]]
        last += [["limit" if work.items else "threshold", "", "", "", "", neuron.threshold]]
        yield from last[max(0, first - work.width) :]

    def active(self) -> int | None:
        known = self.screen.known
        return known - 1 if self.screen.desk.run and known else None

    def ink(self, row: int, column: int, value: Any) -> str:
        if not isinstance(value, float):
            return "dim"
        return "" if column <= WEIGHT else "strong"

    @property
    def cursor(self) -> Shape:
        """Always on something that can be edited."""
        work = self.screen.work
        if self._row >= work.width:
            return work.width + 1, PRODUCT
        return max(0, self._row), WEIGHT if work.items or self._column > INPUT else INPUT

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if self.count() < height:  # all in sight, so the cursor need not follow the run
            self._followed = self.active()
        self._margin = 1 if height > self.count() + 2 else 0
        return [*[()] * self._margin, *super().draw(width, height)]

    def move(self, direction: Shape) -> None:
        width = self.screen.work.width
        self._row = clamp(min(self.cursor[0], width) + direction[0], width + 1)
        if direction[1]:
            self._column = INPUT if direction[1] < 0 else WEIGHT

    def click(self, x: int, y: int) -> None:
        super().click(x, y - self._margin)

    def nudge(self, direction: int) -> None:
        self.step = 1.0 if self.screen.work.items else 0.1
        super().nudge(direction)

    def _part(self) -> str:
        return {INPUT: "inputs", WEIGHT: "weights"}.get(self.cursor[1], "thresholds")

    def numbers(self) -> tuple[list[float], int]:
        work, part = self.screen.work, self._part()
        return getattr(work, part)[work.current].tolist(), self.cursor[0] * (part != "thresholds")

    def put(self, values: dict[int, float]) -> None:
        self.screen.edit(self.screen.work.with_row(self._part(), self.row_with(values)))

    @key("space", "Toggle the number between 0 and 1", hint="toggle")
    def toggle(self) -> None:
        row, place = self.numbers()
        self.put({place: float(not row[place])})


class Total(Pane):
    """Each product as a step along one axis, towards the threshold."""

    screen: VectorsScreen
    name = "Sum"

    def title(self) -> str:
        return "Bill against the limit" if self.screen.work.items else "Sum against the threshold"

    def draw(self, width: int, height: int) -> Sequence[Line]:
        work, known = self.screen.work, self.screen.known
        if work.hidden:
            return remark("The prices are hidden until you press enter.", width, height)
        neuron = work.evaluate(work.current)
        sums = np.append(0, np.cumsum(neuron.weights * neuron.inputs))
        axis = min(sums.min(), neuron.threshold), max(sums.max(), neuron.threshold)
        room, rows = width - 9, []
        shown = range(work.width) if work.width < height else ()
        for i in shown:
            start, end = sums[i : i + 2] if i < known else (0, 0)
            ink = "plus" if end > start else "minus"
            label = work.items[i] if work.items else str(i + 1)
            rows.append((label, span_bar(start, end, axis, room, ink, neuron.threshold)))
        so_far = sums[min(known, work.width)]
        ink = "series0" if known <= work.width else self._ink()
        rows.append(("sum", span_bar(0, so_far, axis, room, ink, neuron.threshold)))
        if 2 * len(rows) <= height + 1:
            gap = ("", span_bar(0, 0, axis, room, "", neuron.threshold, " "))
            rows = [row for bar in rows for row in (gap, bar)][1:]
        lines = [fit(line(label.rjust(6), "dim"), 7) + spans for label, spans in rows]
        return in_middle(lines, width, height)

    def caption(self, width: int) -> Line:
        work = self.screen.work
        if self.screen.known <= work.width:
            return ()
        neuron = work.evaluate(work.current)
        sign = compared(neuron.activation, neuron.threshold)
        words = f"{short(neuron.activation)} {sign} {short(neuron.threshold)}"
        return line(f"{words}: output {int(neuron.fires)}", self._ink())

    def _ink(self) -> str:
        """Firing is good news, except at the till."""
        work = self.screen.work
        neuron = work.evaluate(work.current)
        if work.items:
            return "good" if neuron.activation <= neuron.threshold else "bad"
        return "good" if neuron.fires else "dim"


class Rows(Table):
    screen: VectorsScreen
    name = "Vectors"
    columns_reached = slice(1)

    def header(self) -> Sequence[str]:
        return ["vector", "sum", "threshold", "output"]

    def count(self) -> int:
        return self.screen.work.count

    def rows(self, first: int) -> Iterator[Sequence[Any]]:
        work, known = self.screen.work, self.screen.known
        for number in range(first, work.count):
            neuron = work.evaluate(number)
            secret = work.hidden or (number == work.current and known <= work.width)
            yield [
                number + 1,
                "?" if secret else neuron.activation,
                neuron.threshold,
                "?" if secret else int(neuron.fires),
            ]

    def active(self) -> int:
        return self.screen.work.current

    def move(self, direction: Shape) -> None:
        self.screen.choose(direction[0])


class Part(NumberEditor, Matrix):
    """All the vectors' weights, or all their inputs."""

    screen: VectorsScreen
    step = 0.1
    empty = "The prices are hidden."

    def __init__(self, screen: VectorsScreen, part: str) -> None:
        super().__init__(screen)
        self.name, self._part = part.capitalize(), part

    def grid(self) -> Grid | None:
        work = self.screen.work
        if work.hidden and self._part == "inputs":
            return None

        cells = RowCells(getattr(work, self._part))
        return Grid((work.count, work.width), cells, lit_row=work.current, first=1)

    def numbers(self) -> tuple[list[float], int]:
        if not (grid := self.grid()):
            raise InputError(self.empty)
        row, column = self.cursor(grid)
        return grid.row(row), column

    def put(self, values: dict[int, float]) -> None:
        work = replace(self.screen.work, current=clamp(self._cursor[0], self.screen.work.count))
        row = self.row_with(values)
        self.screen.edit(work.with_row(self._part, row))
