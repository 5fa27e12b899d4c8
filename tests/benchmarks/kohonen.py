"""The Kohonen map through its public API, on its defaults, beside numbasom and MiniSom."""

import io
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial

import numbasom
from minisom import MiniSom
from sklearn.datasets import load_digits, load_iris

from nnfl_tui.model import Kohonen
from nnfl_tui.model.bits import Array
from tests.benchmarks.timing import Row, race_updates


def measure() -> Iterator[Row]:
    """Ratios are the peer's figure over ours. All three make the same number of updates."""
    digits = load_digits().data
    yield from rows("digits", digits, 10, 10)
    yield from rows("digits", digits, 30, 2)
    yield from rows("iris", load_iris().data, 5, 50)


def rows(name: str, inputs: Array, side: int, epochs: int) -> Iterator[Row]:
    job, updates = f"Kohonen, {name}, {side}x{side}", epochs * len(inputs)
    train = partial(Kohonen((side, side)).train, inputs, max_epochs=epochs)

    def train_numbasom() -> None:
        with redirect_stdout(io.StringIO()):  # it prints its own time
            numbasom.SOM((side, side)).train(inputs, updates)

    def train_minisom() -> MiniSom:
        peer = MiniSom(side, side, inputs.shape[1], random_seed=0)
        peer.train(inputs, updates, random_order=True)
        return peer

    yield race_updates(job, train, updates, "numbasom", train_numbasom, updates, goal=2)
    yield race_updates(job, train, updates, "MiniSom", train_minisom, updates, goal=25)
    ours, theirs = train().quantization_error, train_minisom().quantization_error(inputs)
    error = f"{job}: quantization error after {updates:,} updates"
    yield Row(error, ours, "MiniSom", theirs, unit="", ratio=theirs / ours, goal="1x")
