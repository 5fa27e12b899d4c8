"""Presenting samples to the map's rule, with the rate and radius that each turn has."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from nnfl_tui.model.bits import Array, read_only
from nnfl_tui.model.kohonen.rule import learn
from nnfl_tui.model.kohonen.settings import Plan
from nnfl_tui.model.orders import Orders
from nnfl_tui.model.progress import Progress, unwatched
from nnfl_tui.model.rows import Rows

A_TURN, A_SIDE, A_WEIGHT = 12e-6, 0.4e-6, 7e-9  # seconds, as Python
PRODUCTS, TURNS = 2**24, 2**12  # the most in one call of the rule, so that it soon reports progress
LAST_RATE = 0.04  # where a smooth decay ends, as a share of the first


class Record(NamedTuple):
    """What the rule saw at one turn. The arrays have an entry for each neuron."""

    winner: int
    scores: Array
    shares: Array
    rate: float
    radius: float


class Course(NamedTuple):
    weights: Array  # with a column for each neuron, as the rule holds them
    errors: tuple[float, ...]  # each epoch's mean distance to the winners, before they moved
    winners: Array  # at every turn


def schedule(plan: Plan, count: int, turns: Array) -> tuple[Array, Array]:
    """The rate and the radius at these turns."""
    if plan.decay == "steps":
        stages = max(5, math.ceil(plan.radius) + 1)
        stage = turns // count * stages // plan.epochs
        radii = np.where(
            stage, np.floor(plan.radius * (1 - stage / (stages - 1)) + 1e-9), plan.radius
        )
        return plan.rate * (stages - stage) / stages, radii
    done = turns / (plan.epochs * count) if plan.decay == "smooth" else np.zeros(len(turns))
    # Only sums and products, so that a turn's numbers do not depend on which others come with it.
    left = (1 - done) * (1 - done)
    # With few samples to a neuron, each needs more freedom at the end to reach its own.
    last = min(plan.radius, 0.15 if count < 4 * plan.map[0] * plan.map[1] else 0.35)
    radii = np.where(done, last + (plan.radius - last) * left * left, plan.radius)
    rates = plan.rate * np.where(done, LAST_RATE + (1 - LAST_RATE) * (1 - done), 1)
    return rates, radii


def _aligned_copy(values: Array) -> Array:
    """It starts on a cache line, so that fewer vector instructions straddle two."""
    room = np.empty(values.size + 7)
    start = -room.ctypes.data % 64 // 8
    copy = room[start : start + values.size].reshape(values.shape)
    copy[:] = values
    return copy


class Trainer:
    """Turns count from the start of training. Any can be run again, with the same result."""

    def __init__(self, plan: Plan, start: Array, inputs: Rows) -> None:
        self.plan = plan
        self.start = start
        self.inputs = read_only(inputs[:])
        self.count = len(inputs)
        self.order = Orders(self.count, plan.seed if plan.shuffle else None)
        self.seconds = A_TURN + A_SIDE * sum(plan.map) + A_WEIGHT * start.size

    def trial(self, weights: Array, turn: int) -> tuple[Record, Array]:
        """One turn's record, and the weights that it leaves."""
        after = weights.copy()
        winners = np.zeros(1, np.int16)
        record = self._blank()
        self._call(learn.python, after, range(turn, turn + 1), 0.0, winners, record)
        rates, radii = schedule(self.plan, self.count, np.array([turn]))
        scores, _, _, shares = record
        return Record(int(winners[0]), scores, shares, rates.item(), radii.item()), after

    def _blank(self) -> list[Array]:
        """Room for the rule's record: the scores, h by row and by column, and the shares."""
        rows, columns = self.plan.map
        return [
            _aligned_copy(np.zeros(size))
            for size in (rows * columns, rows, columns, rows * columns)
        ]

    def _call(
        self,
        function: Any,
        weights: Array,
        turns: range,
        total: float,
        winners: Array,
        record: list[Array],
    ) -> float:
        plan = self.plan
        epoch, first = divmod(turns.start, self.count)
        order = self.order(epoch)[first : first + len(turns)]
        falling = schedule(plan, self.count, np.arange(turns.start, turns.stop))
        how = plan.winner == "dot", plan.neighbourhood == "gaussian", plan.ring
        return float(function(weights, self.inputs, order, *falling, *how, total, winners, *record))

    def _present(
        self, weights: Array, turns: range, winners: Array, record: list[Array], progress: Progress
    ) -> float:
        """Some of one epoch's turns, changing the weights. It gives the winners' total distance."""
        total = 0.0
        stretch = max(1, min(TURNS, PRODUCTS // weights.size))
        for first in range(0, len(turns), stretch):
            some = turns[first : first + stretch]
            progress(some.start / (self.plan.epochs * self.count))
            function = learn.pick(self.seconds * len(some), self.seconds * (turns.stop - some.stop))
            total = self._call(function, weights, some, total, winners[first:], record)
        return total

    def advanced(
        self, weights: Array, first: int, last: int, progress: Progress = unwatched
    ) -> Array:
        """The weights before turn `last`, from those before turn `first`."""
        weights = _aligned_copy(weights)
        record = self._blank()
        for epoch in range(first // self.count, -(-last // self.count)):
            turns = range(max(first, epoch * self.count), min(last, (epoch + 1) * self.count))
            self._present(weights, turns, np.zeros(len(turns), np.int16), record, progress)
        return weights

    def train(
        self, progress: Progress = unwatched, watch: Callable[[int, Array], object] | None = None
    ) -> Course:
        """`watch` is shown each epoch's first turn, and the weights then."""
        plan = self.plan
        weights = self.start
        errors: list[float] = []
        winners = np.zeros((plan.epochs, self.count), np.int16)
        record = self._blank()
        if plan.tolerance is None:  # the whole cost is known, so the compiler can start at once
            learn.pick(0, self.seconds * winners.size)
        for epoch, own in enumerate(winners):
            turns = range(epoch * self.count, (epoch + 1) * self.count)
            if watch:
                watch(turns.start, weights)
            weights = _aligned_copy(weights)
            errors.append(self._present(weights, turns, own, record, progress) / self.count)
            if plan.tolerance is not None and errors[-1] <= plan.tolerance:
                break
        return Course(weights, tuple(errors), winners[: len(errors)].ravel())
