"""A long array that can be edited, and worked through, without copying it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from math import prod

import numpy as np

from nnfl_tui.model.bits import Array
from nnfl_tui.model.progress import Progress, unwatched

SMALL = 4096  # bytes; neighbouring parts are joined up to this size
STRETCH = 2**16  # values that are handled between two reports of progress


class Rows:
    """Arrays laid end to end, which never change. An edit shares the rows that it leaves alone."""

    def __init__(self, *parts: Array) -> None:
        self.parts = [parts[0]]
        for part in parts[1:]:
            if not len(self.parts[-1]):
                self.parts[-1] = part
            elif self.parts[-1].nbytes + part.nbytes <= SMALL:
                self.parts[-1] = np.concatenate([self.parts[-1], part])
            elif len(part):
                self.parts.append(part)
        self._starts = list(accumulate(map(len, self.parts), initial=0))
        self.shape = (self._starts[-1], *parts[0].shape[1:])
        self.size = prod(self.shape)
        self.dtype = parts[0].dtype
        self.decimal_places: tuple[int | None, float] | None = None  # `exact` finds and keeps them

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, index: int | slice | Array) -> Array:
        """One row, a run of rows, or the rows with these numbers."""
        if len(self.parts) == 1:
            return self.parts[0][index]
        if isinstance(index, slice):
            views = self._views(*index.indices(len(self))[:2])
            return views[0] if len(views) == 1 else np.concatenate(views)
        if isinstance(index, np.ndarray):
            rows = np.empty((len(index), *self.shape[1:]), self.dtype)
            owners = np.searchsorted(self._starts, index, "right") - 1
            for owner in np.unique(owners).tolist():
                own = owners == owner
                rows[own] = self.parts[owner][index[own] - self._starts[owner]]
            return rows
        row = range(len(self))[index]
        return self._views(row, row + 1)[0][0]

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Rows)
            and self.shape == other.shape
            and all(_same(self[span], other[span]) for span in self.spans())
        )

    def _views(self, start: int, stop: int) -> list[Array]:
        first = min(bisect_right(self._starts, start), len(self.parts)) - 1
        last = max(first + 1, bisect_right(self._starts, stop - 1))
        return [
            part[max(0, start - at) : max(0, stop - at)]
            for part, at in zip(self.parts[first:last], self._starts[first:last])
        ]

    def spliced(self, start: int, stop: int, new: Array) -> Rows:
        """These rows, with those from `start` to `stop` replaced by any number of others."""
        if np.array_equal(self[start:stop], new):
            return self
        return Rows(*self._views(0, start), new, *self._views(stop, len(self)))

    def spans(self, progress: Progress = unwatched, width: int = 1) -> Iterator[slice]:
        """Slices that cover the rows. `width` is the work on a row, if more than its size."""
        step = max(1, STRETCH // max(width, prod(self.shape[1:])))
        for first in range(0, len(self), step):
            progress(first / len(self))
            yield slice(first, first + step)


def _same(left: Array, right: Array) -> bool:
    shared = left.ctypes.data == right.ctypes.data and left.strides == right.strides
    return shared or np.array_equal(left, right)
