"""Patterns drawn with a character a bit, such as `#.#` or `101`."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nnfl_tui.files.cells import COMMENT, NUMERIC
from nnfl_tui.files.content import spread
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


@dataclass(frozen=True)
class Pen:
    """The two characters that a file draws with."""

    ink: str
    paper: str
    width: int  # of most rows

    @property
    def digits(self) -> bool:
        return self.ink == "1"

    def marks(self, line: str) -> str:
        """The line's bits, as they are drawn."""
        return line.rstrip() if self.paper == " " else "".join(line.split())


def find_pen(lines: list[str]) -> Pen | None:
    """What the text is drawn with, or None if it is not a drawing."""
    filled = [at for at, line in enumerate(lines) if line.strip() and not line.startswith(NAME)]
    sample = [lines[at].rstrip() for at in spread(lines, filled)]
    symbols = [line for line in sample if _SYMBOLS.fullmatch(line)]
    digits = [line for line in sample if _DIGITS.fullmatch(line)]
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
    ink = (inks or ([] if has_hashes and not papers else rings) or ["#"])[0]
    spaced = any(" " in line.strip() for line in drawn) or len(set(map(len, drawn))) > 1
    blank = " " if spaced and any(" " in line for line in drawn) else "."
    return Pen(ink, (papers or [ring for ring in rings if ring != ink] or [blank])[0], width)


def _is_numeric_row(line: str) -> bool:
    words = re.findall(r"[^\s,;\[\]]+", line[:200])
    return not COMMENT.match(line) and sum(1 for word in words if NUMERIC.fullmatch(word)) > 1


def read_drawing(lines: list[str], pen: Pen, *, stream: bool) -> tuple[Bits, Outline]:
    """The rows of bits, or with `stream` one column of them if the rows differ in length."""
    found = outline(lines, lambda at: _is_row(lines, at, pen))
    if not found.rows:
        raise LineError(0, "there is no full row of a drawing; draw with two characters, as in #.#")
    rows = [pen.marks(lines[at]) for at in found.rows]
    width = max(map(len, rows)) if pen.paper == " " else pen.width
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


def _is_row(lines: list[str], at: int, pen: Pen) -> bool:
    line = lines[at]
    marks = pen.marks(line)
    foreign = marks.replace(pen.ink, "").replace(pen.paper, "")
    if not marks or line.startswith(NAME):
        return False
    if pen.digits and len(marks) != pen.width and len(size_in(line)) > 1:
        return False
    if not foreign:  # a lone X, 1 or 10 names the picture below it
        short = len(marks) == 1 or (pen.digits and len(marks) == 2 < pen.width - 1)
        return not (short and any(lines[at + 1 : at + 2])) or pen.width == 1 or pen.paper == " "
    if COMMENT.match(line) and (pen.ink != "#" or re.match(r"#+ *\w\w|#+ +\w+\s*$", line)):
        return False
    mostly_drawn = len(marks) > 2 * len(foreign) and not (pen.digits and " " in line.strip())
    if mostly_drawn or (len(marks) == pen.width > 1 and _SYMBOLS.fullmatch(line)):
        raise LineError(
            at,
            f"{quoted(foreign[0])} is neither on ({pen.ink!r}) nor off ({pen.paper!r}); correct it",
            line.index(foreign[0]),
        )
    return False


def format_patterns(bits: ArrayLike, shape: Size, names: Iterable[str]) -> str:
    """The patterns drawn as text, which `read_patterns` reads back exactly."""
    pictures = []
    for name, rows in zip(names, as_bits(bits).reshape(-1, *shape), strict=True):
        plain = re.fullmatch(r"\w([\w .+-]*\w)?", name)
        drawn = "\n".join(map(to_text, rows)).replace("1", "#").replace("0", ".")
        pictures.append(f"{NAME} {name if plain else json.dumps(name)}\n{drawn}\n")
    return "\n".join(pictures)
