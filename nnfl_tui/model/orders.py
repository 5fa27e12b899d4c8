"""The order of the samples in each epoch."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from nnfl_tui.model.bits import Array


class Orders:
    """Call it with an epoch's number. With a seed, each has a shuffle of its own."""

    def __init__(self, count: int, seed: int | None) -> None:
        self._count = count
        self._seed = seed
        self._cached = lru_cache(maxsize=2)(self._order)

    def __call__(self, epoch: int) -> Array:
        return self._cached(0 if self._seed is None else epoch)

    def _order(self, epoch: int) -> Array:
        if self._seed is None:
            return np.arange(self._count)
        return np.random.default_rng([self._seed, epoch, 1]).permutation(self._count)
