"""Lines into cells and cells into numbers. NumPy's parser does both, for one line or for all."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any
from unicodedata import normalize

import numpy as np

from nnfl_tui.files.export import FORMULA
from nnfl_tui.files.source import LineError, quoted
from nnfl_tui.model.bits import Array

Coders = Mapping[int, Callable[[str], int]]  # for each column of words
BITS = {"0", "1", "-1", "+1"}
LABEL_NAMES = ("label", "class", "target")
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " "}
COMMENT = re.compile(r"\s*(#(?![,;]|N/A|[A-Z/0]+[!?])|%\s|%+$|//|```|sep=.$)")  # not #DIV/0!
MISSING = re.compile(r"|[-?.]|#?n/a|na|null|[-+]?(nan|inf|infinity)|#[A-Z/0]+[!?]", re.I)
TRUTH = re.compile(r"true|false", re.I)
# Whatever was meant as a number, so that $5 or 1,234.5 is reported and never taken for a class.
NUMERIC = re.compile(
    r"[-+(]?[$€£]?[.,]?[\d¼-¾⅐-⅞][\d.,' \u202f]*([eEdD][-+]?\d+|/[\d.]+)?[-)%€]?|(?i:true|false)"
)
_FRACTION = re.compile(r"([-+]?[1-9]\d{0,5})/([1-9]\d{0,5})")  # not the month 01/2020
_REMARK = re.compile(r'\s# [^"]*$')
_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+([eE][-+]?\d+)?")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_TRAILING = ",;" + "".join(filter(str.isspace, map(chr, range(0x3001))))
_SWAP_MARKS = str.maketrans(",.", ".,")


def bare(line: str) -> str:
    """The line without a comment, a list's brackets or separators at its end."""
    if COMMENT.match(line):
        return ""
    if "#" in line and (remark := _REMARK.search(line)):
        before = line[: remark.start()]
        line = before if _has_values(before) else line  # a header may hold "# of legs"
    if '"' in line:
        line = re.sub(r'("[^"]*")|(?<=[,;]) +(?=")', r"\1", line) if ' "' in line else line
        line = line if line.strip('",; \t') else ""
    line = line.rstrip(_TRAILING)
    if line.endswith(("]", ")", "}")) or line.lstrip().startswith(("[", "{")):
        inside = line.strip("[](){}, \t")
        line = inside if re.fullmatch(r"([-+\d.,/eE \t]|True|False)*", inside) else line
    return line


def is_text(cells: Sequence[str]) -> bool:
    """Whether a column is one of words. A few words among numbers are mistakes, found later."""
    if "".join(cells).isdecimal():  # the commonest case, in the widest tables
        return False
    present = {cell: n for cell, n in Counter(cells).items() if not MISSING.fullmatch(cell)}
    numbers = sum(n for cell, n in present.items() if NUMERIC.fullmatch(cell))
    return 2 * numbers < sum(present.values())


def look_alikes(words: Iterable[str], things: str) -> list[str]:
    """A note on the first two that differ only as a slip in typing would make them."""
    seen: dict[str, str] = {}
    for word in dict.fromkeys(words):
        if (other := seen.setdefault(normalize("NFKC", word).casefold().rstrip("."), word)) != word:
            return [f"{quoted(other)} and {quoted(word)} are different {things}"]
    return []


