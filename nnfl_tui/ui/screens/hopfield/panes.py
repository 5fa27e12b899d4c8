"""The panes of the Hopfield screen."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from nnfl_tui import files
from nnfl_tui.book.wording import short
from nnfl_tui.model.bits import Array, Bits, bipolar
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.rows import Rows
from nnfl_tui.model.weights import Weights as Factors
from nnfl_tui.session.derived import derived, expect
from nnfl_tui.session.hopfield.derivation import HEADINGS, Derivation
from nnfl_tui.session.hopfield.recall import RecallRun, Trace
from nnfl_tui.session.hopfield.work import HopfieldWork
from nnfl_tui.session.patterns import Pattern
from nnfl_tui.ui import picture, plot
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.pane import Pane
from nnfl_tui.ui.screens.patterned import InputGrid, ListPane
from nnfl_tui.ui.text import Line, in_middle, line, remark
from nnfl_tui.ui.widgets.bit_grid import Picture
from nnfl_tui.ui.widgets.grid import Grid
from nnfl_tui.ui.widgets.matrix import Matrix
from nnfl_tui.ui.widgets.number_editor import NumberEditor

if TYPE_CHECKING:
    from nnfl_tui.ui.screens.hopfield.screen import HopfieldScreen

MOST_CURVES = 26
NO_RUN = "Press enter or n to run the probe."


def _grid(weights: Factors, **details: Any) -> Grid:
    shape, cost = (len(weights), len(weights)), 4 * weights.right.size
    return Grid(shape, weights.block, means=weights.means, means_cost=cost, **details)


@derived
def _products(bits: Rows, signed: bool) -> Factors:
    """The patterns' dot products with one another."""
    expect(5 * bits.size, "Comparing the patterns")
    rows = bipolar(bits[:], np.float32) if signed else bits[:].astype(np.float32)
    return Factors(rows, rows, np.zeros(len(rows), np.float32), whole=True)


class Probe(InputGrid):
    name = "Probe"


class State(Picture):
    screen: HopfieldScreen
    name = "State"

    def draw(self, width: int, height: int) -> Sequence[Line]:
        now, shape = self.screen.instant, picture.folded(self.screen.work.shape)
        if not now:
            return self.show(np.full(self.screen.work.size, picture.UNKNOWN), None, width, height)
        kinds = picture.against(now.state, now.probe.bits)
        if now.turns and self.screen.work.settings["update"] == "sync":
            kinds = np.where(now.visited, kinds, picture.UNKNOWN)
        cursor = None if now.neuron is None else divmod(now.neuron, shape[1])
        if shape[0] > 1 or height < 2:
            return self.show(kinds, cursor, width, height)
        scale = picture.largest(shape, width, height - 1)
        lines = picture.draw(kinds[None], scale, self.screen.ink, cursor)
        texts = ["" if np.isnan(value) else short(value, 1) for value in now.activations]
        pitch = int(scale.across)
        if max(map(len, texts)) < pitch:
            sums = "".join(text.center(pitch - scale.gap).ljust(pitch) for text in texts)
            lines.append(line(sums[: len(sums) - scale.gap], "dim"))
        return in_middle(lines, width, height)

    def caption(self, width: int) -> Line:
        if not (now := self.screen.instant):
            return line("not run", "dim")
        if now.turns and now.neuron is None:
            outcome, match = self.screen.work.network.verdict(now.state, now.sweep.periods[0])
            name = "" if match is None else f" {self.screen.work.names[match]}"
            return line(outcome + name, "good" if outcome == "stored" else "bad")
        return line(f"sweep {now.sweep_number + 1}", "dim")

    def _state(self) -> Bits:
        if not (now := self.screen.instant):
            raise InputError("there is no state yet; enter runs the probe")
        return now.state

    @key("t", "Take this state as the probe", hint="take")
    def take(self) -> None:
        self.screen.set_input(Pattern.of("", self._state()))

    def as_text(self) -> Iterable[str]:
        return [files.format_patterns(self._state()[None], self.screen.work.shape, ["state"])]


class Stored(ListPane):
    screen: HopfieldScreen
    name = "Stored"
    empty = "Nothing is stored. A stores the probe."

    def label(self, number: int, width: int) -> tuple[str, Line]:
        stable = not self.screen.work.wrong_bits[number]
        words = ("unstable", "stable") if width >= 8 else ("✗", "✓")
        return self.patterns()[number].name, line(words[stable], "good" if stable else "bad")

    def active(self) -> int | None:
        run = self.screen.desk.run
        return run.stage(self.screen.desk.step)[0] if isinstance(run, Derivation) else None

    def detail(self) -> str:
        work = self.screen.work
        if not work.patterns:
            return ""
        if work.wrong_bits[self.selected]:
            return work.why_unstable(self.selected)
        energy = short(work.network.energy(self.pattern().bits))
        return f"Pattern {self.pattern().name} is stable: no bit would flip. Energy {energy}."


