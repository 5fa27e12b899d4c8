"""All three screens' work together: what is saved, opened and recovered."""

from __future__ import annotations

import threading
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from nnfl_tui.files import recovery
from nnfl_tui.files.saved import read_saved, write_saved
from nnfl_tui.model.errors import InputError
from nnfl_tui.session.desk import Desk
from nnfl_tui.session.registry import NETWORKS, book_example, work_class
from nnfl_tui.session.work import Record, Work


@dataclass(frozen=True)
class Snapshot:
    """The works at one moment. It is immutable, so another thread can write it."""

    current: str
    works: dict[str, Work]

    def record(self) -> Record:
        record: Record = {"screen": self.current}
        for network in NETWORKS:
            work = self.works.get(network) or book_example(network)
            record[network] = {
                "kind": work.KIND,
                "title": work.title,
                "note": work.note,
                "example_settings": work.borrowed,
                "settings": dict(work.settings),
                **work.record(),
            }
        return record

    @classmethod
    def read(cls, path: Path) -> Snapshot:
        record = read_saved(path)
        part = "screen"
        try:
            current = list(NETWORKS)[list(NETWORKS).index(record[part])]
            works = {}
            for part in NETWORKS:
                works[part] = _work(record[part], part)
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)[:100]
            raise InputError(f'{path} is damaged in "{part}": {cause}') from None
        return cls(current, works)


def _work(record: Record, network: str) -> Work:
    work = work_class(record["kind"]).from_record(record)
    if network != work.NETWORK:
        raise ValueError(f"it holds {work.NETWORK} work")
    saved = record["settings"]
    work = replace(work, settings={s.name: s(saved.get(s.name, s.default)) for s in work.SETTINGS})
    work.check()
    title, note = str(record["title"]), str(record["note"])
    return replace(work, title=title, note=note, borrowed=bool(record["example_settings"]))


class Session:
    def __init__(self, *works: Work) -> None:
        self.current = works[0].NETWORK if works else next(iter(NETWORKS))
        self.path: Path | None = None
        self._desks = {work.NETWORK: Desk(work) for work in works}
        self._saved = {work.NETWORK: work for work in works}
        self._kept: dict[str, Work] = {}
        self._recovery_name = recovery.new_name()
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
        return Snapshot(self.current, {name: desk.work for name, desk in self._desks.items()})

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

    def adopt(self, snapshot: Snapshot, path: Path) -> None:
        """Take in opened work. On each screen this is an edit, so it can be undone."""
        for network, work in snapshot.works.items():
            self.desk_of(network).edit(work)
        self.current, self._saved = snapshot.current, snapshot.works
        # Recovered files are pruned, so they are no place to save to.
        self.path = None if path.resolve().parent == recovery.folder().resolve() else path
        # Edits that this replaced stay recoverable.
        self._recovery_name, self._kept = recovery.new_name(), {}

    def save(self, snapshot: Snapshot, path: Path) -> None:
        write_saved(path, snapshot.record())
        with self._keeping:
            self.path, self._saved, self._kept = path, snapshot.works, {}
            recovery.discard(self._recovery_name)

    @property
    def needs_keeping(self) -> bool:
        return self.unsaved and self.snapshot().works != self._kept

    @property
    def is_kept(self) -> bool:
        return bool(self._kept) and self.unsaved

    def keep(self, snapshot: Snapshot) -> None:
        """Write unsaved work to the recovery folder."""
        with self._keeping:
            if snapshot.works not in (self._kept, self._saved):
                recovery.keep(self._recovery_name, snapshot.record())
                self._kept = snapshot.works
