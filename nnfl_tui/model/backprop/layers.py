"""A network's numbers: drawing them, checking typed ones, and passing many samples through."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnfl_tui.model import limits
from nnfl_tui.model.backprop.rule import Layers
from nnfl_tui.model.backprop.settings import HIDDEN, MOST_WEIGHTS
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.exact import as_reals

# `rule.activate` for whole arrays. It is for scoring, which need not round as training does.
FUNCTIONS: dict[str, Any] = {
    "logistic": lambda sums: 1 / (1 + np.exp(np.minimum(-sums, 700))),
    "tanh": np.tanh,
    "relu": lambda sums: np.maximum(sums, 0),
    "linear": lambda sums: sums,
}


def check_sizes(sizes: Sequence[int]) -> None:
    limits.within(MOST_WEIGHTS, sum((a + 1) * b for a, b in pairwise(sizes)), "weights")


def seeded(sizes: Sequence[int], activation: str, seed: int, biased: bool) -> Layers:
    """Uniform, over a range that shrinks with a neuron's inputs so that no sum starts saturated."""
    check_sizes(sizes)
    rng = np.random.default_rng(seed)
    gain = {"logistic": 2.0, "tanh": 1.5, "relu": 2.0}[activation]
    layers = tuple(
        rng.uniform(-1, 1, (a + 1, b)) * min(1, gain / a**0.5) for a, b in pairwise(sizes)
    )
    for layer in layers:
        layer[:] = layer.round(max(2, len(str(len(layer)))))  # short enough to check by hand
        layer[-1] *= biased
    return layers


def typed(weights: Sequence[ArrayLike], biases: Sequence[ArrayLike] | None) -> Layers:
    """From a matrix a layer, with a row for each receiving neuron."""
    matrices = [np.atleast_2d(as_reals(matrix, "weights")) for matrix in weights]
    if len(matrices) < 2 or any(matrix.ndim != 2 or not matrix.size for matrix in matrices):
        raise InputError("give a matrix of weights for each hidden layer, and one for the outputs")
    HIDDEN([len(matrix) for matrix in matrices[:-1]])
    for number, (before, after) in enumerate(pairwise(matrices), 1):
        if after.shape[1] != len(before):
            raise InputError(
                f"layer {number} has {len(before)} neurons, but the next layer's rows have "
                f"{after.shape[1]} weights; give a row for each receiving neuron"
            )
    check_sizes([matrices[0].shape[1], *map(len, matrices)])
    layers = tuple(np.vstack([matrix.T, np.zeros(len(matrix))]) for matrix in matrices)
    return with_biases(tuple(map(np.ascontiguousarray, layers)), biases)


def with_biases(layers: Layers, biases: Sequence[ArrayLike] | None) -> Layers:
    if biases is None:
        return layers
    rows = [as_reals(each, "biases").ravel() for each in biases]
    each_fits = all(len(row) in (1, layer.shape[1]) for row, layer in zip(rows, layers))
    if len(rows) != len(layers) or not each_fits:
        raise InputError("give each layer one bias, or one for each of its neurons")
    for layer, row in zip(layers, rows):
        layer[-1] = row
    return layers


def cut_weights(
    flat: Sequence[float], inputs: int, hidden: Sequence[int] | None, outputs: int
) -> list[Array]:
    """A typed list as a matrix a layer. One hidden layer's size follows from its length."""
    sizes = [inputs, *(hidden or [max(1, len(flat) // (inputs + outputs))]), outputs]
    ends = list(accumulate(a * b for a, b in pairwise(sizes)))
    if len(flat) != ends[-1]:
        shape = "-".join(map(str, sizes))
        raise InputError(f"a {shape} network has {ends[-1]:,} weights, not {len(flat):,}")
    return [part.reshape(rows, -1) for part, rows in zip(np.split(np.array(flat), ends), sizes[1:])]


def cut_biases(flat: Sequence[float], sizes: Sequence[int]) -> list[Array]:
    if len(flat) not in (1, len(sizes), sum(sizes)):
        raise InputError(f"give {len(sizes)} biases, one a layer, or {sum(sizes):,}, one a neuron")
    if len(flat) != sum(sizes):
        return list(np.resize(flat, len(sizes)))
    return np.split(np.array(flat), list(accumulate(sizes))[:-1])


def onward(layers: Layers, kinds: Sequence[str], sums: Array) -> Array:
    """The outputs, from the first hidden layer's sums."""
    for layer, kind in zip(layers[1:], kinds):
        sums = FUNCTIONS[kind](sums) @ layer[:-1] + layer[-1]
    return FUNCTIONS[kinds[-1]](sums)
