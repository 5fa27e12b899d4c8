"""Categories against vigilance."""

from __future__ import annotations

from typing import Any

from nnfl_tui.model import experiments
from nnfl_tui.model.experiments import Results
from nnfl_tui.networks.art1.document import ART1Document
from nnfl_tui.session.experiments import Experiment


def _vigilance(document: ART1Document, **values: Any) -> Results:
    bits, epochs = document.listed_inputs().bits, document.settings["epochs"]
    return experiments.vigilance(document.network, bits, max_epochs=epochs, **values)


VIGILANCE = Experiment(
    "vigilance",
    "Categories against vigilance, for the inputs",
    "The inputs are learned from scratch at each vigilance. unplaced: inputs that are empty, "
    "or that meet a full network.",
    (experiments.VIGILANCES,),
    _vigilance,
    (("categories",),),
)
EXPERIMENTS = (VIGILANCE,)
