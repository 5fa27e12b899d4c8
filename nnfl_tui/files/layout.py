"""Finding the table in a text: its separator, its header, and what stands above it."""

from __future__ import annotations

import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from nnfl_tui.files.cells import (
    BITS,
    NUMERIC,
    SEPARATORS,
    Dialect,
    bare,
    has_decimal_commas,
    separator_of,
    unguarded,
)
from nnfl_tui.files.content import spread
from nnfl_tui.files.options import Reading
from nnfl_tui.files.sheet import LABEL_NAMES, TextSheet, is_text
from nnfl_tui.files.source import LineError, counted, quoted
from nnfl_tui.model.errors import InputError

FEW_ROWS = 20  # a row may count this many by chance
_MOST_ABOVE = 100  # lines of titles and notes
_SIZE = re.compile(r"\s*\d{1,9}(?:[\s,;x×]+\d{1,9}){0,2}\s*")


def size_in(line: str) -> list[int]:
    """The numbers on a line such as `10 10 7`."""
    return [int(number) for number in re.findall(r"\d+", line)] if _SIZE.fullmatch(line) else []


def find_table(text: list[str], reading: Reading) -> TextSheet:
    lines = [bare(line) for line in text]
    places = [at for at, line in enumerate(lines) if line]
    sampled = spread(lines, places[1:] or places)
    separator = SEPARATORS.get(reading.separator) or separator_of([lines[at] for at in sampled])
    split = Dialect(separator).split
    body = _Body.of([split(lines[at]) for at in sampled], len(places))

    top = [split(lines[at]) for at in places[:1]]
    while len(top) < min(len(places), _MOST_ABOVE) and body.follows(top[-1], len(top)):
        top.append(split(lines[places[len(top)]]))
    if reading.header == "no":  # then a line as wide as the rows is one of them
        wide = [at for at, cells in enumerate(top) if len(cells) == body.width]
        top = top[: wide[0] + 1] if wide else top
    elif reading.header == "yes" and len(places) > len(top) and body.header_in(top[:-1]) is None:
        top.append([])
    above, places = dict(zip(places, top[:-1])), places[len(top) - 1 :]

    rows = [lines[at] for at in places]
    sample = {row: split(rows[row]) for row in spread(rows, range(len(rows)))}
    full = {row: cells for row, cells in sample.items() if len(cells) == body.width}
    sheet = TextSheet(
        len(rows), full or {0: body.rows[0]}, lines=rows, places=places, ragged=full != sample
    )
    sheet.progress = reading.progress
    _read_heading(sheet, body, above, text, reading)
    if not above and places[0] and separator != " " and reading.header != "no":
        # numpy.savetxt writes its header as a comment.
        names = split(text[places[0] - 1].lstrip("# ") or "-")
        if len(names) == body.width and all(names) and not any(map(NUMERIC.fullmatch, names)):
            sheet.header, sheet.header_line = names, places[0] - 1
    sheet.header = [unguarded(name) for name in sheet.header]
    skipped = (text[at] for at in range(places[0], places[-1]) if not lines[at])
    if remarks := sum(1 for line in skipped if re.match(r"#\S", line)):  # perhaps #1 was a name
        sheet.notes.append(f"{counted(remarks, 'comment')} among the rows")
    sheet.dialect = Dialect(separator, _uses_decimal_comma(sheet, separator, reading))
    return sheet


def _uses_decimal_comma(sheet: TextSheet, separator: str, reading: Reading) -> bool:
    if reading.decimal != "auto":
        return reading.decimal == "comma"
    rows = dict(sheet.sample)
    if separator != ",":  # the sample may have met only whole numbers
        with_commas = [row for row, line in enumerate(sheet.lines) if "," in line]
        split = Dialect(separator).split
        rows |= {row: split(sheet.lines[row]) for row in spread(sheet.lines, with_commas)}
    return has_decimal_commas(
        [(sheet.places[row], cell) for row, cells in rows.items() for cell in cells if "," in cell]
    )


@dataclass(frozen=True)
class _Body:
    """What the rows of data look like, against which the lines at the top are judged."""

    rows: list[list[str]]
    text: list[bool]  # for each column
    line_count: int

    @classmethod
    def of(cls, sample: list[list[str]], line_count: int) -> _Body:
        numeric = [cells for cells in sample if any(map(NUMERIC.fullmatch, cells))]
        if not numeric:
            raise InputError(
                "found no rows of numbers and no drawing; give rows such as 1,0,1 or #.#, "
                "or check --separator"
            )
        widths = Counter(map(len, numeric))
        width = max(widths, key=lambda width: (widths[width] * width, width))
        rows = [cells for cells in numeric if len(cells) == width]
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
        if any(row[at] == cell for at, cell in words for row in self.rows if row != cells):
            return False
        if not numbers:
            return is_text([cell for cell, text in zip(cells, self.text) if not text])
        return any(cell.casefold() in LABEL_NAMES for _, cell in words) or self._numbers_columns(
            cells, position
        )

    def _heads_printed_frame(self, cells: list[str]) -> bool:
        """Whether the line is `0 1 2` above rows that count from 0, as pandas prints them."""
        numbered = cells == [str(at) for at in range(self.width - 1)]
        return numbered and self.width > 3 and self.rows[0][0] == "0"

    def _numbers_columns(self, cells: list[str], position: int) -> bool:
        """Whether the line is like `,0,1,2`, above a first column that names the rows."""
        corner, first = cells[0], [row[0] for row in self.rows if row != cells]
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
        size, below = size or size_in(" ".join(cells[:2])), self.line_count - position
        counts = size[:2] in ([below, self.width], [below, self.width - 1])
        if all(BITS.issuperset(row) for row in self.rows):
            counts = counts or math.prod(size) == below * self.width
            return size if counts and below > 1 and max(size) > 1 else []
        return size if counts and below > FEW_ROWS else []

    def header_in(self, above: list[list[str]]) -> int | None:
        """Which line names the columns, rather than their groups or their units."""
        wide = [at for at, cells in enumerate(above) if len(cells) == self.width]
        return max(wide, key=lambda at: len(set(above[at]) - {""}), default=None)


def _read_heading(
    sheet: TextSheet, body: _Body, above: dict[int, list[str]], text: list[str], reading: Reading
) -> None:
    """Take the size line and the header from the lines above the data, and note the rest."""
    for position, (at, cells) in enumerate(list(above.items()), 1):
        if not sheet.size_line and (size := body.size(cells, position)):
            sheet.size_line = at, size
            del above[at]
    if above and reading.header != "no":
        found = body.header_in(list(above.values()))
        at = list(above)[-1 if found is None else found]
        names, sheet.header_line = above[at], at
        numbered = text[at].startswith("  ") or (sheet.height > 2 and sheet.counts_rows())
        row_names = body.text[0] or sheet.lines[0].startswith('"') or numbered
        if found is not None:
            sheet.header = above.pop(at)
        elif len(names) == body.width - 1 > 1 and row_names and sheet.all_differ(0):
            sheet.header = ["", *above.pop(at)]  # R and pandas give row names no heading
        elif len(names) > body.width > 1 and " " not in "".join(names) and "," in sheet.lines[0]:
            raise LineError(
                at,
                f"the header has {len(names)} names but the rows have {body.width} cells; "
                f"fill in {quoted(names[-1])}, or give --header no",
            )
    if above:
        sheet.notes.append(f"{counted(len(above), 'line')} above the data skipped")
