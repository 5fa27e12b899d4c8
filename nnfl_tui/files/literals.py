"""Arrays as MATLAB, Python and NumPy write them, such as `W = [0 1; 1 0]` or `[[1, 0], [0, 1]]`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from nnfl_tui.files.cells import COMMENT, Dialect
from nnfl_tui.files.source import LineError, quoted
from nnfl_tui.model import limits
from nnfl_tui.model.bits import Array

_MOST_CHARACTERS = 2**24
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
class Literal:
    values: Array  # in rows, or in pictures
    names: list[str]  # one for each of those, or none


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


def find_literal(lines: list[str]) -> Literal | None:
    """The arrays in the text, or None if it is not written as code."""
    code = (line for line in lines if line.strip() and not COMMENT.match(line))
    if not any(map(_START.match, islice(code, 1))):
        return None
    limits.within(_MOST_CHARACTERS, sum(map(len, lines)), "characters in brackets")
    names, arrays = zip(*((group.name, (group.line, array)) for group, array in _arrays(lines)))
    values = _stacked(list(arrays))
    if len(values) == 1 and values.ndim > 2:  # the name is then that of the whole set
        values, names = values[0], ()
    if values.ndim > 3:
        raise LineError(arrays[0][0], "the brackets nest too deeply; give rows, or pictures")
    return Literal(values, list(names) if all(names) else [])


def _arrays(lines: list[str]) -> Iterator[tuple[_Group, Array]]:
    """Each outermost pair of brackets, with its values."""
    opened: list[_Group] = []
    name = ""
    for at, whole in enumerate(lines):
        line = _IGNORED.sub("", whole).rstrip()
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
