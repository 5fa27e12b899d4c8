"""The input, the net over the samples, the weights as numbers and pictures, and the errors."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from textual.binding import Binding

from nnfl_tui.figures import Figure
from nnfl_tui.model.bits import Array
from nnfl_tui.networks.kohonen import figures
from nnfl_tui.networks.kohonen.state import MapState
from nnfl_tui.networks.kohonen.turn import neuron_name
from nnfl_tui.session.grid import Grid
from nnfl_tui.session.numbers import to_bytes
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


class Weights(NumberEditor[MapState], Matrix[MapState]):
    NAME = "Weights"
    AXES = ("feature", "neuron", "weight")

    def titles(self) -> Sequence[str]:
        return ["Weights, standardized" if self.state.network.scaling else self.NAME]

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
