"""What every dialog shares, and the one-line text field that most of them hold."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from nnfl_tui.ui import keys
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.layout import Box
from nnfl_tui.ui.pane import Pane
from nnfl_tui.ui.text import Line, cells, printable

if TYPE_CHECKING:
    from nnfl_tui.ui.workbench import Workbench

LONGEST_FIELD = 100_000


class Field:
    """Editable text. It opens selected, so that typing replaces it."""

    def __init__(self, text: str = "") -> None:
        self.text, self._at, self._selected = text, len(text), bool(text)

    def insert(self, text: str) -> None:
        before, after = (
            ("", "") if self._selected else (self.text[: self._at], self.text[self._at :])
        )
        self._set((before + printable(text))[:LONGEST_FIELD], after)

    def _set(self, before: str, after: str) -> None:
        self.text, self._at, self._selected = before + after, len(before), False

    def press(self, name: str) -> bool:
        """Whether the key was one for a text field."""
        before, after = self.text[: self._at], self.text[self._at :]
        moves = {"left": self._at - 1, "right": self._at + 1, "home": 0, "end": len(self.text)}
        if len(name) == 1 or name == "space":
            self.insert(name if len(name) == 1 else " ")
        elif name == "ctrl+u" or (self._selected and name in ("backspace", "delete")):
            self._set("", "")
        elif name == "backspace":
            self._set(before[:-1], after)
        elif name == "delete":
            self._set(before, after[1:])
        elif name in moves:
            self._set(self.text[: max(0, moves[name])], self.text[max(0, moves[name]) :])
        else:
            return False
        return True

    def line(self, width: int) -> Line:
        before, after = self.text[: self._at][-width:], self.text[self._at :]
        while before and cells(before) >= width - 1:
            before = before[1:]
        return (
            (before, "tab" if self._selected else "strong"),
            (after[:1] or " ", "cursor"),
            (after[1:width], "strong"),
        )


class Dialog(Pane):
    field: Field | None = None
    back: Dialog | None = None  # what closing returns to

    def __init__(self, bench: Workbench, name: str) -> None:
        super().__init__(bench.screen)
        self.bench, self.name, self.focused = bench, name, True

    def size(self, room: Box) -> tuple[int, int]:
        """The width and height wanted, with the border."""
        return room.width, room.height

    def place(self, room: Box) -> Box:
        width, height = map(min, self.size(room), (room.width, room.height))
        width = room.width if room.width - width < 8 else width  # no slivers at the sides
        return Box((room.width - width) // 2, room.y + (room.height - height) // 2, width, height)

    def press(self, name: str) -> None:
        if not keys.dispatch(name, [self]) and self.field and self.field.press(name):
            self.typed()

    def paste(self, text: str) -> bool:
        if self.field:
            self.field.insert(" ".join(text.split()))
            self.typed()
        return True

    def typed(self) -> None:
        """The field has changed."""

    def finish(self, deed: Callable[[], object]) -> None:
        """Close and act. If that fails, the dialog stays, with what was typed."""
        self.cancel()
        try:
            deed()
        except ValueError:
            self.bench.dialog = self
            raise

    @key("escape", "Close", hint="close")
    def cancel(self) -> None:
        self.bench.dialog = self.back
