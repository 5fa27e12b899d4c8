"""A Perceptron with labelled samples to learn from."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from nnfl_tui import files
from nnfl_tui.book.perceptron import label_text
from nnfl_tui.book.wording import short
from nnfl_tui.files.options import SHAPE
from nnfl_tui.model import perceptron
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.perceptron import Perceptron, Trainer, Training
from nnfl_tui.model.progress import Progress
from nnfl_tui.model.settings import SEED, Numbers, to_number
from nnfl_tui.session.numbers import from_row, from_rows, to_bytes, to_row, to_rows
from nnfl_tui.session.patterns import Shape
from nnfl_tui.session.perceptron.training import TrainingRun
from nnfl_tui.session.perceptron.work import PerceptronWork
from nnfl_tui.session.work import Record, Work, for_any_size, name_of, remembered, swapped

if TYPE_CHECKING:
    from nnfl_tui.files.source import Source
    from nnfl_tui.files.tables import Table

WEIGHTS = Numbers("weights", None, "Starting weights, such as 1,-0.8", unset="zeros")
THRESHOLD = Numbers("threshold", (0.0,), "The starting threshold")
Label = str | int | float


class Sample(NamedTuple):
    label: Label
    data: bytes

    @property
    def values(self) -> Array:
        return np.frombuffer(self.data)


class Learned(NamedTuple):
    """The outcome of training, as plain values."""

    weights: bytes
    thresholds: bytes
    mistakes: tuple[int, ...]
    stopped: str


@dataclass(frozen=True, kw_only=True)
class Lesson(PerceptronWork):
    KIND = "lesson"
    SETTINGS = (
        perceptron.RATE,
        WEIGHTS,
        THRESHOLD,
        perceptron.FIXED_THRESHOLD,
        perceptron.TIE,
        perceptron.EPOCHS,
        perceptron.SHUFFLE,
        SEED,
    )

    columns: tuple[str, ...]
    samples: tuple[Sample, ...]
    tests: tuple[Sample, ...] = ()
    shape: Shape | None = None  # where the samples are pictures
    query: bytes = b""  # a picture to score
    learned: Learned | None = None

    def edited(self, **changes: Any) -> Self:
        """As for any work, but what was learned holds only for the same samples and settings."""
        work = super().edited(**changes)
        same = work.samples == self.samples and work.settings == self.settings
        return work if same else replace(work, learned=None)

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def values(self) -> Array:
        return _values(self.samples)

    @property
    def classes(self) -> list[Label]:
        return _classes(self.samples)

    @property
    def class_names(self) -> list[str]:
        """For narrow places: without a start that they all share, such as ``Iris-``."""
        names = list(map(label_text, self.classes))
        shared = re.match(r"[^\W\d][^-_ ]*[-_ ](?=.)", names[0])
        if shared and all(name.startswith(shared[0]) and name != shared[0] for name in names):
            return [name.removeprefix(shared[0]) for name in names]
        return names

    @property
    def output_names(self) -> list[str]:
        """The class that each output fires for."""
        names = list(map(label_text, self.classes))
        return names if len(names) > 2 else names[-1:]

    @property
    def start(self) -> Perceptron:
        """The network before training. Weights for some other number of outputs raise."""
        shape = (len(self.output_names), self.width)
        weights, levels = self.settings["weights"] or [0] * self.width, self.settings["threshold"]
        if len(weights) not in (self.width, shape[0] * self.width):
            raise InputError(f"give {self.width} weights, one for each feature, not {len(weights)}")
        if len(levels) not in (1, shape[0]):
            raise InputError(f"give one threshold, not {len(levels)}; decimals take a point")
        classes = self.classes if len(self.classes) > 1 else None  # one, in mid-edit of a gate
        return Perceptron(np.resize(weights, shape), levels, self.settings["tie"], classes)

    @property
    def network(self) -> Perceptron:
        return _network(replace(self, query=b"", note=""))

    @property
    def conventions(self) -> list[str]:
        chosen = self.settings
        return [
            f"rate {short(chosen['rate'])}",
            f"threshold {'fixed' if chosen['fixed_threshold'] else 'learned'}",
            f"tie {chosen['tie']}",
            f"shuffled (seed {chosen['seed']})" if chosen["shuffle"] else "fixed order",
        ]

    def check(self) -> None:
        _ = self.start

    def trainer(self) -> Trainer:
        chosen = self.chosen("rate", "epochs", "fixed_threshold", "shuffle", "seed")
        return Trainer(self.start, self.values, _labels(self.samples), *chosen.values())

    def run(self, everything: bool, progress: Progress) -> TrainingRun:
        return TrainingRun(self, progress)

    def trained(self, training: Training) -> Self:
        weights, levels = training.network.weights, training.network.thresholds
        learned = Learned(weights.tobytes(), levels.tobytes(), training.mistakes, training.stopped)
        return replace(self, learned=learned)

    def confusion(self, network: Perceptron, test: bool = False) -> Array:
        return _confusion(network, self.tests if test else self.samples)

    def scatter(self, axes: Shape) -> tuple[Array, Array, Array]:
        """Each sample's place on two features and its class's number, and each feature's mean."""
        return _scatter(self.samples, axes)

    def as_label(self, text: str) -> Label:
        """Typed text as a label of the same kind as the others."""
        if not text.strip():
            raise InputError("a label cannot be empty")
        if isinstance(self.samples[0].label, str):
            return text.strip()
        number = to_number(text)
        return int(number) if number.is_integer() and abs(number) < 2**53 else number

    def next_label(self, label: Label) -> Label:
        classes = self.classes
        if len(classes) == 1:  # a truth table with every target alike
            other = "other" if isinstance(label, str) else int(label != 1)
            return other if other != label else "first"
        return classes[(classes.index(label) + 1) % len(classes)]

    def with_sample(self, index: int, *new: Sample) -> Self:
        """The work with one sample replaced by any number of others."""
        if not (samples := swapped(self.samples, index, *new)):
            raise InputError("the last sample has to stay; ctrl+n starts a new table")
        work = self.edited(samples=samples)
        if len(work.output_names) == len(self.output_names):
            return work
        first = self.settings["weights"]  # one row suits any number of outputs
        levels = self.settings["threshold"][:1]
        return work.configured(weights=first and first[: self.width], threshold=levels)

    @classmethod
    def truth_table(cls, targets: str, **fields: Any) -> Self:
        width = len(targets).bit_length() - 1
        rows = (np.arange(len(targets))[:, None] >> np.arange(width)[::-1]) & 1
        samples = tuple(map(Sample, map(int, targets), map(to_bytes, rows)))
        return cls(columns=tuple(f"x{n + 1}" for n in range(width)), samples=samples, **fields)

    @classmethod
    def read(cls, work: Work, test: bool, sources: Sequence[Source], reading: Record) -> Lesson:
        if not test:
            table = files.read_table(*sources, **reading)
            samples = _samples(table)
            kept = work.own_settings if isinstance(work, Lesson) else {}
            return cls(
                source=name_of(sources),
                title=table.summary,
                settings=for_any_size(kept),
                columns=tuple(table.columns),
                samples=samples,
                shape=table.shape,
                query=samples[0].data if table.shape else b"",
            )
        if not isinstance(work, Lesson):
            raise InputError("load the training data before the test data")
        like = files.Table(work.values, tuple(_labels(work.samples)), work.columns, work.shape, "")
        table = files.read_table(*sources, like=like, **reading)
        return work.edited(tests=_samples(table), title=work.title_with(f"test: {table.summary}"))

    def record(self) -> Record:
        def rows(samples: Sequence[Sample]) -> list[Record]:
            return [{"label": sample.label, "values": to_row(sample.data)} for sample in samples]

        learned = self.learned and {
            "weights": to_rows(self.learned.weights, self.width),
            "thresholds": to_row(self.learned.thresholds),
            "mistakes": " ".join(map(str, self.learned.mistakes)),
            "stopped": self.learned.stopped,
        }
        return {
            "columns": self.columns,
            "shape": self.shape and SHAPE.show(self.shape),
            "samples": rows(self.samples),
            "tests": rows(self.tests),
            "query": to_row(self.query),
            "learned": learned,
        }

    @classmethod
    def from_record(cls, record: Record) -> Self:
        width, shape = len(record["columns"]), SHAPE(record["shape"])

        def samples(rows: Sequence[Record]) -> tuple[Sample, ...]:
            labels = [
                r["label"] if type(r["label"]) in (str, int) else to_number(r["label"])
                for r in rows
            ]
            return tuple(map(Sample, labels, (from_row(row["values"], width) for row in rows)))

        work = cls(
            columns=tuple(map(str, record["columns"])),
            shape=shape,
            samples=samples(record["samples"]),
            tests=samples(record["tests"]),
            query=from_row(record["query"], width if shape else 0),
        )
        if not work.samples or not width or (shape and shape[0] * shape[1] != width):
            raise InputError("the samples, columns and shape do not agree")
        if not (learned := record["learned"]):
            return work
        outputs, mistakes = len(work.output_names), tuple(map(int, learned["mistakes"].split()))
        stopped = learned["stopped"]
        if len(learned["weights"]) != outputs or not mistakes or stopped not in STOPS:
            raise InputError("what was learned does not fit the samples")
        weights, levels = (
            from_rows(learned["weights"], width),
            from_row(learned["thresholds"], outputs),
        )
        return replace(work, learned=Learned(weights, levels, mistakes, stopped))


