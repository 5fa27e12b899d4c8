"""The experiments as the screen and the command line offer them: settings, a run, and charts."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from nnfl_tui.model import experiments
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.experiments import Results
from nnfl_tui.model.settings import SEED, Setting

Series = tuple[str, list[float], list[float]]


@dataclass(frozen=True)
class Experiment:
    name: str
    network: str
    help: str
    about: str  # what the measures mean
    settings: tuple[Setting, ...]
    run: Callable[..., Results]  # given the work, `progress` and the settings
    charts: tuple[tuple[str, ...], ...]  # for each chart: the measure, then any reference curve

    def heading(self, results: Results, chart: int) -> str:
        return f"{self.charts[chart][0].replace('_', ' ').capitalize()} against {results.varied}"

    def series(self, results: Results, chart: int) -> list[Series]:
        measure, *references = self.charts[chart]
        groups: dict[str, list[dict[str, Any]]] = {}
        for row in sorted(results.rows, key=lambda row: row[results.varied]):
            groups.setdefault(row[results.series] if results.series else measure, []).append(row)
        first = next(iter(groups.values()))
        curves = [(name, measure, rows) for name, rows in groups.items()]
        return [
            (name, [row[results.varied] for row in rows], [row[column] for row in rows])
            for name, column, rows in curves + [(name, name, first) for name in references]
        ]


def table(results: Results) -> list[list[Any]]:
    return [list(results.rows[0]), *(list(row.values()) for row in results.rows)]


def _capacity(work: Any, **values: Any) -> Results:
    return experiments.capacity(
        **work.chosen("coding", "tie", "keep_diagonal", "update", "order", "max_sweeps") | values
    )


def _noise(work: Any, **values: Any) -> Results:
    return experiments.noise(work.network, **values, **work.chosen("update", "order", "max_sweeps"))


def _vigilance(work: Any, **values: Any) -> Results:
    if not work.inputs:
        raise InputError("the input list is empty; A adds the current input to it")
    inputs = work.inputs.bits
    return experiments.vigilance(work.network, inputs, max_epochs=work.settings["epochs"], **values)


EXPERIMENTS = (
    Experiment(
        "noise",
        "hopfield",
        "Recall against noise, for the stored patterns",
        "noise: the share of bits flipped. recalled: the share of probes that settle on exactly "
        "their own pattern. bit error: the share of bits that end wrong.",
        (experiments.NOISES, experiments.TRIALS, SEED),
        _noise,
        (("recalled",), ("bit_error",)),
    ),
    Experiment(
        "capacity",
        "hopfield",
        "Errors against load, for each rule and in theory",
        "load: patterns a neuron. bit error: bits that one pass flips; theory is for Hebb's rule. "
        "recalled: patterns that settle within 5% of themselves.",
        (experiments.NEURONS, experiments.LOADS, experiments.TRIALS, experiments.COMPARED, SEED),
        _capacity,
        (("bit_error", "theory"), ("recalled",)),
    ),
    Experiment(
        "vigilance",
        "art1",
        "Categories against vigilance, for the inputs",
        "The inputs are learned from scratch at each vigilance. unplaced: inputs that are empty, "
        "or that meet a full network.",
        (experiments.VIGILANCES,),
        _vigilance,
        (("categories",),),
    ),
)
