"""A question with a typed answer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from nnfl_tui.ui.dialogs.base import Dialog, Field
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.layout import Box
from nnfl_tui.ui.text import Line, line

if TYPE_CHECKING:
    from nnfl_tui.ui.workbench import Workbench


class Prompt(Dialog):
    field: Field

    def __init__(
        self, bench: Workbench, title: str, text: str, take: Callable[[str], object]
    ) -> None:
        super().__init__(bench, title)
        self.field, self._take = Field(text), take

    def place(self, room: Box) -> Box:
        """Low down, so that what is being edited stays in sight."""
        width = min(room.width, 72)
        return Box((room.width - width) // 2, max(0, room.y + room.height - 3), width, 3)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return [line(" ") + self.field.line(width - 1)]

    @key("enter", "Accept", hint="accept")
    def accept(self) -> None:
        self.finish(lambda: self._take(self.field.text.strip()))