STOPS = ("converged", "cycle", "limit")


def _samples(table: Table) -> tuple[Sample, ...]:
    return tuple(map(Sample, table.labels, map(bytes, np.ascontiguousarray(table.values))))


def _labels(samples: Sequence[Sample]) -> list[Label]:
    return [sample.label for sample in samples]


@remembered
def _values(samples: tuple[Sample, ...]) -> Array:
    return np.frombuffer(b"".join([sample.data for sample in samples])).reshape(len(samples), -1)


@remembered
def _classes(samples: tuple[Sample, ...]) -> list[Any]:
    return sorted(set[Any](_labels(samples)))


@remembered
def _network(work: Lesson) -> Perceptron:
    if not work.learned:
        return work.start
    weights = np.frombuffer(work.learned.weights).reshape(-1, work.width)
    levels = np.frombuffer(work.learned.thresholds)
    return Perceptron(weights, levels, work.settings["tie"], work.classes)


@remembered
def _confusion(network: Perceptron, samples: tuple[Sample, ...]) -> Array:
    return network.confusion(_values(samples), _labels(samples))


@remembered
def _scatter(samples: tuple[Sample, ...], axes: Shape) -> tuple[Array, Array, Array]:
    values, number = _values(samples), {label: n for n, label in enumerate(_classes(samples))}
    points = values[:, axes] * [1, axes[0] != axes[1]]  # a lone feature lies along a line
    return points, np.array([number[sample.label] for sample in samples]), values.mean(axis=0)
