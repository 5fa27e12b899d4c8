"""The Hopfield panes that look along a whole recall, and the weights' histogram."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from textual.binding import Binding

from nnfl_tui.figures import Figure
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.settings import Count
from nnfl_tui.networks.hopfield import figures, narration
from nnfl_tui.networks.hopfield.panes import NO_RUN
from nnfl_tui.networks.hopfield.run import RecallRun, Trace
from nnfl_tui.networks.hopfield.state import HopfieldState
from nnfl_tui.networks.hopfield.weight_counts import histogram_of
from nnfl_tui.session.wording import short
from nnfl_tui.ui import plot
from nnfl_tui.ui.keys import Hint
from nnfl_tui.ui.text import Line, line
from nnfl_tui.ui.widgets.gallery import Gallery
from nnfl_tui.ui.widgets.pane import Drawing, Pane, View

STRIDE = Count("the number of updates", None, "", 1, unset="auto")


class Energy(Pane[HopfieldState]):
    """The recall so far, against sweeps."""

    NAME = "Energy"

    def draw(self, width: int, height: int) -> Drawing:
        run, now = self.state.run, self.state.instant
        if not isinstance(run, RecallRun) or not now:
            return self.nothing(NO_RUN)
        trace = run.trace(self.state.step)
        sweeps = trace.turns / self.state.current.size
        curves, limits = self.curves(trace)
        if not curves:
            return self.nothing("Nothing is stored.")
        seen = np.count_nonzero(trace.turns <= now.turns)
        series = [(name, sweeps[:seen], values[:seen]) for name, values in curves]
        chart = plot.chart(series, width - 1, height, (0, sweeps[-1]), limits, whole="x")
        return Drawing(chart, self.caption(series))

    def detail(self) -> str:
        return f"{narration.energy_words(self.state.current.network)} It is plotted by sweep."

    def titles(self) -> Sequence[str]:
        formula = narration.energy_formula(self.state.current.network)
        return [f"Energy {formula[2:]}", formula, self.NAME]

    def figure(self) -> Figure:
        return figures.energy(self.state)

    def curves(self, trace: Trace) -> tuple[list[tuple[str, Array]], plot.Range]:
        return [("energy", trace.energies)], plot.extent(trace.energies)

    def caption(self, series: Sequence[plot.Series]) -> Line:
        return line(f"energy {short(np.ravel(series[0][2])[-1], 3)}", "dim")


class Nearness(Energy):
    NAME = "Nearness"

    def titles(self) -> Sequence[str]:
        return [self.NAME]

    def detail(self) -> str:
        return "The state's overlap with each stored pattern, by sweep: 1 is the pattern itself."

    def curves(self, trace: Trace) -> tuple[list[tuple[str, Array]], plot.Range]:
        """Nearest first, so that those get the markers."""
        nearest = figures.nearest_first(trace)
        names = self.state.document.names
        return [(names[n], trace.overlaps[:, n]) for n in nearest], (-1, 1)

    def caption(self, series: Sequence[plot.Series]) -> Line:
        names = [name for name, _, _ in series[: len(plot.MARKERS)]]
        return plot.legend(names, self.place.width - 4)

    def figure(self) -> Figure:
        return figures.overlap(self.state)


@dataclass(frozen=True)
class StripView(View):
    stride: int = 0


class Strip(Gallery[HopfieldState]):
    """The state after every so many updates, as far as the run has gone."""

    NAME = "Strip"
    START = StripView()
    BINDINGS = [
        Binding(
            "=",
            "space_out",
            "Choose how many updates apart the states are",
            group=Hint("how often"),
        ),
        Binding("enter", "revisit", "Go to this state's step", group=Hint("go to it")),
    ]
    empty = NO_RUN
    view: StripView

    def titles(self) -> Sequence[str]:
        return ["Strip of states", self.NAME]

    def _turns(self) -> Sequence[int]:
        run = self.state.run
        return run.strip(self.state.step, self.view.stride) if isinstance(run, RecallRun) else ()

    def _step(self, number: int) -> tuple[RecallRun, int]:
        if not isinstance(run := self.state.run, RecallRun):
            raise InputError(NO_RUN)
        return run, run.step_at(self.state.step, self._turns()[number])

    def count(self) -> int:
        return len(self._turns())

    def kinds(self, number: int) -> Array:
        run, step = self._step(number)
        return run.instant(step).state

    def label(self, number: int, width: int) -> tuple[str, Line]:
        return f"{self._turns()[number]:,}", ()

    def active(self) -> int | None:
        return self.count() - 1 if self.count() else None

    def detail(self) -> str:
        if not self.count():
            return ""
        run, step = self._step(self.selected)
        now = run.instant(step)
        energy = short(run.network.energy(now.state, now.probe.bits))
        return f"After {now.turns:,} updates the energy is {energy}. = spaces the states."

    def figure(self) -> Figure:
        return figures.states(self.state, self.view.stride)

    def action_space_out(self) -> None:
        def take(text: str) -> None:
            self.move_to(stride=STRIDE(text) or 0)

        self.ask("Updates between states", STRIDE.show(self.view.stride or None), take)

    async def action_revisit(self) -> None:
        await self.run_action(f"screen.go_to({self._step(self.selected)[1]})")


class Histogram(Pane[HopfieldState]):
    NAME = "Histogram"

    def titles(self) -> Sequence[str]:
        return ["Histogram of weights", self.NAME]

    def draw(self, width: int, height: int) -> Drawing:
        if self.state.current.size < 2:
            return self.nothing("One neuron has no weights.")
        counts, edges = histogram_of(self.state.current.network.factors)
        return Drawing(plot.histogram(counts, edges, width - 1, height))

    def detail(self) -> str:
        return "How many of the weights have each value. The diagonal is left out."

    def figure(self) -> Figure:
        return figures.histogram(self.state)
