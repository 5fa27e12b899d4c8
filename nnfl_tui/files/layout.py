"""Finding the table in a text: its separator, its header, and what stands above it."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise, takewhile

from nnfl_tui.files.cells import (
    BITS,
    LABEL_NAMES,
    NUMERIC,
    SEPARATORS,
    Dialect,
    bare,
    has_decimal_commas,
    is_text,
    separator_of,
    spread,
    unguarded,
)
from nnfl_tui.files.options import Reading
from nnfl_tui.files.source import LineError, counted, quoted
from nnfl_tui.model import limits
from nnfl_tui.model.errors import InputError

MOST_LINES = 16 * limits.ROWS  # a drawn pattern takes several
_FEW_ROWS = 20  # a row may count this many by chance
_MOST_ABOVE = 100  # lines of titles and notes
_SIZE = re.compile(r"\s*\d{1,9}(?:[\s,;x×]+\d{1,9}){0,2}\s*")


def size_in(line: str) -> list[int]:
    """The numbers on a line such as `10 10 7`."""
    return [int(number) for number in re.findall(r"\d+", line)] if _SIZE.fullmatch(line) else []


def _pad(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - len(cells))


@dataclass
class Layout:
    """The lines of a text that are a table's rows, and how to cut them into cells."""

    lines: list[str]
    places: list[int]  # the index of each in the file
    dialect: Dialect
    width: int
    header: Sequence[str] = ()
    header_line: int = 0
    targets: Sequence[int] = ()  # the columns that the format itself says are the labels
    padded: bool = False  # whether a row may end in empty cells, as a spreadsheet's does
    size_line: tuple[int, list[int]] | None = None  # its index and its numbers
    size_in_doubt: bool = False  # it might as well be a sample
    notes: list[str] = field(default_factory=list)

    def _split(self, row: int) -> list[str]:
        cells = self.dialect.split(self.lines[row])
        return _pad(cells, self.width) if self.padded else cells

    def cells(self, row: int) -> list[str]:
        if self.lines[row].count('"') % 2:
            raise LineError(self.places[row], "a quote is not closed; close it, or remove it")
        if len(cells := self._split(row)) != self.width:
            raise LineError(
                self.places[row],
                f"{counted(len(cells), 'cell')} where other rows have {self.width}; "
                "correct the line, put # before it, or check --separator",
            )
        return cells

    def column(self, at: int) -> list[str]:
        with suppress(ValueError):
            return self.dialect.column(self.lines, at)
        return [self.cells(row)[at] for row in range(len(self.lines))]

    @cached_property
    def sample(self) -> list[list[str]]:
        return list(map(self._split, spread(self.lines, range(len(self.lines)))))

    @cached_property
    def columns(self) -> list[tuple[str, ...]]:
        """The cells of the sample's full rows."""
        full = [cells for cells in self.sample if len(cells) == self.width]
        return list(zip(*full)) if full else [("0",)] * self.width

    @cached_property
    def worded(self) -> list[int]:
        """The columns of words, and the empty ones."""
        return [at for at, cells in enumerate(self.columns) if is_text(cells) or not any(cells)]

    def as_stream(self) -> Layout:
        """The same cells in one column, however many of them each line has."""
        limits.within(MOST_LINES, len(self.lines) * self.width, "values in uneven rows")
        rows = [self.dialect.split(line) for line in self.lines]
        places = [at for at, cells in zip(self.places, rows) for _ in cells]
        lines = [cell or "?" for cells in rows for cell in cells]
        return Layout(lines, places, replace(self.dialect, separator=";"), 1, notes=self.notes)

    def refuse_numbered_header(self, reading: Reading) -> None:
        """A first row that counts the columns may be a header, as pandas writes one."""
        first, *rest = self.sample
        from_0, from_1 = ([str(at + start) for at in range(self.width)] for start in (0, 1))
        counts = first == from_0 or (first == from_1 and all(map(BITS.issuperset, rest)))
        if counts and rest and self.width > 2 and reading.header == "auto" and not self.header:
            cause = f"{', '.join(first[:3])}… may be a header or data"
            raise LineError(self.places[0], f"{cause}; give --header yes or --header no", 0)

    def sized(self, labelled: bool = False) -> Layout:
        """The layout, once any size line is found to agree with it."""
        if not self.size_line:
            return self
        at, size = self.size_line
        if self.size_in_doubt and (labelled or not BITS.issuperset(self.sample[0])):
            raise LineError(
                at, "this may be a size or a sample; put # before it, or give --header no"
            )
        rows, cols = len(self.lines), self.width
        if size[:2] not in ([rows], [rows, cols], [rows, cols - 1], [cols, rows]):
            raise LineError(
                at,
                f"this is neither a full row nor the size of the {counted(rows, 'row')} of "
                f"{cols} below it; correct it, or put # before it",
            )
        self.notes.append(f"line {at + 1} gives the size")
        return self


