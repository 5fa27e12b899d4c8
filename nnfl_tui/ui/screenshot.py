"""What is on the screen, as text or as an SVG picture."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from html import escape
from typing import Any

from rich.color import Color
from rich.style import Style
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from nnfl_tui.ui.appearance import Appearance
from nnfl_tui.ui.base_app import BaseApp
from nnfl_tui.ui.dialogs.base import box_of
from nnfl_tui.ui.text import cells
from nnfl_tui.ui.widgets.lines import LinesView, to_strip

WIDE, HIGH = 10, 20  # a character cell, in the picture's units
# Fonts leave gaps between these, so they are drawn: as their top and height within a cell.
BARS = {"█": (0, 20), "▀": (0, 10), "▄": (10, 10), "▇": (3, 17), "─": (9, 1), "━": (9, 2)}
RUNS = re.compile(rf"([{''.join(BARS)}])\1*|[!-~]+(?: [!-~]+)*|\S")


def _layers(screen: Screen[None], appearance: Appearance) -> Iterator[tuple[Region, list[Strip]]]:
    """What each widget in sight shows, and where; those underneath come first."""
    widgets = list(screen.query("*"))
    bars = [widget.vertical_scrollbar for widget in widgets if widget.show_vertical_scrollbar]
    for widget in [*widgets, *bars]:
        if widget.visible and widget.region:
            seen = screen.find_widget(widget).visible_region
            crop = seen.translate(-widget.region.offset)
            if isinstance(widget, LinesView):
                lines = widget.lines[crop.y : crop.bottom]
                yield seen, [to_strip(line, appearance).crop(crop.x, crop.right) for line in lines]
            elif seen:
                yield seen, widget.render_lines(crop)


def _rows(app: BaseApp, appearance: Appearance) -> list[Strip]:
    width, height = app.size
    rows = [Strip.blank(width, appearance.style(""))] * height
    for screen in app.screen_stack:
        for region, strips in _layers(screen, appearance):
            for y, strip in zip(range(region.y, height), strips):
                rows[y] = Strip.join(
                    [rows[y].crop(0, region.x), strip, rows[y].crop(region.right, width)]
                )
    return rows


def to_text(app: BaseApp) -> str:
    return "\n".join(row.text.rstrip() for row in _rows(app, app.shared.appearance))


def visible_texts(app: BaseApp) -> Iterator[str]:
    """The text of the dialog, and of each pane or bar that it leaves whole, but the footer."""
    rows = _rows(app, app.shared.appearance)
    screen = app.network_screen
    boxes = [box_of(app.screen).region] if app.screen.is_modal else []
    whole = [
        w.region
        for w in screen.children
        if w is not screen.footer and not any(map(w.region.overlaps, boxes))
    ]
    for region in boxes + whole:
        yield " ".join(
            row.crop(region.x, region.right).text.strip("│┃█")
            for row in rows[region.y : region.bottom]
        )


def to_svg(app: BaseApp) -> str:
    """A picture that needs nothing but a monospace font, and fetches none."""
    width, height = app.size
    appearance = replace(app.shared.appearance, colours=256)
    paper = appearance.style("").bgcolor
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width * WIDE} {height * HIGH}" '
        'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16.6" '
        'shape-rendering="crispEdges">',
        _box(0, 0, width, HIGH * height, paper),
    ]
    for y, row in enumerate(_rows(app, appearance)):
        x = 0
        shapes = []
        for text, style, _ in row.simplify():
            style = appearance.style("") + Style(**_explicit(style))
            if style.bgcolor != paper:
                shapes.append(_box(x, y * HIGH, cells(text), HIGH, style.bgcolor))
            shapes += _glyphs(x, y * HIGH, text, style)
            x += cells(text)
        lines.append("".join(shapes))
    return "\n".join([*lines, "</svg>\n"])


def _explicit(style: Style | None) -> dict[str, Any]:
    """Without the terminal's default colours, which a picture has no way to show."""
    parts = {name: getattr(style, name, None) for name in ("color", "bgcolor", "bold", "underline")}
    return {name: part for name, part in parts.items() if not getattr(part, "is_default", False)}


def _glyphs(start: int, top: int, text: str, style: Style) -> Iterator[str]:
    for run in RUNS.finditer(text):
        x = start + cells(text[: run.start()])
        size = cells(run[0])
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
