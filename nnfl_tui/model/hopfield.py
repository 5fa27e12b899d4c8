"""The Hopfield network: neurons fire on the sign of their activation until nothing changes.

    activation  h_i = Σ_j w_ij s_j
    update      s_i ← on if h_i > 0, and off if h_i < 0; the `tie` setting decides at 0
    energy      E = -1/2 Σ_ij w_ij s_i s_j

Synchronous update is one matrix product, h = W s. Asynchronous update is `sweep`, below.

W is held as left · rightᵀ + diagonal (see `weights`). Under Hebb's rule both factors are the
patterns, so m = rightᵀ s is the state's overlap with each pattern, and h_i = left_i · m + d_i s_i.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnfl_tui.model import limits
from nnfl_tui.model.bits import (
    Array,
    Bits,
    as_array,
    as_bits,
    as_rows,
    bipolar,
    frozen,
    is_single,
)
from nnfl_tui.model.compiling import compiler, rule
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.exact import as_reals
from nnfl_tui.model.progress import Progress, unwatched
from nnfl_tui.model.settings import SEED, Choice, Count, Flag, Number, split
from nnfl_tui.model.vectors import add, dot
from nnfl_tui.model.weights import RULES, Weights, check_load


@rule
def sweep(
    states: Bits,  # a row a probe
    overlaps: Array,  # m for each
    order: Array,
    left: Array | None,  # None is the identity: `right` is then the whole matrix, and m is W s
    right: Array,
    diagonal: Array,
    zeros: Array,  # an activation no larger than this is a zero that rounding has missed
    values: Array,  # s for a neuron that is off, and for one that is on
    on_a_tie: tuple[int, int],  # what each of those becomes at h = 0
    activations: Array,  # this and the next are filled in, as the record of the sweep
    changed: Array,
) -> None:
    """Give each neuron its turn. It sees what the neurons before it have just become."""
    for i in order:
        for probe in range(len(states)):
            m, was = overlaps[probe], int(states[probe, i])
            h = (m[i] if left is None else dot(left[i], m)) + diagonal[i] * values[was]
            now = on_a_tie[was] if abs(h) <= zeros[i] else int(h > 0)
            if now != was:
                add(m, values[now] - values[was], right[i])
                states[probe, i], changed[probe] = now, 1
            activations[probe, i] = h


class Order(Choice):
    """A named order, or the neurons' numbers."""

    @property
    def accepts(self) -> str:
        return "random, sequential or every neuron once from 0, such as 1,3,2,0"

    def convert(self, value: Any) -> Any:
        if isinstance(value, str) and value in self.options:
            return value
        order = tuple(int(str(n)) for n in (split(value) if isinstance(value, str) else value))
        if not order or sorted(order) != list(range(len(order))):
            raise ValueError
        return order


RULE = Choice("rule", "hebb", "How patterns become weights", tuple(RULES))
CODING = Choice("coding", "bipolar", "States are -1/+1 or 0/1", ("bipolar", "binary"))
TIE = Choice("tie", "on", "What a neuron does at activation 0", ("on", "off", "keep"))
KEEP_DIAGONAL = Flag("keep_diagonal", False, "Keep each neuron's weight to itself")
SCALE = Number("scale", 1.0, "Multiplies every weight, such as 2/3", 0, above=True, step=0.5)
UPDATE = Choice("update", "async", "One neuron at a time, or all at once", ("async", "sync"))
ORDER = Order("order", "random", "The neurons' turns under async", ("random", "sequential"))
MAX_SWEEPS = Count("max_sweeps", 100, "Give up after this many passes", 1, 10_000)

ON_A_TIE = {"on": (1, 1), "off": (0, 0), "keep": (0, 1)}
VALUES = {"bipolar": np.array([-1, 1], np.float32), "binary": np.array([0, 1], np.float32)}

# For the probes that run together: the most products in one sweep, so that progress is steady,
# and the most turns, so that their states stay in the processor's cache.
PRODUCTS, TURNS = 2**29, 2**17
A_TURN = 1.5e-6  # seconds, as Python


