"""The Perceptron: a weighted sum against a threshold, corrected at each mistake."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnfl_tui.model import limits
from nnfl_tui.model.bits import Array, as_array, frozen, is_single
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.exact import Counted, Exact, Units, as_reals
from nnfl_tui.model.progress import Progress, unwatched
from nnfl_tui.model.rows import Rows
from nnfl_tui.model.settings import SEED, Choice, Count, Flag, Number

TIE = Choice("tie", "on", "What a sum equal to the threshold does", ("on", "off", "mistake"))
RATE = Number("rate", 1.0, "The size of each correction", 0, above=True)
EPOCHS = Count("epochs", 1000, "Give up after this many passes", 1, 1_000_000)
FIXED_THRESHOLD = Flag("fixed_threshold", False, "Do not learn the threshold")
SHUFFLE = Flag("shuffle", False, "A new seeded order in each epoch")

WINDOW = 32  # samples scored together just after a mistake
STRETCH = 2048  # samples between reports of progress


@dataclass(frozen=True, eq=False, init=False)
class Perceptron:
    """An immutable network with a row of weights and a threshold for each output."""

    weights: Array  # empty until trained or given
    thresholds: Array
    tie: str
    classes: Array

    def __init__(
        self,
        weights: ArrayLike | None = None,
        thresholds: ArrayLike = 0.0,
        tie: str = TIE.default,
        classes: ArrayLike | None = None,
    ) -> None:
        rows = np.array(as_reals([] if weights is None else weights, "weights"), ndmin=2)
        levels = as_reals(thresholds, "thresholds").ravel()
        if rows.ndim != 2 or len(levels) not in (1, len(rows)):
            raise InputError("give a row of weights and one threshold for each output")
        labels = np.arange(max(2, len(rows))) if classes is None else np.array(classes)
        if rows.size and labels.shape != (max(2, len(rows)),):
            raise InputError("give two classes for one output, or else one class an output")
        vars(self).update(
            weights=frozen(rows),
            thresholds=frozen(np.resize(levels, len(rows))),
            tie=TIE(tie),
            classes=frozen(labels),
        )

    @classmethod
    def from_exact(cls, exact: Exact, tie: str, classes: Array) -> Perceptron:
        """A network that scores with the very numbers that training ended on."""
        network, (weights, thresholds) = object.__new__(cls), map(frozen, exact.floats())
        vars(network).update(
            weights=weights, thresholds=thresholds, tie=tie, classes=classes, exact=exact
        )
        return network

    @cached_property
    def exact(self) -> Exact:
        return Exact.of(self.weights, self.thresholds)

    def margins(self, inputs: ArrayLike | Rows, progress: Progress = unwatched) -> Array:
        """Each output's sum less its threshold, a row a sample. A tie by hand is exactly 0."""
        if not self.weights.size:
            raise InputError("this network has no weights yet; train it or give it some")
        rows = _samples(inputs, self.weights.shape[1])
        limits.within(limits.CELLS, len(rows) * len(self.weights), "scores")
        return self.exact.margins(rows, progress)

    def fires(self, margins: Array) -> Array:
        return margins >= 0 if self.tie == "on" else margins > 0

    def winners(self, inputs: ArrayLike | Rows, progress: Progress = unwatched) -> Array:
        """The number of the class that each sample is given."""
        margins = self.margins(inputs, progress)
        chosen = self.fires(margins[:, 0]) if margins.shape[1] == 1 else margins.argmax(axis=1)
        return chosen.astype(int)

    def predict(self, inputs: ArrayLike) -> Any:
        """The caller's own labels: one for a single sample, an array for several."""
        labels = self.classes[self.winners(inputs)]
        single = len(labels) == 1 and is_single(np.shape(inputs), self.weights.shape[1])
        return labels[0] if single else labels

    def confusion(
        self, inputs: ArrayLike | Rows, labels: ArrayLike, progress: Progress = unwatched
    ) -> Array:
        """Counts with a row for each true class and a column for each predicted one."""
        predicted, count = self.winners(inputs, progress), len(self.classes)
        given, places = np.unique(_labels(labels, len(predicted)), return_inverse=True)
        number = {label: n for n, label in enumerate(self.classes.tolist())}
        if unknown := [label for label in given.tolist() if label not in number]:
            raise InputError(f"the label {unknown[0]!r} is not a class that the network learned")
        true = np.array([number[label] for label in given.tolist()])[places]
        return np.bincount(true * count + predicted, minlength=count**2).reshape(count, count)

    def accuracy(self, inputs: ArrayLike, labels: ArrayLike) -> float:
        counts = self.confusion(inputs, labels)
        return float(counts.trace() / counts.sum())

    def train(
        self,
        inputs: ArrayLike,
        labels: ArrayLike,
        rate: float = RATE.default,
        max_epochs: int = EPOCHS.default,
        fixed_threshold: bool = False,
        shuffle: bool = False,
        seed: int = 0,
        progress: Progress = unwatched,
    ) -> Training:
        """Learn from this network's weights, or from zeros if it has none."""
        trainer = Trainer(self, inputs, labels, rate, max_epochs, fixed_threshold, shuffle, seed)
        return trainer.finish(trainer.epochs(progress))


