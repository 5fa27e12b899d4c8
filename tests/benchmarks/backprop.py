"""Backpropagation through its public API, an update a sample, beside FANN and scikit-learn."""

import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
from cynn.fann import FannNetwork
from sklearn.datasets import load_digits
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from nnfl_tui.model import Backprop
from nnfl_tui.model.bits import Array
from tests.benchmarks.samples import inseparable
from tests.benchmarks.timing import Row, race_updates

EPOCHS, PEER_EPOCHS = 20, 2  # scikit-learn's time for an update is steady, and long
RATE = 0.1


def measure() -> Iterator[Row]:
    """Ratios are the peer's time for an update over ours; a peer that learns far more raises."""
    digits, classes = load_digits(return_X_y=True)
    yield from rows("digits", digits / 16, classes, 32)
    yield from rows("noisy labels that never converge", *inseparable(), 16)


def rows(name: str, inputs: Array, labels: Array, hidden: int) -> Iterator[Row]:
    options = {"rate": RATE, "momentum": 0, "shuffle": False, "standardize": False, "tolerance": 0}
    train = partial(Backprop(hidden).train, inputs, labels, max_epochs=EPOCHS, **options)
    run = train()
    assert (run.epochs, run.stopped) == (EPOCHS, "limit")
    sizes = [inputs.shape[1], *map(len, run.network.weights)]
    job = f"Backpropagation, {name}, {'-'.join(map(str, sizes))}"
    ours = train, EPOCHS * len(inputs)

    targets = np.eye(sizes[-1])[labels] if sizes[-1] > 1 else labels[:, None]
    narrow = [list(each.astype(np.float32)) for each in (inputs, targets)]  # as FANN takes them

    def train_fann() -> None:
        network = FannNetwork(sizes)
        network.learning_rate = RATE
        for _ in range(EPOCHS):
            network.train_batch(*narrow, shuffle=False)

    yield race_updates(job, *ours, "FANN", train_fann, EPOCHS * len(inputs), goal=2)

    plain = {"solver": "sgd", "batch_size": 1, "momentum": 0, "alpha": 0, "shuffle": False}
    peer = MLPClassifier(
        hidden, "logistic", learning_rate_init=RATE, max_iter=PEER_EPOCHS, random_state=0, **plain
    )
    warnings.simplefilter("ignore", ConvergenceWarning)
    fit = partial(peer.fit, inputs, labels)
    yield race_updates(job, *ours, "scikit-learn", fit, PEER_EPOCHS * len(inputs), goal=70)
    early = train(max_epochs=PEER_EPOCHS).network.predict(inputs)
    assert np.mean(early == labels) > peer.score(inputs, labels) - 0.03