@dataclass(frozen=True, eq=False)
class Sweep:
    """One turn for every neuron, with a row for each probe that is still running."""

    probes: Array  # the probes' numbers
    order: Array  # the neurons, in turn
    before: Bits
    activations: Array  # what each neuron saw at its turn
    after: Bits
    periods: Array  # sweeps since `after` was last seen: 1 is settled, more is a cycle, 0 is new


@dataclass(frozen=True, eq=False)
class Recall:
    """Where the probes ended. For one probe the properties are single values, else lists."""

    network: Hopfield
    states: Bits  # one row a probe
    periods: Array
    counts: Array
    shape: tuple[int, ...]

    @property
    def bits(self) -> Bits:
        return self.states.reshape(self.shape)

    @property
    def sweeps(self) -> Any:
        """Passes made, counting the last one that changed nothing."""
        return self._each(self.counts.tolist())

    @property
    def energy(self) -> Any:
        return self.network.energy(self.bits)

    @property
    def outcome(self) -> Any:
        """``stored``, ``inverse``, ``spurious``, ``cycle`` or ``limit``."""
        return self._each([outcome for outcome, _ in self._verdicts])

    @property
    def match(self) -> Any:
        """The number of the stored pattern, where the outcome is stored or inverse."""
        return self._each([match for _, match in self._verdicts])

    @cached_property
    def _verdicts(self) -> list[tuple[str, int | None]]:
        return list(map(self.network.verdict, self.states, self.periods))

    def _each(self, values: list[Any]) -> Any:
        return values[0] if self.network.is_one_state(self.shape) else values


