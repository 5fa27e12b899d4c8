"""The Kohonen map: the neuron nearest an input wins, and it and its neighbours move towards it.

For an input x, at rate η and radius r:

    winner   c = the j with the least |x - w_j|², or else with the largest x·w_j
    update   w_j ← w_j + η h_j (x - w_j)

h_j depends on how many rows and columns lie between j and c on the map:

    flat       h = 1 if both are at most r, and else 0
    Gaussian   h = exp(-(rows² + columns²) / 2r²)

Either is a factor for the rows times one for the columns. The weights are held with a column for
each neuron, and the lowest-numbered neuron wins a tie.
"""

from __future__ import annotations

import math

from nnfl_tui.model.bits import Array
from nnfl_tui.model.compiling import part, rule
from nnfl_tui.model.vectors import distance_to_column, outer, pull, squared_distances, weigh


@part
def fill_nearness(factors: Array, centre: int, radius: float, gaussian: bool, ring: bool) -> None:
    """h along one side of the map."""
    for place in range(len(factors)):
        steps = abs(place - centre)
        if ring:
            steps = min(steps, len(factors) - steps)
        if gaussian and 0 < steps < 9 * radius:  # further off, it is too small to move a weight
            factors[place] = math.exp(-steps * steps / (2 * radius * radius))
        else:
            factors[place] = 1.0 if steps <= radius else 0.0


@rule
def learn(
    weights: Array,
    inputs: Array,
    order: Array,
    rates: Array,  # this and the next have an entry for each turn
    radii: Array,
    by_dot: bool,
    gaussian: bool,
    ring: bool,
    total: float,  # of the winners' distances so far in this epoch
    winners: Array,  # filled in at each turn
    scores: Array,  # the rest are the last turn's record: each squared distance or dot product,
    down: Array,  # h by row and by column,
    across: Array,
    shares: Array,  # and η h for each neuron
) -> float:
    for turn, sample in enumerate(order):
        x = inputs[sample]
        if by_dot:
            weigh(x, weights, scores)
        else:
            squared_distances(x, weights, scores)
        winner = int(scores.argmax() if by_dot else scores.argmin())
        total += math.sqrt(distance_to_column(x, weights, winner) if by_dot else scores[winner])
        winners[turn] = winner

        fill_nearness(down, winner // len(across), radii[turn], gaussian, ring)
        fill_nearness(across, winner % len(across), radii[turn], gaussian, ring)
        outer(shares, rates[turn], down, across)
        pull(weights, shares, x)
    return total
