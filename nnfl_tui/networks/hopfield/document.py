"""The Hopfield document: stored patterns, a probe, and any weights set by hand."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from nnfl_tui.files.options import SHAPE
from nnfl_tui.files.saved import Record
from nnfl_tui.model import hopfield, limits
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.exact import as_reals
from nnfl_tui.model.hopfield import Hopfield
from nnfl_tui.model.landscape import overlaps
from nnfl_tui.model.rows import Rows
from nnfl_tui.model.settings import SEED, Flag
from nnfl_tui.model.weights import check_load
from nnfl_tui.session import patterns
from nnfl_tui.session.derived import derived, expect
from nnfl_tui.session.document import for_any_size
from nnfl_tui.session.numbers import from_saved, to_saved
from nnfl_tui.session.pattern_document import PatternDocument
from nnfl_tui.session.patterns import Pattern, Patterns, Shape
from nnfl_tui.session.wording import counted, listed, short

SYMMETRIC = Flag("symmetric", True, "An edited weight sets its mirror image too")
MOST_EDITS = 4096  # each adds a term to the weights' factors
Cells = tuple[tuple[tuple[int, int], float], ...]

# Changes of setting that might hold an unstable pattern, mildest first.
REMEDIES: tuple[Record, ...] = (
    {"tie": "keep"},
    {"coding": "bipolar"},
    {"rule": "projection"},
    {"rule": "projection", "coding": "bipolar"},
    {"rule": "projection", "coding": "bipolar", "keep_diagonal": True},
)


@dataclass(frozen=True, kw_only=True)
class HopfieldDocument(PatternDocument):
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
    DATA = ("patterns", "probes", "matrix", "cells")

    probes: Patterns | None = None  # what running them all runs, in place of the stored patterns
    matrix: Rows | None = None  # given weights, which replace the rule
    cells: Cells = ()  # weights edited by hand, before scaling

    @property
    def names(self) -> list[str]:
        return self.patterns.names

    @property
    def inputs(self) -> Patterns:
        return self.probes or self.patterns or Patterns.of([self.input])

    @property
    def network(self) -> Hopfield:
        rule, keep_diagonal, scale = self.chosen("rule", "keep_diagonal", "scale").values()
        stored = stored_network(self.patterns.values, self.matrix, rule, keep_diagonal, scale)
        return _firing(_edited(stored, self.cells, scale), **self.chosen("coding", "tie"))

    @property
    def recall_options(self) -> dict[str, Any]:
        return self.chosen("update", "order", "seed", "max_sweeps")

    @property
    def wrong_bits(self) -> Array:
        """For each stored pattern, how many of its neurons would change."""
        return _checked(self.network)[0]

    @property
    def energies(self) -> Array:
        return _checked(self.network)[1]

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
            *(["diagonal kept"] if chosen["keep_diagonal"] else []),
        ]

    def check(self) -> None:
        order = self.settings["order"]
        if not isinstance(order, str) and len(order) != self.size:
            raise InputError(f"the order names {len(order)} neurons; it needs all {self.size}")
        super().check()
        check_load("given" if self.matrix else self.settings["rule"], len(self.patterns), self.size)
        limits.within(MOST_EDITS, len(self.cells), "weights edited by hand")
        if self.cells:
            scale = self.settings["scale"]
            as_reals(max(abs(value) for _, value in self.cells) * scale, "a weight times the scale")

    def unused_settings(self) -> dict[str, str]:
        unused = {"rule": "the weights are given"} if self.matrix else {}
        return unused | (
            {"order": "the update is sync"} if self.settings["update"] == "sync" else {}
        )

    def why_unstable(self, number: int) -> str:
        """What upsets a stored pattern, and the mildest change of settings that would hold it."""
        flips = counted(self.wrong_bits[number], "bit")
        fault = f"Pattern {self.patterns[number].name} is unstable: {flips} would flip."
        if self.matrix or self.cells:
            return f"{fault} The weights were set by hand, and do not hold it."
        settings = self.chosen("rule", "coding", "tie", "keep_diagonal")
        return fault + _cause_and_remedy(self.patterns, number, settings)

    def with_weights(self, values: dict[tuple[int, int], float]) -> Self:
        new = {}
        for (row, column), value in values.items():
            new[row, column] = float(as_reals(value / self.settings["scale"], "the weight"))
            if self.settings["symmetric"]:
                new[column, row] = new[row, column]
        return self.edited(cells=(*(c for c in self.cells if c[0] not in new), *new.items()))

    def resized(self, shape: Shape) -> Self:
        if shape[0] * shape[1] == self.size:
            return self.edited(shape=shape)
        return self.replaced(
            shape=shape,
            input=patterns.resized(self.input, self.shape, shape),
            patterns=self.patterns.resized(self.shape, shape),
            probes=self.probes and self.probes.resized(self.shape, shape),
            columns=(),
            matrix=None,
            cells=(),
            settings=for_any_size(self.settings),
        )

    def fresh_settings(self) -> Record:
        settings = for_any_size(self.own_settings)
        if self.matrix:  # the diagonal was kept because those weights had one
            settings.pop("keep_diagonal", None)
        return settings

    def record(self) -> Record:
        return {
            "shape": SHAPE.show(self.shape),
            "columns": self.columns,
            "probe": self.input.record(),
            "patterns": self.patterns.record(),
            "probes": self.probes.record() if self.probes else None,
            "weights": to_saved(self.matrix) if self.matrix else [],
            "edits": [f"{row} {column} {value!r}" for (row, column), value in self.cells],
        }

    @classmethod
    def from_record(cls, record: Record, **common: Any) -> Self:
        shape = SHAPE.convert(record["shape"])
        size = shape[0] * shape[1]
        matrix, edits = from_saved(record["weights"], size), from_saved(record["edits"], 3)[:]
        if len(matrix) not in (0, size):
            raise InputError("the weights are not square")
        if not np.isin(edits[:, :2], range(size)).all():
            raise InputError("an edited weight is outside the matrix")
        return cls(
            **common,
            shape=shape,
            columns=tuple(map(str, record["columns"])),
            input=Pattern.from_record(record["probe"]),
            patterns=Patterns.from_record(record["patterns"], size),
            probes=Patterns.from_record(probes, size) or None
            if (probes := record["probes"])
            else None,
            matrix=matrix or None,
            cells=tuple(((int(row), int(column)), value) for row, column, value in edits.tolist()),
        )

    @classmethod
    def from_format_1(cls, record: Record) -> Record:
        """There, given weights kept their diagonal whatever the setting said."""
        settings = dict(record["settings"])
        if rows := record["weights"]:
            settings["keep_diagonal"] = any(float(row.split()[n]) for n, row in enumerate(rows))
        lists = {name: Patterns.from_format_1(record[name]) for name in ("patterns", "probes")}
        return {"settings": settings, "columns": [], **lists}


KINDS = (HopfieldDocument,)


@derived
def stored_network(
    bits: Rows, matrix: Rows | None, rule: str, keep_diagonal: bool, scale: float
) -> Hopfield:
    if matrix:
        expect(25 * matrix.size, "Taking in the weights")
        return Hopfield.from_weights(
            matrix[:], patterns=bits[:], scale=scale, keep_diagonal=keep_diagonal
        )
    progress = expect(bits.size * (10 if rule == "hebb" else 50 + len(bits) / 4), "Storing")
    return Hopfield.from_patterns(
        bits[:], rule, keep_diagonal=keep_diagonal, scale=scale, progress=progress
    )


@derived
def _edited(network: Hopfield, cells: Cells, scale: float) -> Hopfield:
    if cells:
        expect(20 * (network.factors.right.size + network.size * len(cells)), "Editing the weights")
    return network.with_cells({place: value * scale for place, value in cells})


@derived
def _firing(network: Hopfield, coding: str, tie: str) -> Hopfield:
    return replace(network, coding=coding, tie=tie)


@derived
def _checked(network: Hopfield) -> tuple[Array, Array]:
    """Each stored pattern's wrong bits, and its energy."""
    stored = network.patterns
    cost = 10 * stored.size + len(stored) * network.factors.right.size / 5
    progress = expect(cost, "Checking the patterns")
    wrong, energies = np.zeros(len(stored), int), np.zeros(len(stored))
    for first in range(0, len(stored), 128):
        progress(first / len(stored))
        some = slice(first, first + 128)
        wrong[some], energies[some] = network.wrong_bits(stored[some]), network.energy(stored[some])
    return wrong, energies


@derived
def _cause_and_remedy(stored: Patterns, number: int, settings: Record) -> str:
    products = len(stored) * stored.values.size
    tried = products <= 2e8  # beyond that, trying other rules takes seconds
    expect(5 * stored.values.size + tried * products, "Looking for the cause")
    bits, words = stored.bits, ""
    shared = overlaps(bits, bits[number])
    shared[number] = 0
    if shared[rival := int(np.abs(shared).argmax())]:
        words = f" Its overlap with {stored[rival].name} is {shared[rival]:.0f} of {stored.width}."
    if not tried:
        return f"{words} The projection rule holds more, while neurons outnumber patterns."
    for remedy in REMEDIES:
        changes = {name: value for name, value in remedy.items() if settings[name] != value}
        if changes and not Hopfield.from_patterns(bits, **settings | changes).wrong_bits(
            bits[number]
        ):
            names = ["keep diagonal" if v is True else f"{k} {v}" for k, v in changes.items()]
            return f"{words} Setting {listed(names)} would hold it."
    return words
