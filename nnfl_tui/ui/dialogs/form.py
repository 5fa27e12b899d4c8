"""A form with a field for each setting."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from nnfl_tui.files.saved import Record
from nnfl_tui.model.settings import Setting
from nnfl_tui.ui.dialogs.base import Dialog, Field
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.layout import Box
from nnfl_tui.ui.pane import follow
from nnfl_tui.ui.text import Line, fit, line

if TYPE_CHECKING:
    from nnfl_tui.ui.workbench import Workbench


class Form(Dialog):
    def __init__(
        self,
        bench: Workbench,
        title: str,
        settings: Sequence[Setting],
        values: Mapping[str, Any],
        take: Callable[[Record], object],
    ) -> None:
        super().__init__(bench, title)
        self.settings, self._take = settings, take
        self.values = {s.name: values.get(s.name, s.default) for s in settings}
        self._selected = self._top = 0

    @property
    def setting(self) -> Setting:
        return self.settings[self._selected]

    def size(self, room: Box) -> tuple[int, int]:
        return 80, len(self.settings) + 2

    def draw(self, width: int, height: int) -> Sequence[Line]:
        self._top = follow(self._top, self._selected, height, len(self.settings))
        labels = max(len(setting.label) for setting in self.settings) + 3
        explained = width > 60
        room = (
            max(16, width - labels - 1 - max(len(s.help) for s in self.settings))
            if explained
            else width - labels
        )
        lines = []
        for setting in self.settings[self._top :]:
            here = setting is self.setting
            value = line(setting.show(self.values[setting.name]), "cursor" if here else "strong")
            lines.append(
                line(f" {setting.label}".ljust(labels), "accent" if here else "")
                + fit(self.field.line(room) if here and self.field else value, room)
                + line(f" {setting.help}" if explained else "", "dim")
            )
        return lines

    def detail(self) -> str:
        setting = self.setting
        unset = f", or {setting.unset}" if setting.unset else ""
        return f"{setting.help}. Type {setting.accepts}{unset}."

    def press(self, name: str) -> None:
        if self.field and name in ("left", "right", "space"):
            self.field.press(name)
        else:
            if not self.field and (len(name) == 1 or name == "backspace"):
                self.field = Field()
            super().press(name)

    def paste(self, text: str) -> bool:
        self.field = self.field or Field()
        return super().paste(text)

    def _set(self, value: Any) -> None:
        changed = self.values[self.setting.name] != value
        self.values[self.setting.name], self.field = value, None
        if changed:
            self.changed()

    def select(self, name: str) -> None:
        self._selected = next((n for n, s in enumerate(self.settings) if s.name == name), 0)

    def commit(self) -> None:
        if self.field:
            self._set(self.setting(self.field.text))

    def changed(self) -> None:
        """A value has changed."""

    @key("up,shift+tab down,tab", "Move", (-1, 0), (1, 0), hint="field")
    def move(self, direction: tuple[int, int]) -> None:
        self.commit()
        self._selected = (self._selected + direction[0]) % len(self.settings)

    @key("left right,space", "Change the value", -1, 1, hint="change, or type")
    def nudge(self, direction: int) -> None:
        self._set(self.setting.nudge(self.values[self.setting.name], direction))

    @key("enter", "Accept", hint="accept")
    def accept(self) -> None:
        self.commit()
        self.finish(lambda: self._take(self.values))

    def click(self, x: int, y: int) -> None:
        if 0 <= self._top + y < len(self.settings):
            self.move((self._top + y - self._selected, 0))
