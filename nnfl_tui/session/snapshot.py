"""The screens' work at one moment, to and from a saved file."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from nnfl_tui.files.saved import Record, read_saved
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.progress import Progress, unwatched
from nnfl_tui.session.registry import KINDS, NETWORKS, work_class
from nnfl_tui.session.work import Work

Works = dict[str, Work]


@dataclass(frozen=True)
class Snapshot:
    """It is immutable, so another thread can write it."""

    current: str
    works: Works
    demo: str = ""  # for work begun in a demo, the command that resumes that
    unread: Record = field(default_factory=dict)  # damaged or unknown networks, as they were saved
    problems: tuple[str, ...] = ()  # what opening has to say of those
    digest: bytes | None = None  # of the file that it was read from

    def record(self) -> Record:
        """An untouched example gives way to an unread network, so that saving loses neither."""
        networks = dict(self.unread)
        for name, work in self.works.items():
            if not (work.untouched and name in networks):
                networks[name] = _record(work)
        shown = self.works.get(self.current)
        about = f"{NETWORKS[self.current]}: {shown.heading if shown else 'its example'}"
        return {
            "about": f"In a demo, {about}" if self.demo else about,
            "screen": self.current,
            "demo": self.demo,
            "networks": networks,
        }

    @classmethod
    def read(cls, path: Path, progress: Progress = unwatched) -> Snapshot:
        record, digest = read_saved(path, progress)
        version, works, unread, problems = record["format"], {}, {}, []
        networks = record.get("networks")
        if version == 1:  # it has the networks at the top
            networks = {name: record[name] for name in NETWORKS if name in record}
        if not isinstance(networks, dict):
            raise InputError(f'{path} is damaged: it has no "networks"')
        for name, saved in networks.items():
            try:
                works[name] = _work(saved, name, version)
                problems += [
                    f'The setting "{setting}" needs a newer nnfl, and is not used.'
                    for setting in works[name].unknown_settings
                ]
            except InputError as error:
                unread[name] = saved
                problems.append(f'"{name}" was not opened, but stays in the file: {error}.')
        current = str(record.get("screen"))
        if current not in NETWORKS:
            current = next(iter(works or NETWORKS))
        return cls(current, works, str(record.get("demo", "")), unread, tuple(problems), digest)


def _record(work: Work) -> Record:
    return {
        "kind": work.KIND,
        "source": work.source,
        "title": work.title,
        "note": work.note,
        "own": work.own,
        "example_settings": work.borrowed,
        "settings": {**work.settings, **work.unknown_settings},
        **work.record(),
    }


def _work(record: Record, network: str, version: int) -> Work:
    try:
        if network not in NETWORKS or record["kind"] not in KINDS:
            raise InputError("it needs a newer nnfl")
        kind = work_class(record["kind"])
        if network != kind.NETWORK:
            raise InputError(f"it holds {kind.NETWORK} work")
        if version == 1:
            record = {**record, "own": not record["note"], **kind.from_format_1(record)}
        saved = dict(record["settings"])
        return kind.from_record(
            record,
            source=str(record["source"]),
            title=str(record["title"]),
            note=str(record["note"]),
            untouched=bool(record["note"]),
            own=bool(record["own"]),
            borrowed=bool(record["example_settings"]),
            settings={s.name: s(saved.pop(s.name, s.default)) for s in kind.SETTINGS},
            unknown_settings=saved,
        )
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
        raise InputError("a value is missing or wrong") from None
