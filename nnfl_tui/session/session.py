"""The desks together, and what of their work is saved or kept for recovery."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from nnfl_tui.files import recovery
from nnfl_tui.files.atomic import replacing
from nnfl_tui.files.saved import Record, digest, encode
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.progress import Progress, unwatched
from nnfl_tui.session.autosave import Autosave
from nnfl_tui.session.desk import Desk
from nnfl_tui.session.registry import NETWORKS, book_example
from nnfl_tui.session.snapshot import Snapshot, Works
from nnfl_tui.session.work import Work


class Conflict(InputError):
    """Saving would write over something that the screens do not hold."""


class Session:
    def __init__(self, *works: Work) -> None:
        self.current = works[0].NETWORK if works else next(iter(NETWORKS))
        self.path: Path | None = None  # the saved file that was last opened or written
        self.demo = ""
        self.problems: tuple[str, ...] = ()  # with the file that was last opened
        self.autosave = Autosave()
        self._desks = {work.NETWORK: Desk(work, self._set_aside) for work in works}
        self._unread: Record = {}
        self._saved = self.snapshot()

    @classmethod
    def opened(cls, path: Path) -> Session:
        snapshot = Snapshot.read(path)
        session = cls(*snapshot.works.values())
        session.adopt(snapshot, path)
        return session

    @property
    def desk(self) -> Desk[Any]:
        return self.desk_of(self.current)

    def desk_of(self, network: str) -> Desk[Any]:
        if network not in self._desks:
            self._desks[network] = Desk(book_example(network), self._set_aside)
        return self._desks[network]

    def snapshot(self) -> Snapshot:
        works = {network: desk.work for network, desk in list(self._desks.items())}
        return Snapshot(self.current, works, self.demo, self._unread)

    # Saving

    def _is_unsaved(self, work: Work) -> bool:
        return not work.untouched and work != self._saved.works.get(work.NETWORK)

    @property
    def unsaved(self) -> bool:
        """Whether any screen holds something other than saved work or an untouched example."""
        return any(self._is_unsaved(desk.work) for desk in self._desks.values())

    def mark_clean(self) -> None:
        """Count only later edits as unsaved."""
        self._saved = self.snapshot()
        self.autosave.replaced.clear()

    def adopt(self, snapshot: Snapshot, path: Path) -> None:
        """Take in opened work. On each screen this is an edit, so it can be undone."""
        recovered = recovery.holds(path)
        # A recovered file may hold one screen's work alone, and then leaves the others be.
        missing = () if recovered else self._desks.keys() - snapshot.works.keys()
        for work in (*snapshot.works.values(), *map(book_example, missing)):
            self.desk_of(work.NETWORK).edit(work)
        self.current, self.demo = snapshot.current, snapshot.demo
        self._unread, self.problems = snapshot.unread, snapshot.problems
        if not recovered:
            self.path, self._saved = path, replace(self.snapshot(), digest=snapshot.digest)
            return
        self.path, self._saved = None, Snapshot(self.current, {})
        if not snapshot.unread:
            self.autosave.opened(path)

    def save(
        self, snapshot: Snapshot, path: Path, progress: Progress = unwatched, force: bool = False
    ) -> None:
        """Raises Conflict unless forced. What a forced save writes over is kept for recovery."""
        written = hashlib.sha256()
        with replacing(path) as file:
            for piece in encode(snapshot.record(), progress):
                written.update(piece)
                file.write(piece)
            if conflict := self._conflict(snapshot, path):  # last, to leave another copy no time
                if not force:
                    raise Conflict(conflict)
                with suppress(InputError), path.open("rb") as old:
                    recovery.keep(old)
        if any(
            snapshot is each for each in self.autosave.replaced
        ):  # it could not be kept, and is not on screen
            self.autosave.replaced.remove(snapshot)
            return
        self.path, self._saved = path, replace(snapshot, digest=written.digest())
        self.autosave.saved(snapshot.works)
        with suppress(InputError):
            self.keep()

    def _conflict(self, snapshot: Snapshot, path: Path) -> str:
        if not (found := digest(path)):
            return ""
        if not self.path or path.resolve() != self.path.resolve():
            return f"{path.name} already exists."
        if found != self._saved.digest:
            return f"{path.name} has changed on disk since it was opened or saved here."
        for name, work in snapshot.works.items():
            old = self._saved.works.get(name)
            dropped = old and not old.untouched and old.origin is not work.origin and old != work
            if dropped or (name in self._saved.unread and not work.untouched):
                return f"{path.name} has {NETWORKS[name]} work that is no longer on screen."
        return ""

    # Recovery

    def _set_aside(self, work: Work) -> None:
        if self._is_unsaved(work):
            self.autosave.replaced.append(Snapshot(work.NETWORK, {work.NETWORK: work}, self.demo))

    def _unsaved(self) -> tuple[Snapshot, Works]:
        """What recovery should hold, and which of that is unsaved."""
        snapshot = self.snapshot()
        works = {name: work for name, work in snapshot.works.items() if not work.untouched}
        changed = {name: work for name, work in works.items() if self._is_unsaved(work)}
        current = self.current if self.current in changed else next(iter(changed), self.current)
        return replace(snapshot, current=current, works=works), changed

    @property
    def needs_keeping(self) -> bool:
        snapshot, changed = self._unsaved()
        wanted = snapshot.works if changed else {}
        return bool(self.autosave.replaced) or wanted != self.autosave.works

    def keep(self, progress: Progress = unwatched) -> None:
        """Bring the recovery folder up to date. Any thread may call it."""
        self.autosave.write(self._unsaved, progress)
