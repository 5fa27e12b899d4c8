"""The help page and the palette, both made from the key bindings."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from nnfl_tui.session.patterns import Shape
from nnfl_tui.ui import chrome, keys
from nnfl_tui.ui.dialogs.base import Dialog
from nnfl_tui.ui.dialogs.menu import Item, Menu
from nnfl_tui.ui.keys import Action, key
from nnfl_tui.ui.layout import Box
from nnfl_tui.ui.pane import Pane, clamp
from nnfl_tui.ui.text import Line, beside, fit, line

if TYPE_CHECKING:
    from nnfl_tui.ui.workbench import Workbench

COLUMN = 76


def _groups(bench: Workbench) -> list[tuple[str, Sequence[object]]]:
    screen = bench.screen
    others = [pane for pane in screen.panes if pane is not screen.focus]
    return [
        (f"{screen.focus.name} pane", [screen.focus]),
        ("This screen", [screen]),
        ("Everywhere", bench.targets[2:]),
        *((f"{pane.name} pane", [pane]) for pane in others),
    ]


class Help(Dialog):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench, "Keys")
        self._top = 0
        everyday = [
            ((f"{name:>7} ", "accent"), (f"{hint:11}", "")) for name, hint in chrome.EVERYDAY
        ]
        self._lines: list[Line] = [sum(everyday[n : n + 4], ()) for n in range(0, len(everyday), 4)]
        self._lines.append(())
        for heading, targets in _groups(bench):
            if found := [action for target in targets for action in keys.actions(target)]:
                self._lines += [line(f" {heading}", "strong"), *map(_entry, found), ()]

    def size(self, room: Box) -> tuple[int, int]:
        return max(1, (room.width - 2) // COLUMN) * COLUMN + 2, room.height

    def draw(self, width: int, height: int) -> Sequence[Line]:
        columns, wide = max(1, width // COLUMN), min(width, COLUMN)
        self._top = clamp(self._top, len(self._lines) - columns * height + 1)
        shown = [fit(spans, wide) for spans in self._lines[self._top :][: columns * height]]
        self._more = len(self._lines) - self._top - len(shown)
        return beside([shown[n * height :][:height] for n in range(columns)], wide, 0)

    def caption(self, width: int) -> Line:
        return line(f"↓ {self._more} more lines" if self._more > 0 else "", "accent")

    def detail(self) -> str:
        return "ctrl+p finds any of these by name. h, j, k and l move like the arrows."

    @key("up,k down,j", "Scroll", (-1, 0), (1, 0), hint="scroll")
    def move(self, direction: Shape) -> None:
        self._top += direction[0]

    @key("pageup pagedown,space", "Scroll a page", -15, 15, hint="page")
    def page(self, lines: int) -> None:
        self._top += lines

    @key("escape,?,q,enter", "Close", hint="close")
    def cancel(self) -> None:
        super().cancel()


def _entry(action: Action) -> Line:
    shown = action.shown.replace("home pageup pagedown end", "home pgup pgdn end")
    return (f" {shown:>18}  ", "accent"), (action.summary, "")


def palette(bench: Workbench) -> Menu:
    def perform(target: object, action: Action, group: int) -> None:
        if target is bench.shell:
            bench.refuse_scripts()
        if isinstance(target, Pane):
            bench.screen.give_focus(target)
        action.perform(target, group)

    items = [
        Item(
            (f"{target.name}: " if isinstance(target, Pane) else "") + action.help_for(group),
            partial(perform, target, action, group),
            action.keys[group][0],
        )
        for _, targets in _groups(bench)
        for target in targets
        for action in keys.actions(target)
        if action.method not in ("move", "jump")
        for group in range(len(action.keys))
    ]
    screen = bench.screen
    items += [Item(f"Go to the {p.name} pane", partial(screen.give_focus, p)) for p in screen.panes]
    return Menu(bench, "Commands", items)
