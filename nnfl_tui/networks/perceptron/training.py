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
from nnfl_tui.files.labels import off_word
from nnfl_tui.files.options import SHAPE, Roles
from nnfl_tui.files.saved import Record
from nnfl_tui.model import limits, perceptron_settings
from nnfl_tui.model.bits import Array
from nnfl_tui.model.conventions import NONE
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.holdout import TWO_TESTS
from nnfl_tui.model.perceptron import Perceptron, Trainer, Training
from nnfl_tui.model.rows import Rows
from nnfl_tui.model.scaling import Bipolar, Recoding, recoding
from nnfl_tui.model.settings import to_number
from nnfl_tui.networks.perceptron.learned import Learned
from nnfl_tui.networks.perceptron.narration import label_text
from nnfl_tui.session.derived import derived, expect
from nnfl_tui.session.document import Document
from nnfl_tui.session.numbers import from_saved, to_bytes, to_saved
from nnfl_tui.session.patterns import Shape
from nnfl_tui.session.samples import Label, Sample, Samples, Split
from nnfl_tui.session.wording import short

Codes = Sequence[int] | Sequence[tuple[int, ...]]


@dataclass(frozen=True, kw_only=True)
class TrainingDocument(Document):
    KIND, NETWORK = "lesson", "perceptron"
    SETTINGS, USUAL = perceptron_settings.SETTINGS, len(perceptron_settings.USUAL)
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
    def label_names(self) -> list[str]:
        return list(map(self.label_name, self.classes))

    def label_name(self, label: Label) -> str:
        """As it was written, except that bipolar coding shows a target of 0 as -1."""
        text = label_text(label)
        is_bits = self.outputs or self.samples.tally.keys() <= {0, 1}
        return text.replace("0", "-1") if is_bits and self.settings["coding"] == "bipolar" else text

    @property
    def target_names(self) -> tuple[str, str]:
        """How an output's target or result is written: when off, and when on."""
        if len(self.output_names) == 1 and len(self.classes) == 2:
            off, on = self.label_names
            return off, on
        signed = self.settings["coding"] == "bipolar" or self.settings["rule"] == "delta"
        return "-1" if signed else off_word(self.classes if self.outputs else ()), "1"

    @property
    def class_names(self) -> list[str]:
        """For narrow places: without a start that they all share, such as ``Iris-``."""
        names = self.label_names
        shared = re.match(r"[^\W\d][^-_ ]*[-_ ](?=.)", names[0])
        if shared and all(name.startswith(shared[0]) and name != shared[0] for name in names):
            return [name.removeprefix(shared[0]) for name in names]
        return names

    @property
    def output_names(self) -> list[str]:
        """The class that each output fires for, unless each has a target of its own."""
        if self.outputs:
            return list(self.outputs)
        names = self.label_names
        if self.settings["rule"] == "multiclass":
            return [*names, "other"][: max(2, len(names))]
        return names if len(names) > 2 else names[-1:]

    @property
    def training_samples(self) -> Samples:
        return self._split.kept if self.settings["split"] else self.samples

    @property
    def test_samples(self) -> Samples | None:
        return self._split.held if self.settings["split"] else self.tests

    @property
    def has_tests(self) -> bool:
        return bool(self.tests or self.settings["split"])

    def row_of(self, sample: int, test: bool = False) -> int:
        """A training or test sample's number in its table."""
        if not self.settings["split"]:
            return sample
        return int((self._split.held_rows if test else self._split.kept_rows)[sample])

    @property
    def _split(self) -> Split:
        return self.samples.split(self.settings["split"], self.settings["seed"])

    @property
    def shows_bipolar(self) -> bool:
        """Whether the table is of 0s and 1s, and each 0 is used and shown as -1."""
        return self.settings["coding"] == "bipolar" and isinstance(self._scaling, Bipolar)

    def shown(self, values: Array) -> Array:
        return Bipolar()(values) if self.shows_bipolar else values

    @property
    def shown_samples(self) -> Samples:
        return _bipolar(self.samples) if self.shows_bipolar else self.samples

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
            return tuple(
                tuple(int(word == "1") for word in str(label).split()) for label in self.classes
            )
        return range(max(2, len(self.classes)))

    @property
    def _scaling(self) -> Recoding | None:
        standardize, coding = self.chosen("standardize", "coding").values()
        if not standardize and coding == "binary":
            return None
        return _scaling(
            (self.training_samples if standardize else self.samples).values, standardize, coding
        )

    def codes_of(self, samples: Samples) -> Array:
        """The samples' labels, as the network knows them."""
        return np.array(self._codes, np.int16)[samples.numbers(self.classes)]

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
        rule, unused = chosen["rule"], self.unused_settings()
        rate = chosen["rate"] or (self.learned and self.learned.rate) or (rule != "delta" and 1)
        shuffled = chosen["shuffle"] and "shuffle" not in unused
        drawn = chosen["random_mistake"] and "random_mistake" not in unused
        margin = None if "margin" in unused else chosen["margin"]
        in_force = {
            chosen["convention"].title(): chosen["convention"] != NONE,
            f"{rule} rule": rule != "perceptron",
            "bipolar": chosen["coding"] == "bipolar",
            f"rate {short(rate) if rate else 'auto'}": True,
            f"threshold {'fixed' if chosen['fixed_threshold'] else 'learned'}": True,
            f"tie {chosen['tie']}" if margin is None else f"margin {short(margin)}": True,
            "batch": chosen["batch"],
            f"random mistake (seed {chosen['seed']})": drawn,
            f"shuffled (seed {chosen['seed']})": shuffled,
            "fixed order": not (shuffled or drawn or chosen["batch"]),
            "standardized": chosen["standardize"],
            f"split {short(chosen['split'])}": chosen["split"],
            f"seed {chosen['seed']}": chosen["split"] and not (shuffled or drawn),
            "keep best": chosen["keep"] == "best",
        }
        found = [words for words, holds in in_force.items() if holds]
        plain = ("threshold learned", "fixed order")  # these give way when the line is crowded
        return [words for words in found if len(found) <= 5 or words not in plain]

    def unused_settings(self) -> dict[str, str]:
        chosen = self.settings
        batch = "the corrections are in a batch" * chosen["batch"]
        delta = "the rule is delta" * (chosen["rule"] == "delta")
        reasons = {
            "shuffle": batch
            or "a random mistake is corrected" * (chosen["random_mistake"] and not delta),
            "random_mistake": batch or delta,
            "margin": delta,
        }
        return {name: reason for name, reason in reasons.items() if reason}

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
        if self.outputs and not self._are_targets():
            example = " ".join([off_word(self.classes)] * outputs)
            raise InputError(f"a label must be {outputs} targets, such as {example}")
        weights, levels = self.settings["weights"], self.settings["threshold"]
        if weights and len(weights) not in (self.width, outputs * self.width):
            raise InputError(f"give {self.width} weights, one for each feature, not {len(weights)}")
        if len(levels) not in (1, outputs):
            raise InputError(f"give one threshold, not {len(levels)}; decimals take a point")
        if self.tests and self.settings["split"]:
            raise InputError(TWO_TESTS)
        if self.learned and self.learned.counts.shape != (outputs, self.width):
            raise InputError("what was learned does not fit the samples")

    def _are_targets(self) -> bool:
        row = " ".join([f"({off_word(self.classes)}|1)"] * len(self.outputs))
        return all(re.fullmatch(row, str(label)) for label in self.classes)

    def trainer(self) -> Trainer:
        if len(self.classes) < 2 and not self.outputs:
            label = label_text(self.classes[0])
            raise InputError(f"every sample has the label {label}; training needs two classes")
        samples, keywords = (
            self.training_samples,
            perceptron_settings.training_keywords(self.settings),
        )
        return Trainer(self.start, samples.values, self.codes_of(samples), **keywords)

    def trained(self, training: Training) -> Self:
        return replace(self, learned=Learned.of(training))

    def confusion(self, network: Perceptron, test: bool = False) -> Array:
        samples = self.test_samples if test else None
        return _confusion(network, samples or self.training_samples, self.classes)

    def as_label(self, text: str) -> Label:
        """Typed text as a label of the same kind as the others."""
        text = normalize("NFC", text.strip())
        if text != "-" and MISSING.fullmatch(text):
            raise InputError(
                f"a label cannot be {text or 'empty'}: a file would read it as missing"
            )
        if text in (names := self.label_names):
            return self.classes[names.index(text)]
        if self.outputs:
            return re.sub("-1|0", off_word(self.classes), text)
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
        """The document with one sample replaced by any number of others, written as on show."""
        old = self.samples
        if self.shows_bipolar and all(np.isin(each.values, (-1, 0, 1)).all() for each in new):
            new = tuple(each._replace(data=to_bytes(each.values > 0)) for each in new)
        elif self.shows_bipolar:  # it is a table of bits no longer, so it keeps the values on show
            old = self.shown_samples
        if not (samples := old.swapped(index, *new)):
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
    scaling: Recoding | None,
) -> Perceptron:
    expect(50 * len(weights or ()) + 5 * shape[0] * shape[1], "Setting the weights")
    rows = np.resize(weights, shape) if weights else np.zeros(shape)
    return Perceptron(rows, levels, tie, np.array(codes, np.int16), scaling)


@derived
def _trained(learned: Learned, tie: str, codes: Codes, scaling: Recoding | None) -> Perceptron:
    expect(10 * learned.counts.size, "Setting the weights")
    return Perceptron.from_exact(learned.exact, tie, np.array(codes, np.int16), scaling)


@derived
def _scaling(values: Rows, standardize: bool, coding: str) -> Recoding | None:
    return recoding(values, standardize, coding, expect(10 * values.size, "Coding the inputs"))


@derived
def _bipolar(samples: Samples) -> Samples:
    expect(10 * samples.values.size, "Coding the inputs")
    return replace(samples, values=Rows(Bipolar()(samples.values[:])))


@derived
def _confusion(network: Perceptron, samples: Samples, classes: list[Label]) -> Array:
    outputs = len(network.weights)
    progress = expect(samples.values.size * (20 + outputs / 10) + 100 * len(samples), "Scoring")
    return network.confusion(samples.values, network.classes[samples.numbers(classes)], progress)