def find_table(text: list[str], reading: Reading) -> Layout:
    text = _with_whole_cells(text)
    lines = [bare(line) for line in text]
    places = [at for at, line in enumerate(lines) if line]
    sampled = spread(lines, places[1:] or places)
    separator = SEPARATORS.get(reading.separator) or separator_of([lines[at] for at in sampled])
    split = Dialect(separator).split
    # A spreadsheet writes every row out to the same width, however its last cells are.
    written = {len(split(text[at])) for at in [*places[:1], *sampled]}
    padded = len(written) == 1 and separator != " "
    first = [cells for at in places[:1] if all(cells := split(lines[at]))]
    body = _Body.of([split(lines[at]) for at in sampled], len(places), first if padded else None)
    if body.text[0]:  # then #1 is a name, and no comment
        for at in (at for at, line in enumerate(text) if line[:1] == "#" and line[1:2].isdigit()):
            if len(split(row := "#" + bare(text[at][1:]))) == body.width:
                lines[at] = row
        places = [at for at, line in enumerate(lines) if line]

    starts = [split(lines[at]) for at in places[:_MOST_ABOVE]]
    # A row with an empty last cell must not be taken for a size.
    if padded and not size_in(lines[places[0]]):
        starts = [[*cells, ""] if len(cells) + 1 == body.width else cells for cells in starts]
    top = _top(body, starts, reading.header)
    above = dict(zip(places, top))
    places = places[len(top) :]
    layout = Layout(
        [lines[at] for at in places], places, Dialect(separator), body.width, padded=padded
    )
    _read_heading(layout, body, above, text, reading)
    skipped = (text[at] for at in range(places[0], places[-1]) if not lines[at])
    if remarks := sum(1 for line in skipped if re.match(r"#\S", line)):  # perhaps it was a name
        layout.notes.append(f"{counted(remarks, 'comment')} among the rows")
    layout.dialect = Dialect(separator, _uses_decimal_comma(layout, reading))
    return layout


def _with_whole_cells(text: list[str]) -> list[str]:
    """A quoted cell that runs over several lines is joined on the first."""
    opened = [at for at, line in enumerate(text) if '"' in line and line.count('"') % 2]
    text = text.copy() if opened else text
    for first, last in zip(opened[::2], opened[1::2]):
        opens = re.search(r'(^|[,;\t]) *"[^"]*$', text[first])
        if opens and re.match(r'[^"]*"([,;\t]|$)', text[last]):
            text[first : last + 1] = [" ".join(text[first : last + 1]), *[""] * (last - first)]
    return text


def _top(body: _Body, rows: list[list[str]], header: str) -> list[list[str]]:
    """The first rows, as far as they are titles, a size or a header. One is always left as data."""
    top = []
    for position, cells in enumerate(rows[:-1], 1):
        if not body.follows(cells, position):
            break
        top.append(cells)
    if all(body.text):  # any line after a whole header is data, however rare its words
        whole = [at for at, cells in enumerate(top, 1) if len(set(cells) - {""}) == body.width]
        top = top[: min(whole, default=len(top))]
    if header == "no":  # then a line as wide as the rows is one of them
        return list(takewhile(lambda cells: len(cells) != body.width, top))
    one_more = header == "yes" and len(top) + 1 < len(rows) and body.header_in(top) is None
    return rows[: len(top) + 1] if one_more else top


