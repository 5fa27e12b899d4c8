"""The book's form of the Perceptron: rows of weights and inputs, each with its threshold."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from nnfl_tui import files
from nnfl_tui.book import perceptron as narrator
from nnfl_tui.book.lines import Lines, Sections, join
from nnfl_tui.book.perceptron import Evaluation
from nnfl_tui.book.wording import counted, short
from nnfl_tui.model import limits
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.exact import as_reals
from nnfl_tui.model.perceptron import TIE, Perceptron
from nnfl_tui.model.progress import Progress
from nnfl_tui.model.settings import SEED, to_number
from nnfl_tui.session.numbers import from_row, to_bytes, to_row
from nnfl_tui.session.patterns import generator
from nnfl_tui.session.perceptron.work import PerceptronWork
from nnfl_tui.session.work import Record, Run, Work, swapped

if TYPE_CHECKING:
    from nnfl_tui.files.source import Source

BOOK_THRESHOLD = 7.0
# Each item on the shelf, with its lowest and highest price in cents.
SHELF = {
    "coffee": (150, 399),
    "gum": (15, 59),
    "soup": (55, 129),
    "bread": (95, 219),
    "lemons": (25, 89),
    "cheese": (175, 349),
    "soap": (65, 159),
}


class Vector(NamedTuple):
    weights: bytes
    inputs: bytes
    threshold: float

    @classmethod
    def of(cls, weights: Any, inputs: Any, threshold: float = BOOK_THRESHOLD) -> Vector:
        return cls(to_bytes(weights), to_bytes(inputs), float(as_reals(threshold, "threshold")))


@dataclass(frozen=True, kw_only=True)
class Vectors(PerceptronWork):
    KIND = "vectors"
    SETTINGS = (TIE, SEED)

    rows: tuple[Vector, ...]
    current: int = 0
    items: tuple[str, ...] = ()  # in the cash register game, what each input is the price of
    hidden: bool = False  # the prices, until the quantities are declared

    @property
    def width(self) -> int:
        return len(self.rows[0].weights) // 8

    @property
    def row(self) -> Vector:
        return self.rows[self.current]

    @property
    def conventions(self) -> list[str]:
        fires = "≥" if self.settings["tie"] == "on" else ">"
        form = "cash register game" if self.items else counted(len(self.rows), "vector")
        return [form, counted(self.width, "input"), f"fires at sum {fires} threshold"]

    def check(self) -> None:
        """Any tie rule and seed suit any rows."""

    def evaluate(self, number: int) -> Evaluation:
        return evaluate(self.rows[number], self.settings["tie"])

    def run(self, everything: bool, progress: Progress) -> VectorsRun:
        rows = range(len(self.rows)) if everything else [self.current]
        return VectorsRun(self.edited(hidden=False), rows, everything)

    def with_row(self, **parts: Any) -> Self:
        """The work with new weights, inputs or threshold in the current row."""
        if self.items and "inputs" in parts:
            raise InputError("the shop sets the prices; choose the quantities")
        old = {"weights": np.frombuffer(self.row.weights), "inputs": np.frombuffer(self.row.inputs)}
        row = Vector.of(**{**old, "threshold": self.row.threshold, **parts})
        if self.items and np.frombuffer(row.weights).min() < 0:
            raise InputError("a quantity cannot be below 0")
        return self.edited(rows=swapped(self.rows, self.current, row))

    def resized(self, count: int, width: int) -> Self:
        """Cut, or padded with zeros."""
        limits.within(limits.CELLS, count * width, "numbers")
        rows = (self.rows + (Vector(b"", b"", self.rows[-1].threshold),) * count)[:count]

        def fit(data: bytes) -> bytes:
            return data[: 8 * width].ljust(8 * width, b"\0")

        fitted = tuple(Vector(fit(row.weights), fit(row.inputs), row.threshold) for row in rows)
        return self.edited(
            rows=fitted, current=min(self.current, count - 1), items=(), hidden=False
        )

    def dealt(self) -> Self:
        """A new round of the cash register game."""
        rng = generator(self.settings["seed"], self.row.inputs)
        items = tuple(rng.choice(list(SHELF), 4, replace=False).tolist())
        prices = [rng.integers(*SHELF[item]) / 100 for item in items]
        row = Vector.of([1] * 4, prices, int(rng.integers(7, 13)))
        game = self.edited(
            title="The cash register game", rows=(row,), current=0, items=items, hidden=True
        )
        # The first round takes the place of other work; later ones only carry on.
        return game if self.items else replace(game, origin=object())

    @classmethod
    def from_files(cls, weights: Source, inputs: Source, **reading: Any) -> Self:
        """The book's two files: row k of one goes with row k of the other."""
        left, right = (files.read_matrix(source, **reading) for source in (weights, inputs))
        if left.shape[1] != right.shape[1]:
            raise InputError(
                f"{weights} has {left.shape[1]} weights a row but {inputs} has {right.shape[1]} "
                "inputs; give one weight for each input"
            )
        rows = tuple(map(Vector.of, left, right))
        title = f"{counted(len(rows), 'vector')} of {counted(left.shape[1], 'input')}"
        if len(left) != len(right):
            title += f" ({len(left)} rows of weights, {len(right)} of inputs)"
        return cls(title=title, rows=rows)

    @classmethod
    def read(cls, work: Work, part: str, source: Source, reading: Record) -> Vectors:
        """One of the two files; the other half stays, fitted to it."""
        matrix: Array = files.read_matrix(source, **reading)
        start = work if isinstance(work, Vectors) else cls(rows=(Vector.of([0], [0]),))
        start = start.resized(*matrix.shape)
        rows = [
            row._replace(weights=new) if part == "weights" else row._replace(inputs=new)
            for row, new in zip(start.rows, map(to_bytes, matrix))
        ]
        title = f"{part}: {counted(len(rows), 'row')} of {matrix.shape[1]}"
        return start.edited(rows=tuple(rows), title=title)

    def record(self) -> Record:
        rows = [
            {
                "weights": to_row(row.weights),
                "inputs": to_row(row.inputs),
                "threshold": row.threshold,
            }
            for row in self.rows
        ]
        return {"rows": rows, "current": self.current, "items": self.items, "hidden": self.hidden}

    @classmethod
    def from_record(cls, record: Record) -> Self:
        width = len(record["rows"][0]["weights"].split())
        rows = tuple(
            Vector(
                from_row(row["weights"], width),
                from_row(row["inputs"], width),
                to_number(row["threshold"]),
            )
            for row in record["rows"]
        )
        items = tuple(map(str, record["items"]))
        if not width or len(items) not in (0, width):
            raise InputError("the rows and the items do not agree")
        current = range(len(rows)).index(record["current"])
        return cls(rows=rows, current=current, items=items, hidden=bool(record["hidden"]))


