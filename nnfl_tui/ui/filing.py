"""The commands that read and write: open, save, export and copy."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sized
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from nnfl_tui import files
from nnfl_tui.files import recovery
from nnfl_tui.files.atomic import write_text
from nnfl_tui.files.saved import SUFFIX, Record, is_saved
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.progress import Progress
from nnfl_tui.session.session import Conflict
from nnfl_tui.session.snapshot import Snapshot
from nnfl_tui.session.work import name_of
from nnfl_tui.ui.dialogs.menu import Item, Menu
from nnfl_tui.ui.dialogs.picker import Picker
from nnfl_tui.ui.dialogs.preview import Preview
from nnfl_tui.ui.keys import key

if TYPE_CHECKING:
    from nnfl_tui.ui.dialogs.base import Dialog
    from nnfl_tui.ui.workbench import Workbench

LONG_LOG = 100_000  # lines; a longer log is offered last, with its size
LONGEST_COPY = 70_000  # terminals drop a longer clipboard message


class Filing:
    def __init__(self, bench: Workbench, folder: Path) -> None:
        self.bench, self.folder = bench, folder
        self._readings: dict[tuple[Path, ...], Record] = {}  # how each file was last read

    @key("o", "Open a data file, a folder or saved work")
    def open(self) -> None:
        self.bench.dialog = Picker(self.bench, self.folder.absolute(), self._open)

    def _open(self, paths: list[Path]) -> None:
        self.folder = paths[0].parent
        if is_saved(paths[0]):
            self._open_saved(paths[0])
        else:
            reading = self._readings.setdefault(tuple(paths), {})
            self.bench.dialog = Preview(self.bench, f"Read {name_of(paths)}", paths, reading)

    def preview_pasted(self, text: str) -> None:
        self.bench.dialog = Preview(self.bench, "Read the pasted text", [files.Pasted(text)], {})

    def _open_saved(self, path: Path) -> None:
        def adopt(snapshot: Snapshot) -> None:
            self.bench.session.adopt(snapshot, path)
            self.bench.tell("Opened. On each screen, u undoes it.")
            self.bench.mention_opening()

        self.bench.start("Opening", partial(Snapshot.read, path), adopt)

    @key("ctrl+o", "Open recovered work")
    def open_recovered(self) -> None:
        self.bench.refuse_scripts()
        items = [
            Item(recovery.about(path), partial(self._open_saved, path), recovery.when(changed))
            for changed, path in recovery.recovered()
        ]
        if not items:
            raise InputError("there is no recovered work")
        self.bench.dialog = Menu(self.bench, "Recovered work", items)

    @key("ctrl+s", "Save the work on all three screens")
    def save(self) -> None:
        if path := self.bench.session.path:
            self._save(path)
        else:
            self.save_as()

    @key("ctrl+w", "Save the work under a new name")
    def save_as(self, snapshot: Snapshot | None = None) -> None:
        path = self.bench.session.path
        name = str(path if path and is_saved(path) else f"work{SUFFIX}")
        self._ask_where("Save as", name, partial(self._save, snapshot=snapshot))

    def _save(self, path: Path, force: bool = False, snapshot: Snapshot | None = None) -> None:
        session = self.bench.session
        saving = snapshot or session.snapshot()

        def task(progress: Progress) -> Conflict | None:
            try:
                session.save(saving, path, progress, force)
            except Conflict as conflict:
                return conflict
            return None

        def done(conflict: Conflict | None) -> None:
            if not conflict:
                self.bench.tell(f"Wrote {path}")
                return
            again = partial(self._save, path, True, snapshot)
            self._confirm(path, str(conflict), partial(self.save_as, snapshot), again)

        self.bench.refuse_scripts()
        self.bench.start("Saving", task, done, writes=True)

    def _confirm(
        self, path: Path, why: str, no: Callable[[], None], yes: Callable[[], None]
    ) -> None:
        choices = [
            Item("No, choose another name", no, about=why),
            Item("Yes, replace it", yes, about=why),
        ]
        self.bench.dialog = Menu(self.bench, f"Replace {path.name}?", choices)

    @key("E", "Export the log, weights, tables, patterns or the screen")
    def export(self) -> None:
        items = [
            Item(label, partial(self.export_as, name, produce), name)
            for label, name, produce in self.bench.screen.exports()
        ]
        if (count := len(self.bench.session.desk.log)) > LONG_LOG:
            size = f"{count:,} lines, about {count * 28 // 10**6:,} MB"
            items.append(items.pop(0)._replace(aside=size))
        items.append(Item("The screen as a picture", self.photograph, "screen.svg"))
        self.bench.dialog = Menu(self.bench, "Export", items)

    def photograph(self) -> None:
        from nnfl_tui.ui.frame import to_svg

        picture = to_svg(self.bench.shell)
        self.export_as("screen.svg", lambda: [picture], self.bench.dialog)

    def export_as(
        self, name: str, produce: Callable[[], Iterable[str]], back: Dialog | None = None
    ) -> None:
        """Ask where, then write. `back` is a dialog to return to."""
        produce()  # so that having nothing to export is said before a name is asked for

        def write(path: Path) -> None:
            self.bench.dialog, pieces = back, produce()
            self._write("Exporting", path, lambda told: write_text(path, _watched(pieces, told)))

        self._ask_where("Export to", name, write)
        if self.bench.dialog:
            self.bench.dialog.back = back

    def _ask_where(self, title: str, name: str, write: Callable[[Path], None]) -> None:
        suffix = Path(name).suffix

        def chosen(text: str) -> None:
            path = Path(os.path.expanduser(text))  # noqa: PTH111 - Path's raises on ~nobody
            if not path.name or os.path.isdir(path):  # noqa: PTH112
                raise InputError("give a file's name")
            # Saved work is known by its ending, so it gets that even after a dot, as in lab.2.
            if not (is_saved(path) if suffix == SUFFIX else path.suffix):
                path = path.with_name(path.name + suffix)
            if suffix == SUFFIX or not os.path.lexists(path):  # saving makes its own checks
                write(path)
            else:
                again = partial(self.bench.ask, title, text, chosen)
                self._confirm(path, "", again, partial(write, path))

        self.bench.ask(title, name, chosen)

    def _write(self, label: str, path: Path, task: Callable[[Progress], None]) -> None:
        self.bench.refuse_scripts()
        self.bench.start(label, task, lambda _: self.bench.tell(f"Wrote {path}"), writes=True)

    @key("y", "Copy the focused pane's contents")
    def copy(self) -> None:
        self.copy_text(self.bench.screen.focus.as_text())

    def copy_text(self, pieces: Iterable[str]) -> None:
        self.bench.refuse_scripts()
        text = ""
        for piece in pieces:
            if len(text := text + piece) > LONGEST_COPY:
                raise InputError("that is too long for a terminal's clipboard; E exports it")
        self.bench.shell.host.copy_to_clipboard(text)
        self.bench.tell("Copied. If your terminal or tmux drops it, E exports it to a file.")


def _watched(pieces: Iterable[str], progress: Progress) -> Iterator[str]:
    count = len(pieces) if isinstance(pieces, Sized) else 0
    for number, piece in enumerate(pieces):
        progress(number / count if count else 0)
        yield piece
