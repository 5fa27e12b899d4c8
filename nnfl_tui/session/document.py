"""What a user has on one screen."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar, Self

from nnfl_tui.files.saved import Record
from nnfl_tui.files.source import Source
from nnfl_tui.model.settings import Setting, checked

ADDED = " + "


@dataclass(frozen=True, kw_only=True)
class Document(ABC):
    """It never changes, and is checked whenever one is made."""

    KIND: ClassVar[str]
    NETWORK: ClassVar[str]
    SETTINGS: ClassVar[tuple[Setting, ...]]
    USUAL: ClassVar[int | None] = None  # how many of those a form shows at first
    DATA: ClassVar[tuple[str, ...]]  # the fields whose editing makes an example the user's own

    source: str = ""  # the name of the file that it was read from
    title: str = ""  # the example's name, or how the file was read
    note: str = ""  # what an example shows
    untouched: bool = False  # an example as it came, which needs no saving
    own: bool = field(default=True, compare=False)  # it holds data that the user made or loaded
    example_settings: bool = False  # a user's file must not inherit an example's settings
    settings: Mapping[str, Any] = field(default_factory=dict)
    unknown_settings: Mapping[str, Any] = field(default_factory=dict)  # from a newer nnfl
    # Edits pass this on, and whatever drops a user's data starts a new one.
    origin: object = field(default_factory=object, compare=False, repr=False)

    def __post_init__(self) -> None:
        complete = {s.name: self.settings.get(s.name, s.default) for s in self.SETTINGS}
        object.__setattr__(self, "settings", complete)
        self.check()

    @classmethod
    def example(cls, title: str, note: str, **fields: Any) -> Self:
        return cls(
            title=title, note=note, untouched=True, own=False, example_settings=True, **fields
        )

    @property
    def heading(self) -> str:
        """The source and the gist of the title."""
        gist = self.title.partition(ADDED)[0].partition(";")[0]
        return f"{self.source}: {gist}" if self.source else gist

    def title_with(self, addition: str) -> str:
        """The title, with the latest thing that was loaded into this document."""
        return f"{self.title.partition(ADDED)[0]}{ADDED}{addition}"

    def edited(self, **changes: Any) -> Self:
        changed = {name for name, new in changes.items() if new != getattr(self, name)}
        if not changed:
            return self
        own = self.own or not changed.isdisjoint(self.DATA)
        return replace(self, untouched=False, note="", own=own, **changes)

    def replaced(self, **changes: Any) -> Self:
        """An edit that drops data. What it drops is kept for recovery, and saving asks first."""
        document = self.edited(**changes)
        return document if document is self else replace(document, origin=object())

    def configured(self, **values: Any) -> Self:
        """With these settings, which may be typed text. Raises if they do not suit it."""
        new = {**self.settings, **checked(self.SETTINGS, values)}
        # A convention is in force only while all that it sets still holds.
        lapsed = [s for s in self.SETTINGS if not s.implied(new[s.name]).items() <= new.items()]
        return self.edited(settings=new | {s.name: s.default for s in lapsed})

    def chosen(self, *names: str) -> dict[str, Any]:
        return {name: self.settings[name] for name in names}

    @property
    def own_settings(self) -> Mapping[str, Any]:
        return {} if self.example_settings else self.settings

    def unused_settings(self) -> dict[str, str]:
        """The settings that have no effect just now, each with the reason."""
        return {}

    @abstractmethod
    def check(self) -> None:
        """Raise InputError unless the settings and the data fit together. It must be quick."""

    @property
    @abstractmethod
    def conventions(self) -> list[str]:
        """The settings in force, each in a word or two."""

    @property
    def caption(self) -> str:
        """For under a figure."""
        return f"{self.heading}. With {', '.join(self.conventions)}."

    @abstractmethod
    def record(self) -> Record:
        """The data, ready to save."""

    @classmethod
    @abstractmethod
    def from_record(cls, record: Record, **common: Any) -> Self:
        """`common` has the fields of this base class."""

    @classmethod
    def from_format_1(cls, record: Record) -> Record:
        """The keys that format 2 writes differently."""
        return {}


def for_any_size(settings: Mapping[str, Any]) -> Record:
    """The settings less any typed list, such as an order or weights, which suits one size only."""
    return {name: value for name, value in settings.items() if not isinstance(value, tuple)}


def name_of(sources: Sequence[Source]) -> str:
    if len(sources) > 1:
        return f"{len(sources)} files"
    return Path(sources[0]).name if isinstance(sources[0], str | Path) else ""
