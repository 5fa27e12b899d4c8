"""The current frame away from a terminal: as text, or as an SVG picture."""

from __future__ import annotations

import io
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from rich.console import Console
from rich.segment import Segment, Segments
from textual.strip import Strip

from nnfl_tui.ui.ink import Ink
from nnfl_tui.ui.layout import Tile

if TYPE_CHECKING:
    from nnfl_tui.ui.shell import Shell


def flatten(tiles: Iterable[Tile], width: int, height: int, ink: Ink) -> list[Strip]:
    """The rows of the frame, with later tiles over earlier ones."""
    rows = [Strip.blank(width, ink.style(""))] * height
    for box, lines in tiles:
        for y, spans in zip(range(max(0, box.y), min(height, box.y + box.height)), lines):
            strip = Strip([Segment(ink.glyphs(text), ink.style(name)) for text, name in spans])
            rows[y] = Strip.join(
                [rows[y].crop(0, box.x), strip, rows[y].crop(box.x + box.width, width)]
            )
    return rows


def to_text(shell: Shell) -> str:
    return "\n".join(row.text.rstrip() for row in flatten(shell.tiles(), *shell.size, shell.ink))


def to_svg(shell: Shell) -> str:
    width, height = shell.size
    console = Console(width=width, height=height, record=True, file=io.StringIO())
    for row in flatten(shell.tiles(), width, height, replace(shell.ink, colours=256)):
        console.print(Segments([*row.simplify(), Segment.line()]), end="")
    return console.export_svg(title="nnfl", unique_id="nnfl")
