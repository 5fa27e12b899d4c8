"""The tables and charts of the Perceptron's training."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np

from nnfl_tui.book.perceptron import label_text
from nnfl_tui.files.export import csv_lines
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.perceptron import Perceptron
from nnfl_tui.session.numbers import to_bytes
from nnfl_tui.session.samples import Label, Sample
from nnfl_tui.ui import plot
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.pane import Pane, clamp
from nnfl_tui.ui.text import Line, line, remark
from nnfl_tui.ui.widgets.grid import Grid
from nnfl_tui.ui.widgets.matrix import Matrix
from nnfl_tui.ui.widgets.number_editor import NumberEditor
from nnfl_tui.ui.widgets.table import Table

if TYPE_CHECKING:
    from nnfl_tui.ui.screens.perceptron.lesson import LessonScreen

UNTRAINED = "Press a or n to train."
WEIGHTS_TABULATED = 12  # on screen; an exported table has every column


class Samples(NumberEditor, Table):
    screen: LessonScreen
    name = "Samples"
    columns_reached = slice(1, None)
    step = 0.1
    _column = 10**9  # on the label

    def header(self) -> Sequence[str]:
        return ["", *self.screen.work.columns, "label"]

    def count(self) -> int:
        return len(self.screen.work.samples)

    def rows(self, first: int) -> Iterator[Sequence[Any]]:
        samples = self.screen.work.samples
        return (
            [n, *samples[n].values.tolist(), samples[n].label] for n in range(first, len(samples))
        )

    def active(self) -> int | None:
        return turn.sample if (turn := self.screen.turn) else None

    def ink(self, row: int, column: int, value: Any) -> str:
        work = self.screen.work
        if column > work.width:
            return plot.marker(work.classes.index(value))[1]
        return "" if column else "dim"

    @property
    def _sample(self) -> Sample:
        return self.screen.work.samples[self.cursor[0]]

    @property
    def _on_label(self) -> bool:
        return self.cursor[1] > self.screen.work.width

    def _replace(self, *new: Sample) -> None:
        self.screen.edit(self.screen.work.with_sample(self.cursor[0], *new))

    def _relabel(self, label: Label) -> None:
        self._replace(self._sample._replace(label=label))

    def numbers(self) -> tuple[list[float], int]:
        if self._on_label:
            raise InputError("this is a label: space changes it, and = types one")
        return self._sample.values.tolist(), self.cursor[1] - 1

    def put(self, values: dict[int, float]) -> None:
        row = self.row_with(values)
        self._replace(self._sample._replace(data=to_bytes(row)))

    def type_numbers(self) -> None:
        if not self._on_label:
            super().type_numbers()
            return
        work = self.screen.work
        self.screen.bench.ask(
            "Label", label_text(self._sample.label), lambda text: self._relabel(work.as_label(text))
        )

    @key("space", "Toggle the label, or a number between 0 and 1", hint="toggle")
    def toggle(self) -> None:
        if self._on_label:
            self._relabel(self.screen.work.next_label(self._sample.label))
        else:
            row, place = self.numbers()
            self.put({place: float(not row[place])})

    @key("A,C", "Add a sample, as a copy of this one", hint="add")
    def add(self) -> None:
        self._replace(self._sample, self._sample)
        self.move((1, 0))

    @key("D,delete", "Delete this sample", hint="delete")
    def delete(self) -> None:
        self._replace()

    @key("{ }", "Move this sample earlier|later in the list", -1, 1)
    def reorder(self, direction: int) -> None:
        work, row = self.screen.work, self.cursor[0]
        place = clamp(row + direction, len(work.samples))
        self.screen.edit(work.edited(samples=work.samples.moved(row, place)))
        self._row = place

    def as_text(self) -> Iterable[str]:
        return csv_lines(row[1:] for row in chain([self.header()], self.rows(0)))


def _with_thresholds(network: Perceptron) -> Array:
    return np.column_stack([network.weights, network.thresholds])


class Weights(NumberEditor, Matrix):
    screen: LessonScreen
    name = "Weights"
    step = 0.1

    def title(self) -> str:
        learned = self.screen.work.learned
        if self.screen.turn:
            return self.name
        if not learned or (self.screen.training and not self.screen.desk.step):
            return "Starting weights"
        return "Learned weights" if learned.stopped == "converged" else "Weights: no solution"

    def grid(self) -> Grid:
        work, turn = self.screen.work, self.screen.turn
        return Grid.of(
            _with_thresholds(self.screen.network),
            _with_thresholds(turn.before) if turn else None,
            row_names=work.class_names if len(work.output_names) > 1 else ["w"],
            column_names=[*work.columns, "threshold"],
        )

    def named_in_full(self, grid: Grid) -> Grid:
        return replace(grid, row_names=self.screen.work.output_names)

    def describe(self, grid: Grid, row: int, column: int) -> str:
        name = self.screen.work.output_names[row]
        return (
            f"Editing sets the starting weights. The output for {name}, {grid.column_name(column)}"
        )

    def numbers(self) -> tuple[list[float], int]:
        row, column = self.cursor(grid := self.grid())
        values = grid.row(row)
        return (values[-1:], 0) if column == len(values) - 1 else (values[:-1], column)

    def put(self, values: dict[int, float]) -> None:
        work, (row, column) = self.screen.work, self.cursor(self.grid())
        places = {work.width if column == work.width else at: v for at, v in values.items()}
        self.screen.edit(work.with_weights(self.screen.network, row, places))
        if work.learned:
            others = "as you typed them" if work.has_typed_start else "those that were on show"
            self.screen.bench.tell(f"That is now a starting value. The other weights are {others}.")


class TrainingTable(Table):
    screen: LessonScreen
    name = "Table"
    empty = UNTRAINED
    _narrow = False
    _headings: Sequence[str] = ()

    def title(self) -> str:
        return "Training table"

    def draw(self, width: int, height: int) -> Sequence[Line]:
        self._narrow = width < 50 + 12 * self.screen.work.width
        self._headings = self.header()
        return super().draw(width, height)

    def _abridged(self, row: list[Any]) -> list[Any]:
        """Without the changes, and if room is short without the inputs and the output too."""
        work = self.screen.work
        count = work.width
        start = len(row) - 3 * count - 6
        target, total, output, error = row[start + count :][:4]
        weights = row[-count - 1 :] if count <= WEIGHTS_TABULATED else row[-1:]
        if start > 2 and row[2] in work.output_names:
            row[2] = work.class_names[work.output_names.index(row[2])]
        if self._narrow and start > 2:
            return [*row[:start], total, error, *weights]
        if self._narrow:
            return [*row[:start], target, total, error, *weights]
        return [*row[: start + count], target, total, output, error, *weights]

    def header(self) -> Sequence[str]:
        return self._abridged(run.table_header()) if (run := self.screen.training) else [""]

    def count(self) -> int:
        run = self.screen.training
        return min(self.screen.desk.step, run.last - 1) * run.outputs if run else 0

    def rows(self, first: int) -> Iterator[Sequence[Any]]:
        if run := self.screen.training:
            yield from (self._abridged(run.table_row(row)) for row in range(first, self.count()))

    def active(self) -> int | None:
        return self.count() - 1

    def ink(self, row: int, column: int, value: Any) -> str:
        return "bad" if value and self._headings[column] == "error" else ""

    def as_text(self) -> Iterable[str]:
        if not (run := self.screen.training):
            raise InputError("there is no training table yet; a trains")
        return csv_lines(
            chain([run.table_header()], map(run.table_row, range((run.last - 1) * run.outputs)))
        )


class Mistakes(Pane):
    screen: LessonScreen
    name = "Mistakes"

    def _counts(self) -> Sequence[int]:
        """For the epochs that have ended by now."""
        learned, run = self.screen.work.learned, self.screen.training
        return (
            learned.mistakes[: self.screen.desk.step // run.count if run else None]
            if learned
            else ()
        )

    def draw(self, width: int, height: int) -> Sequence[Line]:
        counts, learned = self._counts(), self.screen.work.learned
        if not counts or not learned:
            return remark("No epoch has ended yet." if learned else UNTRAINED, width, height)
        series = ("mistakes", np.arange(1, len(counts) + 1), counts)
        limits = (1, max(2, len(learned.mistakes))), (0, max(1, *learned.mistakes))
        return plot.chart([series], width - 1, height, *limits, whole="xy")

    def caption(self, width: int) -> Line:
        counts = self._counts()
        return line(f"{counts[-1]:,} in epoch {len(counts):,}" if counts else "", "dim")

    def as_text(self) -> Iterable[str]:
        if not (learned := self.screen.work.learned):
            raise InputError("no epoch has ended yet; a trains")
        return csv_lines(chain([("epoch", "mistakes")], enumerate(learned.mistakes, 1)))


class Confusion(Matrix):
    screen: LessonScreen
    name = "Confusion"
    test = False
    _accuracy = ""

    def grid(self) -> Grid | None:
        screen, self._accuracy = self.screen, ""
        work, self.empty = screen.work, UNTRAINED
        if len(work.classes) < 2 or not (work.learned or work.settings["weights"]):
            self.empty = (
                f"{len(work.tests or ()):,} test samples. {UNTRAINED}" if self.test else UNTRAINED
            )
            return None
        try:
            counts = work.confusion(screen.network, self.test)
        except InputError as error:
            self.empty = str(error)
            return None
        self._accuracy = (
            f"{counts.trace():,} of {counts.sum():,} right: {counts.trace() / counts.sum():.1%}"
        )
        return Grid.of(counts, row_names=work.class_names, column_names=work.class_names)

    def named_in_full(self, grid: Grid) -> Grid:
        names = list(map(label_text, self.screen.work.classes))
        return replace(grid, row_names=names, column_names=names)

    def title(self) -> str:
        return f"{'Test' if self.test else 'Training'}: true ↓ predicted →"

    def describe(self, grid: Grid, row: int, column: int) -> str:
        return f"Samples of {grid.row_name(row)} that are predicted as {grid.column_name(column)}"

    def caption(self, width: int) -> Line:
        return line(self._accuracy, "strong")


class TestConfusion(Confusion):
    name = "Test"
    test = True
