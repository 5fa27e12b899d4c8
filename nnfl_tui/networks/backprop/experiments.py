"""The experiments on backpropagation, and what they are given."""

from __future__ import annotations

from nnfl_tui.model.bits import Array
from nnfl_tui.model.experiments import backprop
from nnfl_tui.networks.backprop.document import BackpropDocument

EXPERIMENTS = ON_SCREEN = backprop.EXPERIMENTS


def own_data(document: BackpropDocument) -> tuple[Array, ...]:
    return document.arrays
