"""The three desks together, and what of their work is saved or kept for recovery."""

from __future__ import annotations

import threading
from pathlib import Path
from typing import Any

from nnfl_tui.files import recovery
from nnfl_tui.files.saved import write_saved
from nnfl_tui.session.desk import Desk
from nnfl_tui.session.registry import NETWORKS, book_example
from nnfl_tui.session.snapshot import Snapshot
from nnfl_tui.session.work import Work

Works = dict[str, Work]


class Session:
    def __init__(self, *works: Work) -> None:
        self.current = works[0].NETWORK if works else next(iter(NETWORKS))
        self.path: Path | None = None  # the saved file that was last opened or written
        self.demo = ""
        self._desks = {work.NETWORK: Desk(work) for work in works}
        self._saved: Works = self.snapshot().works
        self._kept: Works = {}
        self._recovery_name = recovery.new_name()
        self._recovered_from: Path | None = None
        self._keeping = threading.Lock()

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
            self._desks[network] = Desk(book_example(network))
        return self._desks[network]

    def snapshot(self) -> Snapshot:
        works = {network: desk.work for network, desk in self._desks.items()}
        return Snapshot(self.current, works, self.demo)

    # Saving

    @property
    def unsaved(self) -> bool:
        """Whether any screen holds something other than saved work or an untouched example."""
        return any(
            not desk.work.note and desk.work != self._saved.get(network)
            for network, desk in self._desks.items()
        )

    def mark_clean(self) -> None:
        """Count only later edits as unsaved."""
        self._saved = self.snapshot().works

    @property
    def own_path(self) -> Path | None:
        """The saved file, while writing over it would lose nothing that the screens came from."""
        return self.path if _continues(self.snapshot().works, self._saved) else None

    def adopt(self, snapshot: Snapshot, path: Path) -> None:
        """Take in opened work. On each screen this is an edit, so it can be undone."""
        for network, work in snapshot.works.items():
            self.desk_of(network).edit(work)
        works, self.current, self.demo = self.snapshot().works, snapshot.current, snapshot.demo
        with self._keeping:
            self._recovery_name = recovery.new_name()
            if path.resolve().parent == recovery.folder().resolve():
                self.path, self._recovered_from, self._saved, self._kept = None, path, {}, works
            else:
                self.path, self._recovered_from, self._saved, self._kept = path, None, works, {}

    def save(self, snapshot: Snapshot, path: Path) -> None:
        write_saved(path, snapshot.record())
        with self._keeping:
            if _continues(snapshot.works, self._kept):
                recovery.discard(self._recovery_name)
                if self._recovered_from:
                    recovery.discard(self._recovered_from.name)
            self._recovery_name, self._recovered_from = recovery.new_name(), None
            self.path, self._saved, self._kept = path, snapshot.works, {}

    # Recovery

    @property
    def needs_keeping(self) -> bool:
        return self.unsaved and self.snapshot().works != self._kept

    @property
    def is_kept(self) -> bool:
        return bool(self._kept) and self.unsaved

    def keep(self, snapshot: Snapshot) -> None:
        """Write unsaved work to the recovery folder, never over other work that it replaced."""
        with self._keeping:
            if snapshot.works in (self._kept, self._saved):
                return
            if not _continues(snapshot.works, self._kept):
                self._recovery_name, self._recovered_from = recovery.new_name(), None
            recovery.keep(self._recovery_name, snapshot.record())
            self._kept = snapshot.works


def _continues(works: Works, earlier: Works) -> bool:
    """Whether each earlier work, untouched examples aside, has only been edited since."""
    return all(
        old.note or works.get(network, old).origin is old.origin for network, old in earlier.items()
    )
