"""Decimals as whole numbers of a small unit, so that sums come out as they do by hand."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nnfl_tui.model.bits import Array, as_array, first_place
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.progress import Progress, unwatched
from nnfl_tui.model.rows import Rows

LARGEST = 1e50
HAND_SIZED = 4096  # cells; up to here, numbers too long for a float use Python's integers
KEPT_COUNTS = 2**21  # cells; a larger table is counted a stretch at a time, to spare its copy


def as_reals(values: ArrayLike, name: str) -> Array:
    """Finite float64 values. Narrower floats are read as the decimals that they print as."""
    array = as_array(values, name)
    if not _within_limits(array):
        place = first_place(~(np.abs(array) <= np.float64(LARGEST)))
        raise InputError(
            f"{name}{list(place) or ''} is {array[place]}; "
            f"replace it with a finite number within ±{LARGEST:g}"
        )
    if array.dtype.kind == "f" and array.itemsize < 8:
        if array.size <= HAND_SIZED:
            return array.astype(str).astype(float)
        places, _ = _decimal_places(Rows(array.ravel(order="K")))
        if places is not None:
            return array.astype(float).round(places)
    return array.astype(float, copy=False)


def _within_limits(array: Array) -> bool:
    if array.dtype == float and array.flags.c_contiguous:  # one pass settles most tables
        with np.errstate(all="ignore"):
            if np.vdot(array, array) < LARGEST**2:
                return True
    return -LARGEST <= float(array.min(initial=0)) <= float(array.max(initial=0)) <= LARGEST


def as_typed(number: float) -> Fraction:
    """The number that a float stands for: 0.1 is one tenth, and 2/3 is two thirds."""
    digits = f"{number:.15g}"
    decimal = Fraction(digits)
    if decimal.denominator > 10**9:
        simple = decimal.limit_denominator(1000)
        if f"{float(simple):.15g}" == digits:
            return simple
    return decimal


def common_unit(*amounts: int | Fraction) -> Fraction:
    """The largest unit of which each amount is a whole number."""
    top = math.gcd(*(amount.numerator for amount in amounts))
    return Fraction(top or 1, math.lcm(*(amount.denominator for amount in amounts)))


def to_floats(counts: Array, unit: Fraction) -> Array:
    """The nearest floats to counts of a unit."""
    if counts.dtype != object and max(unit.numerator, unit.denominator) > 2**53:
        if counts.size > HAND_SIZED:
            return counts * float(unit)
        counts = as_fractions(counts)
    return np.asarray(counts * unit.numerator / unit.denominator, float) + 0.0


class Counted:
    """Rows of values as ``counts * unit``. Measurements with no short decimal form stay so."""

    def __init__(self, values: Rows, progress: Progress = unwatched) -> None:
        self.values = values
        self.unit = Fraction(1)
        self.whole = False
        if values.decimal_places is None:  # a large table is scored again at every step
            values.decimal_places = _decimal_places(values, progress)
        self._places, self._largest = values.decimal_places
        self._kept: Array | None = None
        if self._places is not None:
            self.unit = Fraction(10) ** -self._places
            self.whole = True
            self._kept = self[:] if values.size <= KEPT_COUNTS else None
        elif values.size <= HAND_SIZED and all(float(as_typed(v)) == v for v in values[:].flat):
            typed = [as_typed(value) for value in values[:].flat]
            unit = common_unit(*typed)
            counts = np.array([int(value / unit) for value in typed], object)
            if np.abs(counts).max() < LARGEST:  # nobody types 1e-200 beside 1
                self._kept = counts.reshape(values.shape)
                self.unit = unit
                self.whole = True

    def __getitem__(self, rows: int | slice | Array) -> Array:
        """The counts of these rows."""
        if self._kept is not None:
            return self._kept[rows]
        values = self.values[rows]
        if not self._places:
            return values
        counts = values * 10.0**self._places
        return np.rint(counts, out=counts) if np.ndim(counts) else np.rint(counts)

    @cached_property
    def top(self) -> Fraction:
        """The size of the largest count."""
        if self._places is not None:
            return Fraction(round(self._largest * 10.0**self._places))
        return max(top(self[span]) for span in self.values.spans())


class Exact(NamedTuple):
    """A Perceptron's numbers, with none of the rounding that their floats have."""

    counts: Array  # the weights, in units
    unit: Fraction
    thresholds: Array  # fractions

    @classmethod
    def of(cls, weights: Array, thresholds: Array) -> Exact:
        w, t = Counted(Rows(weights)), Counted(Rows(thresholds))
        return cls(w[:], w.unit, as_fractions(as_fractions(t[:]) * t.unit))

    @property
    def whole(self) -> bool:
        return self.counts.dtype == object or bool((self.counts == np.rint(self.counts)).all())

    def floats(self) -> tuple[Array, Array]:
        return to_floats(self.counts, self.unit), self.thresholds.astype(float) + 0.0

    def margins(self, inputs: Rows, progress: Progress = unwatched) -> Array:
        """Each output's sum less its threshold. Equal margins by hand are equal floats here."""
        x = Counted(inputs)
        weights, thresholds = self.floats()
        unit = common_unit(self.unit * x.unit, *self.thresholds)
        ratio = int(self.unit * x.unit / unit)
        levels = as_fractions(self.thresholds / unit)
        whole = x.whole and self.whole
        reach = inputs.shape[1] * x.top * top(self.counts) if whole else 0
        fits = whole and (reach + 1) * ratio + top(levels) < 2**53
        margins = np.empty((len(inputs), len(weights)))
        for span in inputs.spans(progress, self.counts.size // 64):
            if fits:
                sums = np.asarray(x[span], float) @ np.asarray(self.counts, float).T
                margins[span] = to_floats(sums * ratio - levels.astype(float), unit)
                continue
            margins[span] = inputs[span] @ weights.T - thresholds
            if whole:  # Python's integers settle whatever rounding could have a say in
                sizes = np.abs(inputs[span]) @ np.abs(weights).T + np.abs(thresholds)
                doubtful = _near_a_tie(margins[span], sizes) | (inputs.size <= HAND_SIZED)
                if doubtful.any():
                    sums = as_fractions(x[span][doubtful]) @ as_fractions(self.counts).T
                    margins[span][doubtful] = to_floats(sums * ratio - levels, unit)
        return margins


def _near_a_tie(margins: Array, sizes: Array) -> Array:
    """Whether each row has a margin that may be 0, or two that may both be the largest."""
    error = 2.0**-36 * sizes.max(axis=1, keepdims=True)  # more than 16,384 terms can gather
    rivals = np.count_nonzero(margins >= margins.max(axis=1, keepdims=True) - error, axis=1)
    return (np.abs(margins) <= error).any(axis=1) | (rivals > 1)


def top(counts: Array) -> Fraction:
    return Fraction(max(counts.max(), -counts.min()))


def simplest(number: float | Fraction) -> int | Fraction:
    """The exact value, as an integer where it is one, since those add far sooner."""
    exact = Fraction(number)
    return exact.numerator if exact.denominator == 1 else exact


def as_fractions(values: Array) -> Array:
    return np.array(list(map(simplest, values.flat)), object).reshape(values.shape)


def _decimal_places(values: Rows, progress: Progress = unwatched) -> tuple[int | None, float]:
    """The fewest decimal places that write every value (-3 for thousands), and the largest size.

    The places are None if the values have no short decimal form.
    """
    # Arithmetic such as 0.7 * 1e-6 lands a few bits away from its decimal.
    digits, slack = (14, 6e-16) if values.dtype.itemsize == 8 else (6, 6e-8)
    places = None
    largest = 0.0
    for span in chain([slice(0, 2)], values.spans(progress)):  # two rows rule out most guesses
        piece = np.abs(values[span], dtype=float)
        largest = max(largest, piece.max())
        if not largest:
            continue
        if places is None:
            places = -math.ceil(math.log10(largest))
        while True:
            if places > 100 or largest * 10.0**places >= 10**digits:
                return None, 0
            scaled = piece * 10.0**places if places else piece
            nearest = np.rint(scaled)
            is_whole = np.abs(scaled - nearest) <= slack * scaled if places else scaled == nearest
            if is_whole.all():
                break
            places += 1
    return places or 0, largest
