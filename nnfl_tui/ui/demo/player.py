"""Presenting a demo: a caption at a time, with its keys pressed in sight."""

from __future__ import annotations

from itertools import groupby, takewhile

from textual import events
from textual.binding import Binding, BindingsMap

from nnfl_tui.files.script import Script
from nnfl_tui.ui import keys
from nnfl_tui.ui.base_app import Checkpoint
from nnfl_tui.ui.demo.base import banner
from nnfl_tui.ui.demo.runner import ScriptRunner
from nnfl_tui.ui.file_actions import FileActions
from nnfl_tui.ui.keys import Hint
from nnfl_tui.ui.text import Line, apart, line, width_of

# In seconds, at a pace of 1.
PAUSES = {"press": 0.45, "type": 0.6}
BRIEF_PAUSE = 0.15
GLANCE, A_WORD = 1.5, 0.35
RESUME = ("grave_accent", "ctrl+g", "f5")


class DemoPlayer(ScriptRunner):
    """The script has the app's keys, so the presenter's are answered before the app sees them."""

    BINDINGS = (
        Binding("space,right,pagedown,enter", "advance", "Go on", group=Hint("next")),
        Binding("left,pageup,backspace", "retreat", "Go back", group=Hint("back")),
        Binding("t,escape,?", "take_over", "Take over", group=Hint("take over")),
        Binding("p", "automatic", "Play by itself, or stop doing so"),
        Binding("<", "slower", "Play slower"),
        Binding(">", "faster", "Play faster"),
        Binding("T", "theme", "Switch the theme"),
        Binding("q,ctrl+c", "leave", "Leave the demo", group=Hint("leave")),
    )

    def __init__(
        self,
        app: FileActions,
        script: Script,
        pace: float | None = None,
        slide: int = 0,
        alone: bool = False,
    ) -> None:
        """With a pace, the demo goes on by itself; 2 is twice as fast as reading."""
        super().__init__(app, script)
        self.pace = pace
        self.slide = slide
        self.alone = alone
        self._stops = [n for n, command in enumerate(self.commands) if command.verb == "say"]
        self._checkpoints = {0: self.fresh()}  # by the commands done; none has a dialog open

    @property
    def slides(self) -> int:
        return len(self._stops)

    @property
    def _moving(self) -> bool:
        return self.done <= self._stops[self.slide]

    async def begin(self) -> None:
        await self._go_to(self.slide)

    async def _go_to(self, slide: int) -> None:
        """From the nearest checkpoint, so that a slide is the same however it was reached."""
        app = self.app
        self.slide = max(0, min(slide, self.slides - 1))
        app.shared.scripted = True
        app.folder = self.script.path.parent
        self.done = max(done for done in self._checkpoints if done <= self._stops[self.slide])
        async with app.out_of_sight():
            await app.restore(_copied(self._checkpoints[self.done]))
            await self._catch_up()

    async def _step(self) -> None:
        """A checkpoint is kept at each caption, or else from before its dialog opened."""
        app = self.app
        done = self.done
        app.shared.playback.advance()
        before = None if app.screen.is_modal else _copied(app.checkpoint())
        command = await self.perform_next()
        if before and (command.verb == "say" or app.screen.is_modal):
            self._checkpoints.setdefault(done, before)

    async def _catch_up(self) -> None:
        while self._moving:
            await self._step()
        reading = GLANCE + A_WORD * len(self.commands[self.done - 1].text.split())
        self.due = self.app.shared.clock() + reading / self.pace if self.pace else None

    async def go_on(self) -> None:
        """The time has come for the next key, or for the next slide."""
        now = self.app.shared.clock()
        if self.app.shared.playback.playing:
            self.due = now + BRIEF_PAUSE
        elif self._moving:
            await self._step()
            command = self.commands[self.done - 1]
            following = self.commands[min(self.done, self._stops[self.slide])]
            pause = PAUSES.get(command.verb, 0)
            if following.verb not in PAUSES or following.text == command.text:
                pause = min(pause, BRIEF_PAUSE)
            self.due = now + pause / (self.pace or 1)
            if not self._moving:
                await self._catch_up()
        elif self.slide + 1 < self.slides:
            await self.action_advance()
        else:
            self.ended = self.alone
            self.pace = None
            self.due = None

    async def intercept(self, event: events.Event) -> bool:
        key = event.key if isinstance(event, events.Key) else ""
        if not self.app.shared.scripted:
            if key not in RESUME or (key == RESUME[0] and self.app.screen.is_modal):
                return False
            await self._go_to(self.slide)
        elif isinstance(event, events.MouseDown) and self.is_on_footer(event):
            self.app.on_mouse_down(event)
        for binding in _KEYS.key_to_bindings.get(key, ()):
            await getattr(self, f"action_{binding.action}")()
            if key == "question_mark":
                return False
        await self.app.updated()
        return True

    async def action_advance(self) -> None:
        if self._moving:
            async with self.app.out_of_sight():
                await self._catch_up()
        elif self.slide + 1 < self.slides:
            self.slide += 1
            self.due = self.app.shared.clock()
            if self.app.patient:
                await self._catch_up()

    async def action_retreat(self) -> None:
        await self._go_to(self.slide - 1)

    async def action_take_over(self) -> None:
        await self._catch_up()
        session = self.app.shared.session
        session.mark_clean()
        session.demo = f"nnfl demo {self.script.name} --slide {self.slide + 1}"
        self.app.keeper.sessions.append(session)
        self.app.shared.scripted = False
        self.due = None

    async def action_automatic(self) -> None:
        self.pace = None if self.pace else 1.0
        if not self._moving:
            await self._catch_up()

    async def action_slower(self) -> None:
        self.pace = self.pace and max(0.1, self.pace * 0.8)

    async def action_faster(self) -> None:
        self.pace = self.pace and min(20, self.pace * 1.25)

    async def action_theme(self) -> None:
        self.app.switch_theme()

    async def action_leave(self) -> None:
        self.ended = True

    def footer(self, hints: Line, width: int, height: int) -> list[Line]:
        if not self.app.shared.scripted:
            where = f"{self.slide + 1} of {self.slides}"
            words = f"You have the keys; ? lists them. ` or ctrl+g resumes the demo at {where}."
            return [hints, banner(words, "ctrl+g", width)]
        return [*super().footer(hints, width, height)[:-1], self._controls(width)]

    def _controls(self, width: int) -> Line:
        """The keys pressed since the last caption, the presenter's own keys, and the position."""
        earlier = reversed(self.commands[: self.done - (not self._moving)])
        recent = list(takewhile(lambda command: command.verb != "say", earlier))[::-1]
        names = [c.text if c.verb == "press" else f'"{c.text}"' for c in recent if c.verb in PAUSES]
        pressed: Line = ()
        for name, run in groupby(names):
            times = len(list(run))
            label = f" {name} ×{times} " if times > 1 else f" {name} "
            pressed += ((" ", ""), (label, "cursor"))
        pace = f"▶ ×{self.pace:.2g} < > " if self.pace else ""
        position = line(f" {pace}{self.slide + 1}/{self.slides} ", "strong")
        right = keys.hints(self.BINDINGS, width - 30) + position
        while len(pressed) > 2 and width_of(pressed + right) > width:
            pressed = pressed[2:]
        return apart(pressed, right, width)


def _copied(checkpoint: Checkpoint) -> Checkpoint:
    return checkpoint._replace(session=checkpoint.session.copy())


_KEYS = BindingsMap(DemoPlayer.BINDINGS)
