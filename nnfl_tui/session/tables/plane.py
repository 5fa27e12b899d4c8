"""A layer's weighted sums on two features, with the others held at their means."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from nnfl_tui.model.bits import Array
from nnfl_tui.model.scaling import Scaling


class Plane(NamedTuple):
    """Each neuron's sum at (x, y) is a x + b y - c, so its line is where a x + b y = c."""

    a: Array
    b: Array
    c: Array

    @classmethod
    def of(
        cls,
        weights: Array,
        biases: Array,
        scaling: Scaling | None,
        means: Array,
        axes: tuple[int, int],
    ) -> Plane:
        if scaling:  # back in the samples' own units
            weights = weights / scaling.deviations
            biases = biases - weights @ scaling.means
        a = weights[:, axes[0]]
        b = weights[:, axes[1]] * (axes[0] != axes[1])  # a lone feature has no second axis
        return cls(a, b, a * means[axes[0]] + b * means[axes[1]] - weights @ means - biases)

    def sums(self, x: Array, y: Array) -> Array:
        """A row a place."""
        return np.outer(x, self.a) + np.outer(y, self.b) - self.c