def _uses_decimal_comma(layout: Layout, reading: Reading) -> bool:
    if reading.decimal != "auto":
        return reading.decimal == "comma"
    mark = '"' if layout.dialect.separator == "," else ","
    rows = spread(layout.lines, [row for row, line in enumerate(layout.lines) if mark in line])
    cells = ((layout.places[row], layout.dialect.split(layout.lines[row])) for row in rows)
    return has_decimal_commas([(at, cell) for at, row in cells for cell in row if "," in cell])


@dataclass(frozen=True)
class _Body:
    """What the rows of data look like, against which the lines at the top are judged."""

    rows: list[list[str]]
    text: list[bool]  # for each column
    line_count: int

    @classmethod
    def of(cls, sample: list[list[str]], line_count: int, first: list[list[str]] | None) -> _Body:
        """Given the `first` line, rows are as wide as the widest, and the others are padded."""
        rows = [cells for cells in sample if any(map(NUMERIC.fullmatch, cells))]
        common = Counter(map(len, sample)).most_common(1)
        if 2 * len(rows) < len(sample) and (first is not None or 2 * common[0][1] > len(sample)):
            rows = sample  # a table all in words
        if not rows:
            raise InputError(
                "found no rows of numbers and no drawing; give rows such as 1,0,1 or #.#, "
                "or check --separator"
            )
        widths = Counter(map(len, rows))
        width = max(widths, key=lambda width: (widths[width] * width, width))
        if first is not None:
            width = max(map(len, [*rows, *first]))
            rows = [_pad(cells, width) for cells in rows]
        rows = [cells for cells in rows if len(cells) == width]
        return cls(rows, [is_text(column) for column in zip(*rows)], line_count)

    @property
    def width(self) -> int:
        return len(self.text)

    def follows(self, cells: list[str], position: int) -> bool:
        """Whether this line is a title, a size or a header. In doubt it is data, and is checked."""
        numbers = sum(1 for cell in cells if NUMERIC.fullmatch(cell))
        if self.size(cells, position) or self._heads_printed_frame(cells):
            return True
        if len(cells) != self.width:
            starts_oddly = not self.text[0] and is_text(cells[:1])
            return not numbers or (numbers == 1 and (starts_oddly or self.text.count(False) > 2))
        words = [(at, cell) for at, cell in enumerate(cells) if self.text[at]]
        if all(self.text):  # then a header is known by words that no row repeats
            repeats = any(len(set(column)) < len(column) for column in zip(*self.rows))
            allowed = (
                1 if position > 1 else 0
            )  # below the first line, it may be in the sample itself
            return repeats and all(
                sum(row[at] == cell for row in self.rows) <= allowed for at, cell in words
            )
        if any(row[at] == cell for at, cell in words for row in self.rows if row != cells):
            return False
        if not numbers:
            return is_text([cell for cell, text in zip(cells, self.text) if not text])
        heads_labels = any(cell.casefold() in LABEL_NAMES for _, cell in words)
        return heads_labels or self._numbers_columns(cells, position)

    def _heads_printed_frame(self, cells: list[str]) -> bool:
        """Whether the line is `0 1 2` above rows that count from 0, as pandas prints them."""
        numbered = cells == [str(at) for at in range(self.width - 1)]
        return numbered and self.width > 3 and self.rows[0][0] == "0"

    def _numbers_columns(self, cells: list[str], position: int) -> bool:
        """Whether the line is like `,0,1,2`, above a first column that names the rows."""
        corner = cells[0]
        first = [row[0] for row in self.rows if row != cells]
        numbers = [int(cell) for cell in cells[1:] if cell.isdecimal() and len(cell) < 9]
        counts = len(numbers) > 1 and all(b - a == 1 for a, b in pairwise(numbers))
        counts = counts and not 1 < numbers[0] < 1000  # columns are counted, or are years
        square = self.line_count - position == len(numbers) == self.width - 1
        is_corner = not corner or (square and is_text([corner]) and not self.text[0])
        names_rows = self.text[0] or all(cell.isdecimal() for cell in first)
        return counts and is_corner and names_rows and len(set(first)) == len(first)

    def size(self, cells: list[str], position: int) -> list[int]:
        """The line's numbers, if it gives the size of what follows."""
        size = size_in(" ".join(cells))
        if len(cells) != self.width:
            return size if len(size) == 1 or (0 not in size and max(size, default=0) > 1) else []
        # As wide as a row, it must count what follows and be unlikely to be a part of it.
        if not cells[0]:
            return []
        size = size or size_in(" ".join(cells[:2]))
        below = self.line_count - position
        counts = size[:2] in ([below, self.width], [below, self.width - 1])
        if all(BITS.issuperset(row) for row in self.rows):
            counts = counts or math.prod(size) == below * self.width
            return size if counts and below > 1 and max(size) > 1 else []
        return size if counts and (below > _FEW_ROWS or self.stands_out(size)) else []

    def stands_out(self, size: list[int]) -> bool:
        """Whether a line's first number is above all the others in the first column."""
        others = [Dialect().number(row[0]) or 0 for row in self.rows]
        return len(others) > 1 and size[0] > max(others)

    def header_in(self, above: list[list[str]]) -> int | None:
        """Which line names the columns, rather than their groups or their units."""
        wide = [at for at, cells in enumerate(above) if len(cells) == self.width]
        return max(wide, key=lambda at: len(set(above[at]) - {""}), default=None)


