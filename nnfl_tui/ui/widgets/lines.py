"""The Line API widget that everything on a network's screen is painted with."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.selection import Selection
from textual.strip import Strip
from textual.widget import Widget

from nnfl_tui.ui.appearance import Appearance
from nnfl_tui.ui.text import Line, merged, plain, width_of


class LinesView(Widget):
    """Shows finished lines, and repaints each only as far as it changed."""

    ALLOW_SELECT: ClassVar[bool] = False
    # It never scrolls. Left as it is, a new size would be laid out and sent a second time.
    virtual_size = Reactive(Size(0, 0), layout=False, repaint=False)

    def __init__(self) -> None:
        super().__init__()
        self.set_reactive(Widget.auto_links, False)
        self.lines: Sequence[Line] = ()
        self._painted_as = Appearance()

    def cost(self, lines: Sequence[Line], appearance: Appearance) -> int:
        """About how many bytes showing these would send."""
        changed = self._changes(lines, appearance).values()
        return sum([len(text.encode()) + 26 for line in changed for text, _ in line])

    def show(self, lines: Sequence[Line], appearance: Appearance) -> None:
        if changes := self._changes(lines, appearance):
            self.refresh(*(Region(0, y, width_of(part), 1) for y, part in changes.items()))
        self.lines = lines
        self._painted_as = appearance

    def _changes(self, lines: Sequence[Line], appearance: Appearance) -> dict[int, Line]:
        if appearance != self._painted_as or len(lines) != len(self.lines):
            return dict(enumerate(lines))
        pairs = enumerate(zip(self.lines, lines)) if lines is not self.lines else ()
        return {y: _changed(was, now) for y, (was, now) in pairs if was != now}

    def render_lines(self, crop: Region) -> list[Strip]:
        """The lines are finished, so they skip Textual's borders, padding and colour filters."""
        return [self._strip(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        """How Textual finds the character under the mouse."""
        return self._strip(y).apply_offsets(0, y)

    def _strip(self, y: int) -> Strip:
        strip = to_strip(self.lines[y] if y < len(self.lines) else (), self._painted_as)
        if self.ALLOW_SELECT and self.text_selection and (span := self.text_selection.get_span(y)):
            start = span[0]
            end = strip.cell_length if span[1] < 0 else span[1]
            chosen = to_strip(((strip.crop(start, end).text, "tab"),), self._painted_as)
            return Strip.join([strip.crop(0, start), chosen, strip.crop(end)])
        return strip

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        rows = selection.extract("\n".join(map(plain, self.lines))).splitlines()
        inside = [row for row in rows if set(row).isdisjoint("╭╮╰╯┏┓┗┛")]
        return "\n".join(row.strip("│┃█ ") for row in inside), "\n"


class SelectableLines(LinesView):
    ALLOW_SELECT: ClassVar[bool] = True


@lru_cache(maxsize=512)
def to_strip(line: Line, appearance: Appearance) -> Strip:
    spans = merged(line)
    segments = [Segment(appearance.glyphs(text), appearance.style(name)) for text, name in spans]
    return Strip(segments, width_of(spans))


def _changed(was: Line, now: Line) -> Line:
    """The new line, less the end that it shares with the old. Textual always sends the start."""
    shared = 0
    while shared < min(len(was), len(now)) - 1 and was[-1 - shared] == now[-1 - shared]:
        shared += 1
    return now[: len(now) - shared]
