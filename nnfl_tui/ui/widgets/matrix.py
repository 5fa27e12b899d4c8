"""A matrix view: numbers when they fit, and otherwise a heat map that zooms down to them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from nnfl_tui.book.wording import short
from nnfl_tui.files.export import csv_lines
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.session.patterns import Shape
from nnfl_tui.ui import picture
from nnfl_tui.ui.keys import ARROWS, DIRECTIONS, key
from nnfl_tui.ui.pane import Pane, clamp
from nnfl_tui.ui.picture import Scale
from nnfl_tui.ui.text import Line, cells, clip, fit, in_middle, line, merged, remark, width_of

Cells = Callable[[Array, Array], Array]


@dataclass(frozen=True)
class Grid:
    """A matrix that is read a block at a time, and so can be far larger than memory allows."""

    shape: Shape
    cells: Cells  # given row and column numbers; NaN is a cell that is not known yet
    before: Cells | None = None  # to mark the cells that have just changed
    row_names: Sequence[str] = ()
    column_names: Sequence[str] = ()
    lit_row: int | None = None
    lit_column: int | None = None
    first: int = 0  # the number of the first row and column, where they have no names

    @classmethod
    def of(cls, values: Array, before: Array | None = None, **details: Any) -> Grid:
        def reader(array: Array) -> Cells:
            return lambda rows, columns: array[np.ix_(rows, columns)]

        earlier = reader(before) if before is not None and before.shape == values.shape else None
        return cls((len(values), values.shape[1]), reader(values), earlier, **details)

    def row_name(self, row: int) -> str:
        return self.row_names[row] if self.row_names else str(row + self.first)

    def column_name(self, column: int) -> str:
        return self.column_names[column] if self.column_names else str(column + self.first)

    def row(self, row: int) -> list[float]:
        return self.cells(np.array([row]), np.arange(self.shape[1]))[0].astype(float).tolist()


class Level(NamedTuple):
    """A degree of zoom. With no scale it shows numbers."""

    scale: Scale | None
    strides: Shape = (1, 1)


class Matrix(Pane):
    empty = ""
    _cursor = (0, 0)
    _zoom = 0  # levels in from the one that shows the whole matrix
    _strides = (1, 1)
    _legend: Line = ()
    _under: Callable[[int, int], Shape] | None = None

    def grid(self) -> Grid | None:
        raise NotImplementedError

    def describe(self, grid: Grid, row: int, column: int) -> str:
        return f"{self.name}, row {grid.row_name(row)}, column {grid.column_name(column)}"

    def cursor(self, grid: Grid) -> Shape:
        return clamp(self._cursor[0], grid.shape[0]), clamp(self._cursor[1], grid.shape[1])

    def draw(self, width: int, height: int) -> Sequence[Line]:
        self._legend, self._strides = (), (1, 1)
        if not (grid := self.grid()) or not all(grid.shape):
            return remark(self.empty, width, height)
        if grid.shape[0] < height and 2 * grid.shape[1] < width:
            every = np.arange(grid.shape[0]), np.arange(grid.shape[1])
            for decimals, gap in ((6, 2), (4, 1), (3, 1), (2, 1)):
                lines = self._numbers(grid, *every, decimals, gap, width, height)
                if width_of(lines[-1]) <= width:
                    return lines
        levels = self._levels(grid.shape, width, height)
        self._zoom = clamp(self._zoom, len(levels))
        scale, self._strides = levels[self._zoom]
        if scale:
            window = self._window(grid, int(height / scale.down), int(width / scale.across))
            return self._heat(grid, *window, scale, width, height)
        window = self._window(grid, max(1, height - 1), max(1, (width - 6) // 7))
        return self._numbers(grid, *window, 3, 1, width, height)

    def _levels(self, shape: Shape, width: int, height: int) -> list[Level]:
        scale = picture.largest((max(2, shape[0]), shape[1]), width, height)
        if scale.down >= 1:
            return [Level(scale), Level(None)]
        fine = picture.HALVES if self.screen.ink.paints else Scale(1, 1)
        levels = [Level(fine, (-(-shape[0] // int(height / fine.down)), -(-shape[1] // width)))]
        while (strides := levels[-1].strides) != (1, 1):
            levels.append(Level(fine, (-(-strides[0] // 4), -(-strides[1] // 4))))
        return [*levels, Level(picture.SQUARES), Level(None)]

    def _window(self, grid: Grid, rows: int, columns: int) -> tuple[Array, Array]:
        """The page that the cursor is on. Paging, not scrolling, keeps redraws rare."""
        focus = self.cursor(grid)
        if not self.focused:
            focus = (grid.lit_row or focus[0], grid.lit_column or focus[1])

        def page(axis: int, count: int) -> Array:
            span = count * self._strides[axis]
            first = focus[axis] - focus[axis] % span
            return np.arange(first, min(first + span, grid.shape[axis]), self._strides[axis])

        return page(0, rows), page(1, columns)

    def _heat(
        self, grid: Grid, rows: Array, columns: Array, scale: Scale, width: int, height: int
    ) -> list[Line]:
        values = grid.cells(rows, columns)
        # A large diagonal would wash out the rest.
        ordinary = values[rows[:, None] != columns] if grid.shape[0] == grid.shape[1] else values
        top = float(np.nanmax(np.abs(ordinary), initial=0) or np.nanmax(np.abs(values), initial=0))
        row, column = self.cursor(grid)
        at = (int(row - rows[0]) // self._strides[0], int(column - columns[0]) // self._strides[1])
        kinds = picture.heat(values, top)
        lines = picture.draw(
            kinds, scale, self.screen.ink, at if self.focused else None, picture.HEAT
        )
        self._legend = picture.legend(top, width - 4)
        if self._strides != (1, 1) and width > width_of(self._legend) + 16:
            self._legend += line(f" 1 in {self._strides[0]}×{self._strides[1]}", "dim")
        left, above = (width - width_of(lines[0])) // 2, (height - len(lines)) // 2
        self._under = lambda x, y: (
            int(rows[clamp(int((y - above) / scale.down), len(rows))]),
            int(columns[clamp(int((x - left) / scale.across), len(columns))]),
        )
        return in_middle(lines, width, height)

    def _numbers(
        self,
        grid: Grid,
        rows: Array,
        columns: Array,
        decimals: int,
        gap: int,
        width: int,
        height: int,
    ) -> list[Line]:
        values = grid.cells(rows, columns)
        changed = (
            np.abs(grid.before(rows, columns) - values) > 1e-12 * np.abs(values)
            if grid.before
            else np.zeros(values.shape, bool)
        )
        texts = [["" if v != v else short(v, decimals) for v in row] for row in values.tolist()]
        names = [clip(grid.row_name(row), max(4, width // 3)) for row in rows.tolist()]
        heads = [grid.column_name(column) for column in columns.tolist()]
        margin = max(map(cells, names)) + 1
        size = max(len(text) for row in texts for text in row)
        size = max(size, min(max(map(cells, heads)), (width - margin) // len(heads) - gap))
        size = max(size, min(size + 2, (width - margin) // len(heads) - gap, 5))
        cursor = self.cursor(grid) if self.focused else None

        header = [
            (" " * (gap + size - min(size, cells(head))) + clip(head, size), "dim")
            for head in heads
        ]
        lines = [merged([(" " * margin, "dim"), *header])]
        for y, row in enumerate(rows.tolist()):
            lit = row == grid.lit_row
            spans = [*fit(line("▶" * lit + names[y], "accent" if lit else "dim"), margin)]
            for x, column in enumerate(columns.tolist()):
                ink = "dim" if not values[y, x] else "plus" if values[y, x] > 0 else "minus"
                ink = "changed" if changed[y, x] else ink
                backing = "lit" if lit or column == grid.lit_column else ""
                ink = "cursor" if (row, column) == cursor else f"{ink} {backing}"
                padding = " " * (gap + size - len(texts[y][x]))
                spans += [
                    (padding, backing if ink.startswith(("cursor", "changed")) else ink),
                    (texts[y][x], ink),
                ]
            lines.append(merged(spans))

        pitch = 2 if 2 * len(lines) <= height and size + gap >= 5 else 1
        lines = [spans for row in lines for spans in [row, ()][:pitch]][
            : pitch * (len(lines) - 1) + 1
        ]
        left, above = (width - width_of(lines[0])) // 2, (height - len(lines)) // 2
        self._under = lambda x, y: (
            int(rows[clamp((y - above) // pitch - 1, len(rows))]),
            int(columns[clamp((x - left - margin) // (size + gap), len(columns))]),
        )
        return in_middle(lines, width, height)

    def caption(self, width: int) -> Line:
        return self._legend

    def detail(self) -> str:
        if not (grid := self.grid()) or not all(grid.shape):
            return ""
        row, column = self.cursor(grid)
        value = grid.cells(np.array([row]), np.array([column])).item()
        text = "not known yet" if np.isnan(value) else short(value)
        return f"{self.describe(grid, row, column)}: {text}"

    @key(ARROWS, "Move left|down|up|right", *DIRECTIONS, hint="read a cell")
    def move(self, direction: Shape) -> None:
        if grid := self.grid():
            row, column = self.cursor(grid)
            self._cursor = (
                row + direction[0] * self._strides[0],
                column + direction[1] * self._strides[1],
            )

    @key(
        "home pageup pagedown end",
        "Move far left|up|down|right",
        (0, -16),
        (-16, 0),
        (16, 0),
        (0, 16),
    )
    def jump(self, direction: Shape) -> None:
        self.move(direction)

    @key("( )", "Zoom the heat map out|in", -1, 1, hint="zoom")
    def magnify(self, direction: int) -> None:
        self._zoom += direction

    def click(self, x: int, y: int) -> None:
        if self._under:
            self._cursor = self._under(x, y)

    def as_text(self) -> Iterable[str]:
        """CSV: bare numbers, unless the rows and columns have names."""
        if not (grid := self.grid()):
            raise InputError(self.empty)
        rows = (grid.row(row) for row in range(grid.shape[0]))
        if grid.row_names:
            header = ["", *map(grid.column_name, range(grid.shape[1]))]
            named = ([name, *row] for name, row in zip(grid.row_names, rows))
            return csv_lines(chain([header], named))
        return csv_lines(rows)
