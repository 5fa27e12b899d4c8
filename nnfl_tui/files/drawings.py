"""Patterns drawn with a character a bit, such as `#.#` or `101`."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nnfl_tui.files.cells import COMMENT, NUMERIC, bare, spread
from nnfl_tui.files.layout import size_in
from nnfl_tui.files.options import Size
from nnfl_tui.files.outline import NAME, Outline, outline
from nnfl_tui.files.source import LineError, counted, quoted
from nnfl_tui.model import limits
from nnfl_tui.model.bits import Bits, as_bits, to_text

_INK = "#Xx*@+█■●▓⬛"
_PAPER = ".-_·□○░⬜"
_RINGS = "Oo"  # ink beside dots, but paper beside crosses
_SYMBOLS = re.compile(rf"[{re.escape(_INK + _PAPER + _RINGS)}\s]+")
_DIGITS = re.compile(r"\s*[01]{2,}\s*")
_MISTYPED_DIGITS = re.compile(r"[01OolI]+")
_WORDED_COMMENT = re.compile(r"\s*#+ +(.*\w\w|\w\W*$)")  # not a row such as "# o o . #"


@dataclass(frozen=True)
class Pen:
    """The two characters that a file draws with."""

    ink: str
    paper: str
    width: int  # of most rows, or of the longest where spaces are off

    @property
    def digits(self) -> bool:
        return self.ink == "1"

    def marks(self, line: str) -> str:
        """The line's bits, as they are drawn."""
        if self.paper == " ":
            return line if len(line) == self.width else line.rstrip()
        return "".join((bare(line) or line if self.digits else line).split())


def find_pen(lines: list[str]) -> Pen | None:
    """What the text is drawn with, or None if it is not a drawing."""
    filled = [at for at, line in enumerate(lines) if line.strip() and not line.startswith(NAME)]
    sample = [lines[at].rstrip() for at in spread(lines, filled)]
    symbols = [line for line in sample if _SYMBOLS.fullmatch(line)]
    digits = [line for line in map(bare, sample) if _DIGITS.fullmatch(line)]
    drawn = symbols if len(symbols) > len(digits) else digits
    numeric = [line for line in sample if _is_numeric_row(line)]
    if numeric and max(size_in(numeric[0]), default=0) > 1:
        del numeric[0]
    if len(drawn) <= 2 * len(numeric):
        return None
    width = Counter(len("".join(line.split())) for line in reversed(drawn)).most_common(1)[0][0]
    if drawn is digits:
        return Pen("1", "0", width)
    # A line that starts with # may be a comment, so it has no say if other rows have ink.
    used = Counter("".join(line for line in drawn if line.strip("# ") and len(line) >= width))
    common = [symbol for symbol, _ in used.most_common()]
    inks, papers, rings = ([s for s in common if s in kind] for kind in (_INK, _PAPER, _RINGS))
    has_hashes = any("#" in line for line in drawn)
    if inks:
        ink = inks[0]
    elif rings and (papers or not has_hashes):
        ink = rings[0]
    else:
        ink = "#"
    papers += [ring for ring in rings if ring != ink]
    if any("." in line for line in drawn):
        papers.append(".")
    return Pen(ink, papers[0], width) if papers else Pen(ink, " ", _padded_width(lines, ink))


def _padded_width(lines: list[str], ink: str) -> int:
    """Spaces at the ends of rows are bits only if they bring every row to one length."""
    rows = [line for line in lines if set(line.rstrip()) - {" "} == {ink}]
    lengths = set(map(len, rows))
    return lengths.pop() if len(lengths) == 1 else max(map(len, map(str.rstrip, rows)), default=1)


def _is_numeric_row(line: str) -> bool:
    words = re.findall(r"[^\s,;\[\]]+", line[:200])
    numbers = [word for word in words if NUMERIC.fullmatch(word)]
    lone_fraction = numbers == words and "." in line
    return not COMMENT.match(line) and (len(numbers) > 1 or lone_fraction)


