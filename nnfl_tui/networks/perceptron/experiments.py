"""The experiments that the Perceptron's screens offer, and what they are given."""

from __future__ import annotations

from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.experiments import perceptron
from nnfl_tui.networks.perceptron.training import TrainingDocument
from nnfl_tui.session.document import Document

EXPERIMENTS = ON_SCREEN = perceptron.EXPERIMENTS


def own_data(document: Document) -> tuple[Array, ...]:
    if not isinstance(document, TrainingDocument):
        raise InputError("there are no samples to learn from; choose random data, or open a file")
    return document.arrays