class Weights(NumberEditor, Matrix):
    screen: HopfieldScreen
    name = "Weights"

    def title(self) -> str:
        run = self.screen.desk.run
        return (
            HEADINGS[run.stage(self.screen.desk.step)[1]]
            if isinstance(run, Derivation)
            else self.name
        )

    def grid(self) -> Grid:
        desk, now = self.screen.desk, self.screen.instant
        if isinstance(desk.run, Derivation):
            return _grid(desk.run.weights(desk.step))
        grid, before = _grid(desk.work.network.factors), desk.previous
        if isinstance(before, HopfieldWork) and before.size == desk.work.size:
            return replace(grid, before=lambda *at: before.network.factors.block(*at))
        return replace(grid, lit_row=now.neuron if now else None)

    def describe(self, grid: Grid, row: int, column: int) -> str:
        return f"The weight into neuron {row} from neuron {column}"

    def numbers(self) -> tuple[list[float], int]:
        work = self.screen.work
        grid = _grid(work.network.factors)
        row, column = self.cursor(grid)
        return grid.row(row), column

    def put(self, values: dict[int, float]) -> None:
        work, row = self.screen.work, self.cursor(self.grid())[0]
        self.screen.edit(work.with_weights({(row, column): v for column, v in values.items()}))


class Activations(Matrix):
    screen: HopfieldScreen
    name = "Activations"
    empty = NO_RUN

    def grid(self) -> Grid | None:
        now = self.screen.instant
        return (
            Grid.of(picture.as_grid(now.activations, self.screen.work.shape, np.nan))
            if now
            else None
        )

    def describe(self, grid: Grid, row: int, column: int) -> str:
        return f"What neuron {row * grid.shape[1] + column} saw at its turn in this sweep"


class Overlaps(Matrix):
    screen: HopfieldScreen
    name = "Overlaps"
    empty = "Nothing is stored."
    signed = True

    def grid(self) -> Grid:
        stored = self.screen.work.patterns
        products = _products(stored.values, self.signed)
        return _grid(products, row_names=stored.names, column_names=stored.names)

    def describe(self, grid: Grid, row: int, column: int) -> str:
        pair = f"{grid.row_name(row)} and {grid.column_name(column)}"
        return f"Bits where {pair} agree, less those where they differ"


class Dots(Overlaps):
    name = "Dots"
    signed = False

    def caption(self, width: int) -> Line:
        return super().caption(width) or line("0 is orthogonal", "dim")

    def describe(self, grid: Grid, row: int, column: int) -> str:
        return (
            f"The dot product of {grid.row_name(row)} and {grid.column_name(column)}, as 0s and 1s"
        )


class Energy(Pane):
    """The recall so far, against sweeps."""

    screen: HopfieldScreen
    name = "Energy"
    _caption: Line = ()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        run, now, self._caption = self.screen.desk.run, self.screen.instant, ()
        if not isinstance(run, RecallRun) or not now:
            return remark(NO_RUN, width, height)
        trace = run.trace(self.screen.desk.step)
        sweeps = trace.turns / run.network.size
        curves, limits = self.curves(trace)
        if not curves:
            return remark("Nothing is stored.", width, height)
        seen = np.count_nonzero(trace.turns <= now.turns)
        series = [(name, sweeps[:seen], values[:seen]) for name, values in curves]
        self._caption = self.summary(series, width)
        return plot.chart(series, width - 1, height, (0, sweeps[-1]), limits, whole="x")

    def detail(self) -> str:
        return "The energy, -1/2 s W s, against the number of sweeps."

    def curves(self, trace: Trace) -> tuple[list[tuple[str, Array]], plot.Range]:
        return [("energy", trace.energies)], plot.extent(trace.energies)

    def summary(self, series: Sequence[plot.Series], width: int) -> Line:
        return line(f"energy {short(np.ravel(series[0][2])[-1], 3)}", "dim")

    def caption(self, width: int) -> Line:
        return self._caption


class Nearness(Energy):
    name = "Nearness"

    def detail(self) -> str:
        return "The state's overlap with each stored pattern, by sweep: 1 is the pattern itself."

    def curves(self, trace: Trace) -> tuple[list[tuple[str, Array]], plot.Range]:
        """Nearest first, so that those get the markers."""
        nearest = np.argsort(-np.abs(trace.overlaps).max(axis=0), kind="stable")[:MOST_CURVES]
        return [(self.screen.work.names[n], trace.overlaps[:, n]) for n in nearest], (-1, 1)

    def summary(self, series: Sequence[plot.Series], width: int) -> Line:
        return plot.legend([name for name, _, _ in series[: len(plot.MARKERS)]], width - 4)
