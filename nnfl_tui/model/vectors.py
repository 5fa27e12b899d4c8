"""The few operations on vectors that the rules are written with.

numba cannot compile these numpy calls without making temporary arrays, so `numba_backend`
spells each one as a loop. No rule's logic is in either place.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from nnfl_tui.model.bits import Array


def dot(a: Array, b: Array) -> Any:
    return a.dot(b)


def dot_with_error(a: Array, b: Array, rounding: float) -> tuple[Any, Any]:
    """The dot product, and `rounding` times the total size of its terms."""
    return a.dot(b), rounding and rounding * np.abs(a).dot(np.abs(b))


def dot_in_order(a: Array, b: Array) -> Any:
    """Added from first to last, so that floats round alike however the rule is run."""
    return np.add.accumulate(a * b)[-1]


def products_in_order(rows: Array, b: Array, sums: Array) -> None:
    """`dot_in_order` for each row."""
    sums[:] = np.add.accumulate(rows * b, axis=1)[:, -1]


def add(a: Array, factor: Any, b: Array) -> None:
    a += factor * b


def weigh(a: Array, rows: Array, sums: Array) -> None:
    """a @ rows, added in order."""
    sums[:] = np.add.accumulate(a[:, None] * rows)[-1]


def add_outer(rows: Array, factor: float, a: Array, b: Array) -> None:
    """Into as many of the rows as `a` has values."""
    rows[: len(a)] += (factor * a)[:, None] * b


def add_with_momentum(
    rows: Array, changes: Array, momentum: float, factor: float, a: Array, b: Array
) -> None:
    """`add_outer`, and a share of the last changes as well. Those become these."""
    changes[: len(a)] = momentum * changes[: len(a)] + (factor * a)[:, None] * b
    rows += changes


def squared_distances(a: Array, columns: Array, sums: Array) -> None:
    """From `a` to each column, added in order."""
    sums[:] = np.add.accumulate(np.square(a[:, None] - columns))[-1]


def distance_to_column(a: Array, columns: Array, which: Any) -> Any:
    """One of the `squared_distances`."""
    return np.add.accumulate(np.square(a - columns[:, which]))[-1]


def outer(flat: Array, factor: float, a: Array, b: Array) -> None:
    """The outer product times a factor, row by row."""
    flat[:] = ((factor * a)[:, None] * b).ravel()


def pull(columns: Array, shares: Array, a: Array) -> None:
    """Move each column its share of the way to `a`."""
    columns += shares * (a[:, None] - columns)


def copy(a: Array, b: Array) -> None:
    a[:] = b


# For bits that are packed 64 to a number.


def count_ones(bits: Array) -> int:
    return int(np.bitwise_count(bits).sum())


def count_shared(rows: Array, bits: Array, counts: Array) -> None:
    """How many ones each row has in common with these bits."""
    counts[: len(rows)] = np.bitwise_count(rows & bits).sum(axis=1)


def intersect(a: Array, b: Array) -> None:
    a &= b
