"""A titled, bordered part of a screen that draws itself as lines."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from nnfl_tui.model.errors import InputError
from nnfl_tui.ui.text import Line, clip, fit, line, remark, width_of

if TYPE_CHECKING:
    from nnfl_tui.ui.screens.base import Screen


class Pane:
    name = ""

    def __init__(self, screen: Screen[Any]) -> None:
        self.screen = screen
        self.focused = False
        self._drawn: tuple[Any, list[Line]] = (None, [])

    def draw(self, width: int, height: int) -> Sequence[Line]:
        """The inside of the pane."""
        raise NotImplementedError

    def title(self) -> str:
        return self.name

    def brief_title(self) -> str:
        return self.name

    def caption(self, width: int) -> Line:
        """A few words for the bottom border. It is asked for after `draw`."""
        return ()

    def detail(self) -> str:
        """A sentence about whatever is under the cursor."""
        return ""

    def click(self, x: int, y: int) -> None:
        """Respond to a click at this place inside the border."""

    def paste(self, text: str) -> bool:
        """Take pasted text, if it suits this pane."""
        return False

    def as_text(self) -> Iterable[str]:
        """What copying gives."""
        raise InputError(f"the {self.name} pane has nothing to copy; E exports the screen")

    def touch(self) -> None:
        """Draw again next time, whatever else has or has not changed."""
        self._drawn = (None, [])

    def framed(self, width: int, height: int, others: Sequence[str], version: Any) -> list[Line]:
        """The whole pane. `others` names the panes that share its place."""
        wanted = (width, height, self.focused, others, version)
        if self._drawn[0] != wanted:
            inside, caption, heading = self._contents(width, height, others)
            lines = frame(inside, width, height, heading, caption, self.focused)
            self._drawn = (wanted, lines)
        return self._drawn[1]

    def _contents(
        self, width: int, height: int, others: Sequence[str]
    ) -> tuple[Sequence[Line], Line, Line]:
        """Whatever goes wrong stays within this pane."""
        words = "Working…"
        try:
            with self.screen.bench.reporting():
                if width <= 5 or height <= 2:
                    return [], (), self._heading(others, width)
                inside = self.draw(width - 2, height - 2)
                return inside, self.caption(width - 6), self._heading(others, width)
        except Exception as error:
            words = f"This cannot be drawn: {error}"
        return remark(words, width - 2, height - 2), (), line(self.name, "strong")

    def _heading(self, others: Sequence[str], width: int) -> Line:
        """The title, and as many as fit of the panes that v would show in its place."""
        ink, room = "accent" if self.focused else "strong", width - 6
        for title in (self.title(), self.brief_title()) if others else ():
            for count in range(len(others), 0, -1):
                names = " ".join([*others[:count], *(["…"] if 1 < count < len(others) else [])])
                heading = ((title, ink), ("  v", "accent"), (f" {names}", "dim"))
                if width_of(heading) <= room:
                    return heading
        if others and room > len(title) + 3:
            return fit(((title, ink), (" v", "accent"), (f" {others[0]}", "dim")), room)
        return line(clip(self.title(), room), ink)


def frame(
    inside: Sequence[Line], width: int, height: int, title: Line, caption: Line, focused: bool
) -> list[Line]:
    """A border, heavier when focused so that focus never depends on colour."""
    (top_left, top_right, bottom_left, bottom_right, flat, upright), ink = (
        ("┏┓┗┛━┃", "accent") if focused else ("╭╮╰╯─│", "faint")
    )

    def edge(left: str, label: Line, right: str) -> Line:
        label = ((flat, ink), (" ", ""), *label, (" ", "")) if width_of(label) else ()
        return ((left, ink), *fit(label, width - 2, ink, flat), (right, ink))

    side = line(upright, ink)
    rows = [*inside[: height - 2], *[()] * (height - 2 - len(inside))]
    body = [side + fit(row, width - 2) + side for row in rows]
    return [edge(top_left, title, top_right), *body, edge(bottom_left, caption, bottom_right)]


def follow(first: int, cursor: int, visible: int, total: int) -> int:
    """The first item to show, moved no further than keeps the cursor in view."""
    return max(0, min(max(first, cursor - visible + 1), cursor, total - visible))


def clamp(value: int, count: int) -> int:
    return max(0, min(value, count - 1))
