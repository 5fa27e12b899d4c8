"""The course experiments. Each returns a table of results, the same for the same seed."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnfl_tui.model import limits
from nnfl_tui.model.art1 import ART1
from nnfl_tui.model.bits import flip
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.hopfield import CODING, TIE, Hopfield
from nnfl_tui.model.progress import Progress, stalled, unwatched
from nnfl_tui.model.settings import SEED, Count, Numbers, Setting, split
from nnfl_tui.model.weights import RULES, check_load


class Rules(Setting):
    @property
    def accepts(self) -> str:
        return f"all, or some of {','.join(RULES)}"

    def convert(self, value: Any) -> tuple[str, ...]:
        names = RULES if value == "all" else split(value) if isinstance(value, str) else value
        if not names or set(names) - set(RULES):
            raise ValueError
        return tuple(dict.fromkeys(names))


def _steps(first: int, last: int, step: int) -> tuple[float, ...]:
    return tuple(percent / 100 for percent in range(first, last + 1, step))


NEURONS = Count("neurons", 100, "The size of each random network", 2, limits.NEURONS, step=10)
LOADS = Numbers("loads", _steps(2, 40, 2), "Patterns a neuron", 0, 4, above=True)
TRIALS = Count("trials", 10, "Repeats at each point", 1, 100_000)
COMPARED = Rules("rule", ("hebb",), "The learning rules to try")
NOISES = Numbers("noises", _steps(0, 50, 5), "Shares of the bits to flip", 0, 1)
VIGILANCES = Numbers("vigilances", _steps(5, 100, 5), "The vigilances to try", 0, 1)

MOST_RECALLED = 40  # patterns a trial: they are alike, and an overloaded recall is slow
RECALLED_OVERLAP = 0.9  # in the capacity experiment: at most 5% of the bits are wrong


@dataclass(frozen=True)
class Results:
    """Rows of measurements, with the column that was varied and any that names a series."""

    rows: tuple[dict[str, Any], ...]
    varied: str
    series: str | None = None

    def column(self, name: str) -> list[Any]:
        return [row[name] for row in self.rows]


def capacity(
    neurons: int = NEURONS.default,
    loads: Sequence[float] = LOADS.default,
    trials: int = TRIALS.default,
    rule: str | Sequence[str] = COMPARED.default,
    seed: int = 0,
    progress: Progress = unwatched,
    coding: str = CODING.default,
    tie: str = TIE.default,
    keep_diagonal: bool = False,
    **recall: Any,
) -> Results:
    """Store random patterns and start from each one, with `recall`'s options.

    `bit_error` is the share of bits that one synchronous pass flips, and `theory` its Gaussian
    estimate for Hebb's rule. `recalled` is the share of patterns that end near themselves.
    """
    neurons, trials, seed = NEURONS(neurons), TRIALS(trials), SEED(seed)
    points = list(product(COMPARED(rule), LOADS(loads)))
    for name, load in points:
        check_load(name, round(load * neurons), neurons)
    if not isinstance(recall.get("order", ""), str):  # on random patterns, fixed orders are alike
        recall["order"] = "sequential"
    rows: list[dict[str, Any]] = []
    for name, load in points:
        count = max(1, round(load * neurons))
        rng = np.random.default_rng([seed, count])  # every rule meets the same patterns
        wrong = recalled = 0
        for trial in range(trials):
            patterns = rng.integers(2, size=(count, neurons), dtype=np.uint8)
            waiting = stalled(progress, (len(rows) + trial / trials) / len(points))
            network = Hopfield.from_patterns(patterns, name, coding, tie, keep_diagonal, 1, waiting)
            wrong += int(network.wrong_bits(patterns).sum())
            probes = patterns[:MOST_RECALLED]
            ends = network.recall(probes, seed=trial, progress=waiting, **recall)
            overlaps = neurons - 2 * np.count_nonzero(ends.bits != probes, axis=1)
            recalled += int(np.count_nonzero(overlaps >= RECALLED_OVERLAP * neurons))
        rows.append(
            {
                "rule": name,
                "load": load,
                "patterns": count,
                "bit_error": wrong / (trials * count * neurons),
                "theory": _hebbian_error(load, coding, keep_diagonal),
                "recalled": recalled / (trials * len(probes)),
            }
        )
    return Results(tuple(rows), "load", "rule")


def _hebbian_error(load: float, coding: str, keep_diagonal: bool) -> float:
    """The chance that Gaussian crosstalk outweighs the signal. Both are in units of N."""
    own = load if keep_diagonal else 0
    if coding == "bipolar":
        signals, variance = [1 + own], load
    else:  # half the neurons are off, and those get nothing from themselves
        signals, variance = [0.5 + own, 0.5], load / 2
    return sum(math.erfc(signal / math.sqrt(2 * variance)) / 2 for signal in signals) / len(signals)


def noise(
    network: Hopfield,
    noises: Sequence[float] = NOISES.default,
    trials: int = TRIALS.default,
    seed: int = 0,
    progress: Progress = unwatched,
    **recall: Any,
) -> Results:
    """Flip a share of each stored pattern's bits and recall it, with `recall`'s options.

    `recalled` is the share of probes that settle on exactly their own pattern.
    """
    noises, trials, rng = NOISES(noises), TRIALS(trials), np.random.default_rng(SEED(seed))
    patterns = network.patterns
    if not len(patterns):
        raise InputError("there are no stored patterns to damage; store one first")
    rows: list[dict[str, Any]] = []
    for share in noises:
        flips = round(share * network.size)
        wrong = recalled = 0
        for trial in range(trials):
            waiting = stalled(progress, (len(rows) + trial / trials) / len(noises))
            probes = flip(patterns, flips, rng)
            ends = network.recall(probes, seed=int(rng.integers(2**32)), progress=waiting, **recall)
            errors = np.count_nonzero(ends.bits != patterns, axis=1)
            wrong += int(errors.sum())
            recalled += int(np.count_nonzero((errors == 0) & (ends.periods == 1)))
        rows.append(
            {
                "noise": share,
                "flipped": flips,
                "recalled": recalled / (trials * len(patterns)),
                "bit_error": wrong / (trials * patterns.size),
            }
        )
    return Results(tuple(rows), "noise")


def vigilance(
    network: ART1,
    patterns: ArrayLike,
    vigilances: Sequence[float] = VIGILANCES.default,
    max_epochs: int | None = None,
    progress: Progress = unwatched,
) -> Results:
    """Learn the patterns from scratch at each vigilance, with the network's other parameters."""
    levels = VIGILANCES(vigilances)
    rows: list[dict[str, Any]] = []
    for level in levels:
        fresh = replace(network, vigilance=level)
        run = fresh.learn(patterns, max_epochs, stalled(progress, len(rows) / len(levels)))
        rows.append(
            {
                "vigilance": level,
                "categories": run.network.committed,
                "unplaced": int(np.count_nonzero(run.labels < 0)),
                "epochs": run.epochs,
            }
        )
    return Results(tuple(rows), "vigilance")
