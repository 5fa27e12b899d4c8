"""Presenting a demo script, and recording one. Each has a session of its own."""

from __future__ import annotations

import re
import shlex
from itertools import groupby
from typing import TYPE_CHECKING

from textual.keys import Keys, key_to_character

from nnfl_tui.files.options import READING
from nnfl_tui.files.script import Command, Script
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.settings import Flag
from nnfl_tui.session.session import Session
from nnfl_tui.ui import chrome, keys
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.layout import Tile
from nnfl_tui.ui.text import Line, apart, fit, line, plain, width_of, wrapped
from nnfl_tui.ui.workbench import Workbench

if TYPE_CHECKING:
    from nnfl_tui.ui.shell import Shell

KEY_PAUSE, REPEAT_PAUSE, TYPING_PAUSE = 0.45, 0.15, 0.6  # seconds
SECONDS_A_WORD = 0.35


class Stage:
    """A workbench in front of the user's own, which it leaves untouched."""

    alone = False  # started from the command line, so leaving it quits
    holds_users_work = False

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.bench = Workbench(shell, Session())

    def press(self, name: str) -> None:
        self.bench.press(name)

    def paste(self, text: str) -> None:
        self.bench.paste(text)

    def click(self, x: int, y: int) -> None:
        """A script has no mouse."""

    def wheel(self, x: int, y: int, direction: int) -> None:
        """A script has no mouse."""

    def tick(self, now: float) -> float | None:
        return self.bench.tick(now)

    def tiles(self, width: int, height: int) -> list[Tile]:
        raise NotImplementedError

    def _with_banner(self, width: int, height: int, text: str) -> list[Tile]:
        """The usual frame, with a line in place of the footer's second."""
        footer = chrome.footer(self.bench, width)
        keys_line = footer[1] if self.bench.dialog else footer[0]
        banner = fit(line(f" {text}", "caption"), width, "caption")
        return self.bench.tiles(width, height, [keys_line, banner])


