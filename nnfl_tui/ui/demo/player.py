"""Presenting a demo: a caption at a time, with its keys pressed in sight."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from nnfl_tui.files.script import Script
from nnfl_tui.ui import keys
from nnfl_tui.ui.demo.performance import Performance
from nnfl_tui.ui.demo.stage import Stage
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.layout import Tile
from nnfl_tui.ui.text import Line, apart, fit, line, width_of, wrapped

if TYPE_CHECKING:
    from nnfl_tui.ui.shell import Shell

# In seconds, at a pace of 1.
PAUSES = {"press": 0.45, "type": 0.6}
BRIEF_PAUSE = 0.15
GLANCE, A_WORD = 1.5, 0.35


class Player(Stage):
    def __init__(
        self, shell: Shell, script: Script, pace: float | None = None, slide: int = 0
    ) -> None:
        """With a pace, the demo goes on by itself; 2 is twice as fast as reading."""
        super().__init__(shell)
        self.script, self.pace = script, pace
        self._stops = [n for n, command in enumerate(script.commands) if command.verb == "say"]
        self._go_to(slide)

    def _go_to(self, slide: int) -> None:
        """Replay from the start, so that a slide is the same however it was reached."""
        self._performance = Performance(self.shell, self.script)
        self.bench, self.slide = self._performance.bench, max(0, min(slide, self.slides - 1))
        self._catch_up()

    @property
    def slides(self) -> int:
        return len(self._stops)

    @property
    def _moving(self) -> bool:
        return self._performance.done <= self._stops[self.slide]

    def _catch_up(self) -> None:
        while self._moving:
            self._performance.perform_next()
        reading = GLANCE + A_WORD * len(self._performance.caption.split())
        self._due = self.shell.clock() + reading / (self.pace or 1)

    def tick(self, now: float) -> float | None:
        wanted = self.bench.tick(now)
        if not self.bench.scripted or wanted is not None or not (self._moving or self.pace):
            return wanted
        if now < self._due:
            return self._due
        if self._moving:
            self._step(now)
        elif self.slide + 1 < self.slides:
            self.advance()
        elif self.alone:
            self.leave()
        else:
            self.pace = None
        return now

    def _step(self, now: float) -> None:
        performance = self._performance
        command = performance.perform_next()
        if not self._moving:
            self._catch_up()
            return
        following, pause = performance.commands[performance.done], PAUSES.get(command.verb, 0)
        if following.verb not in PAUSES or following.text == command.text:
            pause = min(pause, BRIEF_PAUSE)
        self._due = now + pause / (self.pace or 1)

    def press(self, name: str) -> None:
        if self.bench.scripted:
            keys.dispatch(name, [self])
        elif name in ("ctrl+g", "f5"):
            self.shell.enter(self)  # which keeps the presenter's edits for recovery
            self._go_to(self.slide)
        else:
            self.bench.press(name)

    @key("space,right,pagedown,enter", "Go on", hint="next")
    def advance(self) -> None:
        if self._moving:
            self._catch_up()
        elif self.slide + 1 < self.slides:
            self.slide, self._due = self.slide + 1, self.shell.clock()
            if self.shell.patient:
                self._catch_up()

    @key("left,pageup,backspace", "Go back", hint="back")
    def retreat(self) -> None:
        self._go_to(self.slide - 1)

    @key("t,escape", "Take over", hint="take over")
    def take_over(self) -> None:
        self._catch_up()
        self.bench.scripted = False
        self.bench.session.mark_clean()
        self.bench.session.demo = f"nnfl demo {self.script.name} --slide {self.slide + 1}"

    @key("p", "Play by itself, or stop doing so")
    def automatic(self) -> None:
        self.pace = None if self.pace else 1.0

    @key("< >", "Play slower|faster", 0.8, 1.25)
    def hasten(self, factor: float) -> None:
        self.pace = self.pace and min(20, max(0.1, self.pace * factor))

    @key("T", "Switch the theme")
    def theme(self) -> None:
        self.shell.theme()

    @key("q,ctrl+c", "Leave the demo", hint="leave")
    def leave(self) -> None:
        self.shell.quit()

    def banner(self) -> str:
        where = f"{self.slide + 1} of {self.slides}"
        return f"You have the keys; ? lists them. ctrl+g resumes the demo at {where}."

    def tiles(self, width: int, height: int) -> list[Tile]:
        if not self.bench.scripted:
            return super().tiles(width, height)
        rows = self._performance.caption_rows(width, height)
        caption = [*wrapped(self._performance.caption, width - 2, "caption", rows), *[()] * rows]
        footer = [fit(line(" ", "caption") + spans, width, "caption") for spans in caption[:rows]]
        return self.bench.tiles(width, height, [*footer, self._controls(width)])

    def _controls(self, width: int) -> Line:
        """The latest keys pressed, the presenter's own keys, and the position."""
        pressed: Line = ()
        for name, run in groupby(self._performance.pressed):
            times = len(list(run))
            pressed += ((" ", ""), (f" {name}{f' ×{times}' * (times > 1)} ", "cursor"))
        pace = f"▶ ×{self.pace:.2g} < > " if self.pace else ""
        position = line(f" {pace}{self.slide + 1}/{self.slides} ", "strong")
        right = keys.hints([self], width - 30) + position
        while len(pressed) > 2 and width_of(pressed + right) > width:
            pressed = pressed[2:]
        return apart(pressed, right, width)
