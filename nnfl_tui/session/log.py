"""Logs as lazy sequences: every line is counted, and only those that are read are formatted."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from nnfl_tui.model.errors import InputError
from nnfl_tui.model.progress import Progress

T = TypeVar("T")


class Styled(str):
    """A line that the log pane shows in a style of its own."""

    style = ""


class Quiet(Styled):
    style = "dim"


class Strong(Styled):
    style = "strong"


class Good(Styled):
    style = "good"


class Changed(Styled):
    style = "mark"


class Bad(Styled):
    style = "bad"


class Offsets:
    """Parts of known sizes, laid end to end."""

    def __init__(self, sizes: ArrayLike) -> None:
        self._starts = np.append(0, np.cumsum(sizes, dtype=np.int64))
        self.total = int(self._starts[-1])

    def __len__(self) -> int:
        return len(self._starts) - 1

    def start(self, part: int) -> int:
        return int(self._starts[part])

    def parts(self, indices: ArrayLike) -> Any:
        return self._starts.searchsorted(indices, "right") - 1

    def locate(self, index: int) -> tuple[int, int]:
        """The part that holds an index, and the index within it."""
        part = int(self.parts(index))
        return part, index - self.start(part)


class Lazy(Sequence[T]):
    """`count` items, each made when it is asked for."""

    def __init__(self, count: int, item: Callable[[int], T]) -> None:
        self._count = count
        self._item = item

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        chosen = range(self._count)[index]
        return list(map(self._item, chosen)) if isinstance(chosen, range) else self._item(chosen)

    def __iter__(self) -> Iterator[T]:
        return self.starting_at(0)

    def starting_at(self, first: int) -> Iterator[T]:
        return map(self._item, range(first, self._count))


class Lines(Lazy[str]):
    """The lines of a log."""


class Sections(Lines):
    """Sections of known lengths, each built when one of its lines is asked for."""

    def __init__(self, lengths: ArrayLike, section: Callable[[int], Sequence[str]]) -> None:
        self.offsets = Offsets(lengths)
        self.section = lru_cache(maxsize=4)(section)
        super().__init__(self.offsets.total, self._find)

    def _find(self, index: int) -> str:
        part, line = self.offsets.locate(index)
        return self.section(part)[line]

    def starting_at(self, first: int) -> Iterator[str]:
        first_part, skip = self.offsets.locate(first)
        for part in range(first_part, len(self.offsets)):
            lines = self.section(part)
            yield from lines.starting_at(skip) if isinstance(lines, Lines) else lines[skip:]
            skip = 0


class Head(Lines):
    """The first lines of a longer log."""

    def __init__(self, lines: Lines, count: int) -> None:
        super().__init__(count, lines.__getitem__)
        self._whole = lines

    def starting_at(self, first: int) -> Iterator[str]:
        return islice(self._whole.starting_at(first), max(0, len(self) - first))


class Terminated(Lines):
    """A log as pieces of many lines with their ends, ready to write."""

    PIECE = 1000

    def __init__(self, lines: Lines) -> None:
        super().__init__(-(-len(lines) // self.PIECE), lambda index: next(self.starting_at(index)))
        self._bare = lines

    def starting_at(self, first: int) -> Iterator[str]:
        lines = self._bare.starting_at(first * self.PIECE)
        while piece := list(islice(lines, self.PIECE)):
            yield "\n".join(piece) + "\n"


def join(*parts: Sequence[str]) -> Sections:
    return Sections([len(part) for part in parts], parts.__getitem__)


def find(log: Lines, query: str, start: int, progress: Progress) -> int:
    """The next line with these words, going on from the top after the end."""
    wanted = " ".join(query.lower().split())
    for first in dict.fromkeys([min(start, len(log)), 0]):
        for number, text in enumerate(log.starting_at(first), first):
            if wanted in text.lower().replace("  ", " "):
                return number
            if number % 256 == 0:
                progress(number / len(log))
    raise InputError(f"the log has no {query!r}")