@dataclass(frozen=True, eq=False)
class Training:
    """How training ended. The network is a solution only if `stopped` is ``converged``.

    With a learned threshold, ``cycle`` proves that no line separates some class from the rest.
    With a fixed one it proves only that this rate and these starting weights never find one.
    """

    network: Perceptron
    mistakes: tuple[int, ...]  # samples that some output got wrong, a count an epoch
    stopped: str  # converged, cycle or limit

    @property
    def epochs(self) -> int:
        return len(self.mistakes)


State = tuple[Array, Array]  # weights and thresholds, in a trainer's units


@dataclass(frozen=True, eq=False)
class Epoch:
    """One pass over the samples."""

    number: int
    order: Array  # the samples, in turn
    turns: Array  # the turns at which there was a mistake
    errors: Array  # target - output at each of those, for each output
    before: State
    after: State
    stopped: str | None = None


class Trainer:
    """A training problem, checked and put in exact units. Any epoch can be run again from it."""

    def __init__(
        self,
        start: Perceptron,
        inputs: ArrayLike | Rows,
        labels: ArrayLike,
        rate: float,
        max_epochs: int,
        fixed_threshold: bool,
        shuffle: bool,
        seed: int,
    ) -> None:
        rows = _samples(inputs, start.weights.shape[1] or None)
        self.classes, self.targets = _targets(_labels(labels, len(rows)))
        self.tie, self.max_epochs = start.tie, EPOCHS(max_epochs)
        self.fixed, self.shuffle = FIXED_THRESHOLD(fixed_threshold), SHUFFLE(shuffle)
        self.seed = SEED(seed)
        shape = (self.targets.shape[1], rows.shape[1])
        if len(start.weights) not in (1, shape[0]):
            raise InputError(f"these labels need {shape[0]} rows of weights, or one for all")
        given = start.exact if start.weights.size else Exact.of(np.zeros(1), start.thresholds)
        first = given._replace(
            counts=np.broadcast_to(given.counts, shape),
            thresholds=np.broadcast_to(given.thresholds, shape[0]),
        )
        updates = self.max_epochs * len(rows)
        self.units = Units.of(Counted(rows), first, RATE(rate), self.fixed, updates)

    def epochs(self, progress: Progress = unwatched) -> Iterator[Epoch]:
        """Passes until one is clean, the weights repeat, or the limit; the last says which."""
        state = (self.units.weights, self.units.thresholds)
        # Under a new order each time, a repeat proves something only if the threshold is learned.
        repeats_count = not (self.shuffle and self.fixed)
        seen = {_fingerprint(state)}
        for number in range(self.max_epochs):
            epoch = self.epoch(number, state, progress)
            state = epoch.after
            if not len(epoch.turns):
                stopped = "converged"
            elif (fingerprint := _fingerprint(state)) in seen and repeats_count:
                stopped = "cycle"
            elif number + 1 == self.max_epochs:
                stopped = "limit"
            else:
                seen.add(fingerprint)
                yield epoch
                continue
            yield replace(epoch, stopped=stopped)
            return

    def epoch(self, number: int, before: State, progress: Progress = unwatched) -> Epoch:
        """The pass with this number, from this state. No output depends on another."""
        count = len(self.targets)
        order = np.arange(count)
        if self.shuffle:
            order = np.random.default_rng([self.seed, number]).permutation(count)
        weights, thresholds = before[0].copy(), before[1].copy()
        errors = np.zeros((count, len(weights)), np.int8)
        for first in range(0, count, STRETCH):
            turns = slice(first, first + STRETCH)
            samples = order[turns] if self.shuffle else turns
            inputs = self.units.rows(samples)
            for output, targets in enumerate(self.targets[samples].T.copy()):
                progress((number + first / count) / self.max_epochs)
                thresholds[output] = self._learn(
                    weights[output], thresholds[output], inputs, targets, errors[turns, output]
                )
        wrong = np.flatnonzero(errors.any(axis=1))
        return Epoch(number, order, wrong, errors[wrong], before, (weights, thresholds))

    def _learn(
        self, weights: Array, threshold: Any, inputs: Array, targets: Array, errors: Array
    ) -> Any:
        """Train one output on these samples: changes `weights` and `errors`, gives the threshold.

        A window of samples is scored at once, and scoring resumes after its first mistake.
        """
        step, threshold_step = self.units.weight_step, self.units.threshold_step
        bar = np.array(threshold, inputs.dtype)  # the threshold again, in the sums' type
        turn, window = 0, WINDOW
        while turn < len(inputs):
            sums = inputs[turn : turn + window].dot(weights)
            right = self._wrong(sums, bar, targets[turn : turn + window]).tobytes().find(True)
            if right < 0:
                turn, window = turn + window, 2 * window
                continue
            turn += right
            error = errors[turn] = 1 if targets[turn] else -1
            change = inputs[turn] if step == 1 else step * inputs[turn]
            if error > 0:  # weights += rate * error * input, with no needless product
                weights += change
            else:
                weights -= change
            threshold = bar[()] = threshold - error * threshold_step
            turn, window = turn + 1, WINDOW + right
        return threshold

    def _wrong(self, sums: Array, threshold: Array, targets: Array) -> Array:
        wrong = (sums >= threshold if self.tie == "on" else sums > threshold) != targets
        return wrong | (sums == threshold) if self.tie == "mistake" else wrong

    def network(self, state: State) -> Perceptron:
        return Perceptron.from_exact(self.units.exact(*state), self.tie, frozen(self.classes))

    def state_before(self, epoch: Epoch, turn: int) -> State:
        """The weights and thresholds that the sample at this turn met."""
        units, earlier = self.units, epoch.turns < turn
        errors, inputs = epoch.errors[earlier], units.rows(epoch.order[epoch.turns[earlier]])
        return (
            epoch.before[0] + units.weight_step * (errors.T.astype(inputs.dtype) @ inputs),
            epoch.before[1] - units.threshold_step * errors.sum(axis=0).astype(object),
        )

    def sums(self, state: State, sample: int) -> Array:
        return self.units.real_sums(state[0] @ self.units.rows(sample))

    def finish(self, epochs: Iterator[Epoch]) -> Training:
        mistakes = []
        for epoch in epochs:
            mistakes.append(len(epoch.turns))
        return Training(self.network(epoch.after), tuple(mistakes), str(epoch.stopped))


