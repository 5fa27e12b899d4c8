"""How a file reads, with the options to correct that before it is loaded."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from nnfl_tui.files.options import READING
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.settings import Choice
from nnfl_tui.session.work import Work
from nnfl_tui.ui.dialogs.form import Form
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.layout import Box
from nnfl_tui.ui.text import Line, fit, wrapped

if TYPE_CHECKING:
    from nnfl_tui.files.source import Source
    from nnfl_tui.ui.workbench import Workbench

FORM_WIDTH = 34


class Preview(Form):
    def __init__(self, bench: Workbench, title: str, sources: Sequence[Source]) -> None:
        roles = bench.screen.work.ROLES
        role = Choice("load_as", roles[0], "What the file is for", roles)
        super().__init__(bench, title, (role, *READING), {}, lambda _: self._load())
        self._sources = sources
        self._outcome: Work | InputError | None = None
        self.changed()

    def size(self, room: Box) -> tuple[int, int]:
        return 120, 26

    def changed(self) -> None:
        reading, work = dict(self.values), self.screen.work
        role, self._outcome = reading.pop("load_as"), None

        def read(_: object) -> Work | InputError:
            try:
                return work.loaded(role, self._sources, **reading)
            except InputError as error:
                return error

        self.bench.start("Reading", read, lambda outcome: setattr(self, "_outcome", outcome))

    def draw(self, width: int, height: int) -> Sequence[Line]:
        room = width - FORM_WIDTH - 2
        if isinstance(self._outcome, Work):
            shown = wrapped(self._outcome.title, room, "good", 3)
            shown += self.bench.sketch(
                self._outcome, self.values["load_as"], room, height - len(shown)
            )
        else:
            shown = wrapped(
                str(self._outcome or "Reading…"), room, "bad" if self._outcome else "dim"
            )
        rows = zip_longest(super().draw(FORM_WIDTH, height), shown, fillvalue=())
        return [fit(left, FORM_WIDTH + 1) + right for left, right in rows]

    @key("enter", "Show the effect of a typed value; then load", hint="load")
    def accept(self) -> None:
        if self.field:
            self.commit()
        elif isinstance(self._outcome, Work):
            super().accept()
        elif not self._outcome:
            self.changed()

    def _load(self) -> None:
        if isinstance(self._outcome, Work):
            self.screen.edit(self._outcome)
            self.bench.tell(f"Loaded {self._outcome.title}. u undoes it.")
