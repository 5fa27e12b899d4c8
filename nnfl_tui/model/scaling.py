"""What is done to inputs before they meet the weights: standardizing, or writing bits as ±1."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from nnfl_tui.model.bits import Array
from nnfl_tui.model.progress import Progress, unwatched
from nnfl_tui.model.rows import Rows
from nnfl_tui.model.settings import Flag, Switch

STANDARDIZE = Flag("standardize", False, "Scale each feature by its mean and deviation")
AUTO_STANDARDIZE = Switch(STANDARDIZE.name, None, STANDARDIZE.help, unset="auto")


@dataclass(frozen=True, eq=False)
class Scaling:
    means: Array
    deviations: Array  # 1 for a feature that never varies, which so becomes 0

    @classmethod
    def of(cls, rows: Rows, progress: Progress = unwatched) -> Scaling:
        # From the first row, so that a constant feature has no rounding to magnify.
        means = rows[0] + sum((rows[s] - rows[0]).sum(axis=0) for s in rows.spans()) / len(rows)
        squares = sum(((rows[s] - means) ** 2).sum(axis=0) for s in rows.spans(progress))
        return cls(means, np.where(squares, np.sqrt(squares / len(rows)), 1))

    def __call__(self, values: Array) -> Array:
        scaled = values - self.means
        scaled /= self.deviations
        return scaled


@dataclass(frozen=True)
class Bipolar:
    """For a table of nothing but 0s and 1s. Later samples may then be written either way."""

    @staticmethod
    def suits(rows: Rows) -> bool:
        return all(((rows[s] == 0) | (rows[s] == 1)).all() for s in rows.spans())

    def __call__(self, values: Array) -> Array:
        return np.where(values == 0, -1.0, values)


def are_bits(rows: Rows) -> bool:
    """Whether every value is 0, 1 or -1, so that scaling would only make them harder to read."""
    return all(((rows[s] == 0) | (np.abs(rows[s]) == 1)).all() for s in rows.spans())


Recoding = Scaling | Bipolar


def recoding(
    rows: Rows, standardize: bool, coding: str, progress: Progress = unwatched
) -> Recoding | None:
    if standardize:
        return Scaling.of(rows, progress)
    return Bipolar() if coding == "bipolar" and Bipolar.suits(rows) else None
