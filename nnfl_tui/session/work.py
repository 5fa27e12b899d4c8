"""What every kind of work and every kind of run has in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, ParamSpec, Self, TypeVar

from nnfl_tui.book.lines import Lines
from nnfl_tui.model.progress import Progress
from nnfl_tui.model.settings import Setting

if TYPE_CHECKING:
    from nnfl_tui.files.source import Source

Record = dict[str, Any]
ADDED = " + "
P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Work(ABC):
    """What a user has on one screen. It holds causes only, as plain immutable values."""

    KIND: ClassVar[str]
    NETWORK: ClassVar[str]
    SETTINGS: ClassVar[tuple[Setting, ...]]
    ROLES: ClassVar[tuple[str, ...]]  # what a file can be loaded as

    source: str = ""  # the name of the file that it was read from
    title: str = ""  # the example's name, or how the file was read
    note: str = ""  # what an untouched example shows; any edit may make it untrue
    borrowed: bool = False  # the settings are an example's, which a user's file must not inherit
    settings: Mapping[str, Any] = field(default_factory=dict)
    # Edits pass this on, and new work has its own: it tells a change from a replacement.
    origin: object = field(default_factory=object, compare=False, repr=False)

    def __post_init__(self) -> None:
        vars(self)["settings"] = {
            s.name: self.settings.get(s.name, s.default) for s in self.SETTINGS
        }

    @property
    def heading(self) -> str:
        """The source and the gist of the title."""
        gist = self.title.partition(ADDED)[0].partition(";")[0]
        return f"{self.source}: {gist}" if self.source else gist

    def title_with(self, addition: str) -> str:
        """The title, with the latest thing that was loaded into this work."""
        return f"{self.title.partition(ADDED)[0]}{ADDED}{addition}"

    def edited(self, **changes: Any) -> Self:
        return self if replace(self, **changes) == self else replace(self, note="", **changes)

    def configured(self, **values: Any) -> Self:
        """The work with these settings, which may be typed text. Raises if they do not suit it."""
        checked = {s.name: s(values[s.name]) for s in self.SETTINGS if s.name in values}
        work = self.edited(settings={**self.settings, **checked})
        work.check()
        return work

    def chosen(self, *names: str) -> dict[str, Any]:
        return {name: self.settings[name] for name in names}

    @property
    def own_settings(self) -> Mapping[str, Any]:
        return {} if self.borrowed else self.settings

    @abstractmethod
    def check(self) -> None:
        """Raise InputError if the settings and the data do not fit together."""

    @property
    @abstractmethod
    def conventions(self) -> list[str]:
        """The settings in force, each in a word or two."""

    @abstractmethod
    def run(self, everything: bool, progress: Progress) -> Run:
        """Run the current input, or all of them."""

    @abstractmethod
    def loaded(self, role: str, sources: Sequence[Source], **reading: Any) -> Work:
        """The work after reading these files in one of its `ROLES`."""

    @abstractmethod
    def record(self) -> Record:
        """The data, ready for JSON."""

    @classmethod
    @abstractmethod
    def from_record(cls, record: Record) -> Self: ...


class Run(ABC):
    """A finished computation, seen as numbered steps. Step 0 is the instant before the first."""

    work: Work  # the work afterwards, with whatever the network learned
    last: int
    log: Lines

    @abstractmethod
    def lines_at(self, step: int) -> int:
        """How much of the log has been printed by this step."""

    @abstractmethod
    def explain(self, step: int) -> str: ...

    @abstractmethod
    def stretch(self, step: int) -> range:
        """The steps of the sweep, epoch or search that this step belongs to."""


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """Keep the last few results, outside the undo history.

    Arguments are compared and never hashed, so the same large tuple is recognised at once.
    """
    recent: deque[tuple[Any, T]] = deque(maxlen=3)

    @wraps(function)
    def lookup(*args: P.args, **kwargs: P.kwargs) -> T:
        for given, result in tuple(recent):
            if given == (args, kwargs):
                return result
        result = function(*args, **kwargs)
        recent.appendleft(((args, kwargs), result))
        return result

    return lookup


def swapped(items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    """The items with one of them replaced by any number of others."""
    return items[:index] + new + items[index + 1 :]


def moved(items: tuple[T, ...], index: int, place: int) -> tuple[T, ...]:
    rest = swapped(items, index)
    return (*rest[:place], items[index], *rest[place:])


def for_any_size(settings: Mapping[str, Any]) -> Record:
    """The settings less any typed list, such as an order or weights, which suits one size only."""
    return {name: value for name, value in settings.items() if not isinstance(value, tuple)}


def name_of(sources: Sequence[Source]) -> str:
    if len(sources) > 1:
        return f"{len(sources)} files"
    return Path(sources[0]).name if isinstance(sources[0], str | Path) else ""
