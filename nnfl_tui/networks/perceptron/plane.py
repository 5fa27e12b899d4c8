"""What a Perceptron does on two of its features, with the others held at their means."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from nnfl_tui.model.bits import Array
from nnfl_tui.model.perceptron import Perceptron
from nnfl_tui.model.scaling import Scaling


class Plane(NamedTuple):
    """Each output's margin at (x, y) is a x + b y - c."""

    a: Array
    b: Array
    c: Array

    @classmethod
    def of(cls, network: Perceptron, means: Array, axes: tuple[int, int]) -> Plane:
        weights, thresholds, (across, up) = network.weights, network.thresholds, axes
        if isinstance(network.scaling, Scaling):  # back in the samples' own units
            weights = weights / network.scaling.deviations
            thresholds = thresholds + weights @ network.scaling.means
        a, b = weights[:, across], weights[:, up] * (up != across)
        return cls(a, b, thresholds - weights @ means + a * means[across] + b * means[up])

    def margins(self, x: Array, y: Array) -> Array:
        """With an output along the last axis."""
        return np.multiply.outer(x, self.a) + np.multiply.outer(y, self.b) - self.c
