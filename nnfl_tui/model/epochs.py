"""The Perceptron's epochs: their orders, what happened in each, and when they stop."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from nnfl_tui.model.bits import Array
from nnfl_tui.model.compiling import compiler
from nnfl_tui.model.progress import Progress, stalled, unwatched
from nnfl_tui.model.teacher import Record, State, Teacher


@dataclass(frozen=True, eq=False)
class Epoch:
    """One pass over the samples."""

    number: int
    order: Array  # the samples, in turn
    turns: Array  # the turns at which there was a mistake
    errors: Array  # target - output at each of those, for each output
    before: State
    after: State
    stopped: str | None = None


@dataclass(frozen=True, eq=False)
class Batch:
    """Some epochs in a row. A small table needs many to be worth one call of the rule."""

    first: int  # the first epoch's number
    orders: Array
    record: Record
    mistakes: list[int]  # by epoch; it ends where training does
    stopped: str | None = None

    @property
    def after(self) -> State:
        return self.record.state(len(self.mistakes))

    def epoch(self, n: int) -> Epoch:
        """Counting from the batch's first."""
        errors, states = self.record.errors[:, n], map(self.record.state, (n, n + 1))
        turns, last = np.flatnonzero(errors.any(axis=0)), n + 1 == len(self.mistakes)
        before, after = states
        order, stopped = self.orders[n].astype(int), self.stopped if last else None
        return Epoch(self.first + n, order, turns, errors[:, turns].T, before, after, stopped)


@dataclass(frozen=True, eq=False)
class Schedule:
    """Any epoch can be run again from the state before it, with the same result."""

    teacher: Teacher
    max_epochs: int
    seed: int | None  # for a new order in each epoch

    def batches(self, progress: Progress = unwatched) -> Iterator[Batch]:
        """Until an epoch is clean, the weights repeat, or the limit; the last batch says which."""
        teacher, units = self.teacher, self.teacher.units
        state, first = State(units.weights, np.zeros(len(units.weights), int)), 0
        # Under a new order each time, a repeat proves something only if the threshold is learned.
        repeats_count = self.seed is None or units.threshold_step != 0
        seen = set(_fingerprints(state.weights[:, None], state.moves[:, None]))
        while True:
            batch = self.batch(first, self._size(first), state, progress)
            prints = _fingerprints(batch.record.weights[:, 1:], batch.record.moves[:, 1:])
            for done, (mistakes, fingerprint) in enumerate(zip(batch.mistakes, prints), 1):
                repeated = repeats_count and fingerprint in seen
                if not mistakes or repeated or first + done == self.max_epochs:
                    stopped = "converged" if not mistakes else "cycle" if repeated else "limit"
                    yield replace(batch, mistakes=batch.mistakes[:done], stopped=stopped)
                    return
                seen.add(fingerprint)
            yield batch
            state, first = batch.after, first + len(batch.mistakes)
            # A guess at the epochs to come: few mistakes mean that the end is near.
            ahead = min(self.max_epochs - first, batch.mistakes[-1] // 16)
            if units.weights.dtype != object:
                compiler.expect(0, ahead * teacher.seconds(teacher.in_order.size))

    def _size(self, first: int) -> int:
        """Batches start small and stay brief, so that little is computed past the end."""
        (outputs, width), count = self.teacher.units.weights.shape, self.teacher.in_order.size
        brief = self.teacher.most_turns // (outputs * max(count, width, count * width // 64))
        grown = 1 + (8 * first if compiler.in_use else first // 4)
        return max(1, min(grown, brief, self.max_epochs - first))

    def batch(self, first: int, size: int, before: State, progress: Progress = unwatched) -> Batch:
        """This many epochs, from the one with this number and this state."""
        orders = self.teacher.in_order.repeat(size, axis=0)
        if self.seed is not None:
            for number, order in enumerate(orders, first):
                order[:] = np.random.default_rng([self.seed, number]).permutation(len(order))
        record = self.teacher.present(
            orders, before, lambda done: progress((first + size * done) / self.max_epochs)
        )
        mistakes = [int(np.count_nonzero(row)) for row in np.bitwise_or.reduce(record.errors)]
        return Batch(first, orders, record, mistakes)

    def state_before(
        self,
        epoch: Epoch,
        turn: int,
        since: tuple[int, State] | None = None,
        progress: Progress = unwatched,
    ) -> State:
        """What the sample at this turn met. `since` is a known earlier turn and its state.

        Only the mistakes are presented again, as the other samples changed nothing.
        """
        known, state = since or (0, epoch.before)
        turns = epoch.turns[slice(*epoch.turns.searchsorted([known, turn]))]
        if not len(turns):
            return state
        return self.teacher.present(epoch.order[None, turns], state, stalled(progress, 0)).state(1)


def _fingerprints(weights: Array, moves: Array) -> list[bytes]:
    """A short key for each epoch's state, so that memory does not grow with the weights' size."""
    states = np.concatenate([weights, moves[..., None]], 2).swapaxes(0, 1)
    rows = states.reshape(len(states), -1)
    if rows.dtype == object:
        return [hashlib.sha256(" ".join(map(str, row)).encode()).digest() for row in rows]
    rows = np.add(rows, 0.0, order="C")  # which turns -0.0 into 0.0
    if rows[0].nbytes > 256:
        return [hashlib.sha256(row).digest() for row in rows]
    return rows.view(f"V{rows[0].nbytes}").ravel().tolist()
