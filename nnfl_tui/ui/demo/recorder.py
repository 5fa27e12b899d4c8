"""Noting a user's keys as a demo script."""

from __future__ import annotations

import re
from itertools import groupby
from typing import TYPE_CHECKING

from nnfl_tui.ui.demo.stage import Stage

if TYPE_CHECKING:
    from nnfl_tui.ui.shell import Shell

KEYS_A_LINE = 12
SPELLED = {"#": "number_sign", "*": "asterisk"}  # these mean something else in a script


class Recorder(Stage):
    """It starts from what bare nnfl shows, as a script does."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._keys: list[str] = []
        self._lines = ["title My demo", "say Replace this caption, and add more between the keys."]

    def banner(self) -> str:
        return "● Recording keys. ctrl+r stops, and saves them as a demo script."

    def press(self, name: str) -> None:
        if name in ("ctrl+r", "ctrl+c") or (name == "q" and not self.bench.dialog):
            self._finish()
            return
        self._keys.append(SPELLED.get(name, name))
        if name == "enter" or len(self._keys) == KEYS_A_LINE:
            self._end_line()
        self.bench.press(name)

    def paste(self, text: str) -> None:
        self._end_line()
        if text.strip():
            self._lines.append("paste " + re.sub(r"\r\n?|\n", r"\\n", text))
            self.bench.paste(text)

    def click(self, x: int, y: int) -> None:
        self.bench.tell("A script has no mouse, so use the keys while recording.", "bad")

    def wheel(self, x: int, y: int, direction: int) -> None:
        self.click(x, y)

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
