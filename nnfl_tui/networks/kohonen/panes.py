"""The input, the net over the samples, and the map's numbers as matrices and pictures."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from textual.binding import Binding

from nnfl_tui.figures import Figure, HeatMap
from nnfl_tui.model.bits import Array
from nnfl_tui.model.kohonen import Kohonen
from nnfl_tui.networks.kohonen import figures
from nnfl_tui.networks.kohonen.state import MapState
from nnfl_tui.networks.kohonen.turn import NEIGHBOURHOOD, neuron_name
from nnfl_tui.session.derived import derived, expect
from nnfl_tui.session.grid import Grid
from nnfl_tui.session.numbers import to_bytes
from nnfl_tui.session.patterns import Shape
from nnfl_tui.ui import picture, plot
from nnfl_tui.ui.keys import Hint
from nnfl_tui.ui.tables.curve_pane import EpochCurves
from nnfl_tui.ui.tables.plot import SamplePlot
from nnfl_tui.ui.text import Line, line
from nnfl_tui.ui.widgets.gallery import Gallery
from nnfl_tui.ui.widgets.matrix import Matrix
from nnfl_tui.ui.widgets.number_editor import NumberEditor
from nnfl_tui.ui.widgets.table import Table

MOST_DRAWN = 12  # samples' dots for each column of the plot, beyond which they would hide the net


class InputValues(NumberEditor[MapState], Table[MapState]):
    NAME = "Input"
    REACHED = slice(1, 2)
    BINDINGS = [
        Binding(
            "space", "toggle_number", "Toggle the number between 0 and 1", group=Hint("toggle")
        ),
        Binding("[", "choose(-1)", "Take the previous sample as the input", group=Hint("samples")),
        Binding("]", "choose(1)", "Take the next sample as the input", group=Hint("samples")),
    ]

    def header(self) -> Sequence[str]:
        return ["", "input", "winner"]

    def count(self) -> int:
        return self.state.document.width

    def rows(self, first: int) -> Iterator[Sequence[Any]]:
        state = self.state
        weights = ["?"] * self.count()
        if state.turn.winner is not None:
            weights = state.in_own_units(state.turn.winner).round(4).tolist()
        return zip(state.document.columns[first:], state.input[first:].tolist(), weights[first:])

    def style_of(self, column: int, heading: str, value: Any) -> str:
        return "" if column else "dim"

    def detail(self) -> str:
        return self.state.turn.explain()

    def numbers(self) -> tuple[list[float], int]:
        return self.state.input.tolist(), self.cursor[0]

    def put(self, values: dict[int, float]) -> None:
        self.edit(self.state.document.edited(query=to_bytes(self.row_with(values))))

    def action_choose(self, direction: int) -> None:
        self.edit(self.state.document.with_next_query(direction))


class Net(SamplePlot[MapState]):
    def canvas(self) -> plot.Canvas:
        """Around the net as well as the samples. It draws nearer them as it learns."""
        weights = self.state.in_own_units()[:, self.axes]
        found = np.vstack([self.scatter.ends, self.cross, weights * [1, len(set(self.axes)) - 1]])
        xs, ys = (plot.extent(values, 0.06) for values in found.T)
        return plot.Canvas(self.place.width - 1, self.place.height, xs, ys)

    def draw_network(self, canvas: plot.Canvas) -> None:
        if self._crowded(canvas):
            xs, ys = self.scatter.points[self.scatter.distinct[: MOST_DRAWN * canvas.columns]].T
            canvas.dots(xs, ys, "series0")
        canvas.segments(figures.strands(self.state, self.axes), "strong")

    def _crowded(self, canvas: plot.Canvas) -> bool:
        cells_a_sample = 3 if self.state.document.has_classes else 8
        return len(self.scatter.distinct) > canvas.columns * canvas.rows // cells_a_sample

    def draw_samples(self, canvas: plot.Canvas, points: Array, classes: Array) -> None:
        if not self._crowded(canvas):
            super().draw_samples(canvas, points, classes)
        if (winner := self.state.turn.winner) is not None:
            x, y = self.state.in_own_units(winner)[list(self.axes)]
            canvas.mark(x, y * (self.state.document.width > 1), "◆", "accent")

    def about_place(self) -> str:
        network = self.state.network
        [winner] = network.winners(self.values_at_cross()[None]).tolist()
        return f" is won by {neuron_name(network, winner)}"

    def figure(self) -> Figure:
        return figures.net(self.state, self.axes)


class OnTheMap(Matrix[MapState]):
    """A number for each neuron, in the map's shape."""

    def is_always_numbers(self, shape: Shape) -> bool:
        """A grid's whole shape says more than a few of its numbers, but a line has no shape."""
        return shape[1] == 1

    def values(self) -> Array:
        raise NotImplementedError

    def quantity(self) -> str:
        return self.AXES[2]

    def figure(self) -> Figure:
        values = self.values().reshape(self.state.network.sides)
        return HeatMap(values, value=self.quantity(), title=self.titles()[0])

    def grid(self) -> Grid:
        """To five digits of the largest, or specks such as 1e-10 would crowd out the rest."""
        values = self.values()
        return self._laid_out(values.round(4 - math.floor(math.log10(np.abs(values).max() or 1))))

    def for_export(self, grid: Grid) -> Grid:
        return self._laid_out(self.values())

    def _laid_out(self, values: Array) -> Grid:
        rows, columns = self.state.network.sides
        winner = self.state.turn.winner
        if rows == 1:  # a line stands upright, where its numbers fit
            return Grid.of(values.reshape(-1, 1), lit_row=winner, column_names=[self.quantity()])
        row, column = (None, None) if winner is None else divmod(winner, columns)
        return Grid.of(values.reshape(rows, columns), lit_row=row, lit_column=column)

    @property
    def neuron(self) -> int:
        grid = self.grid()
        row, column = self.cursor(grid)
        return row * grid.shape[1] + column

    def describe(self, grid: Grid, row: int, column: int) -> str:
        return f"The {self.quantity()} of {neuron_name(self.state.network, self.neuron)}"


