"""Grids of pixels at every size: digits, square blocks, half blocks and braille dots."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nnfl_tui.book.wording import short
from nnfl_tui.model.bits import Array
from nnfl_tui.session.patterns import Shape
from nnfl_tui.ui.ink import Ink
from nnfl_tui.ui.text import Line, Span, line, merged

LONGEST_ROW = 16  # a longer row of bits is folded into a square


class Look(NamedTuple):
    """How one kind of pixel is drawn."""

    ink: str
    lit: bool
    digit: str  # in a row of bits
    glyph: str  # in a picture


OFF, ON, TURNED_OFF, TURNED_ON, LOST, UNKNOWN, VOID = range(7)
BITS = (
    Look("off", False, "0", "·"),
    Look("on", True, "1", " "),
    Look("off mark", False, "0", "x"),
    Look("on", True, "1", "+"),
    Look("lost", False, "0", "x"),
    Look("off", False, "?", "?"),
    Look("", False, " ", " "),
)
HEAT = (
    *(Look(f"heat{n}", n > 5, glyph, glyph) for n, glyph in enumerate("==---·+++##")),
    BITS[VOID],
)


def heat(values: Array, top: float) -> Array:
    """Indices into `HEAT`. Only an exact 0 gets the middle one, so no sign is ever lost."""
    known = np.nan_to_num(values)
    levels = np.sign(known) * np.ceil(np.minimum(np.abs(known) / (top or 1), 1) * 5)
    return np.where(np.isnan(values), len(HEAT) - 1, levels + 5).astype(int)


def legend(top: float, width: int, glyphs: bool) -> Line:
    """The heat ramp, with its glyphs if the map that it explains has them."""
    if not top:
        return line("all 0", "dim")
    ends = short(top, 2 if top < 100 else 1)
    looks = HEAT[:-1] if width >= 2 * len(ends) + 15 else [HEAT[n] for n in (0, 3, 5, 7, 10)]
    ramp = [(look.glyph if glyphs else " ", look.ink) for look in looks]
    return ((f"-{ends} ", "dim"), *ramp, (f" +{ends}", "dim"))


def against(bits: Array, before: Array) -> Array:
    """Indices into `BITS`, marking the bits that differ from `before`."""
    return np.where(bits == before, np.where(bits, ON, OFF), np.where(bits, TURNED_ON, TURNED_OFF))


def folded(shape: Shape) -> Shape:
    rows, columns = shape
    if rows > 1 or columns <= LONGEST_ROW:
        return shape
    side = math.isqrt(columns - 1) + 1
    return -(-columns // side), side


def as_grid(values: Array, shape: Shape, void: float = VOID) -> Array:
    rows, columns = folded(shape)
    return (
        np.append(values, [void] * (rows * columns - len(values)))
        .astype(values.dtype)
        .reshape(rows, columns)
    )


@dataclass(frozen=True)
class Scale:
    """Character cells a pixel. Below one across, the pixels are braille dots."""

    across: float
    down: float
    digits: bool = False
    gap: int = 0

    def size(self, shape: Shape) -> tuple[int, int]:
        return math.ceil(shape[1] * self.across) - self.gap, math.ceil(shape[0] * self.down)

    def pixel(self, x: int, y: int) -> Shape:
        """The row and column drawn at a character cell."""
        return int(y // self.down), int(x // self.across)

    def fits(self, shape: Shape, width: int, height: int) -> bool:
        return self.size(shape)[0] <= width and self.size(shape)[1] <= height


HALVES = Scale(1, 0.5)
SQUARES = Scale(2, 1)
DIGITS = [Scale(8, 3, True, 1), Scale(6, 3, True, 1), Scale(4, 1, True, 1)]
DIGITS += [Scale(3, 1, True), Scale(2, 1, True), Scale(1, 1, True)]
PIXELS = [
    Scale(6, 3),
    Scale(4, 2),
    SQUARES,
    HALVES,
    *(Scale(2**-n, 2**-n / 2) for n in range(1, 14)),
]


def scales(shape: Shape) -> list[Scale]:
    """From large to small."""
    return DIGITS + PIXELS[4:] if shape[0] == 1 else PIXELS


def largest(shape: Shape, width: int, height: int) -> Scale:
    return next((s for s in scales(shape) if s.fits(shape, width, height)), PIXELS[-1])


def pane_size(shape: Shape, width: int, height: int) -> tuple[int, int]:
    """The pane, within these bounds, that shows one pattern as large as possible."""
    wide, high = largest(folded(shape), width - 2, height - 2).size(folded(shape))
    return max(12, wide + 2 * (wide + 4 <= width) + 2), high + 2


def draw(
    kinds: Array, scale: Scale, ink: Ink, cursor: Shape | None = None, looks: Sequence[Look] = BITS
) -> list[Line]:
    if scale.down >= 1:
        return _blocks(kinds, scale, cursor, looks)
    if scale.across == 1:
        return _halves(kinds, ink, cursor, looks)
    return _dots(kinds, round(0.5 / scale.across), cursor, looks)


def _cursor_ink(look: Look) -> str:
    if look.ink.startswith("heat"):
        return "cursor"
    return "cursor-on" if look.lit else "cursor-off"


def _blocks(kinds: Array, scale: Scale, cursor: Shape | None, looks: Sequence[Look]) -> list[Line]:
    width, height = int(scale.across) - scale.gap, int(scale.down)
    gap = line(" ") * scale.gap
    labels = [look.digit if scale.digits else look.glyph for look in looks]
    marked = [line(label.center(width), look.ink) + gap for label, look in zip(labels, looks)]
    blank = [line(" " * width, look.ink) + gap for look in looks]
    if looks is BITS and not scale.digits:  # a glyph survives where a background would not
        marked[ON] = blank[ON] = line("█" * width, "series0")
    lines = []
    for y, row in enumerate(kinds.tolist()):
        for level in range(height):
            middle = level == (height - 1) // 2
            pixels = [(marked if middle else blank)[kind] for kind in row]
            if cursor and cursor[0] == y and middle:
                kind = row[cursor[1]]
                label = labels[kind] if scale.digits or looks is HEAT else ""
                text = f"[{label}]" if width >= 2 + len(label) else label.center(width)
                before = (width - len(text)) // 2
                around = looks[kind].ink
                pixels[cursor[1]] = (
                    (" " * before, around),
                    (text, _cursor_ink(looks[kind])),
                    (" " * (width - before - len(text)), around),
                    *gap,
                )
            spans = [span for pixel in pixels for span in pixel]
            lines.append(merged(spans[: len(spans) - scale.gap]))
    return lines


def _halves(kinds: Array, ink: Ink, cursor: Shape | None, looks: Sequence[Look]) -> list[Line]:
    def pair(top: Look, bottom: Look) -> Span:
        glyph = " ▄▀█"[2 * top.lit + bottom.lit]
        if not ink.paints or (bottom is BITS[VOID] and top in BITS[:LOST]):
            return glyph, "series0"
        if {top.ink, bottom.ink} <= {
            "on",
            "off",
            "off mark",
        }:  # one ink for a whole picture is few bytes
            return glyph, "on/off"
        return "▀", f"{top.ink}/{bottom.ink}"

    pairs = [[pair(top, bottom) for bottom in looks] for top in looks]
    rows = [*kinds.tolist(), [len(looks) - 1] * kinds.shape[1]]
    lines = []
    for y in range(0, len(kinds), 2):
        spans = [pairs[top][bottom] for top, bottom in zip(rows[y], rows[y + 1])]
        if cursor and cursor[0] // 2 == y // 2:
            lower, x = cursor[0] % 2, cursor[1]
            here, other = looks[rows[y + lower][x]], looks[rows[y + 1 - lower][x]]
            painted = ("▀▄"[lower], f"{_cursor_ink(here)}/{other.ink}")
            spans[x] = painted if ink.paints else (here.digit, _cursor_ink(here))
        lines.append(merged(spans))
    return lines


DOT_VALUES = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])


def _dots(kinds: Array, stride: int, cursor: Shape | None, looks: Sequence[Look]) -> list[Line]:
    lit = np.array([look.lit for look in looks])[kinds[::stride, ::stride]]
    lines: list[Line] = []
    for y, text in enumerate(braille(lit)):
        if cursor and cursor[0] // stride // 4 == y:
            x = cursor[1] // stride // 2
            lines.append(
                ((text[:x], "off series0"), (text[x], "cursor"), (text[x + 1 :], "off series0"))
            )
        else:
            lines.append(line(text, "off series0"))
    return lines


def braille(dots: Array) -> list[str]:
    """Each character holds four rows of two dots."""
    padded = np.pad(dots, [(0, -dots.shape[0] % 4), (0, -dots.shape[1] % 2)])
    codes = np.einsum("yaxb,ab->yx", padded.reshape(len(padded) // 4, 4, -1, 2), DOT_VALUES)
    return [
        "".join([chr(0x2800 + code) if code else " " for code in row]) for row in codes.tolist()
    ]