def _read_heading(
    layout: Layout, body: _Body, above: dict[int, list[str]], text: list[str], reading: Reading
) -> None:
    """Take the size line and the header from the lines above the data, and note the rest."""
    for position, (at, cells) in enumerate(list(above.items()), 1):
        if not layout.size_line and (size := body.size(cells, position)):
            layout.size_line = at, size
            if len(size) == len(cells) == body.width:
                layout.size_in_doubt = len(layout.lines) <= _FEW_ROWS or not body.stands_out(size)
            del above[at]
    start = layout.places[0]
    names: list[str] = []
    may_have_header = reading.header != "no"
    if may_have_header and above:
        found = body.header_in(list(above.values()))
        at = layout.header_line = list(above)[-1 if found is None else found]
        column = layout.columns[0]
        numbered = text[at].startswith("  ") or column[:3] in (("0", "1", "2"), ("1", "2", "3"))
        row_names = body.text[0] or layout.lines[0].startswith('"') or numbered
        if found is not None:
            names = above.pop(at)
        elif len(above[at]) == body.width - 1 > 1 and row_names and len(set(column)) == len(column):
            names = ["", *above.pop(at)]  # R and pandas give row names no heading
        elif (
            len(above[at]) > body.width > 1
            and " " not in "".join(above[at])
            and "," in layout.lines[0]
        ):
            raise LineError(
                at,
                f"the header has {len(above[at])} names but the rows have {body.width} cells; "
                f"fill in {quoted(above[at][-1])}, or give --header no",
            )
    elif may_have_header and start and not layout.size_line and layout.dialect.separator != " ":
        # numpy.savetxt writes its header as a comment.
        cells = layout.dialect.split(text[start - 1].lstrip("# ") or "-")
        if len(cells) == body.width > 1 and all(cells) and not any(map(NUMERIC.fullmatch, cells)):
            names, layout.header_line = cells, start - 1
    layout.header = list(map(unguarded, names))
    if above:
        layout.notes.append(f"{counted(len(above), 'line')} above the data skipped")
