"""Labelled rows: a list of patterns, or a table of samples."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np

from nnfl_tui.files.saved import Record
from nnfl_tui.model import limits
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.rows import Rows
from nnfl_tui.session.numbers import from_saved, to_saved

T = TypeVar("T", bound=tuple[Any, bytes])


@dataclass(frozen=True)
class Dataset(Generic[T]):
    """It never changes, and an edited one shares all that is the same, so undo is cheap."""

    ITEM: ClassVar[Any]  # makes one entry from its label and its row
    DTYPE: ClassVar[type]

    values: Rows
    labels: Rows

    def __post_init__(self) -> None:
        if len(self.values) != len(self.labels):
            raise InputError("the rows and their names or labels differ in number")
        limits.within(limits.ROWS, len(self), "rows")
        limits.within(limits.CELLS, self.values.size, "values")

    @classmethod
    def from_arrays(cls, values: Array, labels: Sequence[Any]) -> Self:
        return cls(Rows(np.ascontiguousarray(values, cls.DTYPE)), Rows(np.array(labels, object)))

    @classmethod
    def of(cls, items: Iterable[T], width: int = -1) -> Self:
        """`width` is needed only where there may be no items."""
        items = list(items)
        values: Array = np.frombuffer(b"".join(data for _, data in items), cls.DTYPE)
        return cls.from_arrays(values.reshape(len(items), width), [label for label, _ in items])

    @property
    def width(self) -> int:
        return self.values.shape[1]

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, index: int) -> T:
        return type(self).ITEM(self.labels[index], self.values[index].tobytes())

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, range(len(self)))

    def __add__(self, more: Self) -> Self:
        return self._spliced(len(self), len(self), more)

    def swapped(self, index: int, *new: T) -> Self:
        """With one entry replaced by any number of others. An index past the end adds them."""
        return self._spliced(index, min(index + 1, len(self)), self.of(new, self.width))

    def _spliced(self, start: int, stop: int, new: Self) -> Self:
        values = self.values.spliced(start, stop, new.values[:])
        return type(self)(values, self.labels.spliced(start, stop, new.labels[:]))

    def moved(self, index: int, place: int) -> Self:
        return self.swapped(index)._spliced(place, place, self.of([self[index]]))

    def take(self, numbers: Array) -> Self:
        return type(self)(Rows(self.values[numbers]), Rows(self.labels[numbers]))

    def matching(self, data: bytes) -> list[int]:
        """The entries that have this row, whatever their labels."""
        row: Array = np.frombuffer(data, self.DTYPE)
        same = [(self.values[span] == row).all(axis=1) for span in self.values.spans()]
        return np.flatnonzero(np.concatenate(same)).tolist() if same else []

    def record(self) -> Record:
        return {"labels": self.labels[:].tolist(), "values": to_saved(self.values)}

    @classmethod
    def from_record(cls, record: Record, width: int) -> Self:
        labels = record["labels"]
        kinds = set(map(type, labels))
        if not isinstance(labels, list) or not (kinds <= {str} or kinds <= {int, float}):
            raise InputError("labels must be all numbers or all text")
        return cls(from_saved(record["values"], width, cls.DTYPE), Rows(np.array(labels, object)))
