"""What follows from a network's scores: each sample's class, and how many are right."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnfl_tui.model.bits import Array, is_single
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.labels import as_labels, numbers_among
from nnfl_tui.model.progress import Progress, unwatched
from nnfl_tui.model.rows import Rows


class Classifier(ABC):
    """One output tells two classes apart. With an output a class, the highest score wins."""

    classes: Array  # labels; or where each output has a target of its own, rows of those

    @property
    def boundary(self) -> float:
        """The score at which an output starts to fire."""
        return 0

    @property
    @abstractmethod
    def width(self) -> int:
        """The number of inputs."""

    @property
    @abstractmethod
    def weight_count(self) -> int: ...

    @abstractmethod
    def scores(self, inputs: ArrayLike | Rows, progress: Progress = unwatched) -> Array:
        """A row a sample, and a column an output."""

    @abstractmethod
    def fires(self, scores: Array) -> Array: ...

    def winners(self, inputs: ArrayLike | Rows, progress: Progress = unwatched) -> Array:
        """The number of the class that each sample is given."""
        return self.winners_by(self.scores(inputs, progress))

    def winners_by(self, scores: Array) -> Array:
        """Separate outputs may fire as no class does. That counts as one class more."""
        if self.classes.ndim == 2:
            return numbers_among(self.classes, self.fires(scores).view(np.uint8))
        chosen = self.fires(scores[:, 0]) if scores.shape[1] == 1 else scores.argmax(axis=1)
        return chosen.astype(int)

    def predict(self, inputs: ArrayLike) -> Any:
        """The caller's own labels, or rows of outputs: one for a single sample, else an array."""
        found = self._predicted(self.scores(inputs))
        return found[0] if len(found) == 1 and is_single(np.shape(inputs), self.width) else found

    def _predicted(self, scores: Array) -> Array:
        if self.classes.ndim == 2:
            return self.fires(scores).astype(int)
        return self.classes[self.winners_by(scores)]

    def confusion(
        self, inputs: ArrayLike | Rows, labels: ArrayLike, progress: Progress = unwatched
    ) -> Array:
        """Counts with a row for each true class and a column for each predicted one."""
        predicted = self.winners(inputs, progress)
        given = as_labels(labels, len(predicted))
        true = numbers_among(self.classes, given)
        count = len(self.classes)
        if true.max() == count:
            unknown = given[true.argmax()].tolist()
            raise InputError(f"the label {unknown!r} is not a class that the network learned")
        width = count + 1 if self.classes.ndim == 2 else count  # see `winners_by`
        return np.bincount(true * width + predicted, minlength=count * width).reshape(count, width)

    def accuracy(self, inputs: ArrayLike | Rows, labels: ArrayLike) -> float:
        counts = self.confusion(inputs, labels)
        return float(counts.trace() / counts.sum())
