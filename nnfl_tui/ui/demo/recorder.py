"""Noting a user's keys as a demo script."""

from __future__ import annotations

import re
import time
from itertools import groupby

from textual import events

from nnfl_tui.files import recovery
from nnfl_tui.files.atomic import write_text
from nnfl_tui.ui.demo.base import Demo, banner
from nnfl_tui.ui.errors import reporting
from nnfl_tui.ui.exports import Export
from nnfl_tui.ui.file_actions import FileActions
from nnfl_tui.ui.text import Line

KEYS_A_LINE = 12
SPELLED = {"#": "number_sign", "*": "asterisk", " ": "space"}  # these mean something in a script


class Recorder(Demo):
    def __init__(self, app: FileActions) -> None:
        super().__init__(app)
        self._keys: list[str] = []
        self._lines = ["title My demo", "say Replace this caption, and add more between the keys."]

    async def begin(self) -> None:
        await self.app.restore(self.fresh())
        self.app.keeper.sessions.append(self.app.shared.session)

    def footer(self, hints: Line, width: int, height: int) -> list[Line]:
        words = "● Recording keys. ctrl+r stops, and saves them as a demo script."
        return [hints, banner(words, "ctrl+r", width)]

    async def intercept(self, event: events.Event) -> bool:
        if isinstance(event, events.Key):
            name = str(event.character) if event.is_printable else event.key
            self.ended = name in ("ctrl+r", "ctrl+c") or (
                name == "q" and not self.app.screen.is_modal
            )
            if not self.ended:
                self._keys.append(SPELLED.get(name, name))
            if self.ended or name == "enter" or len(self._keys) == KEYS_A_LINE:
                self._end_line()
            return self.ended
        if isinstance(event, events.Paste):
            self._end_line()
            if event.text.strip():
                text = event.text.replace("\\", "\\\\")  # or C:\new would gain a line end
                self._lines.append("paste " + re.sub(r"\r\n?|\n", r"\\n", text))
            return not event.text.strip()
        if isinstance(event, events.MouseDown) and not self.is_on_footer(event):
            self.app.notify(
                "A script has no mouse, so use the keys while recording.", severity="error"
            )
            await self.app.updated()
        return not self.is_on_footer(event)

    def _end_line(self) -> None:
        runs = [(name, len(list(run))) for name, run in groupby(self._keys)]
        if runs:
            self._lines.append("press " + " ".join(f"{k}*{n}" if n > 1 else k for k, n in runs))
        self._keys = []

    def afterwards(self) -> None:
        """A copy waits in the recovery folder until the recording has been saved by name."""
        lines = [f"{text}\n" for text in [*self._lines, "say The end."]]
        spare = recovery.folder() / f"{time.strftime('%Y%m%d-%H%M%S')}.demo"
        with reporting(self.app):
            write_text(recovery.made_folder() / spare.name, lines)

        def closed(written: bool) -> None:
            if written:
                recovery.discard(spare)
            elif spare.exists():
                self.app.notify(f"The recording is kept as {spare}")

        self.app.export(Export("recorded.demo", lambda: lines), closed)
