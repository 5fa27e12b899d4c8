"""A form with a field for each setting."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets.input import Selection

from nnfl_tui.files.saved import Record
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.settings import Choice, Flag, Setting
from nnfl_tui.ui.appearance import Appearance
from nnfl_tui.ui.dialogs.base import Dialog, Drawn, Input
from nnfl_tui.ui.keys import Hint
from nnfl_tui.ui.text import Line, line

LONGEST = 500  # values; a longer list is counted in place of being written out


class Field(Input):
    """Until it is typed in, the arrows step through its values."""

    def __init__(self, setting: Setting, value: Any) -> None:
        long = isinstance(value, tuple) and len(value) > LONGEST
        super().__init__(
            "" if long else setting.show(value),
            placeholder=f"{len(value):,} values" if long else "",
            select_on_focus=False,
        )
        self.setting, self._given = setting, (self.value, value)

    @property
    def checked(self) -> Any:
        return self._given[1] if self.value == self._given[0] else self.setting(self.value)

    @property
    def is_selected(self) -> bool:
        return self.selected_text == self.value

    def on_mount(self) -> None:
        self.action_home()

    def on_focus(self) -> None:
        self.selection = Selection(len(self.value), 0)  # backwards, so a long list shows its start

    def nudge(self, direction: int) -> bool:
        with suppress(InputError):
            if (value := self.setting.nudge(self.checked, direction)) != self.checked:
                self.value = self.setting.show(value)
                self.select_all()
                return True
        return False

    def action_cursor_left(self, select: bool = False) -> None:
        if select or not (self.is_selected and self.nudge(-1)):
            super().action_cursor_left(select)

    def action_cursor_right(self, select: bool = False) -> None:
        if select or not (self.is_selected and self.nudge(1)):
            super().action_cursor_right(select)

    def action_delete_left(self) -> None:
        if self.is_selected:  # only because it has just taken the focus
            self.action_end()
        super().action_delete_left()

    def on_key(self, event: events.Key) -> None:
        if event.key == "space" and self.is_selected:
            self.nudge(1)
            event.prevent_default().stop()

    def on_click(self) -> None:
        if isinstance(self.setting, Choice | Flag):
            self.nudge(1)


class Form(Dialog):
    BINDINGS = [
        Binding("up,shift+tab", "move(-1)", "Previous field", priority=True, group=Hint("field")),
        Binding("down,tab", "move(1)", "Next field", priority=True, group=Hint("field")),
        # The fields take these two. They are here for the footer.
        Binding("left", "", "Change the value down", group=Hint("change, or type")),
        Binding("right", "", "Change the value up", group=Hint("change, or type")),
        Binding("enter", "accept", "Accept", priority=True, group=Hint("accept")),
    ]
    BUTTONS = {"OK": "accept", "Cancel": "close"}
    WIDTHS = 16, 36  # of the fields: the least and the most

    def __init__(
        self,
        heading: str,
        settings: Sequence[Setting],
        values: Mapping[str, Any],
        take: Callable[[Record], object],
        appearance: Appearance,
        unused: Callable[[Record], Mapping[str, str]] = lambda _: {},
    ) -> None:
        super().__init__(heading)
        self.fields = [Field(each, values.get(each.name, each.default)) for each in settings]
        self._take, self._find_unused, self._unused = take, unused, unused({})
        self._labels, self._helps = (
            Drawn(self._draw_labels, appearance),
            Drawn(self._draw_helps, appearance),
        )
        self._labels.styles.width = max(len(each.label) for each in settings) + 4
        self.box.styles.height = len(settings) + 3

    def contents(self) -> ComposeResult:
        fields = Vertical(*self.fields)
        fields.styles.width = min(
            max(self.WIDTHS[0], *(len(f.value) + 2 for f in self.fields)), self.WIDTHS[1]
        )
        columns = Horizontal(self._labels, fields, self._helps)
        columns.styles.height = len(self.fields)
        yield VerticalScroll(columns, id="form", can_focus=False)

    @property
    def field(self) -> Field:
        return self.focused if isinstance(self.focused, Field) else self.fields[0]

    @property
    def values(self) -> Record:
        return {field.setting.name: field.checked for field in self.fields}

    def _draw_labels(self, width: int, height: int) -> list[Line]:
        return [
            line(
                f" {field.setting.label}".ljust(width - 2),
                f"{'accent' * (field is self.field)} @{n} 0",
            )
            + line("◂ ", f"dim @{n} -1")
            for n, field in enumerate(self.fields)
        ]

    def _draw_helps(self, width: int, height: int) -> list[Line]:
        return [
            line("▸ ", f"dim @{n} 1") + line(self._help(field.setting) if width > 20 else "", "dim")
            for n, field in enumerate(self.fields)
        ]

    def _help(self, setting: Setting) -> str:
        reason = self._unused.get(setting.name)
        return f"Not used while {reason}" if reason else setting.help

    def detail(self) -> str:
        setting = self.field.setting
        unset = f", or {setting.unset}" if setting.unset else ""
        return f"{self._help(setting)}. Type {setting.accepts}{unset}."

    def on_input_changed(self) -> None:
        with suppress(InputError):  # it is half typed
            if (unused := self._find_unused(self.values)) != self._unused:
                self._unused = unused
                self._helps.redraw()

    def on_descendant_focus(self) -> None:
        self._labels.redraw()
        self.field.scroll_visible(animate=False, immediate=True)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and (link := event.style.meta.get("link")):
            number, direction = map(int, link.split())
            self.set_focus(self.fields[number])
            if direction:
                self.fields[number].nudge(direction)

    def action_move(self, direction: int) -> None:
        _ = self.field.checked
        (self.focus_next if direction > 0 else self.focus_previous)()

    def action_accept(self) -> None:
        self.finish(lambda: self._take(self.values))
