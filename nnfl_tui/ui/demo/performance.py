"""Carrying out a script's commands on a fresh workbench."""

from __future__ import annotations

import shlex
from dataclasses import replace
from typing import TYPE_CHECKING

from textual.keys import Keys, key_to_character

from nnfl_tui.files.options import READING
from nnfl_tui.files.script import Command, Script
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.settings import Flag
from nnfl_tui.session.session import Session
from nnfl_tui.ui.layout import Tile
from nnfl_tui.ui.text import plain, wrapped
from nnfl_tui.ui.workbench import Workbench

if TYPE_CHECKING:
    from nnfl_tui.ui.shell import Shell

KEY_NAMES = {"space", *(known.value for known in Keys)}


class Performance:
    def __init__(self, shell: Shell, script: Script) -> None:
        self.script = script
        self.commands = [self._with_known_key(command) for command in script.commands]
        self.bench = Workbench(shell, Session(), script.path.parent)
        self.bench.scripted = True
        self.done = 0  # commands
        self.caption = ""
        self.pressed: list[str] = []  # since the last caption
        self._frame()

    def _with_known_key(self, command: Command) -> Command:
        """Bindings know a printable key by its character, and any other by Textual's name."""
        name = command.text
        if command.verb != "press" or len(name) == 1 or name in KEY_NAMES:
            return command
        if (character := key_to_character(name)) and character.isprintable():
            return replace(command, text=character)
        raise self.script.error(command.line, f"{name!r} is not a key such as enter, tab or ctrl+p")

    def caption_rows(self, width: int, height: int) -> int:
        """As many as the longest caption needs, so that the panes never jump."""
        captions = [command.text for command in self.commands if command.verb == "say"]
        return min(height // 4, max(len(wrapped(text, width - 2)) for text in captions))

    def _frame(self) -> list[Tile]:
        width, height = self.bench.shell.size
        return self.bench.tiles(width, height, [()] * (self.caption_rows(width, height) + 1))

    def perform_next(self) -> Command:
        command, bench = self.commands[self.done], self.bench
        bench.playback.finish()
        if self.done and self.commands[self.done - 1].verb == "say":
            self.pressed = []
        self.done += 1
        match command.verb:
            case "say":
                self.caption = command.text
            case "press":
                bench.press(command.text)
                self.pressed.append(command.text)
            case "type":
                for character in command.text:
                    bench.press(character.replace(" ", "space"))
                self.pressed.append(f'"{command.text}"')
            case "paste":
                bench.paste(command.text.replace("\\n", "\n"))
            case "open" | "show" | "focus":
                bench.tell("")
                with bench.reporting():
                    self._direct(command)
        self._frame()  # what a key does can depend on what the last one laid out
        return command

    def _direct(self, command: Command) -> None:
        """What keys would do differently on another machine, or at another size."""
        screen = self.bench.screen
        if command.verb == "open":
            self._open(command.text)
        else:
            (screen.bring_up if command.verb == "show" else screen.give_focus)(
                screen.named(command.text)
            )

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
        """Perform every command, and return how many expectations were met.

        An error on screen fails the check too, unless an expectation follows it.
        """
        for following in [*self.commands[1:], None]:
            command, (message, ink) = self.perform_next(), self.bench.message
            if command.verb == "expect" and not self._shows(command.text):
                raise self.script.error(command.line, f"the screen does not show {command.text!r}")
            acted, expected = (
                command.verb not in ("say", "expect"),
                following and following.verb == "expect",
            )
            if acted and ink == "bad" and not expected:
                raise self.script.error(command.line, message)
        return sum(command.verb == "expect" for command in self.commands)

    def _shows(self, words: str) -> bool:
        """Whether the words are in sight within one pane. A caption is no evidence for itself."""
        tiles = self._frame()
        if self.bench.dialog:
            tiles = [tiles[-1], *(tile for tile in tiles if not tile.box.touches(tiles[-1].box))]
        texts = (" ".join(plain(row).strip("│┃") for row in tile.lines) for tile in tiles)
        return any(" ".join(words.split()) in " ".join(text.split()) for text in texts)