@lru_cache(maxsize=64)
def evaluate(row: Vector, tie: str) -> Evaluation:
    weights, inputs = np.frombuffer(row.weights), np.frombuffer(row.inputs)
    fires = Perceptron(weights, row.threshold, tie).predict(inputs)
    activation = Perceptron(weights).margins(inputs).item()
    return Evaluation(weights, inputs, activation, row.threshold, bool(fires))


class VectorsRun(Run):
    """For each row: its threshold, each product in turn, and the comparison."""

    work: Vectors

    def __init__(self, work: Vectors, rows: Sequence[int], banner: bool) -> None:
        self.work, self._rows = work, rows
        self._period = work.width + 2
        self.last = len(rows) * self._period - 1
        self._opening = (
            [*narrator.banner(work.width), narrator.ASK_COUNT, str(len(rows))] if banner else []
        )
        self._length = 4 + narrator.evaluation_length(work.width)
        self.log = join(self._opening, Sections([self._length] * len(rows), self._lines))

    def _lines(self, turn: int) -> Lines:
        row = self._rows[turn]
        asked = [narrator.ASK_THRESHOLD, repr(self.work.rows[row].threshold)]
        return join(
            narrator.heading(row), asked, narrator.evaluation_lines(self.work.evaluate(row))
        )

    def instant(self, step: int) -> tuple[int, int]:
        """The row, and how many of its products are known; one more means compared as well."""
        return self._rows[step // self._period], step % self._period

    def lines_at(self, step: int) -> int:
        turn, known = divmod(step, self._period)
        printed = self._length if known > self.work.width else 4 + known
        return len(self._opening) + turn * self._length + printed

    def explain(self, step: int) -> str:
        row, known = self.instant(step)
        neuron, items = self.work.evaluate(row), self.work.items
        if not known:
            return f"Vector {row + 1}: the sum starts at 0, against {short(neuron.threshold)}."
        if known > self.work.width:
            return (narrator.game_verdict if items else narrator.explain_evaluation)(neuron)
        weight, value = neuron.weights[known - 1], neuron.inputs[known - 1]
        so_far = Perceptron(neuron.weights[:known]).margins(neuron.inputs[:known]).item()
        name = items[known - 1].capitalize() if items else f"Neuron {known}"
        return (
            f"{name}: weight {short(weight)} × input {short(value)} = {short(weight * value)}. "
            f"The sum is now {short(so_far)}."
        )

    def stretch(self, step: int) -> range:
        first = step - step % self._period
        return range(first, first + self._period)
