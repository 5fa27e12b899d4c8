"""The tables and charts of the Perceptron's training."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, ClassVar

import numpy as np
from textual.binding import Binding

from nnfl_tui import figures as kinds
from nnfl_tui.figures import Figure
from nnfl_tui.files.export import csv_lines
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.networks.perceptron import figures
from nnfl_tui.networks.perceptron.narration import label_text
from nnfl_tui.networks.perceptron.state import TrainingState
from nnfl_tui.networks.perceptron.steps import table_header
from nnfl_tui.session.grid import Grid
from nnfl_tui.session.log import Lazy
from nnfl_tui.session.numbers import to_bytes
from nnfl_tui.session.samples import Label, Sample
from nnfl_tui.session.wording import short
from nnfl_tui.ui import plot
from nnfl_tui.ui.keys import Hint
from nnfl_tui.ui.text import line
from nnfl_tui.ui.widgets.matrix import Matrix
from nnfl_tui.ui.widgets.number_editor import NumberEditor
from nnfl_tui.ui.widgets.pane import Drawing, Pane, View, clamp
from nnfl_tui.ui.widgets.table import Table

UNTRAINED = "Press a or n to train."
WEIGHTS_TABULATED = 12  # on screen; an exported table has every column


class Samples(NumberEditor[TrainingState], Table[TrainingState]):
    NAME = "Samples"
    REACHED = slice(1, None)
    START = View(column=10**9)  # on the label
    BINDINGS = [
        Binding(
            "space",
            "toggle_number",
            "Toggle the label, or a number between 0 and 1",
            group=Hint("toggle"),
        ),
        Binding("A,C", "add", "Add a sample, as a copy of this one", group=Hint("add")),
        Binding("D,delete", "delete", "Delete this sample", group=Hint("delete")),
        Binding("{", "reorder(-1)", "Move this sample earlier in the list"),
        Binding("}", "reorder(1)", "Move this sample later in the list"),
    ]

    def header(self) -> Sequence[str]:
        return ["", *self.state.document.columns, " ".join(self.state.document.outputs) or "label"]

    def count(self) -> int:
        return len(self.state.document.samples)

    def rows(self, first: int) -> Iterator[Sequence[Any]]:
        document = self.state.document
        for number in range(first, len(document.samples)):
            sample = document.samples[number]
            yield [number, *document.shown(sample.values).tolist(), self._label(sample.label)]

    def _label(self, label: Label) -> Label:
        name = self.state.document.label_name(label)
        return label if name == label_text(label) else -1 if name == "-1" else name

    def active(self) -> int | None:
        return turn.sample if (turn := self.state.turn) else None

    def style_of(self, column: int, heading: str, value: Any) -> str:
        document = self.state.document
        if column > document.width:
            return plot.marker(document.label_names.index(label_text(value)))[1]
        return "" if column else "dim"

    @property
    def _sample(self) -> Sample:
        sample = self.state.document.samples[self.cursor[0]]
        return sample._replace(data=self.state.document.shown(sample.values).tobytes())

    @property
    def _on_label(self) -> bool:
        return self.cursor[1] > self.state.document.width

    def _replace(self, *new: Sample) -> None:
        self.edit(self.state.document.with_sample(self.cursor[0], *new))

    def _relabel(self, label: Label) -> None:
        self._replace(self._sample._replace(label=label))

    def numbers(self) -> tuple[list[float], int]:
        if self._on_label:
            raise InputError("this is a label: space changes it, and = types one")
        return self._sample.values.tolist(), self.cursor[1] - 1

    def put(self, values: dict[int, float]) -> None:
        row = self.row_with(values)
        self._replace(self._sample._replace(data=to_bytes(row)))

    def action_type_numbers(self) -> None:
        if not self._on_label:
            super().action_type_numbers()
            return
        document = self.state.document
        self.ask(
            "Label",
            document.label_name(self._sample.label),
            lambda text: self._relabel(document.as_label(text)),
        )

    def action_toggle_number(self) -> None:
        if self._on_label:
            self._relabel(self.state.document.next_label(self._sample.label))
        else:
            row, place = self.numbers()
            off = -1.0 if self.state.document.shows_bipolar else 0.0
            self.put({place: 1.0 if row[place] in (0, off) else off})

    def action_add(self) -> None:
        self._replace(self._sample, self._sample)
        self.action_move(1, 0)

    def action_delete(self) -> None:
        self._replace()

    def action_reorder(self, direction: int) -> None:
        document, row = self.state.document, self.cursor[0]
        place = clamp(row + direction, len(document.samples))
        self.edit(document.edited(samples=document.samples.moved(row, place)))
        self.move_to(row=place)

    def as_text(self) -> Iterable[str]:
        return csv_lines(row[1:] for row in chain([self.header()], self.rows(0)))


class Weights(NumberEditor[TrainingState], Matrix[TrainingState]):
    NAME, AXES = "Weights", ("", "output", "weight")

    def titles(self) -> Sequence[str]:
        learned = self.state.document.learned
        if self.state.turn:
            return [self.NAME]
        if not learned or (self.state.training and not self.state.step):
            return ["Starting weights", self.NAME]
        if (
            learned.stopped != "converged"
            and learned.best
            and self.state.document.settings["keep"] == "best"
        ):
            return [f"Weights of epoch {learned.best.epoch:,}", self.NAME]
        words = {"converged": "Learned weights", "cycle": "Weights: no solution"}
        return [words.get(learned.stopped, "Last weights"), self.NAME]

    def grid(self) -> Grid:
        document = self.state.document
        names = document.class_names if len(document.output_names) > 1 else ["w"]
        names = [*names, "other"][: len(document.output_names)]
        return replace(self.state.weights_grid, row_names=document.outputs or names)

    def named_in_full(self, grid: Grid) -> Grid:
        return self.state.weights_grid

    def describe(self, grid: Grid, row: int, column: int) -> str:
        name = self.state.document.output_names[row]
        return (
            f"Editing sets the starting weights. The output for {name}, {grid.column_name(column)}"
        )

    def numbers(self) -> tuple[list[float], int]:
        row, column = self.cursor(grid := self.grid())
        values, width = grid.row(row), self.state.document.width
        return (values[column:][:1], 0) if column >= width else (values[:width], column)

    def put(self, values: dict[int, float]) -> None:
        document, (row, column) = self.state.document, self.cursor(self.grid())
        if column >= document.width:  # the threshold, or the bias, which is minus that
            values = {document.width: values[0] * (1 if column == document.width else -1) + 0.0}
        others = "as you typed them" if document.has_typed_start else "those that were on show"
        note = f"That is now a starting value. The other weights are {others}." * bool(
            document.learned
        )
        self.edit(document.with_weights(self.state.network, row, values), note=note)


class TrainingTable(Table[TrainingState]):
    NAME = "Table"
    empty = UNTRAINED

    def titles(self) -> Sequence[str]:
        return ["Training table", self.NAME]

    def _abridged(self, row: list[Any]) -> list[Any]:
        """Without the changes, and if room is short without the inputs and the output too."""
        document = self.state.document
        count = document.width
        narrow = self.place.width < 50 + 12 * count
        start = len(row) - 3 * count - 7
        target, total, output, error = row[start + count :][:4]
        weights = row[-count - 2 :] if count <= WEIGHTS_TABULATED else row[-2:]
        weights = weights[:-1] if narrow else weights
        if start > 2 and row[2] in document.label_names and not document.outputs:
            row[2] = document.class_names[document.label_names.index(row[2])]
        if narrow and start > 2:
            return [*row[:start], total, error, *weights]
        if narrow:
            return [*row[:start], target, total, error, *weights]
        return [*row[: start + count], target, total, output, error, *weights]

    def header(self) -> Sequence[str]:
        return self._abridged(table_header(self.state.document)) if self.state.training else [""]

    def count(self) -> int:
        run = self.state.training
        return min(self.state.step, run.last - 1) * run.outputs if run else 0

    def rows(self, first: int) -> Iterator[Sequence[Any]]:
        if run := self.state.training:
            yield from (self._abridged(run.table_row(row)) for row in range(first, self.count()))

    def active(self) -> int | None:
        return self.count() - 1

    def style_of(self, column: int, heading: str, value: Any) -> str:
        return "bad" if value and heading == "error" and isinstance(value, int) else ""

    def figure(self) -> Figure:
        """With every column and every step, whatever is on show."""
        if not (run := self.state.training):
            raise InputError("there is no training table yet; a trains")
        rows = Lazy((run.last - 1) * run.outputs, run.table_row)
        header, first = table_header(run.document), self.view.top
        return kinds.Table(header, rows.starting_at, len(rows), first, title="Training table")

    def as_text(self) -> Iterable[str]:
        return self.figure().csv()


class Mistakes(Pane[TrainingState]):
    NAME, WHOLE = "Mistakes", "xy"

    def draw(self, width: int, height: int) -> Drawing:
        curve, learned = self.NAME.lower(), self.state.document.learned
        if not (values := self.state.so_far(curve)) or not learned:
            return self.nothing("No epoch has ended yet." if learned else UNTRAINED)
        stride = len(values) // 2000 + 1  # a longer curve has no more to show
        series = (curve, np.arange(1, len(values) + 1, stride), values[::stride])
        limits = (1, max(2, len(learned.mistakes))), (0, max(getattr(learned, curve)) or 1)
        caption = line(f"{short(values[-1], 4)} in epoch {len(values):,}", "dim")
        return Drawing(plot.chart([series], width - 1, height, *limits, whole=self.WHOLE), caption)

    def figure(self) -> Figure:
        return figures.mistakes(self.state)

    def as_text(self) -> Iterable[str]:
        if not (learned := self.state.document.learned):
            raise InputError("no epoch has ended yet; a trains")
        curve = self.NAME.lower()
        return csv_lines(chain([("epoch", curve)], enumerate(getattr(learned, curve), 1)))


class Errors(Mistakes):
    NAME, WHOLE = "Errors", "x"

    def detail(self) -> str:
        return (
            "Each epoch's mean squared error. An error is the -1/+1 target less (sum - threshold)."
        )

    def figure(self) -> Figure:
        return figures.errors(self.state)


class Confusion(Matrix[TrainingState]):
    NAME = "Confusion"
    TEST: ClassVar[bool] = False
    empty = UNTRAINED

    def _counts(self) -> Array | None:
        document = self.state.document
        return document.confusion(self.state.network, self.TEST) if document.can_score else None

    def grid(self) -> Grid | None:
        counts, names = self._counts(), self.state.document.class_names
        return (
            None
            if counts is None
            else Grid.of(counts, row_names=names, column_names=[*names, "other"])
        )

    def draw(self, width: int, height: int) -> Drawing:
        if (counts := self._counts()) is None:
            tests = f"{len(self.state.document.test_samples or ()):,} test samples. " * self.TEST
            return self.nothing(tests + UNTRAINED)
        right, total = counts.trace(), counts.sum()
        accuracy = line(f"{right:,} of {total:,} right: {right / total:.1%}", "strong")
        return Drawing(super().draw(width, height).lines, accuracy)

    def named_in_full(self, grid: Grid) -> Grid:
        names = self.state.document.label_names
        return replace(grid, row_names=names, column_names=[*names, "other"])

    def figure(self) -> Figure:
        return figures.confusion(self.state, self.TEST)

    def titles(self) -> Sequence[str]:
        return [f"{'Test' if self.TEST else 'Training'}: true ↓ predicted →", self.NAME]

    def describe(self, grid: Grid, row: int, column: int) -> str:
        return f"Samples of {grid.row_name(row)} that are predicted as {grid.column_name(column)}"


class TestConfusion(Confusion):
    NAME = "Test"
    TEST = True