class Distances(OnTheMap):
    NAME = "Distances"

    def quantity(self) -> str:
        turn = self.state.turn
        measure = "dot product" if turn.by_dot else "squared distance"
        return "share moved" if turn.phase >= NEIGHBOURHOOD else measure

    def titles(self) -> Sequence[str]:
        return [f"Each neuron's {self.quantity()}", self.quantity().capitalize()]

    def values(self) -> Array:
        turn = self.state.turn
        return turn.record.shares if turn.phase >= NEIGHBOURHOOD else turn.record.scores

    def detail(self) -> str:
        if self.state.turn.phase >= NEIGHBOURHOOD:
            return super().detail()
        return f"{self.describe(self.grid(), 0, 0)}: {self.state.turn.sum_for(self.neuron)}."


@derived
def _gaps(network: Kohonen) -> Array:
    expect(15 * network.columns.size, "Measuring the gaps")
    return network.gaps()


class Gaps(OnTheMap):
    NAME, AXES = "Gaps", ("column", "row", "mean gap")

    def titles(self) -> Sequence[str]:
        return ["Gaps between neighbours", self.NAME]

    def values(self) -> Array:
        return _gaps(self.state.network)

    def detail(self) -> str:
        return f"{super().detail()}. A ridge of wide gaps parts two clusters."

    def figure(self) -> Figure:
        return figures.gaps(self.state)


class Plane(OnTheMap):
    NAME, AXES = "Plane", ("column", "row", "weight")
    BINDINGS = [
        Binding("[", "choose(-1)", "Show the previous feature", group=Hint("feature")),
        Binding("]", "choose(1)", "Show the next feature", group=Hint("feature")),
    ]

    @property
    def feature(self) -> int:
        return self.view.item % self.state.document.width

    def titles(self) -> Sequence[str]:
        return [f"Plane of {self.state.document.columns[self.feature]}", self.NAME]

    def values(self) -> Array:
        return self.state.in_own_units()[:, self.feature]

    def figure(self) -> Figure:
        return figures.plane(self.state, self.feature)

    def action_choose(self, direction: int) -> None:
        self.move_to(item=self.feature + direction)


class Weights(NumberEditor[MapState], Matrix[MapState]):
    NAME, AXES = "Weights", ("feature", "neuron", "weight")

    def grid(self) -> Grid:
        return figures.weights_grid(self.state)

    def describe(self, grid: Grid, row: int, column: int) -> str:
        return f"Editing sets the starting weights. Neuron {row}, {grid.column_name(column)}"

    def numbers(self) -> tuple[list[float], int]:
        grid = self.grid()
        row, column = self.cursor(grid)
        return grid.row(row), column

    def put(self, values: dict[int, float]) -> None:
        neuron = self.cursor(self.grid())[0]
        self.edit(self.state.document.with_weights(self.state.network, neuron, values))


class Neurons(Gallery[MapState]):
    NAME = "Neurons"
    PIXELS = picture.HEAT

    def titles(self) -> Sequence[str]:
        return ["Each neuron's weights", self.NAME]

    def count(self) -> int:
        return len(self.state.network.weights)

    def kinds(self, number: int) -> Array:
        weights = self.state.in_own_units(number)
        return picture.heat(weights.round(2), np.abs(weights).max())

    def label(self, number: int, width: int) -> tuple[str, Line]:
        return str(number), line(self.state.commonest_name(number), "dim")

    def active(self) -> int | None:
        return self.state.turn.winner

    def figure(self) -> Figure:
        return figures.weights(self.state)


class Errors(EpochCurves[MapState]):
    def curves(self) -> Mapping[str, Sequence[float]]:
        return {"error": self.state.document.learned.errors if self.state.document.learned else ()}

    def detail(self) -> str:
        return "By epoch: the mean distance from a sample to its winner, before that moves."

    def figure(self) -> Figure:
        return figures.errors(self.state)
