"""Hopfield weight matrices, held as factors, and the rules that make them.

Every rule's matrix is a sum of a few outer products. Keeping the factors makes a network of
16,384 neurons a few megabytes, where its matrix would be a gigabyte.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nnfl_tui.model.bits import Array, Bits, bipolar

Neurons = Array | slice
EVERY = slice(None)


@dataclass(frozen=True, eq=False)
class Weights:
    """The matrix ``left @ right.T + diag(diagonal)``. A `left` of None is the identity."""

    left: Array | None
    right: Array
    diagonal: Array
    whole: bool = False  # every factor is an integer, so arithmetic is exact

    @classmethod
    def dense(cls, matrix: Array) -> Weights:
        right = np.array(matrix.T, dtype=float, order="C")
        whole = bool(np.all(right == np.rint(right)) and np.abs(right).max() < 2**31)
        return cls(None, right, np.zeros(len(right)), whole)

    def __len__(self) -> int:
        return len(self.right)

    def gather(self, states: Array, neurons: Neurons = EVERY) -> Array:
        """The first half of a product. Under Hebb's rule: the overlap with each pattern."""
        return states @ self.right[neurons]

    def spread(self, gathered: Array, neurons: Neurons = EVERY) -> Array:
        """The second half: what these neurons receive, before the diagonal's share."""
        return gathered[..., neurons] if self.left is None else gathered @ self.left[neurons].T

    def activations(self, states: Array) -> Array:
        return self.spread(self.gather(states)) + self.diagonal * states

    def block(self, rows: Array, columns: Array) -> Array:
        """The cells where these rows and columns cross, without building the rest."""
        cells = self.spread(self.right[columns], rows).T
        return self.settled(cells + (rows[:, None] == columns) * self.diagonal[columns], rows, 0)

    def matrix(self) -> Array:
        # A product of an array with its own transpose takes a slow path; the copy avoids it.
        cells = self.right.T.copy() if self.left is None else self.left @ self.right.T.copy()
        cells.flat[:: len(self) + 1] += self.diagonal
        if self.whole:
            return cells.astype(np.int32)
        return self.settled(cells, EVERY, 0)

    def settled(self, sums: Array, neurons: Neurons = EVERY, axis: int = -1) -> Array:
        """The sums, made exactly 0 where they are only rounding error: it never decides a tie."""
        if self.whole:
            return sums
        error = self._rounding_error[neurons]
        return np.where(np.abs(sums) <= (error[:, None] if axis == 0 else error), 0.0, sums)

    @cached_property
    def _rounding_error(self) -> Array:
        reach = np.abs(self.right).sum(axis=0)
        return 2.0**-43 * (reach if self.left is None else np.abs(self.left) @ reach)

    def scaled(self, factor: float) -> Weights:
        if factor == 1:
            return self
        scale = np.float64(factor)
        return Weights(self.left, self.right * scale, self.diagonal * scale)

    def with_diagonal(self, values: Array | float) -> Weights:
        own = self.right.diagonal() if self.left is None else np.vecdot(self.left, self.right)
        return replace(self, diagonal=values - own)

    def plus(self, left: Array, right: Array) -> Weights:
        """These weights and some more outer products."""
        if self.left is None:
            return Weights(None, self.right + right @ left.T, self.diagonal)
        left, right = np.hstack([self.left, left]), np.hstack([self.right, right])
        if left.shape[1] > len(self):  # the matrix is now smaller than its factors
            return Weights(None, right @ left.T, self.diagonal)
        return Weights(left, right, self.diagonal)

    def with_cells(self, cells: Mapping[tuple[int, int], float]) -> Weights:
        """These weights with single cells replaced; each change is one more outer product."""
        left, right = np.zeros((2, len(self), len(cells)))
        for term, ((row, column), value) in enumerate(cells.items()):
            left[row, term] = 1
            right[column, term] = value - self.block(np.array([row]), np.array([column])).item()
        return self.plus(left, right)


def hebb(patterns: Bits) -> Weights:
    """The sum of the patterns' outer products."""
    # Floats take the fast matrix product, and float32 holds every integer below 2^24.
    dtype = np.float32 if 3 * patterns.size < 2**24 else np.float64
    columns = bipolar(np.ascontiguousarray(patterns.T), dtype)
    return Weights(columns, columns, np.zeros(len(columns), dtype), whole=True)


def projection(patterns: Bits) -> Weights:
    """The projection onto the patterns' span: the pseudo-inverse rule."""
    directions, lengths, _ = np.linalg.svd(bipolar(patterns).T, full_matrices=False)
    basis = np.ascontiguousarray(directions[:, lengths > 1e-10 * lengths.max(initial=0)])
    return Weights(basis, basis, np.zeros(len(basis)))


def storkey(patterns: Bits) -> Weights:
    """Storkey's rule: Hebb's, less what the weights so far already make of each pattern.

    With h = W x and v = (x/2 - h) / n, storing x turns the weights off the diagonal into
    (1 + 2/n) W + x v' + v x'. The growth is applied once a batch, so each v is divided by it.
    """
    size = patterns.shape[1]
    growth = 1 + 2 / size
    weights = Weights(np.zeros((size, 0)), np.zeros((size, 0)), np.zeros(size))
    self_weights = np.zeros(size)
    for first in range(0, len(patterns), size):  # longer batches would lose digits to the growth
        xs = bipolar(patterns[first : first + size])
        vs, own = np.zeros_like(xs), np.zeros(size)
        for k, x in enumerate(xs):
            h = weights.activations(x) + (vs[:k] @ x) @ xs[:k] + (xs[:k] @ x) @ vs[:k] - own * x
            v = (x / 2 - growth**k * h) / size
            vs[k] = v / growth ** (k + 1)
            own += 2 * x * vs[k]
            self_weights += 2 * x * v
        weights = weights.plus(np.vstack([xs, vs]).T, np.vstack([vs, xs]).T)
        weights = weights.scaled(growth ** len(xs)).with_diagonal(0)
    return weights.with_diagonal(self_weights)


RULES: dict[str, Callable[[Bits], Weights]] = {
    "hebb": hebb,
    "storkey": storkey,
    "projection": projection,
}
