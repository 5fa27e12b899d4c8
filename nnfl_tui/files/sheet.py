"""Rows and columns of cells, from text or from an array, and what each column is for."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count, takewhile
from typing import NoReturn

import numpy as np

from nnfl_tui.files.cells import BITS, MISSING, NUMERIC, Dialect
from nnfl_tui.files.content import MOST_LINES
from nnfl_tui.files.options import Column, Reading
from nnfl_tui.files.source import LineError, counted, quoted
from nnfl_tui.model import limits
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.progress import Progress, unwatched

LABEL_NAMES = ("label", "class", "target")
_INDEX_NAME = re.compile(r"#|id|index|unnamed: 0(\.\d+)?", re.I)
_TOTAL = re.compile(r"(grand )?totals?:?|sum|mean|average", re.I)
_LONG_COUNT = 10  # rows numbered this far are no coincidence
_CELLS_AT_ONCE = 2**17


def is_text(cells: Sequence[str]) -> bool:
    """Whether a column is one of words. A few words among numbers are mistakes, found later."""
    present = {cell: n for cell, n in Counter(cells).items() if not MISSING.fullmatch(cell)}
    numbers = sum(n for cell, n in present.items() if NUMERIC.fullmatch(cell))
    return 2 * numbers < sum(present.values())


@dataclass
class Sheet(ABC):
    """Columns are counted from 0 here, and from 1 wherever a user sees them."""

    height: int
    sample: dict[int, list[str]]  # some of the rows, by their number
    header: list[str] = field(default_factory=list)
    dialect: Dialect = field(default_factory=Dialect)
    notes: list[str] = field(default_factory=list)
    header_line: int = 0  # its index in the file
    progress: Progress = unwatched

    @abstractmethod
    def read(self, features: list[int], label: int | None) -> tuple[Array, list[str]]:
        """The numbers in the columns `features`, and the words in the column `label`."""

    @abstractmethod
    def fail(self, row: int, column: int, cause: str) -> NoReturn:
        """Raise an error that gives the cell's place."""

    @cached_property
    def columns(self) -> list[tuple[str, ...]]:
        return list(zip(*self.sample.values()))

    @property
    def width(self) -> int:
        return len(self.columns)

    @cached_property
    def filled(self) -> list[int]:
        """All but the columns with neither a name nor a value, which only space a sheet out."""
        return [at for at, cells in enumerate(self.columns) if any(cells) or self.name(at)]

    @cached_property
    def text_columns(self) -> list[int]:
        return [at for at in self.filled if is_text(self.columns[at])]

    def name(self, column: int) -> str:
        return self.header[column] if self.header else ""

    def names(self, columns: list[int]) -> tuple[str, ...]:
        """The columns' names, if the header tells each from the others."""
        names = tuple(map(self.name, columns))
        return names if all(names) and len(set(names)) == len(names) else ()

    def describe(self, column: int) -> str:
        return f"column {column + 1}" + (f" ({name})" if (name := self.name(column)) else "")

    def all_differ(self, column: int) -> bool:
        """Whether the column could name the rows. Real lists repeat a name now and then."""
        return len(set(self.columns[column])) >= 0.9 * len(self.sample)

    def named_index(self) -> list[int]:
        """The first columns, if headed as an index is. Each trip through pandas may add one."""
        if not self.header:
            return []
        unnamed = [at for at in self.filled[:1] if not self.header[at]]
        rest = self.filled[len(unnamed) :]
        return unnamed + list(takewhile(lambda at: _INDEX_NAME.fullmatch(self.header[at]), rest))

    def index(self) -> list[int]:
        """The first column, if it is an index by its heading or by counting the rows."""
        if self.header or self.height < _LONG_COUNT or self.width < 4:
            return self.named_index()
        return [0] if self.counts_rows() else []

    def counts_rows(self) -> bool:
        counts = (tuple(str(row + start) for row in self.sample) for start in (0, 1))
        return self.columns[0] in counts

    def refuse_numbered_header(self, reading: Reading) -> None:
        """A first row that counts the columns may be a header, as pandas writes one."""
        first, *rest = self.sample.values()
        from_0, from_1 = ([str(at + start) for at in range(self.width)] for start in (0, 1))
        counts = first == from_0 or (first == from_1 and all(map(BITS.issuperset, rest)))
        if counts and rest and self.width > 2 and reading.header == "auto" and not self.header:
            cause = f"{', '.join(first[:3])}… may be a header or data"
            self.fail(0, 0, f"{cause}; give --header yes or --header no")

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for at, name in enumerate(self.header):
            places[name.casefold()].append(at)
        return places

    def called(self, name: str) -> list[int]:
        """The columns with this name, in any letter case unless that leaves several."""
        found = self._by_name.get(name.casefold(), [])
        return [at for at in found if self.header[at] == name] or found

    def find(self, column: Column, option: str) -> int:
        found = self.called(column) if isinstance(column, str) else [column - 1]
        if len(found) != 1 or found[0] >= self.width:
            names = f", or a name from {quoted(', '.join(self.header))}" if self.header else ""
            raise InputError(
                f"there is {'more than one' if len(found) > 1 else 'no'} column {column!r}; "
                f"give {option} a number from 1 to {self.width}{names}"
            )
        return found[0]

    def by_name(self, names: Sequence[str]) -> list[int] | None:
        """Where the sheet has these columns, or None if only their order can tell."""
        found = [self.called(name) for name in names]
        if all(len(places) == 1 for places in found):
            return [places[0] for places in found]
        made_up = all(re.fullmatch(r"x\d+", name) for name in names)
        in_order = [name for name in self.header if name in names] == list(names)
        if not self.header or in_order or (made_up and not any(found)):
            return None
        name = next(name for name, places in zip(names, found) if len(places) != 1)
        raise LineError(
            self.header_line,
            f"the first table has a column {quoted(name)}, but this has no single one of that "
            "name; use the same names, or remove this line to match by position",
        )

    def features(self, reading: Reading, label: int | None, spare: list[int]) -> list[int]:
        """The columns asked for, or else all but the label and the `spare` ones."""
        if reading.columns:
            chosen = [self.find(column, "--columns") for column in reading.columns]
            if label in chosen:
                raise InputError(f"column {label + 1} is the label; change --columns or --label")
            return chosen
        self.notes += [f"{self.describe(at)} left out" for at in spare if at != label]
        if chosen := [at for at in self.filled if at != label and at not in spare]:
            return chosen
        raise InputError("no column of numbers is left to read; check --separator and --label")


