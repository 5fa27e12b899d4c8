"""A Hopfield recall as steps: the probe, each neuron's turn in each sweep, and the verdict."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from nnfl_tui.model.bits import Array, Bits
from nnfl_tui.model.hopfield import A_TURN, Hopfield, Sweep
from nnfl_tui.model.landscape import overlaps
from nnfl_tui.model.progress import Progress
from nnfl_tui.networks.hopfield import narration
from nnfl_tui.networks.hopfield.document import HopfieldDocument
from nnfl_tui.session.derived import derived, expect
from nnfl_tui.session.log import Lines, Offsets, Sections, join
from nnfl_tui.session.patterns import Pattern, Patterns
from nnfl_tui.session.run import Run
from nnfl_tui.session.wording import counted, short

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
    document: HopfieldDocument

    def __init__(
        self, document: HopfieldDocument, probes: Patterns, banner: bool, progress: Progress
    ) -> None:
        self.document, self.probes = document, probes
        size = self.network.size
        # Only the endings are kept. A probe's sweeps are run again when it is looked at.
        ends = self.network.recall(probes.bits, **document.recall_options, progress=progress)
        self._counts = ends.counts
        self._sweeps, self._trace = derived(self._run_again), derived(self._trace_of)

        self._steps = Offsets(self._counts * size + 2)
        self.last = self._steps.total - (len(probes) == 1)  # several end with a summary
        self._opening = narration.banner(self.network, document.names) if banner else []
        self._recalls = Sections(
            self._counts * size * narration.turn_length(self.network) + 1 + size,
            lambda probe: narration.recall_lines(self.network, self._sweeps(probe)),
        )
        self.log = join(self._opening, self._recalls)
        labels = Lines(len(probes), lambda number: probes[number].label)
        self._summary = narration.summary(ends, labels, document.names)
        self.trace(self.last)  # now, while this is still off the event loop
        self.explain(self.last)

    @property
    def network(self) -> Hopfield:
        return self.document.network

    def _run_again(self, probe: int) -> list[Sweep]:
        a_sweep = 1e9 * A_TURN * self.network.size + 3 * self.network.factors.right.size
        expect(self._counts[probe] * a_sweep, "Recalling")
        return list(
            self.network.sweeps(self.probes[probe].bits[None], **self.document.recall_options)
        )

    def _locate(self, step: int) -> tuple[int, int]:
        return self._steps.locate(min(step, self._steps.total - 1))

    def probe(self, step: int) -> Pattern:
        return self.probes[self._locate(step)[0]]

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
        stride = self.network.size if self.document.settings["update"] == "sync" else 1
        end = len(self._sweeps(probe)) * self.network.size // stride
        turns = np.unique(np.linspace(0, end, TRACE_POINTS).round().astype(int)) * stride
        states = np.array([self._instant(probe, turn).state for turn in turns.tolist()])
        nearness = overlaps(self.network.patterns, states) / self.network.size
        return Trace(turns, self.network.energy(states), nearness)

    def lines_at(self, step: int) -> int:
        probe, position = self._locate(step)
        start, end = map(self._recalls.offsets.start, (probe, probe + 1))
        return len(self._opening) + min(end, start + position * narration.turn_length(self.network))

    def explain(self, step: int) -> str:
        if step == self._steps.total:
            return self._summary
        now, network = self.instant(step), self.network
        if now.neuron is not None:
            seen = now.sweep.before[0].copy()
            if self.document.settings["update"] == "async":
                seen = now.state
                seen[now.neuron] = now.sweep.before[0, now.neuron]
            turn = narration.explain_turn(network, now.sweep, now.neuron, seen)
            return f"Sweep {now.sweep_number + 1}, {turn}"
        if not now.turns:
            energy = short(network.energy(now.probe.bits))
            return f"The probe sets the {counted(network.size, 'neuron')}. Its energy is {energy}."
        period = int(now.sweep.periods[0])
        return _verdict(self, now.state.tobytes(), period, now.sweep_number + 1)

    def group(self, step: int) -> range:
        now = self.instant(step)
        if now.neuron is None:
            return range(step, step + 1)
        first = step - int(now.visited.sum()) + 1
        return range(first, first + self.network.size)


def run(document: HopfieldDocument, everything: bool, progress: Progress) -> RecallRun:
    probes = document.inputs if everything else Patterns.of([document.input])
    return RecallRun(document, probes, everything, progress)


@derived
def _verdict(run: RecallRun, state: bytes, period: int, sweeps: int) -> str:
    expect(10 * run.network.factors.right.size, "Naming the state")
    bits, update = np.frombuffer(state, np.uint8), run.document.settings["update"]
    return narration.verdict(run.network, run.document.names, bits, period, sweeps, update)
