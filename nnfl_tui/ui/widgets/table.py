"""A table of any length, of which only the visible cells are made."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import Any

from nnfl_tui.book.wording import short
from nnfl_tui.files.export import csv_lines
from nnfl_tui.session.patterns import Shape
from nnfl_tui.ui.keys import ARROWS, DIRECTIONS, key
from nnfl_tui.ui.pane import Pane, clamp, follow
from nnfl_tui.ui.text import Line, cells, clip, line, merged, remark

WIDEST_CELL = 16


def cell_text(value: Any, decimals: int = 6) -> str:
    return short(value, decimals) if isinstance(value, float) else clip(str(value), WIDEST_CELL)


class Table(Pane):
    empty = ""
    columns_reached = slice(None)  # by the cursor
    _row = _column = _top = _left = 0
    _followed: int | None = None
    _edges: Sequence[int] = ()
    _cut = False

    def header(self) -> Sequence[str]:
        raise NotImplementedError

    def count(self) -> int:
        raise NotImplementedError

    def rows(self, first: int) -> Iterator[Sequence[Any]]:
        raise NotImplementedError

    def active(self) -> int | None:
        """The row that the run is at. The table scrolls to it whenever it changes."""
        return None

    def ink(self, row: int, column: int, value: Any) -> str:
        return ""

    @property
    def cursor(self) -> Shape:
        reached = range(len(self.header()))[self.columns_reached]
        return clamp(self._row, self.count()), reached[
            clamp(self._column - reached[0], len(reached))
        ]

    def draw(self, width: int, height: int) -> Sequence[Line]:
        self._cut = False
        if not (count := self.count()):
            return remark(self.empty, width, height)
        active = self.active()
        if active is not None and active != self._followed:
            self._row = active
        self._followed, cursor = active, self.cursor
        self._top = follow(self._top, cursor[0], max(1, height - 1), count)
        rows = [self.header(), *islice(self.rows(self._top), min(height - 1, count - self._top))]
        texts, widths = self._columns(rows, cursor[1], width - 1)
        self._edges = list(accumulate(widths, initial=1))
        self._cut = len(widths) < len(rows[0])

        lines = []
        for row, (values, shown) in enumerate(zip(rows, texts), self._top - 1):
            is_header, lit = row < self._top, row == active and row >= self._top
            spans = [("▶" if lit else " ", "accent lit" if lit else "")]
            for column, (text, size) in enumerate(zip(shown, widths), self._left):
                ink = (
                    "dim"
                    if is_header
                    else self.ink(row, column, values[column]) + (" lit" if lit else "")
                )
                under_cursor = self.focused and not is_header and (row, column) == cursor
                spans += [
                    (" " * (size - cells(text)), ink),
                    (text, "cursor" if under_cursor else ink),
                ]
            lines.append(merged(spans))
        return lines

    def _columns(
        self, rows: list[Sequence[Any]], cursor: int, width: int
    ) -> tuple[list[list[str]], list[int]]:
        """The texts and widths of the columns that fit, scrolled to include the cursor's."""
        self._left = min(cursor, max(self._left, cursor - width // 2))
        if cursor == range(len(rows[0]))[self.columns_reached][0]:
            self._left = 0
        while True:
            for decimals in (6, 3):
                shown = slice(self._left, self._left + width // 2)
                texts = [[cell_text(value, decimals) for value in row[shown]] for row in rows]
                widths = [1 + max(map(cells, column)) for column in zip(*texts)]
                if sum(widths) <= width:
                    break
            fitting = max(1, sum(edge <= width for edge in accumulate(widths)))
            if cursor < self._left + fitting:
                spare = min(3, max(0, width - sum(widths)) // fitting)
                return texts, [size + spare for size in widths[:fitting]]
            self._left += 1

    def caption(self, width: int) -> Line:
        count = self.count()
        where = f"{self.cursor[0] + 1:,} of {count:,}" if count > 8 else ""
        return line(f"{where} {'→ more' * self._cut}".strip(), "dim")

    @key(ARROWS, "Move left|down|up|right", *DIRECTIONS)
    def move(self, direction: Shape) -> None:
        self._row, self._column = self.cursor[0] + direction[0], self.cursor[1] + direction[1]

    @key(
        "home pageup pagedown end",
        "Move to the first|earlier|later|last rows",
        -(10**12),
        -20,
        20,
        10**12,
    )
    def jump(self, rows: int) -> None:
        self.move((rows, 0))

    def click(self, x: int, y: int) -> None:
        column = self._left + sum(edge <= x for edge in self._edges[1:])
        self.move((self._top + y - 1 - self.cursor[0], column - self.cursor[1]))

    def as_text(self) -> Iterable[str]:
        return csv_lines(chain([self.header()], islice(self.rows(0), self.count())))
