"""A list to choose from, narrowed by typing. Examples, the palette and files all use it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from nnfl_tui.session.patterns import Shape
from nnfl_tui.ui.dialogs.base import Dialog, Field
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.layout import Box
from nnfl_tui.ui.pane import clamp, follow
from nnfl_tui.ui.text import Line, apart, line

if TYPE_CHECKING:
    from nnfl_tui.ui.workbench import Workbench


class Item(NamedTuple):
    label: str
    deed: Callable[[], object]
    aside: str = ""  # at the right of the line
    about: str = ""  # in the status lines, while the item is selected


class Menu(Dialog):
    field: Field
    placeholder = "type to filter"

    def __init__(self, bench: Workbench, title: str, items: Sequence[Item]) -> None:
        super().__init__(bench, title)
        self.field, self.items, self.shown = Field(), items, items
        self._selected = self._top = 0

    def size(self, room: Box) -> tuple[int, int]:
        return 76, min(30, max(1, len(self.items)) + 3)

    def matching(self) -> Sequence[Item]:
        """Items with every typed word; those that start with the text come first."""
        text = self.field.text.lower().strip()
        found = [item for item in self.items if all(w in item.label.lower() for w in text.split())]
        return sorted(
            found,
            key=lambda item: (
                not item.label.lower().startswith(text),
                text not in item.label.lower(),
            ),
        )

    def typed(self) -> None:
        self.shown, self._selected = self.matching(), 0

    def draw(self, width: int, height: int) -> Sequence[Line]:
        rows = max(1, height - 1)
        self._top = follow(self._top, self._selected, rows, len(self.shown))
        prompt = line(" ▸ ", "accent") + self.field.line(width - 3)
        lines = [prompt + line("" if self.field.text else self.placeholder, "faint")]
        for number, item in enumerate(self.shown[self._top : self._top + rows], self._top):
            ink = "cursor" if number == self._selected else ""
            aside = line(f" {item.aside} ", ink or "dim")
            lines.append(apart(line(f" {item.label}", ink), aside, width, ink))
        return lines if self.shown else [*lines, line(" nothing matches", "dim")]

    def detail(self) -> str:
        return self.shown[self._selected].about if self.shown else ""

    def caption(self, width: int) -> Line:
        return line(
            f"{self._selected + 1:,} of {len(self.shown):,}" if len(self.shown) > 5 else "", "dim"
        )

    @key("up down pageup pagedown", "Move", (-1, 0), (1, 0), (-10, 0), (10, 0))
    def move(self, direction: Shape) -> None:
        self._selected = clamp(self._selected + direction[0], len(self.shown))

    @key("enter", "Choose", hint="choose")
    def accept(self) -> None:
        if self.shown:
            self.finish(self.shown[self._selected].deed)

    def click(self, x: int, y: int) -> None:
        if 0 < y <= len(self.shown) - self._top:
            again, self._selected = self._selected == self._top + y - 1, self._top + y - 1
            if again:
                self.accept()