def read_drawing(lines: list[str], pen: Pen, *, stream: bool) -> tuple[Bits, Outline]:
    """The rows of bits, or with `stream` one column of them if the rows differ in length."""
    found = outline(lines, lambda at: _is_row(lines, at, pen))
    if not found.rows:
        raise LineError(0, "there is no full row of a drawing; draw with two characters, as in #.#")
    rows = [pen.marks(lines[at]) for at in found.rows]
    width = pen.width
    limits.within(limits.CELLS, len(rows) * width, "bits")
    if pen.paper == " ":
        rows = [row.ljust(width) for row in rows]
    uneven = next((at for at, row in enumerate(rows) if len(row) != width), None)
    if uneven is not None and not (stream and pen.digits):
        cause = (
            f"{counted(len(rows[uneven]), 'bit')} where other rows have {width}; correct the row"
        )
        raise LineError(found.rows[uneven], cause)
    marks = "".join(rows).replace(pen.ink, "1").replace(pen.paper, "0").encode()
    bits = np.frombuffer(marks, np.uint8) - ord("0")
    return bits.reshape(-1, width if uneven is None else 1), found


def assumptions(lines: list[str], pen: Pen, found: Outline) -> list[str]:
    """What had to be assumed of a drawing that has no character for off."""
    if pen.paper != " " or all(lines[at] == pen.ink * pen.width for at in found.rows):
        return []
    starts = [block.start for block in found.blocks if block.name is None]
    letters = [at for at in starts if pen.ink.isalpha() and lines[at].rstrip() == pen.ink]
    empty = [at for at in found.rows if lines[at].isspace()]
    return [
        "spaces are off",
        *(f"line {at + 1} is a row (for a name, write '{NAME} {pen.ink}')" for at in letters[:1]),
        *(f"line {at + 1} is a row (for a gap, remove its spaces)" for at in empty[:1]),
    ]


def _is_row(lines: list[str], at: int, pen: Pen) -> bool:
    line = lines[at]
    marks = pen.marks(line)
    foreign = marks.replace(pen.ink, "").replace(pen.paper, "")
    if not marks or line.startswith(NAME):
        return False
    if pen.digits and len(marks) != pen.width and len(size_in(line)) > 1:
        return False
    if foreign:
        if _is_mistyped(line, pen):
            raise LineError(
                at,
                f"{quoted(foreign[0])} is neither on ({pen.ink!r}) nor off ({pen.paper!r}); "
                f"correct it, or start a comment with '# ' and a name with '{NAME}'",
                line.index(foreign[0]),
            )
        return False
    if pen.width == 1 or pen.paper == " ":
        return True
    if marks == "#":  # beside a comment it is an empty one
        return not any(map(_WORDED_COMMENT.match, lines[max(0, at - 1) : at + 2]))
    is_name = len(marks) == 1 or (pen.digits and len(marks) == 2 < pen.width - 1)  # X, 1 or 10
    return not (is_name and any(lines[at + 1 : at + 2]))


def _is_mistyped(line: str, pen: Pen) -> bool:
    """Whether a line with other characters was meant as a row, and not as a name or a comment."""
    marks = pen.marks(line)
    full = len(marks) == pen.width > 1
    if _WORDED_COMMENT.match(line) and not (full and marks.endswith("#")):
        return False
    looks_drawn = _MISTYPED_DIGITS.fullmatch(marks) if pen.digits else _SYMBOLS.fullmatch(marks)
    if full and (looks_drawn or marks.startswith("#")):
        return True
    if COMMENT.match(line) and (pen.ink != "#" or re.fullmatch(r"#+\w[\w ]*", line.strip())):
        return False
    first, _, rest = line.strip().partition(" ")
    if len(first) == pen.width > 2 and not first.strip(pen.ink + pen.paper):
        return True
    solid = marks.replace(" ", "")
    drawn = solid.count(pen.ink) + solid.count(pen.paper)
    return 2 * drawn + full > len(solid) and not (pen.digits and rest)


def format_patterns(bits: ArrayLike, shape: Size, names: Iterable[str]) -> str:
    """The patterns drawn as text, which `read_patterns` reads back exactly."""
    pictures = []
    for name, rows in zip(names, as_bits(bits).reshape(-1, *shape), strict=True):
        plain = re.fullmatch(r"\w([\w .+-]*\w)?", name)
        drawn = "\n".join(map(to_text, rows)).replace("1", "#").replace("0", ".")
        pictures.append(f"{NAME} {name if plain else json.dumps(name)}\n{drawn}\n")
    return "\n".join(pictures)