@dataclass(frozen=True, eq=False)
class Hopfield:
    """An immutable network. Make one with `from_patterns` or `from_weights`."""

    factors: Weights
    patterns: Bits
    coding: str
    tie: str
    _recipe: tuple[str, bool, float] | None = None  # the rule, keep_diagonal and scale

    @classmethod
    def from_patterns(
        cls,
        patterns: ArrayLike,
        rule: str = RULE.default,
        coding: str = CODING.default,
        tie: str = TIE.default,
        keep_diagonal: bool = False,
        scale: float = 1.0,
        progress: Progress = unwatched,
    ) -> Hopfield:
        given = as_array(patterns, "patterns")
        check_load(RULE(rule), len(np.atleast_2d(given)), np.atleast_2d(given)[:1].size)
        rows = frozen(as_rows(as_bits(given)))
        factors = RULES[RULE(rule)](rows, progress)
        if not KEEP_DIAGONAL(keep_diagonal):
            factors = factors.with_diagonal(0)
        recipe = (rule, keep_diagonal, scale)
        return cls(factors.scaled(SCALE(scale)), rows, CODING(coding), TIE(tie), recipe)

    @classmethod
    def from_weights(
        cls,
        matrix: ArrayLike,
        coding: str = CODING.default,
        tie: str = TIE.default,
        patterns: ArrayLike | None = None,
        scale: float = 1.0,
        keep_diagonal: bool = True,
    ) -> Hopfield:
        """Row i holds the weights into neuron i. `patterns` are only for verdicts to name."""
        cells = as_array(matrix, "weights")
        if cells.ndim != 2 or not 0 < len(cells) == cells.shape[1]:
            found = "x".join(map(str, cells.shape))
            raise InputError(f"weights must be a square matrix with a row a neuron, not {found}")
        limits.within(limits.NEURONS, len(cells), "neurons")
        rows = as_rows(as_bits(cells[:0] if patterns is None else patterns), len(cells))
        factors = Weights.dense(as_reals(cells, "weights"))
        if not KEEP_DIAGONAL(keep_diagonal):
            np.fill_diagonal(factors.right, 0)
        return cls(factors.scaled(SCALE(scale)), frozen(rows), CODING(coding), TIE(tie))

    def store(self, patterns: ArrayLike) -> Hopfield:
        """The network with these patterns stored too, as if all had been stored at once."""
        if self._recipe is None:
            raise InputError("typed or edited weights have no rule to store by; use from_patterns")
        rule, keep_diagonal, scale = self._recipe
        rows = np.vstack([self.patterns, as_rows(as_bits(patterns), self.size)])
        return self.from_patterns(rows, rule, self.coding, self.tie, keep_diagonal, scale)

    def with_cells(self, cells: Mapping[tuple[int, int], float]) -> Hopfield:
        """The network with the weights at these (row, column) places replaced."""
        if not cells:
            return self
        places, values = as_array(list(cells), "places"), as_reals(list(cells.values()), "weights")
        if places.shape[1:] != (2,) or places.dtype.kind not in "iu" or values.ndim != 1:
            raise InputError("give one weight for each pair of whole numbers (row, column)")
        if not 0 <= places.min() <= places.max() < self.size:
            raise InputError(f"the weights' rows and columns are numbered 0 to {self.size - 1}")
        return replace(
            self, factors=self.factors.with_cells(dict(zip(cells, values))), _recipe=None
        )

    @property
    def size(self) -> int:
        return len(self.factors)

    @property
    def weights(self) -> Array:
        """The whole matrix, built anew on each use."""
        return self.factors.matrix()

    def is_one_state(self, shape: tuple[int, ...]) -> bool:
        return is_single(shape, self.size)

    def encode(self, bits: Bits) -> Array:
        dtype = self.factors.right.dtype
        return bipolar(bits, dtype) if self.coding == "bipolar" else bits.astype(dtype)

    def activations(self, bits: ArrayLike) -> Array:
        """What each neuron receives: a row for one state, or a row a state."""
        return self._activations(self._states(bits))

    def _activations(self, bits: Bits) -> Array:
        return self.factors.settled(self.factors.activations(self.encode(bits)))

    def _states(self, values: ArrayLike) -> Bits:
        bits = as_bits(values, "states")
        rows = as_rows(bits, self.size, "states")
        return rows[0] if self.is_one_state(bits.shape) else rows

    def fire(self, activations: Array, bits: Bits) -> Bits:
        """The new bits of neurons that had these bits and saw these activations."""
        if self.tie == "keep":
            return np.where(activations == 0, bits, activations > 0)
        return (activations >= 0 if self.tie == "on" else activations > 0).view(np.uint8)

    def energy(self, states: ArrayLike) -> Any:
        """-1/2 s W s in the network's coding: a number for one state, an array for several."""
        bits = self._states(states)
        energies = 0.0 - np.vecdot(self.encode(bits), self._activations(bits), dtype=float) / 2
        return float(energies) if bits.ndim == 1 else energies

    def wrong_bits(self, bits: ArrayLike) -> Array:
        """How many neurons of each state would change; a fixed point has none."""
        states = self._states(bits)
        return np.count_nonzero(self.fire(self._activations(states), states) != states, axis=-1)

    @property
    def stable(self) -> Array:
        """Whether each stored pattern is a fixed point."""
        return self.wrong_bits(self.patterns) == 0

    def verdict(self, state: Bits, period: int) -> tuple[str, int | None]:
        """What kind of ending a state is, and which stored pattern it is or inverts."""
        if period != 1:
            return ("cycle" if period else "limit"), None
        for outcome, bits in (("stored", state), ("inverse", 1 - state)):
            if (match := self._numbers.get(bits.tobytes())) is not None:
                return outcome, match
        return "spurious", None

    @cached_property
    def _numbers(self) -> dict[bytes, int]:
        return {row.tobytes(): n for n, row in reversed(list(enumerate(self.patterns)))}

    def recall(
        self,
        probes: ArrayLike,
        update: str = UPDATE.default,
        order: str | Sequence[int] = ORDER.default,
        seed: int = 0,
        max_sweeps: int = MAX_SWEEPS.default,
        progress: Progress = unwatched,
    ) -> Recall:
        """Run one probe or many to the end."""
        bits = as_bits(probes, "probes")
        states = as_rows(bits, self.size, "probes")
        periods, counts = np.zeros((2, len(states)), int)
        limit = MAX_SWEEPS(max_sweeps)
        together = PRODUCTS // (self.factors.right.size or 1)
        together = max(1, min(together, TURNS // self.size) if update == "async" else together)
        for first in range(0, max(1, len(states)), together):
            batch = slice(first, first + together)
            if update == "async":
                compiler.expect(0, ahead=2 * A_TURN * states[first:].size)
            steps = self.sweeps(states[batch].copy(), update, order, seed, max_sweeps)
            for count, step in enumerate(steps, 1):
                if count == limit or np.count_nonzero(step.periods):
                    rows = first + step.probes
                    states[rows], periods[rows], counts[rows] = step.after, step.periods, count
                progress((first + len(counts[batch]) - len(step.probes)) / max(1, len(states)))
        return Recall(self, states, periods, counts, bits.shape)

    def sweeps(
        self, bits: Bits, update: str, order: str | Sequence[int], seed: int, max_sweeps: int
    ) -> Iterator[Sweep]:
        """The steps of a recall. Probes share each visiting order and drop out as they end."""
        in_turn, order, limit = UPDATE(update) == "async", ORDER(order), MAX_SWEEPS(max_sweeps)
        orders = self._orders(order if in_turn else "sequential", SEED(seed))
        probes, weights, overlaps = np.arange(len(bits)), self.factors, None
        # Under a random order a repeated state proves nothing, so no history is kept.
        history = None if in_turn and order == "random" else _History(bits)
        for count, turns in zip(range(1, limit + 1), orders):
            if in_turn:
                if overlaps is None or not weights.whole:  # afresh, so no rounding builds up
                    overlaps = weights.gather(self.encode(bits))
                after, activations, changed = self._sweep(bits, overlaps, turns)
            else:
                activations = self._activations(bits)
                after = self.fire(activations, bits)
            periods = history.periods(probes, after, count) if history else 1 - changed
            if count == limit:
                periods[self.wrong_bits(after) == 0] = 1
            yield Sweep(probes, turns, bits, activations, after, periods)
            bits, ended = after, np.count_nonzero(periods)
            if ended == len(probes):
                return
            if ended:
                going = periods == 0
                probes, bits = probes[going], bits[going]
                overlaps = None if overlaps is None else overlaps[going]

    def _sweep(self, bits: Bits, overlaps: Array, order: Array) -> tuple[Bits, Array, Array]:
        """The states after the rule's sweep, what each neuron saw, and which probes changed."""
        after, changed = bits.copy(), np.zeros(len(bits), int)
        activations = np.empty(bits.shape, overlaps.dtype)
        network = *self.factors.by_neuron, VALUES[self.coding], ON_A_TIE[self.tie]
        sweep.pick(A_TURN * bits.size)(after, overlaps, order, *network, activations, changed)
        return after, self.factors.settled(activations), changed

    def _orders(self, order: str | Sequence[int], seed: int) -> Iterator[Array]:
        if order == "random":
            rng = np.random.default_rng(seed)
            while True:
                yield rng.permutation(self.size)
        turns = np.arange(self.size) if order == "sequential" else np.array(order)
        if len(turns) != self.size:
            raise InputError(f"the order names {len(turns)} neurons; it needs all {self.size}")
        while True:
            yield turns


class _History:
    """The sweep at which each probe was in each state."""

    def __init__(self, bits: Bits) -> None:
        self._visits: dict[tuple[int, bytes], int] = {}
        self.periods(np.arange(len(bits)), bits, 0)

    def periods(self, probes: Array, bits: Bits, sweep: int) -> Array:
        keys = zip(probes.tolist(), map(bytes, np.packbits(bits, axis=1)))
        return np.array([sweep - self._visits.setdefault(key, sweep) for key in keys], int)
