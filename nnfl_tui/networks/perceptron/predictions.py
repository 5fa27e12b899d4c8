"""What a network makes of samples: each one's class, and its margin."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nnfl_tui.files.labels import off_word
from nnfl_tui.model.bits import Array
from nnfl_tui.model.perceptron import Perceptron
from nnfl_tui.networks.perceptron.training import TrainingDocument
from nnfl_tui.session.derived import derived, expect
from nnfl_tui.session.samples import Label, Samples


class Prediction(NamedTuple):
    label: Label
    margin: float  # of the output that decided; among separate outputs, of the least sure


def predict(document: TrainingDocument, network: Perceptron, values: Array) -> list[Prediction]:
    margins = network.margins(values)
    labels: list[Label]
    if document.outputs:
        deciding = np.abs(margins).argmin(axis=1)
        words = np.array([off_word(document.classes), "1"])
        labels = [" ".join(row) for row in words[network.fires(margins).astype(int)].tolist()]
    else:
        deciding, classes = margins.argmax(axis=1), document.classes
        labels = [classes[min(n, len(classes) - 1)] for n in network.winners_by(margins)]
    return list(map(Prediction, labels, margins[np.arange(len(margins)), deciding].tolist()))


def predictions(
    document: TrainingDocument, network: Perceptron, samples: Samples, first: int = 0
) -> Iterator[Prediction]:
    """From this sample on, a block at a time, so that a pane pays only for what it shows."""
    size = max(64, 2**14 // samples.width)
    for start in range(first - first % size, len(samples), size):
        block = _block(document, network, samples, range(start, start + size))
        yield from block[max(0, first - start) :]


@derived
def _block(
    document: TrainingDocument, network: Perceptron, samples: Samples, rows: range
) -> list[Prediction]:
    expect(network.weights.size * (20 + len(rows) / 10), "Predicting")
    return predict(document, network, samples.values[rows.start : rows.stop])
