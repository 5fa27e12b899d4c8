"""The work on the Hopfield screen: stored patterns, a probe, and any weights set by hand."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from nnfl_tui import files
from nnfl_tui.book.wording import counted, listed, short
from nnfl_tui.files.options import SHAPE
from nnfl_tui.model import hopfield, limits
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.exact import as_reals
from nnfl_tui.model.hopfield import Hopfield
from nnfl_tui.model.landscape import overlaps
from nnfl_tui.model.progress import Progress
from nnfl_tui.model.settings import SEED, Flag
from nnfl_tui.session import patterns
from nnfl_tui.session.hopfield.recall import RecallRun
from nnfl_tui.session.numbers import from_rows, to_rows
from nnfl_tui.session.patterns import Pattern, Shape, stack
from nnfl_tui.session.work import Record, Work, for_any_size, name_of, remembered

if TYPE_CHECKING:
    from nnfl_tui.files.source import Source

SYMMETRIC = Flag("symmetric", True, "An edited weight sets its mirror image too")
MOST_EDITS = 4096  # each adds a term to the weights' factors
Cells = tuple[tuple[tuple[int, int], float], ...]

# Changes of setting that might hold an unstable pattern, mildest first.
REMEDIES = (
    {"tie": "keep"},
    {"coding": "bipolar"},
    {"rule": "projection"},
    {"rule": "projection", "coding": "bipolar"},
    {"rule": "projection", "coding": "bipolar", "keep_diagonal": True},
)


@dataclass(frozen=True, kw_only=True)
class HopfieldWork(Work):
    KIND = NETWORK = "hopfield"
    SETTINGS = (
        hopfield.RULE,
        hopfield.CODING,
        hopfield.TIE,
        hopfield.KEEP_DIAGONAL,
        hopfield.SCALE,
        hopfield.UPDATE,
        hopfield.ORDER,
        SEED,
        hopfield.MAX_SWEEPS,
        SYMMETRIC,
    )
    ROLES = ("stored patterns", "more stored patterns", "probes", "weights")

    shape: Shape
    probe: Pattern
    patterns: tuple[Pattern, ...] = ()
    probes: tuple[Pattern, ...] = ()  # what "run all" runs, in place of the stored patterns
    matrix: bytes = b""  # given weights, which replace the rule
    cells: Cells = ()  # weights edited by hand, before scaling

    def __post_init__(self) -> None:
        super().__post_init__()
        limits.within(limits.STORED_PATTERNS, len(self.patterns), "stored patterns")

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    @property
    def names(self) -> list[str]:
        return [pattern.name for pattern in self.patterns]

    @property
    def inputs(self) -> tuple[Pattern, ...]:
        return self.probes or self.patterns or (self.probe,)

    @property
    def network(self) -> Hopfield:
        making = self.chosen("rule", "coding", "tie", "keep_diagonal", "scale")
        return _network(self.patterns, self.size, self.matrix, self.cells, **making)

    @property
    def recall_options(self) -> dict[str, Any]:
        return self.chosen("update", "order", "seed", "max_sweeps")

    @property
    def wrong_bits(self) -> Array:
        """For each stored pattern, how many of its neurons would change."""
        return _wrong_bits(self.network)

    @property
    def is_quick(self) -> bool:
        """Whether every stored pattern can be checked, or another rule tried, between two keys."""
        return len(self.patterns) ** 2 * self.size <= 2 * 10**8

    def wrong_bits_in(self, number: int) -> int:
        if self.is_quick:
            return int(self.wrong_bits[number])
        return int(self.network.wrong_bits(self.patterns[number].bits))

    @property
    def conventions(self) -> list[str]:
        chosen = self.settings
        order = hopfield.ORDER.show(chosen["order"])
        order = f"random (seed {chosen['seed']})" if order == "random" else order
        return [
            "given weights" if self.matrix else chosen["rule"],
            *([f"×{short(chosen['scale'], 3)}"] if chosen["scale"] != 1 else []),
            *([f"{len(self.cells)} edited"] if self.cells else []),
            chosen["coding"],
            "sync" if chosen["update"] == "sync" else f"async {order}",
            f"tie {chosen['tie']}",
            *(["diagonal kept"] if chosen["keep_diagonal"] and not self.matrix else []),
        ]

    def check(self) -> None:
        order = self.settings["order"]
        if not isinstance(order, str) and len(order) != self.size:
            raise InputError(f"the order names {len(order)} neurons; it needs all {self.size}")
        _ = self.network

    def run(self, everything: bool, progress: Progress) -> RecallRun:
        return RecallRun(self, self.inputs if everything else (self.probe,), everything, progress)

    def why_unstable(self, number: int) -> str:
        """What upsets a stored pattern, and the mildest change of settings that would hold it."""
        pattern = self.patterns[number]
        flips = counted(self.wrong_bits_in(number), "bit")
        fault = f"Pattern {pattern.name} is unstable: {flips} would flip."
        if self.matrix or self.cells:
            return f"{fault} The weights were set by hand, and do not hold it."
        shared = overlaps(self.network.patterns, pattern.bits)
        shared[number] = 0
        if rival := shared[np.abs(shared).argmax()]:
            name = self.names[np.abs(shared).argmax()]
            fault += f" Its overlap with {name} is {rival:.0f} of {self.size}."
        if not self.is_quick:
            return f"{fault} The projection rule holds more, while neurons outnumber patterns."
        for remedy in REMEDIES:
            changes = {name: v for name, v in remedy.items() if self.settings[name] != v}
            if changes and not self.configured(**changes).network.wrong_bits(pattern.bits):
                words = ["keep diagonal" if v is True else f"{k} {v}" for k, v in changes.items()]
                return f"{fault} Setting {listed(words)} would hold it."
        return fault

    def with_weights(self, values: dict[tuple[int, int], float]) -> Self:
        cells = dict(self.cells)
        for (row, column), value in values.items():
            cells[row, column] = float(as_reals(value / self.settings["scale"], "the weight"))
            if self.settings["symmetric"]:
                cells[column, row] = cells[row, column]
        limits.within(MOST_EDITS, len(cells), "weights edited by hand")
        return self.edited(cells=tuple(cells.items()))

    def resized(self, shape: Shape) -> Self:
        def fit(group: Sequence[Pattern]) -> tuple[Pattern, ...]:
            return tuple(patterns.resized(pattern, self.shape, shape) for pattern in group)

        work = self.edited(
            shape=shape,
            probe=fit([self.probe])[0],
            patterns=fit(self.patterns),
            probes=fit(self.probes),
        )
        if work.size == self.size:
            return work
        return replace(work, matrix=b"", cells=(), settings=for_any_size(self.settings))

    def started(self, shape: Shape, stored: tuple[Pattern, ...] = (), title: str = "") -> Self:
        """New work, with the user's own settings but never an example's."""
        return type(self)(
            title=title or "New network",
            settings=for_any_size(self.own_settings),
            shape=shape,
            probe=stored[0] if stored else patterns.blank(shape),
            patterns=stored,
        )

    def loaded(self, role: str, sources: Sequence[Source], **reading: Any) -> Self:
        if role == "stored patterns":
            read = files.read_patterns(*sources, **reading)
            work = self.started(read.shape, patterns.from_file(read), read.summary)
            return replace(work, source=name_of(sources))
        if role == "weights":
            matrix = files.read_matrix(sources[0], **reading)
            if len(matrix) != matrix.shape[1]:
                size = SHAPE.show(matrix.shape)
                raise InputError(
                    f"{sources[0]} is {size}, but weights must be square; check --header"
                )
            return self._with_matrix(matrix, SHAPE(reading.get("shape")))
        read = files.read_probes(*sources, like=self.shape, **reading)
        found, title = patterns.from_file(read), self.title_with(f"{read.summary} as {role}")
        if role == "probes":
            return self.edited(probes=found, probe=found[0], title=title)
        return self.edited(patterns=self.patterns + found, title=title)

    def _with_matrix(self, matrix: Array, shape: Shape | None) -> Self:
        size = len(matrix)
        shape = shape or (self.shape if size == self.size else (1, size))
        if shape[0] * shape[1] != size:
            raise InputError(f"the shape {SHAPE.show(shape)} does not have the {size} neurons")
        work, read = (
            self if shape == self.shape else self.started(shape),
            f"weights of {size}x{size}",
        )
        return work.edited(
            title=work.title_with(read) if work is self else read,
            matrix=matrix.astype(float).tobytes(),
            cells=(),
            settings={**work.settings, "scale": 1.0},
        )

    def record(self) -> Record:
        return {
            "shape": SHAPE.show(self.shape),
            "probe": self.probe.record(),
            "patterns": [pattern.record() for pattern in self.patterns],
            "probes": [pattern.record() for pattern in self.probes],
            "weights": to_rows(self.matrix, self.size),
            "edits": [f"{row} {column} {value!r}" for (row, column), value in self.cells],
        }

    @classmethod
    def from_record(cls, record: Record) -> Self:
        shape = SHAPE.convert(record["shape"])
        size = shape[0] * shape[1]
        edits = np.frombuffer(from_rows(record["edits"], 3)).reshape(-1, 3).tolist()
        if len(record["weights"]) not in (0, size):
            raise InputError("the weights are not square")
        if any(place not in range(size) for edit in edits for place in edit[:2]):
            raise InputError("an edited weight is outside the matrix")
        return cls(
            shape=shape,
            probe=patterns.from_records([record["probe"]], shape)[0],
            patterns=patterns.from_records(record["patterns"], shape),
            probes=patterns.from_records(record["probes"], shape),
            matrix=from_rows(record["weights"], size),
            cells=tuple(((int(row), int(column)), value) for row, column, value in edits),
        )


@remembered
def _network(
    stored: tuple[Pattern, ...], size: int, matrix: bytes, cells: Cells, **making: Any
) -> Hopfield:
    bits, scale = stack(stored, size), making["scale"]
    if matrix:
        given = np.frombuffer(matrix).reshape(size, size)
        network = Hopfield.from_weights(given, making["coding"], making["tie"], bits, scale)
    else:
        network = Hopfield.from_patterns(bits, **making)
    return network.with_cells({place: value * scale for place, value in cells})


@remembered
def _wrong_bits(network: Hopfield) -> Array:
    return network.wrong_bits(network.patterns)