def spread(lines: Sequence[str], among: Sequence[int]) -> list[int]:
    """A sample of the lines from first to last, small enough to study cell by cell."""
    longest = max(map(len, map(lines.__getitem__, among)), default=1)
    count = min(len(among), max(8, min(200, 80_000 // max(1, longest))))
    return [among[at] for at in np.linspace(0, len(among) - 1, count).round().astype(int)]


def _has_values(line: str) -> bool:
    return bool(re.search(r"\d", line) or TRUTH.search(line))


def unguarded(word: str) -> str:
    """The word without the apostrophe that keeps a spreadsheet from running it."""
    guarded = word.startswith("'") and FORMULA.match(word)
    return word[1:] if guarded and not re.fullmatch(r"'[-+][\d.]*'", word) else word


def separator_of(lines: list[str]) -> str:
    """The separator that most of the lines with values use."""
    votes = Counter(_separator(line) for line in list(filter(_has_values, lines)) or lines)
    return max(SEPARATORS.values(), key=lambda separator: votes[separator])


def _separator(line: str) -> str:
    line = re.sub(r'"[^"]*"', "q", line).strip()
    words = line.split()
    if "\t" in line and not re.search(r"[,;]\t", line):
        mixed = re.search(r"\d +[-\d]", line) and all(map(NUMERIC.fullmatch, words))
        return " " if mixed else "\t"
    if ";" in line:
        return ";"
    with_commas = [word for word in words if "," in word]
    decimals = len(words) > 1 and all(map(_DECIMAL_COMMA.fullmatch, with_commas))
    return "," if with_commas and not decimals else " "


def has_decimal_commas(cells: list[tuple[int, str]]) -> bool:
    """Whether these cells, each with its line, show that a comma is the decimal mark."""
    commas = [(at, cell) for at, cell in cells if _DECIMAL_COMMA.fullmatch(cell)]
    if commas and all(_THOUSANDS.fullmatch(cell) for _, cell in commas):
        at, cell = commas[0]
        raise LineError(
            at,
            f"the comma in {quoted(cell)} may mark decimals or thousands; "
            "give --decimal comma, or remove the thousands marks",
        )
    return bool(commas)


@dataclass(frozen=True)
class Dialect:
    separator: str = ","
    decimal_comma: bool = False

    def split(self, line: str) -> list[str]:
        return [cell.strip() for cell in _parse([line], self.separator, object)[0]]

    def column(self, lines: list[str], at: int) -> list[str]:
        return [cell.strip() for cell in _parse(lines, self.separator, object, only=at)[:, 0]]

    def numbers(self, lines: list[str], coders: Coders) -> Array | None:
        """The lines' cells, with a code for each word; or None, if numpy cannot read them all."""
        swapped, separator = [self._swap(line) for line in lines], self._swap(self.separator)
        with suppress(ValueError):
            return _parse(swapped, separator, np.float64, coders)
        return None

    def values_of(self, rows: Iterable[list[str]], coders: Coders) -> Array:
        """The slower way, which knows fractions, True and False, and gives NaN for the rest."""
        number = cache(self.number)
        cells = [
            [coders[at](self._swap(c)) if at in coders else number(c) for at, c in enumerate(row)]
            for row in rows
        ]
        return np.array(cells, float)

    def word(self, cell: str) -> str:
        """A cell that `numbers` gave a code, as it was written."""
        return unguarded(normalize("NFC", self._swap(cell).strip()))

    def number(self, cell: str) -> float | None:
        try:
            value = _value(self._swap(cell))
        except ValueError:
            return None
        return value if math.isfinite(value) else None

    def _swap(self, text: str) -> str:
        # Swapping, unlike replacing, can be undone in labels and leaves 1.234,5 unreadable.
        return text.translate(_SWAP_MARKS) if self.decimal_comma else text


def _value(cell: str) -> float:
    cell = cell.strip()
    if TRUTH.fullmatch(cell):
        return float(cell.casefold() == "true")
    if fraction := _FRACTION.fullmatch(cell):
        return int(fraction[1]) / int(fraction[2])
    if not NUMERIC.fullmatch(cell):  # Python would read 1_0 and nan
        raise ValueError(cell)
    return float(cell)


def _parse(
    lines: list[str], separator: str, dtype: Any, coders: Any = None, only: Any = None
) -> Array:
    delimiter = None if separator == " " else separator
    return np.loadtxt(lines, dtype, None, delimiter, coders, usecols=only, ndmin=2, quotechar='"')
