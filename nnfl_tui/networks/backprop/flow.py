"""One sample's way through the network, as far as some step, and each step's sum in words."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nnfl_tui.model.backprop import Backprop
from nnfl_tui.model.backprop.plan import Plan
from nnfl_tui.model.backprop.rule import KINDS, slope
from nnfl_tui.model.backprop.trainer import Record, State
from nnfl_tui.model.bits import Array
from nnfl_tui.networks.backprop.document import BackpropDocument
from nnfl_tui.session.wording import short, sum_of_products, vector

PHASES = ("forward", "backward", "update")
Neuron = tuple[int, int]  # its layer, counting from the first hidden one, and its place there


def steps_a_sample(network: Backprop) -> int:
    """One for the input, and then three for each neuron."""
    return 1 + len(PHASES) * sum(network.sizes[1:])


def _n(value: float) -> str:
    return short(value, 4)


def _factor(value: float) -> str:
    return f"({_n(value)})" if value < 0 else _n(value)


@dataclass(frozen=True, eq=False)
class Flow:
    document: BackpropDocument
    network: Backprop  # as the sample met it
    record: Record
    targets: Array | None  # None for an input that is no sample
    after: State | None = None  # in training, what the sample leaves
    position: int | None = None  # in training, the step within the sample's turn

    @property
    def plan(self) -> Plan:
        assert self.network.plan
        return self.network.plan

    @cached_property
    def _counts(self) -> tuple[int, ...]:
        return self.network.sizes[1:]

    @cached_property
    def at(self) -> tuple[str, Neuron] | None:
        """The phase and the neuron of this step. The last two phases start from the outputs."""
        if not self.position:
            return None
        phase, place = divmod(self.position - 1, sum(self._counts))
        for layer in range(len(self._counts))[:: -1 if phase else 1]:
            if place < self._counts[layer]:
                break
            place -= self._counts[layer]
        return PHASES[phase], (layer, place)

    def done(self, phase: str, layer: int) -> int:
        """How many of a layer's neurons have been through this phase."""
        count, wanted = self._counts[layer], PHASES.index(phase)
        if self.position is None:
            return count * (phase == "forward")
        if not self.at or (now := PHASES.index(self.at[0])) != wanted:
            return count * (bool(self.at) and now > wanted)
        active, place = self.at[1]
        return place + 1 if layer == active else count * ((layer > active) == bool(wanted))

    @cached_property
    def updated(self) -> Backprop:
        """The network with the changes that have been made by this step."""
        if not (self.after and self.at and self.at[0] == "update"):
            return self.network
        layers = list(self.network.layers)
        for layer, new in enumerate(self.after.layers):
            layers[layer] = np.where(
                np.arange(new.shape[1]) < self.done("update", layer), new, layers[layer]
            )
        return self.network.holding(tuple(layers))

    def name(self, layer: int, place: int) -> str:
        """Layer -1 is the inputs."""
        if layer < 0:
            return self.document.columns[place]
        if layer == len(self._counts) - 1:
            return f"y{place + 1}" if self._counts[-1] > 1 else "y"
        return f"h{f'{layer + 1}.' * (len(self._counts) > 2)}{place + 1}"

    # In words

    def explain(self) -> str:
        if not self.at:
            scaled = "standardized " * bool(self.network.scaling)
            wanted = "" if self.targets is None else f", and the target is {vector(self.targets)}"
            return f"The {scaled}input is {vector(self.record.outputs[0][:-1])}{wanted}."
        phase, neuron = self.at
        return f"{phase.title()}, {getattr(self, phase)(*neuron)}"

    def forward(self, layer: int, place: int) -> str:
        weights, senders = self.network.layers[layer][:, place], self.record.outputs[layer]
        total, output = self.record.sums[layer][place], self.record.outputs[layer + 1][place]
        bias = f" + bias {_factor(weights[-1])}" * (self.plan.bias != "none")
        kind, terms = self.plan.kinds[layer], sum_of_products(weights[:-1], senders[:-1], 4)
        result = "" if kind == "linear" else f", and {kind}({_n(total)}) = {_n(output)}"
        return f"{self.name(layer, place)}: {terms}{bias} = {_n(total)}{result}."

    def _slope(self, layer: int, place: int) -> float | None:
        """None where cross-entropy cancels it."""
        if self.plan.loss == "cross-entropy" and layer == len(self._counts) - 1:
            return None
        return slope(KINDS[self.plan.kinds[layer]], self.record.outputs[layer + 1][place])

    def backward(self, layer: int, place: int) -> str:
        if layer < len(self._counts) - 1:
            onward = self.network.layers[layer + 1][place], self.record.deltas[layer + 1]
            words, terms = "Σ weight × δ", sum_of_products(*onward, 3)
        else:
            assert self.targets is not None
            output = self.record.outputs[-1][place]
            words, terms = "target - output", f"{_n(self.targets[place])} - {_factor(output)}"
        name, delta = self.name(layer, place), _n(self.record.deltas[layer][place])
        if (steepness := self._slope(layer, place)) is None:
            return f"{name}: δ = {words} = {terms} = {delta}. Cross-entropy needs no slope."
        return f"{name}: δ = ({words}) × slope = ({terms}) × {_n(steepness)} = {delta}."

    def update(self, layer: int, place: int) -> str:
        assert self.after
        plan, senders = self.plan, self.record.outputs[layer][:-1]
        step = f"rate × δ × input = {_n(plan.rate)} × {_factor(self.record.deltas[layer][place])}"
        start = f"{self.name(layer, place)}: {step} × {vector(senders, 3)}"
        new, old = self.after.layers[layer][:, place], self.network.layers[layer][:, place]
        if plan.batch and np.array_equal(new, old):
            return f"{start} is added to the batch."
        more = ", with the batch" if plan.batch else ", with momentum" * bool(plan.momentum)
        bias = f", bias {_n(new[-1])}" * (plan.bias == "learned")
        return f"{start}{more}, gives weights {vector(new[:-1], 3)}{bias}."

    def gradient(self, layer: int, place: int, sender: int) -> str:
        """The chain of factors from the loss back to one weight."""
        if self.targets is None:
            return "This input has no target, so no gradient; [ and ] in Network take a sample."
        is_output, senders = layer == len(self._counts) - 1, self.record.outputs[layer]
        chain = [
            (
                "(output - target)" if is_output else "(-Σ weight × δ)",
                -self.record.blames[layer][place],
            )
        ]
        if (steepness := self._slope(layer, place)) is not None:
            chain.append(("slope", steepness))
        if sender < len(senders) - 1:
            chain.append((self.name(layer - 1, sender), senders[sender]))
        words, values = zip(*chain)
        product = f" = {_n(float(np.prod(values)))}" * (len(chain) > 1)
        return f"∂E/∂w = {' × '.join(words)} = {' × '.join(map(_factor, values))}{product}."
