"""Seeded random data, printed in a form that nnfl reads."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain
from typing import Any

import click
import numpy as np

from nnfl_tui import files
from nnfl_tui.cli.options import given, option
from nnfl_tui.files.export import csv_lines
from nnfl_tui.files.options import SHAPE
from nnfl_tui.model import random_data
from nnfl_tui.model.experiments.samples import NOISE, damaged
from nnfl_tui.model.random_data import ACTIVITY, EXACT, NEURONS, PATTERNS, POINTS, SYMMETRIC
from nnfl_tui.model.settings import SEED, Setting
from nnfl_tui.session.command import UsageError
from nnfl_tui.session.patterns import Shape, random_patterns

Maker = Callable[..., Iterable[str]]
ONE_ROW = replace(
    NEURONS, default=None, help="A row of this many bits, in place of a shape", unset=""
)

make = click.Group("make", help="Print seeded random data.")


def command(*settings: Setting) -> Callable[[Maker], Maker]:
    settings = (*settings, SEED)

    def add(maker: Maker) -> Maker:
        def run(**values: Any) -> None:
            chosen = {each.name: each.default for each in settings} | given(values, settings)
            rng = np.random.default_rng(chosen.pop("seed"))
            sys.stdout.writelines(maker(rng, **chosen))

        params: list[click.Parameter] = list(map(option, settings))
        make.add_command(click.Command(maker.__name__, None, run, params, maker.__doc__))
        return maker

    return add


@command(PATTERNS, replace(SHAPE, help="Each one's size", unset="10x10"), ONE_ROW, ACTIVITY, EXACT)
def patterns(
    rng: np.random.Generator, shape: Shape | None, neurons: int | None, **options: Any
) -> Iterable[str]:
    """Bit patterns, as named drawings."""
    if not shape:
        shape = (1, neurons) if neurons else (10, 10)
    if neurons not in (None, shape[0] * shape[1]):
        raise UsageError(f"The shape {SHAPE.show(shape)} does not have {neurons} neurons.")
    made = random_patterns(rng, shape, **options)
    for span in made.values.spans():
        if span.start:
            yield "\n"
        yield files.format_patterns(made.values[span], shape, made.labels[span])


@command(NEURONS, SYMMETRIC)
def weights(rng: np.random.Generator, neurons: int, symmetric: bool) -> Iterable[str]:
    """A square matrix of Gaussian weights, with a zero diagonal."""
    return csv_lines(row.tolist() for row in random_data.weights(rng, neurons, symmetric))


@command(*POINTS, replace(NOISE, help="Gaussian noise, as a share of each feature's deviation"))
def samples(rng: np.random.Generator, noise: float, **options: Any) -> Iterable[str]:
    """Labelled points: by a line, at random, or in clouds."""
    points, labels = random_data.samples(rng, **options)
    points = damaged(points, points, rng, noise).round(random_data.DECIMALS)
    header = [*(f"x{n + 1}" for n in range(points.shape[1])), "label"]
    rows = ([*point.tolist(), label] for point, label in zip(points, labels.tolist()))
    return csv_lines(chain([header], rows))