class ArraySheet(Sheet):
    def __init__(self, array: Array) -> None:
        super().__init__(len(array), {0: [""] * array.shape[1]})
        self.array = array
        self.filled, self.text_columns = list(range(array.shape[1])), []

    def read(self, features: list[int], label: int | None) -> tuple[Array, list[str]]:
        words = (
            [] if label is None else [f"{value:.15g}" for value in self.array[:, label].tolist()]
        )
        return self.array.take(features, axis=1), words

    def fail(self, row: int, column: int, cause: str) -> NoReturn:
        raise InputError(f"row {row}, column {column + 1}: {cause}")


@dataclass(kw_only=True)
class TextSheet(Sheet):
    lines: list[str]  # the rows of data
    places: list[int]  # the index of each in the file
    size_line: tuple[int, list[int]] | None = None  # its index and its numbers
    ragged: bool = False  # as far as the sample shows

    def fail(self, row: int, column: int, cause: str) -> NoReturn:
        named = f"under {quoted(name)}, " if (name := self.name(column)) else ""
        raise LineError(self.places[row], named + cause, column)

    def sized(self) -> TextSheet:
        """The sheet, once any size line is found to agree with it."""
        if self.size_line:
            at, size = self.size_line
            rows, cols = self.height, self.width
            if size[:2] not in ([rows], [rows, cols], [rows, cols - 1], [cols, rows]):
                raise LineError(
                    at,
                    f"this is neither a full row nor the size of the {counted(rows, 'row')} of "
                    f"{cols} below it; correct it, or put # before it",
                )
            self.notes.append(f"line {at + 1} gives the size")
        return self

    def as_stream(self) -> TextSheet:
        """The same cells in one column, however many of them each line has."""
        limits.within(MOST_LINES, self.height * self.width, "values in uneven rows")
        rows = [self.dialect.split(line) for line in self.lines]
        places = [at for at, cells in zip(self.places, rows) for _ in cells]
        lines = [cell or "?" for cells in rows for cell in cells]
        alone = replace(self.dialect, separator=";")
        return TextSheet(len(lines), {0: ["0"]}, [], alone, self.notes, lines=lines, places=places)

    def read(self, features: list[int], label: int | None) -> tuple[Array, list[str]]:
        limits.within(limits.CELLS, self.height * self.width, "cells")
        last = self.sample.get(self.height - 1, [""])[0]
        if _TOTAL.fullmatch(last) and self.columns[0].count(last) == 1 < self.height - 1:
            self.fail(self.height - 1, 0, f"{quoted(last)} sums up the other rows; remove the row")
        # The parser makes only numbers, so each word is handed to it as a code.
        codes: dict[str, int] = defaultdict(count().__next__)
        words = dict.fromkeys(set(range(self.width)) - set(features), len)
        coders = {**words, **({} if label is None else {label: codes.__getitem__})}
        spacers = sorted(words.keys() - {label, *self.filled})
        values, coded = np.empty((self.height, len(features))), np.zeros(self.height, int)
        step = min(2048, _CELLS_AT_ONCE // self.width + 1)
        for start in range(0, self.height, step):
            self.progress(0.2 + 0.8 * start / self.height)
            part = slice(start, start + step)
            try:
                cells = self.dialect.numbers(self.lines[part], coders)
            except ValueError:
                cells = np.empty(0)
            whole = cells.shape == (len(values[part]), self.width) and np.isfinite(cells).all()
            if not whole or cells[:, spacers].any():
                self._explain(range(self.height)[part], features, spacers)
            values[part] = cells.take(features, axis=1)
            coded[part] = cells[:, label or 0] if codes else 0
        written = [self.dialect.word(cell) for cell in codes]
        return values, [written[code] for code in coded.tolist()] if codes else []

    def _explain(self, rows: range, features: list[int], spacers: list[int]) -> NoReturn:
        """Find the cell that stopped the parser."""
        for row in rows:
            line, at = self.lines[row], self.places[row]
            if line.count('"') % 2:
                raise LineError(at, "a quote is not closed; keep each row on one line")
            cells = self.dialect.split(line)
            if len(cells) != self.width:
                raise LineError(
                    at,
                    f"{counted(len(cells), 'cell')} where other rows have {self.width}; "
                    "correct the line, put # before it, or check --separator",
                )
            for column in spacers:
                if cells[column]:
                    self.fail(row, column, "other rows have no value here; remove it")
            for column in features:
                if self.dialect.number(cells[column]) is None:
                    self.fail(row, column, self._not_a_number(cells[column], row))
        raise LineError(self.places[rows[0]], "the rows from here are unreadable; check the quotes")

    def _not_a_number(self, cell: str, row: int) -> str:
        if not cell:
            return "the cell is empty; fill it in, or leave the column out with --columns"
        if NUMERIC.fullmatch(cell):
            remedy = "write it plainly, as in -1234.5, or check --decimal"
        else:
            header = "" if row or self.header else " (--header yes if the line names the columns)"
            remedy = f"correct it, or choose columns with --columns and --label{header}"
        return f"{quoted(cell)} is not a number; {remedy}"
