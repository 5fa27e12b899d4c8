"""The samples as points, with the line where each output starts to fire."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from textual.binding import Binding

from nnfl_tui.figures import Figure
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.perceptron import Perceptron
from nnfl_tui.model.settings import split
from nnfl_tui.networks.perceptron import figures
from nnfl_tui.networks.perceptron.plane import Plane
from nnfl_tui.networks.perceptron.predictions import predict
from nnfl_tui.networks.perceptron.state import TrainingState
from nnfl_tui.session.numbers import to_bytes
from nnfl_tui.session.patterns import Shape
from nnfl_tui.session.samples import Sample, Scatter
from nnfl_tui.session.wording import short
from nnfl_tui.ui import plot
from nnfl_tui.ui.keys import Hint, four_ways
from nnfl_tui.ui.widgets.pane import Drawing, Pane, View

Point = tuple[float, float]
MOST_LINES, MOST_NEW = 8, 200


@dataclass(frozen=True)
class PlotView(View):
    axes: Shape = (0, 1)
    cross: Point | None = None


class Boundary(Pane[TrainingState]):
    NAME, START = "Plot", PlotView()
    BINDINGS = [
        *four_ways("move", "Move"),
        Binding(
            "space",
            "toggle_point",
            "Add a point here, or relabel the one that is here",
            group=Hint("add or relabel"),
        ),
        *four_ways("shift", "Shift the point", "HJKL", hint="move point"),
        Binding("[", "choose(-1)", "Jump to the previous point", group=Hint("points")),
        Binding("]", "choose(1)", "Jump to the next point", group=Hint("points")),
        Binding("D,delete", "delete", "Delete this point", group=Hint("delete")),
    ]
    view: PlotView

    @property
    def axes(self) -> Shape:
        last = self.state.document.width - 1
        return self.view.axes if max(self.view.axes) <= last else (0, min(1, last))

    @property
    def scatter(self) -> Scatter:
        return self.state.document.shown_samples.scatter(self.axes)

    @property
    def cross(self) -> Point:
        """Where the cursor is: on the first point, until it is moved or the data change scale."""
        first = self.scatter.points[0]
        cross = self.view.cross
        return cross if cross and self._in_reach(cross) else (float(first[0]), float(first[1]))

    def _in_reach(self, point: Point) -> bool:
        reach = (plot.extent(ends, 3) for ends in self.scatter.ends.T)
        return all(low <= at <= high for at, (low, high) in zip(point, reach))

    def canvas(self) -> plot.Canvas:
        margin = 0.5 if len(self.scatter.points) <= 8 else 0.15
        both = zip(self.scatter.ends.T, self.cross)
        xs, ys = (plot.extent([*plot.extent(ends, margin), at]) for ends, at in both)
        return plot.Canvas(self.place.width - 1, self.place.height, xs, ys)

    def titles(self) -> Sequence[str]:
        return ["Projection" if self.state.document.width > 2 else self.NAME]

    def draw(self, width: int, height: int) -> Drawing:
        if width < 12 or height < 5:
            return self.nothing("z zooms")
        document, turn, canvas = self.state.document, self.state.turn, self.canvas()
        points, classes, distinct, _, means = self.scatter
        self._draw_boundaries(canvas, means)
        across, up = (document.columns[axis] for axis in self.axes)
        canvas.name_axes(across, up if document.width > 1 else "")
        canvas.mark_classes(points[distinct, 0], points[distinct, 1], classes[distinct])
        new = document.shown(document.unlabelled.values[:MOST_NEW]) if document.unlabelled else ()
        for values in new:
            canvas.mark(
                values[self.axes[0]], values[self.axes[1]] * (document.width > 1), "?", "mark"
            )
        if turn:
            x, y = points[turn.sample]
            canvas.mark(
                x, y, plot.marker(classes[turn.sample])[0], "gained" if turn.is_wrong else "tab"
            )
        if self.place.focused:
            at = self._point_at_cross()
            canvas.mark(*self.cross, "+" if at is None else plot.marker(classes[at])[0], "cursor")
        lines = canvas.lines(stipple=self.place.appearance.colours < 256)
        return Drawing(lines, plot.legend(document.class_names, width - 4))

    def _draw_boundaries(self, canvas: plot.Canvas, means: Array) -> None:
        """Features that are not plotted are held at their means."""
        plane = Plane.of(self.state.network, means, self.axes)
        xs = np.linspace(*canvas.xs, 2 * canvas.columns)
        ys = np.linspace(*canvas.ys, 4 * canvas.rows)
        if self.state.document.settings["rule"] == "multiclass":  # where the winner changes
            step = 1 + len(plane.a) // 50  # coarser for many classes, so that keys stay quick
            canvas.outline(plane.margins(*np.meshgrid(xs[::step], ys[::step])).argmax(axis=2))
            return
        single = len(plane.a) == 1
        for output, a, b, level in zip(range(MOST_LINES), *plane):
            style = "strong" if single else plot.marker(output)[1]
            if b:
                canvas.dots(xs, (level - a * xs) / b, style)
            if a:
                canvas.dots((level - b * ys) / a, ys, style)
            if single and (a or b):
                x, y = canvas.values(*np.indices(canvas.shaded.shape))
                canvas.shaded = a * x + b * y >= level

    def figure(self) -> Figure:
        return figures.boundary(self.state, self.axes)

    def _point_at_cross(self) -> int | None:
        """The nearest point in the cursor's character cell."""
        (points, _, distinct, ends, _), cross, canvas = self.scatter, self.cross, self.canvas()
        spans = np.ptp([plot.extent(each) for each in ends.T], axis=1)
        nearest = int(distinct[(np.abs(points[distinct] - cross) / spans).sum(axis=1).argmin()])
        return nearest if canvas.cell(*points[nearest]) == canvas.cell(*cross) else None

    def _chosen(self) -> int:
        if (at := self._point_at_cross()) is None:
            raise InputError("there is no point here; [ and ] jump to one")
        return at

    def detail(self) -> str:
        document, at = self.state.document, self._point_at_cross()
        place = ", ".join(map(short, self.cross if at is None else self.scatter.points[at]))
        held = " The line is drawn with the other features at their means." * (document.width > 2)
        if at is None and document.can_score:
            network = self.state.network
            if document.shows_bipolar:  # here a 0 is a place on the axis, and not a bit
                network = Perceptron.from_exact(network.exact, network.tie, network.classes, None)
            [found] = predict(document, network, self.values_at_cross()[None])
            guess = (
                f"predicted as {document.label_name(found.label)}, margin {short(found.margin, 3)}"
            )
            return (
                f"({place}) is {guess}. space adds a point here, and P a sample to predict.{held}"
            )
        if at is None:
            return f"({place}): space adds a point here.{held}"
        return (
            f"Sample {at} at ({place}) is {document.label_name(document.samples[at].label)}.{held}"
        )

    def values_at_cross(self) -> Array:
        """With the features that are not plotted at their means."""
        values = self.scatter.means.copy()
        values[self.axes[1]], values[self.axes[0]] = self.cross[::-1]
        return values

    def _stepped(self, point: Sequence[float], down: int, right: int) -> Point:
        """One round step, about a character cell, from a point."""
        canvas, moved = self.canvas(), []
        cells = canvas.columns / 2, canvas.rows
        for value, way, ends, count in zip(point, (right, -down), self.scatter.ends.T, cells):
            low, high = plot.extent(ends, 0.2)
            step = plot.round_step(high - low, count * 1.6)
            moved.append(float(f"{(round(value / step) + way) * step:.15g}") if way else value)
        return moved[0], moved[1]

    def action_move(self, down: int, right: int) -> None:
        if self._in_reach(cross := self._stepped(self.cross, down, right)):
            self.move_to(cross=cross)

    def action_toggle_point(self) -> None:
        document, at = self.state.document, self._point_at_cross()
        if at is not None:
            label, data = document.samples[at]
            self.edit(document.with_sample(at, Sample(document.next_label(label), data)))
        elif document.width > 2:
            raise InputError("a point needs every feature; add it in the Samples pane with A")
        else:
            new = Sample(document.samples[-1].label, to_bytes(self.cross[: document.width]))
            self.edit(document.with_sample(len(document.samples), new))

    def action_shift(self, down: int, right: int) -> None:
        document, at = self.state.document, self._chosen()
        cross = self._stepped(self.scatter.points[at].tolist(), down, right)
        values = document.shown_samples[at].values.copy()
        values[self.axes[1]], values[self.axes[0]] = cross[::-1]
        self.edit(document.with_sample(at, Sample(document.samples[at].label, to_bytes(values))))
        self.move_to(cross=cross)

    def action_choose(self, direction: int) -> None:
        points = self.scatter.points[self.scatter.distinct[:10_000]]
        distinct = list(dict.fromkeys(map(tuple, points.tolist())))
        at = distinct.index(self.cross) + direction if self.cross in distinct else 0
        self.move_to(cross=distinct[at % len(distinct)])

    def action_delete(self) -> None:
        self.edit(self.state.document.with_sample(self._chosen()))

    def choose_axes(self) -> None:
        columns = self.state.document.columns

        def place(word: str) -> int:
            if word in columns:
                return columns.index(word)
            if word.isdecimal() and len(word) < 9 and 0 < int(word) <= len(columns):
                return int(word) - 1
            raise InputError(f"{word[:20]!r} is not a feature's name, or from 1 to {len(columns)}")

        def take(text: str) -> None:
            words = [word.strip() for word in text.split(",")] if "," in text else split(text)
            if len(words) != 2 or place(words[0]) == place(words[1]):
                raise InputError("give two different features, such as 1,3")
            self.view = replace(self.view, axes=(place(words[0]), place(words[1])), cross=None)

        self.ask("Features across and up", ",".join(str(n + 1) for n in self.axes), take)

    def click(self, x: int, y: int) -> None:
        """To the roundest place that is still in the cell."""
        canvas = self.canvas()
        row, column = min(y, canvas.rows - 1), max(0, x - canvas.margin)
        exact = canvas.values(row, column)
        rounded = (
            tuple(float(f"{value:.{digits}g}") for value in exact) for digits in range(1, 18)
        )
        self.move_to(
            cross=next((p for p in rounded if np.array_equal(canvas.cell(*p), (row, column))), None)
        )
