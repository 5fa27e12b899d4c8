"""The samples as points, with the line where each output starts to fire."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from nnfl_tui.book.perceptron import label_text
from nnfl_tui.book.wording import short
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.settings import split
from nnfl_tui.session.numbers import to_bytes
from nnfl_tui.session.patterns import Shape
from nnfl_tui.session.samples import Sample
from nnfl_tui.ui import plot
from nnfl_tui.ui.keys import ARROWS, DIRECTIONS, key
from nnfl_tui.ui.pane import Pane
from nnfl_tui.ui.text import Line, remark

if TYPE_CHECKING:
    from nnfl_tui.ui.screens.perceptron.lesson import LessonScreen

Point = tuple[float, float]
MOST_LINES = 8


class Boundary(Pane):
    screen: LessonScreen
    name = "Plot"
    _axes = (0, 1)
    _cross: Point | None = None
    _canvas: plot.Canvas | None = None

    @property
    def axes(self) -> Shape:
        last = self.screen.work.width - 1
        return self._axes if max(self._axes) <= last else (0, min(1, last))

    @property
    def points(self) -> Array:
        return self.screen.work.samples.scatter(self.axes).points

    def title(self) -> str:
        return "Projection" if self.screen.work.width > 2 else self.name

    brief_title = title

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if width < 12 or height < 5:
            return remark("z zooms", width, height)
        work, turn = self.screen.work, self.screen.turn
        points, classes, _, means = work.samples.scatter(self.axes)
        cross, margin = self.cross, 0.5 if len(points) <= 8 else 0.15
        xs, ys = (plot.extent([*plot.extent(points[:, n], margin), cross[n]]) for n in (0, 1))
        canvas = self._canvas = plot.Canvas(width - 1, height, xs, ys)
        self._draw_boundaries(canvas, means)
        across, up = (work.columns[axis] for axis in self.axes)
        canvas.name_axes(across, up if work.width > 1 else "")
        for number in np.unique(classes).tolist():
            x, y = points[classes == number].T
            canvas.mark(x, y, *plot.marker(number))
        if turn:
            glyph = plot.marker(classes[turn.sample])[0]
            x, y = points[turn.sample]
            canvas.mark(x, y, glyph, "gained" if turn.errors.any() else "tab")
        if self.focused:
            at = self._point_at_cross()
            canvas.mark(*cross, "+" if at is None else plot.marker(classes[at])[0], "cursor")
        return canvas.lines(stipple=self.screen.ink.colours < 256)

    def _draw_boundaries(self, canvas: plot.Canvas, means: Array) -> None:
        """Features that are not plotted are held at their means."""
        network, (across, up) = self.screen.network, self.axes
        single = len(network.weights) == 1
        for output, (weights, threshold) in enumerate(
            zip(network.weights[:MOST_LINES], network.thresholds)
        ):
            a, b = weights[across], weights[up] * (up != across)
            level = threshold - weights @ means + a * means[across] + b * means[up]
            ink = "strong" if single else plot.marker(output)[1]
            xs, ys = (
                np.linspace(*canvas.xs, 2 * canvas.columns),
                np.linspace(*canvas.ys, 4 * canvas.rows),
            )
            if b:
                canvas.dots(xs, (level - a * xs) / b, ink)
            if a:
                canvas.dots((level - b * ys) / a, ys, ink)
            if single and (a or b):
                x, y = canvas.values(*np.indices(canvas.shaded.shape))
                canvas.shaded = a * x + b * y >= level

    def caption(self, width: int) -> Line:
        return plot.legend(self.screen.work.class_names, width)

    @property
    def cross(self) -> Point:
        """Where the cursor is: on the first point, until it is moved or the data change scale."""
        points = self.points
        reach = [plot.extent(points[:, n], 3) for n in (0, 1)]
        if self._cross and all(low <= at <= high for at, (low, high) in zip(self._cross, reach)):
            return self._cross
        return float(points[0, 0]), float(points[0, 1])

    def _point_at_cross(self) -> int | None:
        """The nearest point in the cursor's character cell."""
        points, cross = self.points, self.cross
        spans = np.ptp([plot.extent(column) for column in points.T], axis=1)
        nearest = int((np.abs(points - cross) / spans).sum(axis=1).argmin())
        if self._canvas and self._canvas.cell(*points[nearest]) == self._canvas.cell(*cross):
            return nearest
        return nearest if tuple(points[nearest]) == cross else None

    def detail(self) -> str:
        work, at = self.screen.work, self._point_at_cross()
        place = ", ".join(map(short, self.cross if at is None else self.points[at]))
        held = (
            " The line is drawn with the other features at their means." if work.width > 2 else ""
        )
        if at is None:
            return f"({place}): space adds a point here.{held}"
        return f"Sample {at} at ({place}) is {label_text(work.samples[at].label)}.{held}"

    def _stepped(self, point: Point, direction: Shape) -> Point:
        """One round step, about a character cell, from a point."""
        cells = (self._canvas.columns / 2, self._canvas.rows) if self._canvas else (10, 10)
        moved = []
        for n, (value, way) in enumerate(zip(point, (direction[1], -direction[0]))):
            low, high = plot.extent(self.points[:, n], 0.2)
            step = plot.round_step(high - low, cells[n] * 1.6)
            moved.append(float(f"{(round(value / step) + way) * step:.15g}") if way else value)
        return moved[0], moved[1]

    @key(ARROWS, "Move left|down|up|right", *DIRECTIONS)
    def move(self, direction: Shape) -> None:
        before, self._cross = self.cross, self._stepped(self.cross, direction)
        if self.cross != self._cross:
            self._cross = before

    @key("space", "Add a point here, or relabel the one that is here", hint="add or relabel")
    def toggle(self) -> None:
        work, at = self.screen.work, self._point_at_cross()
        if at is not None:
            sample = work.samples[at]
            self.screen.edit(
                work.with_sample(at, sample._replace(label=work.next_label(sample.label)))
            )
        elif work.width > 2:
            raise InputError("a point needs every feature; add it in the Samples pane with A")
        else:
            new = Sample(work.samples[-1].label, to_bytes(self.cross[: work.width]))
            self.screen.edit(work.with_sample(len(work.samples), new))

    def _chosen(self) -> int:
        if (at := self._point_at_cross()) is None:
            raise InputError("there is no point here; [ and ] jump to one")
        return at

    @key("H J K L", "Shift the point left|down|up|right", *DIRECTIONS, hint="move point")
    def shift(self, direction: Shape) -> None:
        work, at = self.screen.work, self._chosen()
        x, y = self._cross = self._stepped(tuple(self.points[at].tolist()), direction)
        values = work.samples[at].values.copy()
        values[self.axes[1]], values[self.axes[0]] = y, x
        self.screen.edit(work.with_sample(at, work.samples[at]._replace(data=to_bytes(values))))

    @key("[ ]", "Jump to the previous|next point", -1, 1, hint="points")
    def choose(self, direction: int) -> None:
        distinct = list(dict.fromkeys(map(tuple, self.points[:10_000].tolist())))
        at = distinct.index(self.cross) + direction if self.cross in distinct else 0
        self._cross = distinct[at % len(distinct)]

    @key("D,delete", "Delete this point", hint="delete")
    def delete(self) -> None:
        self.screen.edit(self.screen.work.with_sample(self._chosen()))

    def choose_axes(self) -> None:
        columns = self.screen.work.columns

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
            self._axes, self._cross = (place(words[0]), place(words[1])), None

        self.screen.bench.ask(
            "Features across and up", ",".join(str(n + 1) for n in self.axes), take
        )

    def click(self, x: int, y: int) -> None:
        if self._canvas:
            across, up = self._canvas.values(y, x - self._canvas.margin)
            self._cross = float(f"{across:.3g}"), float(f"{up:.3g}")
