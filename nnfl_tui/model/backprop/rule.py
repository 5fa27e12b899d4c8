"""Backpropagation: each weight moves down the gradient of the loss, by the chain rule.

For an input with targets t, at rate η and momentum α:

    forward    s_j = Σ_i w_ij y_i,  y_j = f(s_j),  layer by layer
    loss       E = 1/2 Σ_k (t_k - y_k)²
    backward   δ_k = (t_k - y_k) f'(s_k)       at an output
               δ_j = (Σ_k w_jk δ_k) f'(s_j)    at a hidden neuron
    update     Δw_ij = η δ_j y_i + α (the last Δw_ij),  since ∂E/∂w_ij = -δ_j y_i

Under cross-entropy loss the slope cancels at an output, which leaves δ_k = t_k - y_k.

Each layer's outputs end with a constant 1, whose weights are the next layer's biases. So a
layer's matrix has a row for each sending neuron, and then a row of biases.
"""

from __future__ import annotations

import math

from nnfl_tui.model.bits import Array
from nnfl_tui.model.compiling import part, rule
from nnfl_tui.model.vectors import add_outer, add_with_momentum, copy, products_in_order, weigh

LOGISTIC, TANH, RELU, LINEAR = range(4)
KINDS = {"logistic": LOGISTIC, "tanh": TANH, "relu": RELU, "linear": LINEAR}
Layers = tuple[Array, ...]


@part
def activate(kind: int, total: float) -> float:
    if kind == LOGISTIC:
        return 1 / (1 + math.exp(min(-total, 700.0)))
    if kind == TANH:
        return math.tanh(total)
    return 0.0 if kind == RELU and total < 0 else total


@part
def slope(kind: int, output: float) -> float:
    """f'(s), from f(s)."""
    if kind == LOGISTIC:
        return output * (1 - output)
    if kind == TANH:
        return 1 - output * output
    return 0.0 if kind == RELU and output <= 0 else 1.0


@rule
def learn(
    weights: Layers,
    changes: Layers,  # the last Δw of each weight, or in a batch the sum so far
    inputs: Array,
    targets: Array,
    order: Array,
    kinds: Array,  # each layer's f
    cross_entropy: bool,
    rate: float,
    momentum: float,
    batch: bool,  # then the caller adds the changes to the weights, at the end of the epoch
    fixed_biases: bool,
    error: float,  # the squared loss so far in this epoch
    outputs: Layers,  # y, from the inputs on. This and the rest are the last sample's record
    sums: Layers,  # s
    blames: Layers,  # t - y at an output, and Σ w δ at a hidden neuron
    deltas: Layers,  # δ
) -> float:
    last = len(weights) - 1
    for sample in order:
        copy(outputs[0][:-1], inputs[sample])
        for layer in range(last + 1):
            s, y = sums[layer], outputs[layer + 1]
            weigh(outputs[layer], weights[layer], s)
            for j in range(len(s)):
                y[j] = activate(kinds[layer], s[j])

        for layer in range(last, -1, -1):
            blame, delta, y = blames[layer], deltas[layer], outputs[layer + 1]
            if layer == last:
                for k in range(len(blame)):
                    blame[k] = targets[sample, k] - y[k]
                    error += blame[k] * blame[k] / 2
            else:
                products_in_order(weights[layer + 1][:-1], deltas[layer + 1], blame)
            cancels = cross_entropy and layer == last
            for j in range(len(delta)):
                delta[j] = blame[j] if cancels else blame[j] * slope(kinds[layer], y[j])

        for layer in range(last + 1):
            senders = outputs[layer][: len(outputs[layer]) - fixed_biases]
            if batch:
                add_outer(changes[layer], rate, senders, deltas[layer])
            elif momentum:
                add_with_momentum(
                    weights[layer], changes[layer], momentum, rate, senders, deltas[layer]
                )
            else:
                add_outer(weights[layer], rate, senders, deltas[layer])
    return error
