"""A matrix to look at, and a block of it written out as numbers."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from nnfl_tui.model.bits import Array
from nnfl_tui.model.rows import Rows
from nnfl_tui.session.derived import derived, expect
from nnfl_tui.session.patterns import Shape
from nnfl_tui.session.wording import short
from nnfl_tui.ui.text import Line, Span, cells, clip, fit, line, merged

Cells = Callable[[Array, Array], Array]


@dataclass(frozen=True)
class RowCells:
    """The cells of an array. Equal arrays give equal readers, so their means are cached."""

    rows: Rows

    def __call__(self, rows: Array, columns: Array) -> Array:
        return self.rows[rows][:, columns]


@dataclass(frozen=True)
class Transposed:
    cells: Cells

    def __call__(self, rows: Array, columns: Array) -> Array:
        return self.cells(columns, rows).T


@derived
def _block_means(
    cells: Cells, means: Cells | None, cost: float, rows: range, columns: range
) -> Array:
    row_edges, column_edges = (np.append(each, each.stop) for each in (rows, columns))
    if means:
        expect(cost, "Drawing")
        return means(row_edges, column_edges)
    across = np.arange(columns.start, columns.stop)
    progress = expect(25 * (rows.stop - rows.start) * len(across), "Drawing")
    sums: list[Array] = []
    for first, last in pairwise(row_edges.tolist()):
        progress(len(sums) / len(rows))
        sums.append(cells(np.arange(first, last), across).mean(axis=0))
    blocks = np.add.reduceat(sums, column_edges[:-1] - columns.start, axis=1)
    return blocks / np.diff(column_edges)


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
    means: Cells | None = None  # given blocks' edges, where that is quicker than reading each cell
    means_cost: float = 0  # nanoseconds

    @classmethod
    def of(cls, values: Array, before: Array | None = None, **details: Any) -> Grid:
        earlier = None if before is None else RowCells(Rows(before))
        return cls((len(values), values.shape[1]), RowCells(Rows(values)), earlier, **details)

    def row_name(self, row: int) -> str:
        return self.row_names[row] if self.row_names else str(row + self.first)

    def column_name(self, column: int) -> str:
        return self.column_names[column] if self.column_names else str(column + self.first)

    def block_means(self, rows: range, columns: range) -> Array:
        """The mean of each block, where the ranges' steps are the blocks' sides."""
        if rows.step == columns.step == 1:
            return self.cells(np.array(rows), np.array(columns))
        return _block_means(self.cells, self.means, self.means_cost, rows, columns)

    def row(self, row: int) -> list[float]:
        return self.cells(np.array([row]), np.arange(self.shape[1]))[0].astype(float).tolist()


class NumberBlock:
    """Some rows and columns of a grid, with as many decimals as fit."""

    def __init__(self, grid: Grid, down: range, across: range, width: int, height: int) -> None:
        rows, columns = np.array(down), np.array(across)
        self.grid, self.rows, self.columns = grid, rows, columns
        self.values = grid.cells(rows, columns)
        self.heads = [grid.column_name(column) for column in columns.tolist()]
        # The numbers come first: the rows' names get what they leave.
        least = max(len(short(value, 2)) for value in self.values.ravel().tolist())
        spare = max(3, min(width // 3, width - 1 - len(columns) * (least + 1)))
        self.names = [grid.row_name(row) for row in rows.tolist()]
        if grid.row_names:
            self.names = [clip(name, spare) for name in self.names]
        self.margin = max(map(cells, self.names)) + 1
        room = (width - self.margin) // len(columns) - 1
        for decimals in (6, 4, 3, 2):
            self.texts = [
                ["" if math.isnan(value) else short(value, decimals) for value in row]
                for row in self.values.tolist()
            ]
            longest = max(len(text) for row in self.texts for text in row)
            if longest <= room:
                break
        self.fits = longest <= room
        size = max(longest, min(room, max(longest + 2, 7, *map(cells, self.heads))))
        self.sizes = [size] * len(columns)
        snug = [max(longest, cells(head)) for head in self.heads]
        if max(snug) > size and self.margin + sum(snug) + len(snug) <= width:
            self.sizes = snug  # uneven columns are better than a cut heading
        # With room to spare, each number sits on a chip in the colour of its sign.
        roomy = min(self.sizes) >= longest + 2
        self.pitch = next(n for n in (4, 2, 1) if n == 1 or (roomy and n * len(rows) <= height))

    def lines(self, cursor: Shape | None) -> list[Line]:
        changed = np.zeros(self.values.shape, bool)
        if self.grid.before:
            changed = ~np.isclose(self.grid.before(self.rows, self.columns), self.values, atol=0)
        heads = [self._placed(clip(head, size), size) for head, size in zip(self.heads, self.sizes)]
        lines = [line(" ".join([" " * self.margin, *heads]), "dim")]
        for y, row in enumerate(self.rows.tolist()):
            lit = row == self.grid.lit_row
            spans: list[Span] = []
            for x, column in enumerate(self.columns.tolist()):
                state = "cursor" if (row, column) == cursor else "changed" if changed[y, x] else ""
                spans += self._cell(y, x, state, lit or column == self.grid.lit_column)
            name = fit(
                line(("▶" if lit else "") + self.names[y], "accent" if lit else "dim"), self.margin
            )
            edge = [(" " * len(text), style) for text, style in [(" " * self.margin, ""), *spans]]
            edges = [merged(edge)] if self.pitch > 2 else []
            lines += [
                *([()] if y and self.pitch > 1 else []),
                *edges,
                merged([*name, *spans]),
                *edges,
            ]
        return lines

    def _placed(self, text: str, size: int) -> str:
        spare = size - cells(text)
        after = spare // 2 if self.pitch > 1 else 0
        return " " * (spare - after) + text + " " * after

    def _cell(self, y: int, x: int, state: str, lit: bool) -> list[Span]:
        text, value, size = self.texts[y][x], self.values[y, x], self.sizes[x]
        sign = "plus" if value > 0 else "minus" if value < 0 else "dim"
        if self.pitch > 1:
            style = {"changed": "gained", "cursor": "cursor"}.get(state, f"{sign}-chip")
            return [
                (" ", "lit" if lit else ""),
                (self._placed(text, size), style + (" emphasis" if lit else "")),
            ]
        style = f"{sign} lit" if lit else sign
        return [(" " * (1 + size - len(text)), style), (text, state or style)]

    def under(self, x: int, y: int) -> tuple[int, int]:
        """Which of the block's rows and columns is at a place within it."""
        ends = accumulate(size + 1 for size in self.sizes)
        return (y - 1) // self.pitch, sum(self.margin + end <= x for end in ends)
