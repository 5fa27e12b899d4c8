"""One input's turn on the map, and each of its steps in words."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from nnfl_tui.model.bits import Array
from nnfl_tui.model.kohonen import Kohonen
from nnfl_tui.model.kohonen.trainer import Record
from nnfl_tui.session.wording import short, sum_of_products, vector

PHASES = DISTANCES, WINNER, NEIGHBOURHOOD, UPDATE = range(4)


def neuron_name(network: Kohonen, neuron: int) -> str:
    """Its number, and on a grid its row and column."""
    rows, columns = network.sides
    if rows == 1:
        return f"neuron {neuron}"
    row, column = divmod(neuron, columns)
    return f"neuron {neuron} (row {row}, column {column})"


@dataclass(frozen=True, eq=False)
class Turn:
    before: Kohonen
    inputs: Array  # as the weights meet them
    record: Record
    after: Kohonen
    phase: int = WINNER  # which is as far as an input goes that is only being tried

    @property
    def network(self) -> Kohonen:
        return self.after if self.phase == UPDATE else self.before

    @property
    def winner(self) -> int | None:
        return self.record.winner if self.phase >= WINNER else None

    @property
    def by_dot(self) -> bool:
        return self.before.winner == "dot"

    def sum_for(self, neuron: int) -> str:
        """Its squared distance from the input, or its dot product, term by term."""
        weights = self.before.weights[neuron]
        total = short(self.record.scores[neuron], 4)
        if self.by_dot:
            return f"{sum_of_products(weights, self.inputs, 4)} = {total}"
        count = len(weights) if len(weights) <= 4 else 2
        pairs = zip(self.inputs[:count].tolist(), weights[:count].tolist())
        terms = [f"({short(x, 3)} - {short(w, 3)})²".replace("- -", "+ ") for x, w in pairs]
        if count < len(weights):
            terms.append(f"… ({len(weights):,} terms)")
        return f"{' + '.join(terms)} = {total}"

    def explain(self) -> str:
        return (self._distances, self._winner, self._neighbourhood, self._update)[self.phase]()

    def _distances(self) -> str:
        measure = "dot product with" if self.by_dot else "squared distance from"
        return f"Each neuron finds its {measure} it. Neuron 0: {self.sum_for(0)}."

    def _winner(self) -> str:
        winner = self.record.winner
        name = neuron_name(self.before, winner)
        best = "largest dot product" if self.by_dot else "least squared distance"
        return f"The winner is {name}, with the {best}: {self.sum_for(winner)}."

    def _neighbourhood(self) -> str:
        _, _, shares, rate, radius = self.record
        start = f"Radius {short(radius, 3)}, rate {short(rate, 4)}:"
        moving = int(np.count_nonzero(shares))
        assert self.before.plan
        if moving <= 1:
            return f"{start} only the winner learns, and it moves that share of the way."
        if self.before.plan.neighbourhood == "flat":
            return f"{start} the {moving:,} neurons within the radius move that share of the way."
        return (
            f"{start} a neuron d from the winner moves rate × exp(-d² / 2 radius²) of the way. "
            f"Next to it, that is {short(np.sort(shares)[-2], 4)}."
        )

    def _update(self) -> str:
        winner = self.record.winner
        old, new = (vector(each.weights[winner], 4, 3) for each in (self.before, self.after))
        change = f"{short(self.record.rate, 4)} × ({vector(self.inputs, 4, 3)} - weights)"
        return f"The winner's weights {old} + {change} = {new}."
