"""A pane's border, with its title, its tabs, its caption and its scrollbar."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from nnfl_tui.ui.text import Line, clip, fit, line, padded, width_of


class Window(NamedTuple):
    """The part of something long that is in sight."""

    first: int
    shown: int
    total: int
    notch: int = 3  # how far one notch of the wheel scrolls

    def thumb(self, height: int) -> range:
        if self.shown >= self.total:
            return range(0)
        size = max(1, round(height * self.shown / self.total))
        top = round((height - size) * min(1, self.first / (self.total - self.shown)))
        return range(top, top + size)

    def first_at(self, y: int, height: int) -> int:
        """What to scroll to, so that the thumb is at this height."""
        return round((self.total - self.shown) * y / max(1, height - 1))


def heading(titles: Sequence[str], others: Sequence[str], width: int, focused: bool) -> Line:
    """The first title that leaves room for tabs: the panes that v would show in this place."""
    style = "accent" if focused else "strong"
    room = width - 6
    tabs = [(f" {name}", f"dim @{name}") for name in others]
    for title in titles if others else ():
        for count in range(len(tabs), 0, -1):
            more = [(" …", f"dim @{others[count]}")] if 1 < count < len(tabs) else []
            spans = ((title, style), ("  v", f"accent @{others[0]}"), *tabs[:count], *more)
            if width_of(spans) <= room:
                return spans
    if others and room > len(titles[-1]) + 3:
        return fit(((titles[-1], style), (" v", f"accent @{others[0]}"), tabs[0]), room)
    return line(clip(titles[0], room), style)


def bordered(
    inside: Sequence[Line],
    width: int,
    height: int,
    title: Line,
    caption: Line,
    focused: bool,
    thumb: range,
) -> list[Line]:
    """The border is heavier when focused, so that focus never depends on colour."""
    top_left, top_right, bottom_left, bottom_right, flat, upright = (
        "┏┓┗┛━┃" if focused else "╭╮╰╯─│"
    )
    style = "accent" if focused else "faint"

    def edge(left: str, label: Line, right: str) -> Line:
        label = ((flat, style), (" ", ""), *label, (" ", "")) if width_of(label) else ()
        return ((left, style), *fit(label, width - 2, style, flat), (right, style))

    side = line(upright, style)
    bar = line("█", "dim")
    rows = padded(inside, height - 2)
    body = [
        side + fit(row, width - 2) + (bar if y in thumb else side) for y, row in enumerate(rows)
    ]
    return [edge(top_left, title, top_right), *body, edge(bottom_left, caption, bottom_right)]
