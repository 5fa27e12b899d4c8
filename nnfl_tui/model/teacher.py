"""Presenting samples to the Perceptron's rule, a stretch at a time, with every tie exact."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from nnfl_tui.model.bits import Array
from nnfl_tui.model.compiling import compiler, rule
from nnfl_tui.model.exact import as_fractions
from nnfl_tui.model.progress import Progress, unwatched
from nnfl_tui.model.units import Units

# One call of the rule has at most this many turns and input values, so it soon reports progress.
TURNS, COMPILED_TURNS, VALUES = 2**15, 2**18, 2**20
A_CALL, A_TURN, A_VALUE = 30e-6, 0.8e-6, 1e-9  # seconds, as Python
FEW = 128  # weights, whose sums are quick to work out exactly
ON_A_TIE = {"on": (1, 1), "off": (0, 0), "mistake": (1, 0)}  # the output for a target of 0 and of 1


class State(NamedTuple):
    """What has been learned, with a row or an entry for each output, in a trainer's units."""

    weights: Array
    moves: Array  # the steps by which each threshold has risen


class Record(NamedTuple):
    """What the rule did. Each array has a row for each output."""

    sums: Array  # at the last turn
    errors: Array  # target - output, by epoch and turn
    weights: Array  # before each epoch, and after the last
    moves: Array  # likewise

    def state(self, epochs_done: int) -> State:
        return State(self.weights[:, epochs_done].copy(), self.moves[:, epochs_done].copy())


@dataclass(frozen=True, eq=False)
class Teacher:
    learn: rule[..., tuple[int, int]]
    units: Units
    targets: Array  # 0 or 1, by output and sample
    tie: str

    @cached_property
    def in_order(self) -> Array:
        """The samples' numbers, as one epoch's order."""
        return np.arange(self.targets.shape[1], dtype=np.uint32)[None]

    @property
    def most_turns(self) -> int:
        return COMPILED_TURNS if compiler.in_use else TURNS

    def seconds(self, turns: int) -> float:
        """About how long Python takes over this many turns."""
        outputs, width = self.units.weights.shape
        a_turn = (A_TURN + width * A_VALUE) * (3 if self.units.rounding else 1)
        return outputs * (A_CALL + turns * a_turn)

    def turn(self, before: State, sample: int) -> tuple[Array, Array, State]:
        """One sample's sums and errors, for each output, and the state that it leaves."""
        units, record = self.units, self.present(np.array([[sample]]), before)
        sums = record.sums
        if units.rounding and before.weights.size <= FEW:  # so that no stray last digit shows
            sums = as_fractions(before.weights).dot(as_fractions(units.rows(sample)))
        after = record.state(1) if record.errors.any() else before
        return units.real_sums(sums), record.errors.ravel(), after

    def present(self, orders: Array, before: State, progress: Progress = unwatched) -> Record:
        """Run the rule on a row of sample numbers for each epoch. No output depends on another."""
        (epochs, count), (outputs, width) = orders.shape, before.weights.shape
        orders, dtype = orders.astype(np.uint32, copy=False), before.weights.dtype
        record = Record(
            np.empty(outputs, dtype),
            np.empty((outputs, epochs, count), np.int8),
            np.empty((outputs, epochs + 1, width), dtype),
            np.empty((outputs, epochs + 1), int),
        )
        record.weights[:, 0], record.moves[:, 0] = before
        now = record.state(0)
        stretch = min(self.most_turns, VALUES // width) if epochs == 1 else count
        for first in range(0, count, stretch):
            turns = slice(first, first + stretch)
            samples, places = self._selection(orders[:, turns])
            inputs, sums = self.units.rows(samples), np.empty(places.shape[1], dtype)
            for k in range(outputs):
                progress(first / count)
                own = sums, record.errors[k, :, turns], record.weights[k, 1:], record.moves[k, 1:]
                self._teach(k, now, inputs, self.targets[k, samples], places, *own)
                record.sums[k] = sums[-1]
        if not self.units.threshold_step:
            record.moves[:] = 0
        return record

    def _selection(self, orders: Array) -> tuple[slice | Array, Array]:
        """Which samples these turns need, and each turn's place among those."""
        count, first = orders.shape[1], int(orders[0, 0])
        if count == self.targets.shape[1]:
            return slice(None), orders
        run = slice(first, first + count)
        in_order = np.array_equal(orders, self.in_order[:, run])  # so the rows need no copy
        return run if in_order else orders[0], self.in_order[:, :count]

    def _teach(
        self, output: int, now: State, inputs: Array, targets: Array, orders: Array, *record: Array
    ) -> None:
        """Run the rule for one output. Where it stops in doubt, exact arithmetic decides."""
        units, w, done = self.units, now.weights[output], 0
        sums, errors, past_weights, past_moves = record
        learn = self.learn.python
        if w.dtype != object and orders.size > 1:  # so a sum on show never depends on the compiler
            learn = self.learn.pick(self.seconds(orders.size) / len(self.targets))

        def go(function: Any, most: int, threshold: tuple[Any, Any], rounding: float) -> bool:
            """Take up to this many turns. One call takes whole epochs, or part of just one."""
            nonlocal done
            epoch, turn = divmod(done, orders.shape[1])
            part = np.s_[epoch : epoch + 1 if turn or most == 1 else None, turn : turn + most]
            numbers = units.rate, *threshold, int(now.moves[output]), ON_A_TIE[self.tie], rounding
            rest = sums[turn:], errors[part], past_weights[epoch:], past_moves[epoch:]
            taken, now.moves[output] = function(w, inputs, targets, orders[part], *numbers, *rest)
            done += taken
            return taken == orders[part].size

        while done < orders.size:
            if not go(learn, orders.size, units.threshold_terms(output), units.rounding):
                x, turn = inputs[orders.flat[done]], done % orders.shape[1]
                total, side = units.exact_sum(w, x, output, int(now.moves[output]))
                # A threshold that the rounded sum meets as the exact sum meets the real one.
                go(self.learn.python, 1, (-side * np.inf if side else w.dot(x), 0), 0)
                sums[turn] = total
