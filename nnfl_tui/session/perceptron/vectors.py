"""The book's form of the Perceptron: rows of weights and inputs, each with its threshold."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from nnfl_tui import files
from nnfl_tui.book import perceptron as narrator
from nnfl_tui.book.lines import Lines, Sections, join
from nnfl_tui.book.perceptron import Evaluation
from nnfl_tui.book.wording import counted, short
from nnfl_tui.files.saved import Record
from nnfl_tui.model import limits
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.exact import as_reals
from nnfl_tui.model.perceptron import TIE, Perceptron
from nnfl_tui.model.progress import Progress
from nnfl_tui.model.rows import Rows
from nnfl_tui.model.settings import SEED
from nnfl_tui.session.numbers import from_saved, to_saved
from nnfl_tui.session.patterns import generator
from nnfl_tui.session.perceptron.work import PerceptronWork
from nnfl_tui.session.work import Run, Work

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


PARTS = ("weights", "inputs", "thresholds")


@dataclass(frozen=True, kw_only=True)
class Vectors(PerceptronWork):
    KIND = "vectors"
    SETTINGS = (TIE, SEED)
    DATA = PARTS

    weights: Rows
    inputs: Rows
    thresholds: Rows  # of one value each
    columns: tuple[str, ...] = ()  # the inputs' names, if a file's header gave them
    current: int = 0
    items: tuple[str, ...] = ()  # in the cash register game, what each input is the price of
    hidden: bool = False  # the prices, until the quantities are declared

    @property
    def width(self) -> int:
        return self.weights.shape[1]

    @property
    def count(self) -> int:
        return len(self.weights)

    @property
    def conventions(self) -> list[str]:
        fires = "≥" if self.settings["tie"] == "on" else ">"
        form = "cash register game" if self.items else counted(self.count, "vector")
        return [form, counted(self.width, "input"), f"fires at sum {fires} threshold"]

    def check(self) -> None:
        agree = self.inputs.shape == self.weights.shape and len(self.thresholds) == self.count
        if (
            not agree
            or self.current not in range(self.count)
            or len(self.items) not in (0, self.width)
        ):
            raise InputError("the weights, the inputs and the thresholds do not agree")

    def evaluate(self, number: int) -> Evaluation:
        weights, inputs = self.weights[number].tobytes(), self.inputs[number].tobytes()
        return evaluate(weights, inputs, self.thresholds[number].item(), self.settings["tie"])

    def run(self, everything: bool, progress: Progress) -> VectorsRun:
        rows = range(self.count) if everything else [self.current]
        return VectorsRun(self.edited(hidden=False), rows, everything)

    def with_row(self, part: str, values: Sequence[float]) -> Self:
        """The work with new weights, inputs or thresholds in the current row."""
        if self.items and part == "inputs":
            raise InputError("the shop sets the prices; choose the quantities")
        if self.items and part == "weights" and min(values) < 0:
            raise InputError("a quantity cannot be below 0")
        row = as_reals([values], "the value")
        return self.edited(
            **{part: getattr(self, part).spliced(self.current, self.current + 1, row)}
        )

    def with_copies(self, copies: int) -> Self:
        """The current row that many times over: 2 adds a row, and 0 deletes it."""
        if not (count := self.count + copies - 1):
            raise InputError("the last vector has to stay")
        at, parts = self.current, {part: getattr(self, part) for part in PARTS}
        rows = {
            name: r.spliced(at, at + 1, r[at : at + 1].repeat(copies, 0))
            for name, r in parts.items()
        }
        return self.edited(**rows, current=min(at + max(0, copies - 1), count - 1))

    def resized(self, count: int, width: int) -> Self:
        """Cut, or padded with zeros."""
        limits.within(limits.CELLS, count * width, "numbers")

        def fit(rows: Rows, width: int, padding: float = 0.0) -> Rows:
            fitted, kept = np.full((count, width), padding), rows[:count][:, :width]
            fitted[: len(kept), : kept.shape[1]] = kept
            return Rows(fitted)

        return (self.replaced if count < self.count or width < self.width else self.edited)(
            weights=fit(self.weights, width),
            inputs=fit(self.inputs, width),
            thresholds=fit(self.thresholds, 1, self.thresholds[-1].item()),
            current=min(self.current, count - 1),
            items=(),
            hidden=False,
        )

    def dealt(self) -> Self:
        """A new round of the cash register game."""
        rng = generator(self.settings["seed"], self.inputs[self.current].tobytes())
        items = tuple(rng.choice(list(SHELF), 4, replace=False).tolist())
        prices = [rng.integers(*SHELF[item]) / 100 for item in items]
        # The first round takes the place of other work; later ones only carry on.
        game = (self.edited if self.items else self.replaced)(
            title="The cash register game",
            weights=Rows(np.ones((1, 4))),
            inputs=Rows(np.array([prices])),
            thresholds=Rows(np.full((1, 1), rng.integers(7, 13), float)),
            current=0,
            items=items,
            hidden=True,
        )
        return replace(game, own=False)

    @classmethod
    def of(cls, weights: Array, inputs: Array, title: str = "") -> Self:
        left, right = (Rows(as_reals(rows, "the value")) for rows in (weights, inputs))
        levels = Rows(np.full((len(left), 1), BOOK_THRESHOLD))
        return cls(title=title, weights=left, inputs=right, thresholds=levels)

    @classmethod
    def from_files(cls, weights: Source, inputs: Source, **reading: Any) -> Self:
        """The book's two files: row k of one goes with row k of the other."""
        left, names = files.read_named_matrix(weights, **reading)
        right, _ = files.read_named_matrix(inputs, names, **reading)
        if left.shape[1] != right.shape[1]:
            raise InputError(
                f"{weights} has {left.shape[1]} weights a row but {inputs} has {right.shape[1]} "
                "inputs; give one weight for each input"
            )
        count = min(len(left), len(right))
        title = f"{counted(count, 'vector')} of {counted(left.shape[1], 'input')}"
        if len(left) != len(right):
            title += f" ({len(left)} rows of weights, {len(right)} of inputs)"
        return replace(cls.of(left[:count], right[:count], title), columns=names)

    @classmethod
    def read(cls, work: Work, part: str, source: Source, reading: Record) -> Vectors:
        """One of the two files; the other half stays, fitted to it."""
        start = work if isinstance(work, Vectors) else cls.of(np.zeros((1, 1)), np.zeros((1, 1)))
        matrix, names = files.read_named_matrix(source, start.columns, **reading)
        title = f"{part}: {counted(len(matrix), 'row')} of {matrix.shape[1]}"
        new = {part: Rows(as_reals(matrix, "the value"))}
        return start.resized(*matrix.shape).replaced(title=title, columns=names, **new)

    def record(self) -> Record:
        return {
            **{part: to_saved(getattr(self, part)) for part in PARTS},
            "columns": self.columns,
            "current": self.current,
            "items": self.items,
            "hidden": self.hidden,
            "width": self.width,
        }

    @classmethod
    def from_record(cls, record: Record, **common: Any) -> Self:
        return cls(
            **common,
            weights=from_saved(record["weights"], record["width"]),
            inputs=from_saved(record["inputs"], record["width"]),
            thresholds=from_saved(record["thresholds"], 1),
            columns=tuple(map(str, record["columns"])),
            current=int(record["current"]),
            items=tuple(map(str, record["items"])),
            hidden=bool(record["hidden"]),
        )

    @classmethod
    def from_format_1(cls, record: Record) -> Record:
        rows = record["rows"]
        return {
            "weights": [row["weights"] for row in rows],
            "inputs": [row["inputs"] for row in rows],
            "thresholds": [str(row["threshold"]) for row in rows],
            "columns": [],
            "width": len(rows[0]["weights"].split()),
        }


@lru_cache(maxsize=64)
def evaluate(weights: bytes, inputs: bytes, threshold: float, tie: str) -> Evaluation:
    w, x = np.frombuffer(weights), np.frombuffer(inputs)
    fires = Perceptron(w, threshold, tie).predict(x)
    return Evaluation(w, x, Perceptron(w).margins(x).item(), threshold, bool(fires))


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
        self.log = join(self._opening, Sections(np.full(len(rows), self._length), self._lines))

    def _lines(self, turn: int) -> Lines:
        row = self._rows[turn]
        asked = [narrator.ASK_THRESHOLD, repr(self.work.thresholds[row].item())]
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
