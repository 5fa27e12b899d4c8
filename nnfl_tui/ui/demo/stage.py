"""A workbench in front of the user's own, which it leaves untouched."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nnfl_tui.session.session import Session
from nnfl_tui.ui import chrome
from nnfl_tui.ui.layout import Tile
from nnfl_tui.ui.text import fit, line
from nnfl_tui.ui.workbench import Workbench

if TYPE_CHECKING:
    from nnfl_tui.ui.shell import Shell


class Stage:
    alone = False  # started from the command line, so leaving it quits

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.bench = Workbench(shell, Session())

    def press(self, name: str) -> None:
        self.bench.press(name)

    def paste(self, text: str) -> None:
        if not self.bench.scripted:
            self.bench.paste(text)

    def click(self, x: int, y: int) -> None:
        if not self.bench.scripted:
            self.bench.click(x, y)

    def wheel(self, x: int, y: int, direction: int) -> None:
        if not self.bench.scripted:
            self.bench.wheel(x, y, direction)

    def tick(self, now: float) -> float | None:
        return self.bench.tick(now)

    def banner(self) -> str:
        raise NotImplementedError

    def tiles(self, width: int, height: int) -> list[Tile]:
        """The usual frame, with the banner in place of one of the footer's lines."""
        hints = chrome.footer(self.bench, width)[bool(self.bench.dialog)]
        banner = fit(line(f" {self.banner()}", "caption"), width, "caption")
        return self.bench.tiles(width, height, [hints, banner])
