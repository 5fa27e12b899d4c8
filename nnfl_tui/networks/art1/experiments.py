"""The experiments on ART1, and what they are given."""

from __future__ import annotations

from nnfl_tui.model.bits import Bits
from nnfl_tui.model.experiments import art1
from nnfl_tui.networks.art1.document import ART1Document

EXPERIMENTS = art1.EXPERIMENTS
ON_SCREEN = (art1.ART1,)  # whose form starts as the other


def own_data(document: ART1Document) -> Bits:
    return document.listed_inputs().bits
