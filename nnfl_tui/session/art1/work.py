"""The work on the ART1 screen: a list of inputs, and the record of what has been presented."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from nnfl_tui import files
from nnfl_tui.book import art1 as narrator
from nnfl_tui.book.wording import short
from nnfl_tui.files.options import SHAPE
from nnfl_tui.model import art1
from nnfl_tui.model.art1 import ART1, Pass, pack
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.progress import Progress
from nnfl_tui.model.search import network_before
from nnfl_tui.model.settings import SEED, Flag
from nnfl_tui.session import patterns
from nnfl_tui.session.art1.presentations import Presentations, SearchRun
from nnfl_tui.session.patterns import Pattern, Shape, stack
from nnfl_tui.session.work import Record, Work, name_of, remembered

if TYPE_CHECKING:
    from nnfl_tui.files.source import Source

LEARN = Flag("learn", True, "Learn from inputs, or only classify them")
RERUN = Flag("rerun", False, "Learn the list again after each change")
MODEL_SETTINGS = (art1.VIGILANCE, art1.CATEGORIES, *art1.PARAMETERS, art1.START)


class Episode(NamedTuple):
    """Some inputs as they were presented, with the category of each in each pass."""

    inputs: tuple[Pattern, ...]
    parameters: Mapping[str, Any]
    learning: bool
    labels: tuple[tuple[int, ...], ...]


@dataclass(frozen=True, kw_only=True)
class ART1Work(Work):
    KIND = NETWORK = "art1"
    SETTINGS = (*MODEL_SETTINGS[:2], art1.EPOCHS, LEARN, RERUN, *MODEL_SETTINGS[2:], SEED)
    ROLES = ("inputs", "more inputs", "inputs to classify")

    shape: Shape
    input: Pattern
    inputs: tuple[Pattern, ...] = ()
    history: tuple[Episode, ...] = ()

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    @property
    def parameters(self) -> Record:
        return self.chosen(*(setting.name for setting in MODEL_SETTINGS))

    @property
    def presented(self) -> Presentations:
        return _replayed(self.history, self.size)

    @property
    def network(self) -> ART1:
        """What has been learned, under the parameters now in force."""
        return _network(self.presented, self.size, self.parameters)

    @property
    def conventions(self) -> list[str]:
        chosen = self.settings
        return [
            f"vigilance {short(chosen['vigilance'])}",
            " ".join(f"{p.name}={short(chosen[p.name], 3)}" for p in art1.PARAMETERS),
            f"{chosen['categories']} F2" if chosen["categories"] else "F2 grows",
            *(["not learning"] if not chosen["learn"] else []),
        ]

    @property
    def warning(self) -> str:
        if self.network.sound:
            return ""
        twice = [pattern.name for pattern, n in Counter(self.inputs[:100]).items() if n > 1]
        return narrator.warning(self.network, twice[0] if twice and len(twice[0]) < 9 else None)

    def check(self) -> None:
        _ = self.network

    def configured(self, **values: Any) -> Self:
        """Fewer F2 neurons than are in use means starting again."""
        wanted = art1.CATEGORIES(values.get("categories"))
        crowded = self.history and wanted and wanted < self.network.committed
        return Work.configured(self.edited(history=()) if crowded else self, **values)

    def made_sound(self) -> Self:
        """B moved to the middle of its sound range; the default where that is in range."""
        low, high, usual = max(1, self.settings["D"]), 1 + self.settings["D"], art1.PARAMETERS[1]
        return self.configured(B=usual.default if low < usual.default < high else (low + high) / 2)

    def run(self, everything: bool, progress: Progress) -> SearchRun:
        learning = self.settings["learn"]
        if not everything:
            return self._present(replace(self, note=""), (self.input,), learning, 1, progress)
        if not self.inputs:
            raise InputError("the input list is empty; A adds the current input to it")
        start = replace(self, history=()) if learning else self
        return self._present(start, self.inputs, learning, self.settings["epochs"], progress)

    @staticmethod
    def _present(
        work: ART1Work,
        inputs: tuple[Pattern, ...],
        learning: bool,
        epochs: int | None,
        progress: Progress,
    ) -> SearchRun:
        passes = work.network.passes(stack(inputs, work.size), epochs, progress, learning)
        labels = tuple(tuple(step.labels.tolist()) for step in passes)
        episode = Episode(inputs, work.parameters, learning, labels)
        return SearchRun(replace(work, history=(*work.history, episode)), progress)

    def shuffled(self) -> Self:
        rng = patterns.generator(self.settings["seed"], [p.name for p in self.inputs])
        return self.edited(inputs=tuple(self.inputs[n] for n in rng.permutation(len(self.inputs))))

    def resized(self, shape: Shape) -> Self:
        """Another number of bits is a new network, so an example's parameters stay behind."""
        fitted = tuple(patterns.resized(p, self.shape, shape) for p in (self.input, *self.inputs))
        if shape[0] * shape[1] == self.size:
            return self.edited(shape=shape)
        fresh = self.started(shape, fitted[1:], f"Resized to {SHAPE.show(shape)}")
        return replace(fresh, input=fitted[0], origin=self.origin)

    def started(self, shape: Shape, inputs: tuple[Pattern, ...] = (), title: str = "") -> Self:
        """New work, with the user's own settings but never an example's."""
        return type(self)(
            title=title or "New network",
            settings={**self.own_settings, "learn": True, "start": art1.START.default},
            shape=shape,
            input=inputs[0] if inputs else patterns.blank(shape),
            inputs=inputs,
        )

    def loaded(self, role: str, sources: Sequence[Source], **reading: Any) -> Self:
        if role == "inputs":
            read = files.read_patterns(*sources, **reading)
            work = self.started(read.shape, patterns.from_file(read), read.summary)
            return replace(work, source=name_of(sources))
        read = files.read_probes(*sources, like=self.shape, **reading)
        found, title = patterns.from_file(read), self.title_with(f"{read.summary} as {role}")
        if role == "more inputs":
            return self.edited(inputs=self.inputs + found, title=title)
        return self.edited(inputs=found, input=found[0], title=title).configured(learn=False)

    def record(self) -> Record:
        history = [
            {
                "inputs": [pattern.record() for pattern in episode.inputs],
                "parameters": episode.parameters,
                "learning": episode.learning,
                "labels": [" ".join(map(str, labels)) for labels in episode.labels],
            }
            for episode in self.history
        ]
        return {
            "shape": SHAPE.show(self.shape),
            "input": self.input.record(),
            "inputs": [pattern.record() for pattern in self.inputs],
            "history": history,
        }

    @classmethod
    def from_record(cls, record: Record) -> Self:
        shape = SHAPE.convert(record["shape"])
        work = cls(
            shape=shape,
            input=patterns.from_records([record["input"]], shape)[0],
            inputs=patterns.from_records(record["inputs"], shape),
        )
        for saved in record["history"]:
            episode = Episode(
                patterns.from_records(saved["inputs"], shape),
                {s.name: s(saved["parameters"][s.name]) for s in MODEL_SETTINGS},
                bool(saved["learning"]),
                tuple(tuple(map(int, labels.split())) for labels in saved["labels"]),
            )
            work = replace(work, history=(*work.history, episode))
        _check_labels(work.presented.passes)
        return work


def _holding(parameters: Mapping[str, Any], passes: Sequence[Pass], size: int) -> ART1:
    templates = passes[-1].after.templates if passes else np.zeros((0, size))
    return ART1(**parameters).with_templates(templates)


@remembered
def _network(presented: Presentations, size: int, parameters: Record) -> ART1:
    return _holding(parameters, presented.passes, size)


@remembered
def _replayed(history: tuple[Episode, ...], size: int) -> Presentations:
    passes: list[Pass] = []
    inputs = []
    for episode in history:
        network = _holding(episode.parameters, passes, size)
        words = pack(stack(episode.inputs, size))
        for labels in episode.labels:
            step = Pass(network, words, np.array(labels, int), network, episode.learning)
            network = network_before(step, len(words))
            passes.append(replace(step, after=network))
            inputs.append(episode.inputs)
    return Presentations(passes, inputs)


def _check_labels(passes: Sequence[Pass]) -> None:
    """Saved labels must be what the network gives, or the searches shown would not add up."""
    for step in passes:
        rows = art1.unpack(step.inputs, step.before.size)
        again = next(step.before.passes(rows, learning=step.learning))
        if not np.array_equal(again.labels, step.labels):
            raise InputError("the categories do not follow from the inputs")