class Player(Stage):
    def __init__(
        self, shell: Shell, script: Script, pace: float | None = None, slide: int = 0
    ) -> None:
        """With a pace, the demo goes on by itself; 2 is twice as fast as reading."""
        super().__init__(shell)
        self.script, self.pace = script, pace
        self._commands = [_checked(script, command) for command in script.commands]
        if self._commands[-1].verb != "say" and any(c.verb != "expect" for c in self._tail()):
            self._commands.append(Command(self._commands[-1].line, "say", "The end."))
        self._stops = [n for n, command in enumerate(self._commands) if command.verb == "say"]
        self._stops = self._stops or [len(self._commands)]
        self.go_to(slide)

    def _tail(self) -> list[Command]:
        last = max((n for n, c in enumerate(self._commands) if c.verb == "say"), default=-1)
        return self._commands[last + 1 :]

    @property
    def slides(self) -> int:
        return len(self._stops)

    def go_to(self, slide: int) -> None:
        """Replay from the start, so that a slide is the same however it was reached."""
        self.bench = Workbench(self.shell, Session(), self.script.path.parent)
        self.bench.scripted, self.holds_users_work = True, False
        self.slide, self._next = max(0, min(slide, self.slides - 1)), 0
        self._pressed: list[str] = []
        self._caption = ""
        self._catch_up()

    def _catch_up(self) -> None:
        while self._moving:
            self._perform()
        self._due = (
            self.shell.clock()
            + 1.5
            + SECONDS_A_WORD * len(self._caption.split()) / (self.pace or 1)
        )

    @property
    def _moving(self) -> bool:
        return self._next <= min(self._stops[self.slide], len(self._commands) - 1)

    def _perform(self) -> Command:
        command, bench = self._commands[self._next], self.bench
        bench.playback.finish()
        if self._next and self._commands[self._next - 1].verb == "say":
            self._pressed = []
        self._next += 1
        if command.verb == "say":
            self._caption = command.text
        elif command.verb == "press":
            bench.press(command.text)
            self._pressed.append(command.text)
        elif command.verb == "type":
            for character in command.text:
                bench.press(character.replace(" ", "space"))
            self._pressed.append(f'"{command.text}"')
        elif command.verb == "paste":
            bench.paste(command.text.replace("\\n", "\n"))
        elif command.verb == "open":
            with bench.reporting():
                self._open(command.text)
        if command.verb != "expect":
            self.tiles(*self.shell.size)  # cursors and scrolling depend on what was last drawn
        return command

    def _open(self, text: str) -> None:
        """``open FILE... [--as ROLE] [reading options]``, with paths relative to the script."""
        try:
            words = iter(shlex.split(text))
        except ValueError:
            raise InputError("a quotation mark is not closed") from None
        work, known = self.bench.screen.work, {f"--{s.name}": s for s in READING}
        paths, role, reading = [], work.ROLES[0], {}
        for word in words:
            if word == "--as":
                if (role := next(words, "")) not in work.ROLES:
                    raise InputError(f"--as takes one of: {', '.join(map(repr, work.ROLES))}")
            elif setting := known.get(word):
                reading[setting.name] = True if isinstance(setting, Flag) else next(words, "")
            elif word.startswith("--"):
                raise InputError(f"{word} is not a reading option")
            else:
                paths.append(self.script.path.parent / word)
        if not paths:
            raise InputError("open needs a file")
        self.bench.screen.edit(work.loaded(role, paths, **reading))

    def check(self) -> int:
        """Run every command, raising at the first that fails. Returns the expectations met."""
        self.bench = Workbench(self.shell, Session(), self.script.path.parent)
        self.bench.scripted, self._next = True, 0
        self.tiles(*self.shell.size)
        for following in [*self._commands[1:], None]:
            command = self._perform()
            if command.verb == "expect" and not self._shows(command.text):
                raise self.script.error(command.line, f"the screen does not show {command.text!r}")
            problem, ink = self.bench.message
            if (
                ink == "bad"
                and command.verb not in ("say", "expect")
                and (not following or following.verb != "expect")
            ):
                raise self.script.error(command.line, problem)
        return sum(command.verb == "expect" for command in self._commands)

    def _shows(self, words: str) -> bool:
        """Whether the words are in sight. The caption is no evidence for itself."""
        tiles = self.bench.tiles(*self.shell.size, [()] * len(self._footer(self.shell.size[0])))
        if self.bench.dialog:
            tiles = [tiles[-1], *(tile for tile in tiles if not tile.box.touches(tiles[-1].box))]
        texts = (
            " ".join(map(plain, tile.lines)).replace("│", " ").replace("┃", " ") for tile in tiles
        )
        return any(" ".join(words.split()) in " ".join(text.split()) for text in texts)

    # Presenting

    def press(self, name: str) -> None:
        if not self.holds_users_work:
            keys.dispatch(name, [self])
        elif name in ("ctrl+g", "f5"):
            self.shell.enter(self)  # which keeps the presenter's edits for recovery
            self.go_to(self.slide)
        else:
            self.bench.press(name)

    def paste(self, text: str) -> None:
        if self.holds_users_work:
            self.bench.paste(text)

    def click(self, x: int, y: int) -> None:
        if self.holds_users_work:
            self.bench.click(x, y)

    def wheel(self, x: int, y: int, direction: int) -> None:
        if self.holds_users_work:
            self.bench.wheel(x, y, direction)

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
        self.go_to(self.slide - 1)

    @key("t,escape", "Take over", hint="take over")
    def take_over(self) -> None:
        self._catch_up()
        self.bench.scripted, self.holds_users_work = False, True
        self.bench.session.mark_clean()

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
        self.bench.scripted = False
        self.shell.quit()

    def tick(self, now: float) -> float | None:
        wanted = self.bench.tick(now)
        if self.holds_users_work or wanted is not None or not (self._moving or self.pace):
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
        command = self._perform()
        following = self._commands[min(self._next, len(self._commands) - 1)]
        pause = {"press": KEY_PAUSE, "type": TYPING_PAUSE}.get(command.verb, 0)
        if following.verb in ("say", "expect") or following.text == command.text:
            pause = min(pause, REPEAT_PAUSE)
        self._due = now + pause / (self.pace or 1)
        if not self._moving:
            self._catch_up()

    def tiles(self, width: int, height: int) -> list[Tile]:
        if self.holds_users_work:
            where = f"ctrl+g resumes the demo at {self.slide + 1} of {self.slides}"
            return self._with_banner(width, height, f"You have the keys; ? lists them. {where}.")
        return self.bench.tiles(width, height, self._footer(width)[: height // 3])

    def _footer(self, width: int) -> list[Line]:
        """As tall as the longest caption needs, so that the panes never jump."""
        captions = [command.text for command in self._commands if command.verb == "say"]
        rows = max(len(wrapped(text, width - 2)) for text in [*captions, "."])
        caption = [*wrapped(self._caption, width - 2, "caption"), *[()] * rows][:rows]
        pressed: Line = ()
        for name, run in groupby(self._pressed):
            times = len(list(run))
            pressed += ((" ", ""), (f" {name}{f' ×{times}' * (times > 1)} ", "cursor"))
        pace = f"▶ ×{self.pace:.2g} < > " if self.pace else ""
        position = line(f" {pace}{self.slide + 1}/{self.slides} ", "strong")
        right = keys.hints([self], width - 30) + position
        while len(pressed) > 2 and width_of(pressed + right) > width:
            pressed = pressed[2:]
        return [
            *(fit(line(" ", "caption") + spans, width, "caption") for spans in caption),
            apart(pressed, right, width),
        ]


def _checked(script: Script, command: Command) -> Command:
    """The command with its key under the name that bindings use."""
    if command.verb != "press" or len(command.text) == 1:
        return command
    name = command.text
    if name == "space" or name in {known.value for known in Keys}:
        return command
    if (character := key_to_character(name)) and character.isprintable():
        return Command(command.line, "press", character)
    raise script.error(
        command.line, f"{name!r} is not a key; try names such as enter, tab or ctrl+p"
    )


class Recorder(Stage):
    """Starts from what bare nnfl shows, as a script does, and notes each key."""

    holds_users_work = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._keys: list[str] = []
        self._lines = ["title My demo", "say Replace this caption, and add more between the keys."]

    def press(self, name: str) -> None:
        if name == "ctrl+r" or (name in ("q", "ctrl+c") and not self.bench.dialog):
            self._finish()
        else:
            self._keys.append({"#": "number_sign", "*": "asterisk"}.get(name, name))
            if name == "enter" or len(self._keys) > 11:
                self._end_line()
            self.bench.press(name)

    def paste(self, text: str) -> None:
        self._end_line()
        self._lines.append("paste " + re.sub(r"\r\n?|\n", r"\\n", text))
        self.bench.paste(text)

    def _end_line(self) -> None:
        runs = [(name, len(list(run))) for name, run in groupby(self._keys)]
        if runs:
            self._lines.append("press " + " ".join(f"{k}*{n}" if n > 1 else k for k, n in runs))
        self._keys = []

    def _finish(self) -> None:
        self._end_line()
        self.shell.enter(None)
        lines = [f"{text}\n" for text in [*self._lines, "say The end."]]
        self.shell.home.filing.export_as("recorded.demo", lambda: lines)

    def tiles(self, width: int, height: int) -> list[Tile]:
        return self._with_banner(
            width, height, "● Recording keys. ctrl+r stops and saves the script."
        )
