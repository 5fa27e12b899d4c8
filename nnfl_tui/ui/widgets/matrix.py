"""A matrix view: numbers when they fit, and otherwise a heat map that zooms down to them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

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
from nnfl_tui.ui.text import Line, in_middle, line, remark, width_of
from nnfl_tui.ui.widgets.grid import Grid, NumberBlock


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
            if (block := NumberBlock(grid, *every, width, height)).fits:
                return self._numbers(block, width, height)
        levels = self._levels(grid.shape, width, height)
        self._zoom = clamp(self._zoom, len(levels))
        scale, self._strides = levels[self._zoom]
        if scale:
            window = self._window(grid, int(height / scale.down), int(width / scale.across))
            return self._heat(grid, *window, scale, width, height)
        window = self._window(grid, max(1, height - 1), max(1, (width - 6) // 7))
        return self._numbers(
            NumberBlock(grid, np.array(window[0]), np.array(window[1]), width, height),
            width,
            height,
        )

    def _levels(self, shape: Shape, width: int, height: int) -> list[Level]:
        scale = picture.largest((max(2, shape[0]), shape[1]), width, height)
        if scale.down >= 1:
            return [Level(scale), Level(None)]
        fine = picture.HALVES if self.screen.ink.paints else Scale(1, 1)
        rows, columns = -(-shape[0] // int(height / fine.down)), -(-shape[1] // width)
        # Odd strides, since an even block of alternating signs would have a mean of 0.
        levels = [Level(fine, (rows | (rows > 4), columns | (columns > 4)))]
        while (strides := levels[-1].strides) != (1, 1):
            levels.append(Level(fine, (strides[0] // 4 | 1, strides[1] // 4 | 1)))
        return [*levels, Level(picture.SQUARES), Level(None)]

    def _window(self, grid: Grid, rows: int, columns: int) -> tuple[range, range]:
        """The page that the cursor is on. Paging, not scrolling, keeps redraws rare."""
        focus = self.cursor(grid)
        if not self.focused:
            focus = (grid.lit_row or focus[0], grid.lit_column or focus[1])

        def page(axis: int, count: int) -> range:
            span = count * self._strides[axis]
            first = focus[axis] - focus[axis] % span
            return range(first, min(first + span, grid.shape[axis]), self._strides[axis])

        return page(0, rows), page(1, columns)

    def _heat(
        self, grid: Grid, down: range, across: range, scale: Scale, width: int, height: int
    ) -> list[Line]:
        values, rows, columns = grid.block_means(down, across), np.array(down), np.array(across)
        # A large diagonal would wash out the rest.
        ordinary = values[rows[:, None] != columns] if grid.shape[0] == grid.shape[1] else values
        top = float(np.nanmax(np.abs(ordinary), initial=0) or np.nanmax(np.abs(values), initial=0))
        row, column = self.cursor(grid)
        at = (int(row - rows[0]) // self._strides[0], int(column - columns[0]) // self._strides[1])
        kinds = picture.heat(values, top)
        lines = picture.draw(
            kinds, scale, self.screen.ink, at if self.focused else None, picture.HEAT
        )
        blocks = " · mean of {}×{}".format(*self._strides) * (self._strides != (1, 1))
        self._legend = picture.legend(top, width - 4 - len(blocks), scale.down >= 1)
        if width_of(self._legend) + len(blocks) > width - 4:
            self._legend, blocks = (
                line(f"±{short(top, 1)}", "dim"),
                blocks.replace("· mean of", "mean"),
            )
        self._legend += line(blocks, "dim")
        return self._centred(lines, rows, columns, scale.pixel, width, height)

    def _numbers(self, block: NumberBlock, width: int, height: int) -> list[Line]:
        lines = block.lines(self.cursor(block.grid) if self.focused else None)
        return self._centred(lines, block.rows, block.columns, block.under, width, height)

    def _centred(
        self,
        lines: list[Line],
        rows: Array,
        columns: Array,
        under: Callable[[int, int], Shape],
        width: int,
        height: int,
    ) -> list[Line]:
        """Centre the lines, and note how to find the cell under a click."""
        left, above = (width - width_of(lines[0])) // 2, (height - len(lines)) // 2

        def cell(x: int, y: int) -> Shape:
            row, column = under(x - left, y - above)
            return int(rows[clamp(row, len(rows))]), int(columns[clamp(column, len(columns))])

        self._under = cell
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

    def named_in_full(self, grid: Grid) -> Grid:
        """For export, where a pane shortens its names to fit."""
        return grid

    def as_text(self) -> Iterable[str]:
        """CSV: bare numbers, unless the rows and columns have names."""
        if not (grid := self.grid()):
            raise InputError(self.empty)
        grid = self.named_in_full(grid)
        rows = (grid.row(row) for row in range(grid.shape[0]))
        if grid.row_names:
            header = ["", *map(grid.column_name, range(grid.shape[1]))]
            named = ([name, *row] for name, row in zip(grid.row_names, rows))
            return csv_lines(chain([header], named))
        return csv_lines(rows)
