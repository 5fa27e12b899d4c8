"""Listing, finding and checking demos."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path

from nnfl_tui.book.wording import counted
from nnfl_tui.cli import output
from nnfl_tui.files.script import Script, read_script, shipped
from nnfl_tui.model.errors import InputError
from nnfl_tui.session.session import Session
from nnfl_tui.ui.demo.performance import Performance
from nnfl_tui.ui.demo.player import Player
from nnfl_tui.ui.ink import Ink
from nnfl_tui.ui.shell import Shell


def find(name: str) -> Script:
    if name in shipped():
        return read_script(shipped()[name])
    if not os.path.lexists(name):
        raise InputError(f"{name} is neither a file nor one of: {', '.join(shipped())}")
    return read_script(Path(name))


def catalogue() -> None:
    width = max(map(len, shipped()))
    output.show(f"{name:{width}}  {find(name).title}" for name in shipped())


def check(name: str | None) -> None:
    """One demo, or all that come with nnfl, at 80x24."""
    for each in [name] if name else shipped():
        met = Performance(Shell(Session(), Ink(), patient=True), find(each)).check()
        output.show([f"{each}: {counted(met, 'expectation')} met"])


def player(name: str, pace: float | None, slide: int) -> Callable[[Shell], Player]:
    script = find(name)

    def make(shell: Shell) -> Player:
        player = Player(shell, script, pace, slide - 1)
        player.alone = True
        return player

    return make
