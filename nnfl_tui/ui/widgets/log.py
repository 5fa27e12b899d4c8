"""The log pane: a window on a sequence of any length, which it never copies."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from textual.binding import Binding

from nnfl_tui.model.errors import InputError
from nnfl_tui.session.history import State
from nnfl_tui.session.log import Terminated
from nnfl_tui.ui.keys import Hint, four_ways
from nnfl_tui.ui.text import Line, line, wrapped
from nnfl_tui.ui.widgets.border import Window
from nnfl_tui.ui.widgets.pane import Drawing, Pane, View


@dataclass(frozen=True)
class LogView(View):
    query: str = ""
    found: int | None = None


class Log(Pane[State[Any]]):
    NAME = "Log"
    START = LogView()
    ALLOW_SELECT: ClassVar[bool] = True
    BINDINGS = [
        *four_ways("move", "Scroll", hint="scroll"),
        Binding("pageup", "page(-1)", "Scroll a page up"),
        Binding("pagedown", "page(1)", "Scroll a page down"),
        Binding("home", "jump(0)", "Scroll to the start", group=Hint("start, end")),
        Binding("end", "jump(1)", "Scroll to the end", group=Hint("start, end")),
        Binding(
            "/", "screen.search", "Search the log; enter alone finds the next", group=Hint("search")
        ),
        Binding("c", "screen.clear_log", "Clear the log", group=Hint("clear")),
    ]
    empty = "What the book's program would print appears here."
    view: LogView

    def titles(self) -> Sequence[str]:
        stale = self.state.log and not self.state.run
        return ["Log: earlier runs" if stale else "Log: the book's output", self.NAME]

    def active(self) -> object:
        return self.state.run, self.state.step, len(self.state.log)

    def following(self, active: object) -> View:
        return replace(self.view, found=None)

    def window(self) -> Window:
        total = len(self.state.log)
        height = self.place.height
        last = max(0, total - height)
        first = max(0, min(self.view.top, last)) if self.view.scrolled else last
        return Window(first, height, total)

    def draw(self, width: int, height: int) -> Drawing:
        if not (log := self.state.log):
            return self.nothing()
        numbers = range(len(log))[self.window().first :][:height]
        indent = self.view.left
        earlier = sum(map(len, self.state.earlier))
        lines: list[Line] = []
        for number in numbers:
            text = log[number]
            style = "dim" if number < earlier else getattr(text, "style", "")
            style = "cursor" if number == self.view.found else style
            if indent or len(text) < width or "\t" in text or not text[:1].isalpha():
                lines.append(((" ", ""), (text[: indent + width + 1].expandtabs()[indent:], style)))
            else:  # a sentence wraps, but a row of a matrix keeps its place
                lines += [
                    line(" ") + row for row in wrapped(text[: 4 * width], width - 1, style, 3)
                ]
        from_top = self.view.scrolled and (numbers.stop < len(log) or not self.view.top)
        where = line(f"line {numbers.stop:,} of {len(log):,}", "dim")
        return Drawing(lines[:height] if from_top else lines[-height:], where)

    def action_move(self, down: int, right: int) -> None:
        self.view = replace(self.view, left=max(0, self.view.left + 16 * right))
        self.scroll_window(self.window().first + down)

    def action_page(self, direction: int) -> None:
        self.action_move(direction * self.place.height, 0)

    def action_jump(self, end: int) -> None:
        self.view = replace(self.view, left=0, top=0, scrolled=not end)

    def show_found(self, number: int) -> None:
        self.view = replace(self.view, found=number, left=0)
        self.scroll_window(number - (self.place.height - 1) // 2)

    def as_text(self) -> Iterable[str]:
        if not self.state.log:
            raise InputError("the log is empty; run something first")
        return Terminated(self.state.log)
