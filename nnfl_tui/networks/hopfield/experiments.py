"""Recall against noise, and errors against load."""

from __future__ import annotations

from typing import Any

from nnfl_tui.model import experiments
from nnfl_tui.model.experiments import Results
from nnfl_tui.model.settings import SEED
from nnfl_tui.model.weights import RULES
from nnfl_tui.networks.hopfield.document import HopfieldDocument
from nnfl_tui.session.experiments import Experiment

RECALLING = ("update", "order", "max_sweeps")
FOR_RANDOM_PATTERNS = ("coding", "tie", "keep_diagonal", *RECALLING)


def _noise(document: HopfieldDocument, **values: Any) -> Results:
    return experiments.noise(document.network, **values, **document.chosen(*RECALLING))


def _capacity(document: HopfieldDocument, **values: Any) -> Results:
    return experiments.capacity(**document.chosen(*FOR_RANDOM_PATTERNS) | values)


NOISE = Experiment(
    "noise",
    "Recall against noise, for the stored patterns",
    "noise: the share of bits flipped. recalled: the share of probes that settle on exactly "
    "their own pattern. bit error: the share of bits that end wrong.",
    (experiments.NOISES, experiments.TRIALS, SEED),
    _noise,
    (("recalled",), ("bit_error",)),
)
CAPACITY = Experiment(
    "capacity",
    "Errors against load, for each rule and in theory",
    "load: patterns a neuron. bit error: bits that one pass flips; theory is for Hebb's rule. "
    "recalled: patterns that settle within 5% of themselves.",
    (experiments.NEURONS, experiments.LOADS, experiments.TRIALS, experiments.COMPARED, SEED),
    _capacity,
    (("bit_error", "theory"), ("recalled",)),
    on_screen={"rule": tuple(RULES)},
)
EXPERIMENTS = (NOISE, CAPACITY)
