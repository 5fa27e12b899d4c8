"""Arrays as MATLAB, Python and NumPy write them, such as `W = [0 1; 1 0]` or `[[1, 0], [0, 1]]`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, repeat

import numpy as np

from nnfl_tui.files.cells import COMMENT, Dialect
from nnfl_tui.files.source import LineError, quoted
from nnfl_tui.model import limits
from nnfl_tui.model.bits import Array

MOST_CHARACTERS = 2**24
_INPUTS = ("p", "x", "inputs", "input", "data", "patterns", "samples", "features")
_TARGETS = ("t", "y", "d", "targets", "target", "outputs", "output", "labels", "label")
_SCALAR = re.compile(r"np\.[a-z]+\d+\(([^()]*)\)|np\.(True|False)_")  # as NumPy 2 prints them
_DEEPEST = 5  # pictures, rows and values, inside a call or two
_WRAPPED = 56  # NumPy breaks a printed vector only on lines this long
_CALL = r"(?:\w+\.)?(?:array|matrix|tensor)(?=\()"
# A flat list on each line is not among these: it is read as any other row of text is.
_START = re.compile(
    rf"\s*(\w+\s*=\s*([\[({{]|{_CALL})|{_CALL}|[\[({{]\s*[\[({{]|\[([-+.\de,\s]|True|False)*(;|$)"
    r"|[\[(][-+.\d, ]+[\])][, ]*[\[('])"
)
_IGNORED = re.compile(rf"#.*|(?<!\d)%.*|```.*|\b{_CALL}|, *dtype=[\w.]+")
_TOKEN = re.compile(r"\w+\s*=|,\s*,|[\[\](){};]|[^\s,\[\](){};]+")


@dataclass(frozen=True)
class Arrays:
    """The arrays in some code or JSON, with the names that they are given."""

    names: list[str]
    parts: list[Array]
    lines: Sequence[int] = ()  # where each starts
    by_column: bool = False  # each is a field of some records

    def paired(self) -> tuple[list[str], list[Array], int] | None:
        """A header, columns, and how many of those are targets; if the arrays make a table."""
        named = dict(zip(map(str.casefold, self.names), self.parts))
        inputs = next((name for name in _INPUTS if name in named), "")
        targets = next((name for name in _TARGETS if name in named), "")
        if inputs and targets and named[inputs].ndim > 1:
            x = named[inputs]
            t = named[targets].reshape(len(named[targets]), -1)
            # MATLAB courses give a column a sample.
            if x.ndim == 2 and x.shape[1] in t.shape and (inputs == "p" or len(x) not in t.shape):
                x = x.T
                if t.shape[1] == len(x):
                    t = t.T
            if len(t) != len(x):
                t = t.T
            if len(t) == len(x):
                return [], [*x.reshape(len(x), -1).T, *t.T], t.shape[1]
        words = any(part.dtype == object for part in self.parts)
        columns = self.by_column or (not self.lines and (words or targets))
        if columns and len({len(part) for part in self.parts}) == 1:
            blocks = [part.reshape(len(part), -1).T for part in self.parts]
            header = [
                f"{name}{n + 1}" if len(b) > 1 else name
                for name, b in zip(self.names, blocks)
                for n in range(len(b))
            ]
            return header, [column for block in blocks for column in block], 0
        return None

    @property
    def values(self) -> Array:
        """In rows or in pictures: those of a lone array, or one from each."""
        values = _stacked(list(zip(self.lines or repeat(0), self.parts)))
        values = values[0] if len(values) == 1 and values.ndim > 2 else values
        if values.ndim > 3 or values.dtype == object or not values.size or np.isnan(values).any():
            cause = (
                "the brackets nest too deeply, or hold more than numbers; give rows, or pictures"
            )
            raise LineError(next(iter(self.lines), 0), cause)
        return values

    @property
    def row_names(self) -> list[str]:
        """A lone array's name is that of the whole set, unless it is one row."""
        return self.names if all(self.names) and (self.parts[1:] or self.parts[0].ndim < 2) else []


@dataclass
class _Group:
    """What one pair of brackets holds. Semicolons and line ends may divide it into rows."""

    line: int
    name: str = ""
    rows: list[list[tuple[int, Array]]] = field(default_factory=lambda: [[]])

    def closed(self) -> Array:
        rows = [(row[0][0], _stacked(row)) for row in self.rows if row]
        if not rows:
            raise LineError(self.line, "the brackets are empty; fill them in, or remove them")
        return _stacked([(at, row.ravel()) for at, row in rows]) if rows[1:] else rows[0][1]

    def end_line(self) -> None:
        """MATLAB ends a row of numbers with the line."""
        if self.rows[-1] and not self.rows[-1][-1][1].ndim:
            self.rows.append([])


def find_arrays(lines: list[str]) -> Arrays | None:
    """The arrays in the text, or None if it is not written as code."""
    code = (
        _SCALAR.sub(r"\1\2", line) for line in lines if line.strip() and not COMMENT.match(line)
    )
    if not any(map(_START.match, islice(code, 1))):
        return None
    limits.within(MOST_CHARACTERS, sum(map(len, lines)), "characters in brackets")
    groups, parts = zip(*_arrays(lines))
    return Arrays([each.name for each in groups], list(parts), [each.line for each in groups])


def _arrays(lines: list[str]) -> Iterator[tuple[_Group, Array]]:
    """Each outermost pair of brackets, with its values."""
    opened: list[_Group] = []
    name = ""
    for at, whole in enumerate(lines):
        line = _IGNORED.sub("", _SCALAR.sub(r"\1\2", whole)).rstrip()
        for token in _TOKEN.findall(line):
            if token in "[({" and len(opened) < _DEEPEST:
                opened.append(_Group(at, name))
            elif token in "])}" and opened:
                group = opened.pop()
                array = group.closed()
                if token == ")" and len(array) == 1 < array.ndim:  # as in array([1, 0])
                    array = array[0]
                if opened:
                    opened[-1].rows[-1].append((group.line, array))
                else:
                    yield group, array
                    name = ""
            elif token == ";":
                if opened:
                    opened[-1].rows.append([])
            elif token.endswith("=") and not opened:
                name = token.rstrip("= \t")
            elif opened and (number := Dialect().number(token)) is not None:
                opened[-1].rows[-1].append((at, np.array(number)))
            else:
                raise LineError(
                    at,
                    f"{quoted(token)} is not a number in brackets; write out every value, "
                    "and remove other code",
                )
        continues = line.endswith(",") or (not name and len(line) > _WRAPPED)
        if len(opened) == 1 and not continues:
            opened[0].end_line()
    if opened:
        raise LineError(opened[-1].line, "a bracket is not closed; close it")


def _stacked(parts: list[tuple[int, Array]]) -> Array:
    """Parts of one size, each with its line, as one array."""
    first = parts[0][1]
    for at, part in parts:
        if part.shape != first.shape:
            found, wanted = ("x".join(map(str, each.shape)) or "1" for each in (part, first))
            raise LineError(
                at,
                f"a part of size {found} follows one of size {wanted}; give every row the same "
                "length, with any label as its last value",
            )
    return np.array([part for _, part in parts])
