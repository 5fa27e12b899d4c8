"""All the screens' work at one moment, to and from a saved file."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from nnfl_tui.files.saved import read_saved
from nnfl_tui.model.errors import InputError
from nnfl_tui.session.registry import NETWORKS, book_example, work_class
from nnfl_tui.session.work import Record, Work


@dataclass(frozen=True)
class Snapshot:
    """It is immutable, so another thread can write it."""

    current: str
    works: dict[str, Work]
    demo: str = ""  # for work begun in a demo, the command that resumes that

    def record(self) -> Record:
        works = {network: self.works.get(network) or book_example(network) for network in NETWORKS}
        about = f"{NETWORKS[self.current]}: {works[self.current].heading}"
        return {
            "about": f"In a demo, {about}" if self.demo else about,
            "screen": self.current,
            "demo": self.demo,
            **{network: _record(work) for network, work in works.items()},
        }

    @classmethod
    def read(cls, path: Path) -> Snapshot:
        record, part, works = read_saved(path), "screen", {}
        try:
            current = list(NETWORKS)[list(NETWORKS).index(record[part])]
            for part in NETWORKS:
                works[part] = _work(record[part], part)
        except InputError as error:
            raise InputError(f'{path} is damaged in "{part}": {error}') from None
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
            raise InputError(
                f'{path} is damaged in "{part}": a value is missing or wrong'
            ) from None
        return cls(current, works, str(record.get("demo", "")))


def _record(work: Work) -> Record:
    return {
        "kind": work.KIND,
        "source": work.source,
        "title": work.title,
        "note": work.note,
        "example_settings": work.borrowed,
        "settings": dict(work.settings),
        **work.record(),
    }


def _work(record: Record, network: str) -> Work:
    work, saved = work_class(record["kind"]).from_record(record), record["settings"]
    if network != work.NETWORK:
        raise InputError(f"it holds {work.NETWORK} work")
    work = replace(
        work,
        settings={s.name: s(saved.get(s.name, s.default)) for s in work.SETTINGS},
        source=str(record["source"]),
        title=str(record["title"]),
        note=str(record["note"]),
        borrowed=bool(record["example_settings"]),
    )
    work.check()
    return work
