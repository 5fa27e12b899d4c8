"""The current frame away from a terminal: as text, or as an SVG picture."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html import escape
from typing import TYPE_CHECKING

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from nnfl_tui.ui.ink import Ink
from nnfl_tui.ui.layout import Tile
from nnfl_tui.ui.text import cells

if TYPE_CHECKING:
    from nnfl_tui.ui.shell import Shell

WIDE, HIGH = 10, 20  # a character cell, in the picture's units
# Fonts leave gaps between these, so they are drawn: as their top and height within a cell.
BARS = {"█": (0, 20), "▀": (0, 10), "▄": (10, 10), "▇": (3, 17), "─": (9, 1), "━": (9, 2)}
RUNS = re.compile(rf"([{''.join(BARS)}])\1*|[!-~]+(?: [!-~]+)*|\S")


def flatten(tiles: Iterable[Tile], width: int, height: int, ink: Ink) -> list[Strip]:
    """The rows of the frame, with later tiles over earlier ones."""
    rows = [Strip.blank(width, ink.style(""))] * height
    for box, lines in tiles:
        for y, spans in zip(range(max(0, box.y), min(height, box.y + box.height)), lines):
            strip = Strip([Segment(ink.glyphs(text), ink.style(name)) for text, name in spans])
            left, right = rows[y].crop(0, box.x), rows[y].crop(box.x + box.width, width)
            rows[y] = Strip.join([left, strip, right])
    return rows


def to_text(shell: Shell) -> str:
    return "\n".join(row.text.rstrip() for row in flatten(shell.tiles(), *shell.size, shell.ink))


def to_svg(shell: Shell) -> str:
    """A picture that needs nothing but a monospace font, and fetches none."""
    (width, height), ink = shell.size, replace(shell.ink, colours=256)
    paper = ink.style("").bgcolor
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width * WIDE} {height * HIGH}" '
        'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16.6" '
        'shape-rendering="crispEdges">',
        _box(0, 0, width, HIGH * height, paper),
    ]
    for y, row in enumerate(flatten(shell.tiles(), width, height, ink)):
        x, shapes = 0, []
        for text, style, _ in row.simplify():
            if style and style.bgcolor != paper:
                shapes.append(_box(x, y * HIGH, cells(text), HIGH, style.bgcolor))
            shapes += _glyphs(x, y * HIGH, text, style or Style())
            x += cells(text)
        lines.append("".join(shapes))
    return "\n".join([*lines, "</svg>\n"])


def _glyphs(start: int, top: int, text: str, style: Style) -> Iterator[str]:
    for run in RUNS.finditer(text):
        x, size = start + cells(text[: run.start()]), cells(run[0])
        if run[1]:
            yield _box(x, top + BARS[run[1]][0], size, BARS[run[1]][1], style.color)
            continue
        emphasis = ' font-weight="bold"' if style.bold else ""
        emphasis += ' text-decoration="underline"' if style.underline else ""
        yield (
            f'<text x="{x * WIDE}" y="{top + 15}" textLength="{size * WIDE}" '
            f'fill="{_hex(style.color)}"{emphasis}>{escape(run[0])}</text>'
        )


def _box(x: int, top: int, width: int, height: int, colour: Color | None) -> str:
    place = f'x="{x * WIDE}" y="{top}" width="{width * WIDE}" height="{height}"'
    return f'<rect {place} fill="{_hex(colour)}"/>'


def _hex(colour: Color | None) -> str:
    return colour.get_truecolor().hex if colour else "none"