def _samples(inputs: ArrayLike | Rows, width: int | None) -> Rows:
    """One sample a row, from a single sample, a table, pictures, or the values of one feature."""
    if isinstance(inputs, Rows):  # they were checked when they were made
        return inputs
    values = as_array(inputs, "inputs")
    if not values.size or not values.ndim:
        raise InputError("there are no samples; give at least one row of inputs")
    count = 1 if (width or 1) > 1 and is_single(values.shape, width) else len(values)
    features = values.size // count
    if width is not None and features != width:
        raise InputError(f"the inputs have {features} features but there are {width} weights")
    limits.within(limits.NEURONS, features, "features")
    limits.within(limits.ROWS, count, "samples")
    limits.within(limits.CELLS, values.size, "numbers")
    return Rows(np.ascontiguousarray(as_reals(values, "inputs")).reshape(count, features))


def _labels(labels: ArrayLike | Sequence[Any], count: int) -> Array:
    try:
        column = np.ravel(labels if isinstance(labels, np.ndarray) else np.array(labels, object))
    except ValueError:
        raise InputError("give one label for each sample, as a flat list") from None
    if len(column) != count:
        raise InputError(f"there are {count} samples but {len(column)} labels")
    if column.dtype == object:  # left to itself, numpy would turn numbers among words into text
        kinds = set(map(type, column))
        if not any(all(issubclass(kind, one) for kind in kinds) for one in (str, (Real, np.bool_))):
            raise InputError("labels must be all numbers or all text, with none missing")
        column = np.array(column.tolist())
    if column.dtype.kind == "f":
        as_reals(column, "labels")
    return column


def _targets(labels: Array) -> tuple[Array, Array]:
    """The classes in order, and whether each output should fire for each sample."""
    classes = np.unique(labels)
    if len(classes) < 2:
        raise InputError(f"every sample has the label {classes[0]}; training needs two classes")
    limits.within(limits.CLASSES, len(classes), "classes")
    firing = classes[1:] if len(classes) == 2 else classes
    limits.within(limits.CELLS, len(labels) * len(firing), "targets")
    return classes, labels[:, None] == firing


def _fingerprint(state: State) -> bytes:
    """Sixteen bytes an epoch, so that memory does not grow with the weights' history."""
    digest = hashlib.blake2b(digest_size=16)
    for values in state:
        exact = values.dtype == object
        digest.update(
            " ".join(map(str, values.flat)).encode() if exact else (values + 0.0).tobytes()
        )
    return digest.digest()
