"""How a file reads, with the options to correct that before it is loaded."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

from nnfl_tui.files.options import PICK, READING
from nnfl_tui.files.saved import Record
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.progress import Progress
from nnfl_tui.model.settings import Choice
from nnfl_tui.session.work import ADDED, Work
from nnfl_tui.ui.dialogs.form import Form
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.layout import Box
from nnfl_tui.ui.text import Line, fit, line, wrapped

if TYPE_CHECKING:
    from nnfl_tui.files.source import Source
    from nnfl_tui.ui.workbench import Workbench

FORM_WIDTH = 34
OPTION = re.compile(r" --(\w+)")


class Preview(Form):
    def __init__(
        self, bench: Workbench, title: str, sources: Sequence[Source], reading: Record
    ) -> None:
        """`reading` is how these sources were last read, and is brought up to date on loading."""
        roles = bench.screen.work.ROLES
        role = Choice("load_as", roles[0], "What the file is for", roles)
        super().__init__(bench, title, (role, *READING), reading, lambda _: self._load())
        self._sources, self._reading = sources, reading
        self._outcome: Work | InputError | None = None
        self._accepted, self._untouched = False, True
        self.changed()

    def size(self, room: Box) -> tuple[int, int]:
        return 120, 26

    def changed(self) -> None:
        reading, work = dict(self.values), self.screen.work
        role, self._outcome = reading.pop("load_as"), None

        def read(progress: Progress) -> Work | InputError:
            try:
                return work.loaded(role, self._sources, progress=progress, **reading)
            except InputError as error:
                return error

        self.bench.start("Reading", read, self._arrived)

    def press(self, name: str) -> None:
        self._untouched = False
        super().press(name)

    def _arrived(self, outcome: Work | InputError) -> None:
        self._outcome, accepted, self._accepted = outcome, self._accepted, False
        if (
            self._untouched
            and isinstance(outcome, InputError)
            and (remedy := OPTION.search(str(outcome)))
        ):
            self.select(remedy[1])
        if accepted and self.bench.dialog is self:
            self.accept()

    def _reworded(self, error: InputError) -> str:
        """Without the command line's dashes, or a folder that the user has just chosen."""
        folder = f"{Path(str(self._sources[0])).parent}{os.sep}"
        return OPTION.sub(r" \1", str(error).removeprefix(folder))

    def typed(self) -> None:
        """Follow the typing, where the file reads quickly enough."""
        with suppress(InputError):
            if self.field and not self.bench.job:
                self.values[self.setting.name] = self.setting(self.field.text)
                self.changed()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        room, work = width - FORM_WIDTH - 2, self._outcome
        if isinstance(work, Work):
            shown = wrapped(work.title.rpartition(ADDED)[2], room, "good", 3)
            shown += self.bench.sketch(work, self.values["load_as"], room, height - len(shown))
        elif work:
            shown = wrapped(self._reworded(work), room, "bad")
        else:
            shown = [line("Reading…", "dim")]
        rows = zip_longest(super().draw(FORM_WIDTH, height), shown, fillvalue=())
        return [fit(left, FORM_WIDTH + 1) + right for left, right in rows]

    @key("enter", "Load", hint="load")
    def accept(self) -> None:
        self.commit()
        if isinstance(self._outcome, Work):
            super().accept()
        elif not self._outcome:
            self._accepted = True
            if not self.bench.job:  # the reading was cancelled
                self.changed()

    def _load(self) -> None:
        if isinstance(work := self._outcome, Work):
            self._reading.update({s.name: self.values[s.name] for s in READING if s is not PICK})
            self.screen.edit(work)
            self.bench.screen.loaded(self.values["load_as"])
            self.bench.tell(f"Loaded {work.title.rpartition(ADDED)[2]}. u undoes it.")
