"""A Hopfield recall as steps: the probe, each neuron's turn in each sweep, and the verdict."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from nnfl_tui.book import hopfield as narrator
from nnfl_tui.book.lines import Lines, Offsets, Sections, join
from nnfl_tui.book.wording import counted, short
from nnfl_tui.model.bits import Array, Bits
from nnfl_tui.model.hopfield import Sweep
from nnfl_tui.model.landscape import overlaps
from nnfl_tui.model.progress import Progress
from nnfl_tui.session.derived import derived, expect
from nnfl_tui.session.patterns import Pattern, Patterns
from nnfl_tui.session.work import Run

if TYPE_CHECKING:
    from nnfl_tui.session.hopfield.work import HopfieldWork

TRACE_POINTS = 96


@dataclass(frozen=True, eq=False)
class Instant:
    """One probe's recall after some number of turns."""

    probe: Pattern
    sweep: Sweep
    sweep_number: int
    turns: int  # taken so far, over all sweeps
    neuron: int | None  # whose turn this is; None at the start and at the verdict
    visited: Array  # which neurons have had their turn in this sweep

    @property
    def state(self) -> Bits:
        return np.where(self.visited, self.sweep.after[0], self.sweep.before[0])

    @property
    def activations(self) -> Array:
        return np.where(self.visited, self.sweep.activations[0], np.nan)


@dataclass(frozen=True, eq=False)
class Trace:
    """Energy and overlaps along one probe's whole recall."""

    turns: Array
    energies: Array
    overlaps: Array  # a column a stored pattern, from -1 to 1


class RecallRun(Run):
    work: HopfieldWork

    def __init__(
        self, work: HopfieldWork, probes: Patterns, banner: bool, progress: Progress
    ) -> None:
        self.work, self.probes, self.network = work, probes, work.network
        size = self.network.size
        # Only the endings are kept. A probe's sweeps are run again when it is looked at.
        self.ends = self.network.recall(probes.bits, **work.recall_options, progress=progress)
        self._sweeps, self._trace = derived(self._run_again), derived(self._trace_of)

        self._steps = Offsets(self.ends.counts * size + 2)
        self.last = self._steps.total - (len(probes) == 1)  # several end with a summary
        self._opening = narrator.banner(self.network, work.names) if banner else []
        self._recalls = Sections(
            self.ends.counts * size * narrator.turn_length(self.network) + 1 + size,
            lambda probe: narrator.recall_lines(self.network, self._sweeps(probe)),
        )
        self.log = join(self._opening, self._recalls)
        self.trace(self.last)  # now, while this is still off the event loop
        self.explain(self.last)

    def _run_again(self, probe: int) -> list[Sweep]:
        expect(self.ends.counts[probe] * (3 * self.network.factors.right.size + 2e5), "Recalling")
        return list(self.network.sweeps(self.probes[probe].bits[None], **self.work.recall_options))

    def _locate(self, step: int) -> tuple[int, int]:
        return self._steps.locate(min(step, self._steps.total - 1))

    def instant(self, step: int) -> Instant:
        return self._instant(*self._locate(step))

    def _instant(self, probe: int, position: int) -> Instant:
        sweeps, size = self._sweeps(probe), self.network.size
        turns = min(position, len(sweeps) * size)
        number = max(0, turns - 1) // size
        order = sweeps[number].order[: turns - number * size]
        visited = np.zeros(size, bool)
        visited[order] = True
        neuron = int(order[-1]) if 0 < position == turns else None
        return Instant(self.probes[probe], sweeps[number], number, turns, neuron, visited)

    def trace(self, step: int) -> Trace:
        return self._trace(self._locate(step)[0])

    def _trace_of(self, probe: int) -> Trace:
        expect(TRACE_POINTS * self.network.factors.right.size / 4, "Plotting")
        # Under synchronous update the network has a state only between sweeps.
        stride = self.network.size if self.work.settings["update"] == "sync" else 1
        end = len(self._sweeps(probe)) * self.network.size // stride
        turns = np.unique(np.linspace(0, end, TRACE_POINTS).round().astype(int)) * stride
        states = np.array([self._instant(probe, turn).state for turn in turns.tolist()])
        nearness = overlaps(self.network.patterns, states) / self.network.size
        return Trace(turns, self.network.energy(states), nearness)

    def lines_at(self, step: int) -> int:
        probe, position = self._locate(step)
        start, end = map(self._recalls.offsets.start, (probe, probe + 1))
        return len(self._opening) + min(end, start + position * narrator.turn_length(self.network))

    def explain(self, step: int) -> str:
        if step == self._steps.total:
            return _summary(self)
        now, network = self.instant(step), self.network
        if now.neuron is not None:
            seen = now.sweep.before[0].copy()
            if self.work.settings["update"] == "async":
                seen = now.state
                seen[now.neuron] = now.sweep.before[0, now.neuron]
            turn = narrator.explain_turn(network, now.sweep, now.neuron, seen)
            return f"Sweep {now.sweep_number + 1}, {turn}"
        if not now.turns:
            energy = short(network.energy(now.probe.bits))
            return f"The probe sets the {counted(network.size, 'neuron')}. Its energy is {energy}."
        period = int(now.sweep.periods[0])
        return _verdict(self, now.state.tobytes(), period, now.sweep_number + 1)

    def stretch(self, step: int) -> range:
        now = self.instant(step)
        if now.neuron is None:
            return range(step, step + 1)
        first = step - int(now.visited.sum()) + 1
        return range(first, first + self.network.size)


@derived
def _verdict(run: RecallRun, state: bytes, period: int, sweeps: int) -> str:
    expect(10 * run.network.factors.right.size, "Naming the state")
    bits, update = np.frombuffer(state, np.uint8), run.work.settings["update"]
    return narrator.verdict(run.network, run.work.names, bits, period, sweeps, update)


@derived
def _summary(run: RecallRun) -> str:
    expect(3000 * len(run.probes), "Counting the outcomes")
    labels = Lines(len(run.probes), lambda number: run.probes[number].label)
    return narrator.summary(run.ends, labels, run.work.names)
