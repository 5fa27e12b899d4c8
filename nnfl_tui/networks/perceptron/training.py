"""A Perceptron with labelled samples to learn from."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self
from unicodedata import normalize

import numpy as np

from nnfl_tui import files
from nnfl_tui.files.cells import MISSING
from nnfl_tui.files.options import SHAPE, Roles
from nnfl_tui.files.saved import Record
from nnfl_tui.model import limits, perceptron
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.perceptron import Perceptron, Trainer, Training
from nnfl_tui.model.rows import Rows
from nnfl_tui.model.scaling import STANDARDIZE, Scaling
from nnfl_tui.model.settings import SEED, Numbers, to_number
from nnfl_tui.networks.perceptron.learned import Learned
from nnfl_tui.networks.perceptron.narration import label_text
from nnfl_tui.session.derived import derived, expect
from nnfl_tui.session.document import Document
from nnfl_tui.session.numbers import from_saved, to_saved
from nnfl_tui.session.patterns import Shape
from nnfl_tui.session.samples import Label, Sample, Samples
from nnfl_tui.session.wording import short

Codes = Sequence[int] | Sequence[tuple[int, ...]]

WEIGHTS = Numbers("weights", None, "Starting weights, such as 1,-0.8", unset="zeros")
THRESHOLD = Numbers("threshold", (0.0,), "The starting threshold")


@dataclass(frozen=True, kw_only=True)
class TrainingDocument(Document):
    KIND, NETWORK = "lesson", "perceptron"
    SETTINGS = (
        perceptron.RATE,
        WEIGHTS,
        THRESHOLD,
        perceptron.FIXED_THRESHOLD,
        perceptron.TIE,
        perceptron.EPOCHS,
        perceptron.SHUFFLE,
        SEED,
        STANDARDIZE,
    )
    DATA = ("samples", "tests", "unlabelled")

    columns: tuple[str, ...]
    samples: Samples
    tests: Samples | None = None
    unlabelled: Samples | None = None  # to predict
    outputs: tuple[str, ...] = ()  # their names, where each label is a row of targets such as "0 1"
    roles: Roles | None = None  # how the file's columns were used, for later files to follow
    shape: Shape | None = None  # where the samples are pictures
    query: bytes = b""  # a picture to score
    learned: Learned | None = None

    def edited(self, **changes: Any) -> Self:
        """As for any other, but what was learned holds only for the same samples and settings."""
        document = super().edited(**changes)
        same = document.samples == self.samples and document.settings == self.settings
        return document if same else replace(document, learned=None)

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def classes(self) -> list[Label]:
        return self.samples.classes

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
        """The class that each output fires for, unless each has a target of its own."""
        if self.outputs:
            return list(self.outputs)
        names = list(map(label_text, self.classes))
        return names if len(names) > 2 else names[-1:]

    @property
    def start(self) -> Perceptron:
        """The network before training."""
        shape = len(self.output_names), self.width
        weights, levels, tie = self.chosen("weights", "threshold", "tie").values()
        return _start(shape, weights, levels, tie, self._codes, self._scaling)

    @property
    def network(self) -> Perceptron:
        if not self.learned:
            return self.start
        return _trained(self.learned, self.settings["tie"], self._codes, self._scaling)

    @property
    def can_score(self) -> bool:
        return bool(self.learned or (self.settings["weights"] and len(self.classes) > 1))

    @property
    def _codes(self) -> Codes:
        """The network's classes: numbers, or rows of targets."""
        if self.outputs:
            return tuple(tuple(map(int, str(label).split())) for label in self.classes)
        return range(max(2, len(self.classes)))

    @property
    def _scaling(self) -> Scaling | None:
        return _scaling(self.samples.values) if self.settings["standardize"] else None

    @property
    def like(self) -> files.Table:
        """What a later file is matched to."""
        classes = tuple(self.classes)
        return files.Table(
            np.zeros(0), classes, self.columns, self.shape, "", self.roles, self.outputs
        )

    @property
    def conventions(self) -> list[str]:
        chosen = self.settings
        return [
            f"rate {short(chosen['rate'])}",
            f"threshold {'fixed' if chosen['fixed_threshold'] else 'learned'}",
            f"tie {chosen['tie']}",
            f"shuffled (seed {chosen['seed']})" if chosen["shuffle"] else "fixed order",
            *["standardized"] * chosen["standardize"],
        ]

    def check(self) -> None:
        pixels = self.shape[0] * self.shape[1] if self.shape else self.width
        widths = {
            pixels,
            *(each.width for each in (self.samples, self.tests, self.unlabelled) if each),
        }
        if (
            not self.samples
            or widths != {self.width}
            or len(self.query) != 8 * pixels * bool(self.shape)
        ):
            raise InputError("the samples, columns and shape do not agree")
        limits.within(limits.CLASSES, len(self.classes), "classes")
        outputs = len(self.output_names)
        if self.outputs and not all(map(self._is_targets, self.classes)):
            raise InputError(
                f"a label must be {outputs} targets, such as {' '.join('0' * outputs)}"
            )
        weights, levels = self.settings["weights"], self.settings["threshold"]
        if weights and len(weights) not in (self.width, outputs * self.width):
            raise InputError(f"give {self.width} weights, one for each feature, not {len(weights)}")
        if len(levels) not in (1, outputs):
            raise InputError(f"give one threshold, not {len(levels)}; decimals take a point")
        if self.learned and self.learned.counts.shape != (outputs, self.width):
            raise InputError("what was learned does not fit the samples")

    def _is_targets(self, label: Label) -> bool:
        return re.fullmatch(" ".join(["[01]"] * len(self.outputs)), str(label)) is not None

    def trainer(self) -> Trainer:
        if len(self.classes) < 2 and not self.outputs:
            label = label_text(self.classes[0])
            raise InputError(f"every sample has the label {label}; training needs two classes")
        chosen = self.chosen("rate", "epochs", "fixed_threshold", "shuffle", "seed").values()
        labels = self.start.classes[self.samples.numbers(self.classes)]
        return Trainer(self.start, self.samples.values, labels, *chosen)

    def trained(self, training: Training) -> Self:
        return replace(self, learned=Learned.of(training))

    def confusion(self, network: Perceptron, test: bool = False) -> Array:
        return _confusion(
            network, self.tests if test and self.tests else self.samples, self.classes
        )

    def as_label(self, text: str) -> Label:
        """Typed text as a label of the same kind as the others."""
        text = normalize("NFC", text.strip())
        if text != "-" and MISSING.fullmatch(text):
            raise InputError(
                f"a label cannot be {text or 'empty'}: a file would read it as missing"
            )
        if isinstance(self.samples[0].label, str):
            return text
        number = to_number(text)
        return int(number) if number.is_integer() and abs(number) < 2**53 else number

    def next_label(self, label: Label) -> Label:
        classes = self.classes
        if len(classes) == 1 and not self.outputs:  # a truth table with every target alike
            other = "other" if isinstance(label, str) else int(label != 1)
            return other if other != label else "first"
        return classes[(classes.index(label) + 1) % len(classes)]

    def with_sample(self, index: int, *new: Sample) -> Self:
        """The document with one sample replaced by any number of others."""
        if not (samples := self.samples.swapped(index, *new)):
            raise InputError("the last sample has to stay; 0 starts a new table")
        if self.outputs or max(2, len(samples.classes)) == max(2, len(self.classes)):
            return self.edited(samples=samples)
        weights, levels = self.chosen("weights", "threshold").values()  # one row suits any outputs
        first = {"weights": weights and weights[: self.width], "threshold": levels[:1]}
        change = self.edited if first == self.chosen(*first) else self.replaced
        return change(samples=samples, settings={**self.settings, **first})

    @property
    def has_typed_start(self) -> bool:
        return bool(self.settings["weights"] or any(self.settings["threshold"]))

    def with_weights(self, shown: Perceptron, output: int, values: dict[int, float]) -> Self:
        """Start from the weights on show, with these changed; the threshold's place is the last.

        Starting weights that were typed are never written over: only these change in them.
        """
        if shown.weights.size > limits.TYPED_WEIGHTS:
            raise InputError(f"only up to {limits.TYPED_WEIGHTS:,} weights can be set by hand")
        start = self.start if self.has_typed_start else shown
        matrix = np.column_stack([start.weights, start.thresholds])
        matrix[output, list(values)] = list(values.values())
        return self.configured(weights=matrix[:, :-1], threshold=matrix[:, -1])

    @classmethod
    def truth_table(cls, targets: str, **fields: Any) -> Self:
        width = len(targets).bit_length() - 1
        rows = (np.arange(len(targets))[:, None] >> np.arange(width)[::-1]) & 1
        samples = Samples.from_arrays(rows, list(map(int, targets)))
        return cls(columns=tuple(f"x{n + 1}" for n in range(width)), samples=samples, **fields)

    def record(self) -> Record:
        return {
            "columns": self.columns,
            "shape": self.shape and SHAPE.show(self.shape),
            "samples": self.samples.record(),
            "tests": self.tests.record() if self.tests else None,
            "unlabelled": self.unlabelled.record() if self.unlabelled else None,
            "outputs": self.outputs,
            "roles": self.roles and self.roles._asdict(),
            "query": to_saved(Rows(np.frombuffer(self.query)[None])) if self.query else [],
            "learned": self.learned and self.learned.record(),
        }

    @classmethod
    def from_record(cls, record: Record, **common: Any) -> Self:
        width, new, roles = len(record["columns"]), record.get("unlabelled"), record.get("roles")
        return cls(
            **common,
            columns=tuple(map(str, record["columns"])),
            shape=SHAPE(record["shape"]),
            samples=Samples.from_record(record["samples"], width),
            tests=Samples.from_record(record["tests"], width) if record["tests"] else None,
            unlabelled=Samples.from_record(new, width) if new else None,
            outputs=tuple(map(str, record.get("outputs", ()))),
            roles=Roles.checked(**roles) if roles else None,
            query=from_saved(record["query"], width)[:].tobytes(),
            learned=Learned.from_record(record["learned"], width) if record["learned"] else None,
        )

    @classmethod
    def from_format_1(cls, record: Record) -> Record:
        def samples(rows: list[Record]) -> Record:
            return {"labels": [r["label"] for r in rows], "values": [r["values"] for r in rows]}

        return {
            "samples": samples(record["samples"]),
            "tests": record["tests"] and samples(record["tests"]),
            "query": [record["query"]] if record["query"] else [],
        }


@derived
def _start(
    shape: Shape,
    weights: tuple[float, ...] | None,
    levels: tuple[float, ...],
    tie: str,
    codes: Codes,
    scaling: Scaling | None,
) -> Perceptron:
    expect(50 * len(weights or ()) + 5 * shape[0] * shape[1], "Setting the weights")
    rows = np.resize(weights, shape) if weights else np.zeros(shape)
    return Perceptron(rows, levels, tie, np.array(codes, np.int16), scaling)


@derived
def _trained(learned: Learned, tie: str, codes: Codes, scaling: Scaling | None) -> Perceptron:
    expect(10 * learned.counts.size, "Setting the weights")
    return Perceptron.from_exact(learned.exact, tie, np.array(codes, np.int16), scaling)


@derived
def _scaling(values: Rows) -> Scaling:
    return Scaling.of(values, expect(10 * values.size, "Standardizing"))


@derived
def _confusion(network: Perceptron, samples: Samples, classes: list[Label]) -> Array:
    outputs = len(network.weights)
    progress = expect(samples.values.size * (20 + outputs / 10) + 100 * len(samples), "Scoring")
    return network.confusion(samples.values, network.classes[samples.numbers(classes)], progress)
