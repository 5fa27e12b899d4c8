"""The log pane: a window on a sequence of any length, which it never copies."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from nnfl_tui.book.lines import Lines, Terminated
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.progress import Progress
from nnfl_tui.session.patterns import Shape
from nnfl_tui.ui.keys import ARROWS, DIRECTIONS, key
from nnfl_tui.ui.pane import Pane
from nnfl_tui.ui.text import Line, line, remark, wrapped


class Log(Pane):
    name = "Log"
    _end: int | None = None  # the line after the last one shown; None follows the run
    _revision = -1
    _indent = 0
    _height = 1
    _query = ""
    _found: int | None = None

    def _window(self) -> tuple[Lines, int]:
        log, desk = self.screen.desk.log, self.screen.desk
        if self._revision != desk.revision:
            self._revision, self._end, self._found = desk.revision, None, None
        return log, len(log) if self._end is None else min(len(log), max(self._height, self._end))

    def title(self) -> str:
        desk = self.screen.desk
        return (
            "Log: earlier runs" if desk.earlier_lines and not desk.run else "Log: the book's output"
        )

    def draw(self, width: int, height: int) -> Sequence[Line]:
        self._height = height
        log, end = self._window()
        if not log:
            return remark("What the book's program would print appears here.", width, height)
        lines: list[Line] = []
        earlier = self.screen.desk.earlier_lines
        for number in range(max(0, end - height), end):
            text = log[number]
            ink = "cursor" if number == self._found else "dim" if number < earlier else _ink(text)
            if self._indent or len(text) < width or not text[:1].isalpha():
                lines.append(((" ", ""), (text[self._indent :][: width + 1], ink)))
            else:  # a sentence wraps, but a row of a matrix keeps its place
                lines += [line(" ") + row for row in wrapped(text[: 4 * width], width - 1, ink, 3)]
        return lines[:height] if end <= height and self._end is not None else lines[-height:]

    def caption(self, width: int) -> Line:
        log, end = self._window()
        return line(f"line {end:,} of {len(log):,}" if log else "", "dim")

    @key(ARROWS, "Scroll left|down|up|right", *DIRECTIONS, hint="scroll")
    def move(self, direction: Shape) -> None:
        self._indent = max(0, self._indent + 16 * direction[1])
        self._end = max(0, self._window()[1] + direction[0])

    @key("pageup pagedown", "Scroll a page up|down", -1, 1)
    def page(self, direction: int) -> None:
        self.move((direction * self._height, 0))

    @key("home end", "Scroll to the start|end", -1, 1, hint="start, end")
    def jump(self, direction: int) -> None:
        self._indent = 0
        self.move((direction * len(self._window()[0]), 0))

    @key("/", "Search the log; enter alone finds the next", hint="search")
    def search(self) -> None:
        self.screen.bench.ask("Find in the log", self._query, self._find)

    def _find(self, query: str) -> None:
        log, _ = self._window()
        start = self._found + 1 if self._found is not None and query == self._query else 0
        self._query, wanted = query, " ".join(query.lower().split())

        def scan(progress: Progress) -> int:
            for first in dict.fromkeys([min(start, len(log)), 0]):  # then from the top
                for number, text in enumerate(log.starting_at(first), first):
                    if wanted in text.lower().replace("  ", " "):
                        return number
                    if number % 256 == 0:
                        progress(number / len(log))
            raise InputError(f"the log has no {query!r}")

        def show(number: int) -> None:
            self._window()
            self._found, self._end, self._indent = number, number + 1 + self._height // 2, 0
            self.screen.bench.tell(f"Found on line {number + 1:,}. / and enter find the next.")

        self.screen.bench.start("Searching", scan, show)

    @key("c", "Clear the log", hint="clear")
    def clear(self) -> None:
        self.screen.desk.clear_log()

    def as_text(self) -> Iterable[str]:
        if not (log := self.screen.desk.log):
            raise InputError("the log is empty; run something first")
        return Terminated(log)


def _ink(text: str) -> str:
    if text.endswith(("discrepancy occurred", "reset required")):
        return "bad"
    if text.endswith("component matches") or text.startswith("learned vector"):
        return "good"
    if text.startswith(("output value", "winner is", "degree of match", "target is")):
        return "strong"
    return "dim" if text.endswith(":") or text.startswith(("nrn", "please")) else ""
