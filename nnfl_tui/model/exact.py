"""Decimals as whole numbers of a small unit, so that sums come out as they do by hand."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from nnfl_tui.model.bits import Array, as_array, first_place
from nnfl_tui.model.errors import InputError

LARGEST = 1e50
HAND_SIZED = 4096  # cells; up to here, numbers too long for a float use Python's integers


def as_reals(values: ArrayLike, name: str) -> Array:
    """Finite float64 values. Narrower floats are read as the decimals that they print as."""
    array = as_array(values, name)
    if not -LARGEST <= float(array.min(initial=0)) <= float(array.max(initial=0)) <= LARGEST:
        place = first_place(~(np.abs(array) <= np.float64(LARGEST)))
        raise InputError(
            f"{name}{list(place) or ''} is {array[place]}; "
            f"replace it with a finite number within ±{LARGEST:g}"
        )
    if array.dtype.kind == "f" and array.itemsize < 8:
        if array.size <= HAND_SIZED:
            return array.astype(str).astype(float)
        if (places := _decimal_places(array)) is not None:
            return array.astype(float).round(places)
    return array.astype(float, copy=False)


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
        counts = _fractions(counts)
    return np.asarray(counts * unit.numerator / unit.denominator, float) + 0.0


@dataclass(frozen=True, eq=False)
class Counted:
    """Values as ``counts * unit``. Measurements with no short decimal form stay as they are."""

    counts: Array
    unit: Fraction
    whole: bool

    @classmethod
    def of(cls, values: Array) -> Counted:
        if (places := _decimal_places(values)) is not None:
            counts = values
            if places:
                counts = np.asarray(values * 10.0**places)
                np.rint(counts, out=counts)
            return cls(counts, Fraction(10) ** -places, True)
        if values.size <= HAND_SIZED and all(float(as_typed(v)) == v for v in values.flat):
            typed = [as_typed(value) for value in values.flat]
            unit = common_unit(*typed)
            counts = np.array([int(value / unit) for value in typed], object)
            if np.abs(counts).max() < LARGEST:  # nobody types 1e-200 beside 1
                return cls(counts.reshape(values.shape), unit, True)
        return cls(values, Fraction(1), False)

    @property
    def grain(self) -> Fraction:
        """The unit that these values ask for: none, if they are all zero."""
        return self.unit if self.counts.any() else Fraction(0)

    @cached_property
    def top(self) -> Fraction:
        """The size of the largest count."""
        return Fraction(max(self.counts.max(), -self.counts.min()))

    @property
    def largest(self) -> Fraction:
        return self.top * self.unit

    def in_units(self, unit: Fraction, dtype: type) -> Array:
        ratio = 1 if unit == self.unit else int(self.grain / unit)
        if dtype is object:
            return _fractions(self.counts) * ratio
        counts = self.counts.astype(float, copy=False)
        return counts if ratio == 1 else counts * float(ratio)


@dataclass(frozen=True, eq=False)
class Units:
    """A Perceptron's numbers as counts of units so small that learning keeps every sum whole.

    Thresholds are few, and a step of theirs can be far larger or smaller than any sum, so they
    are exact Python numbers of the sums' unit.
    """

    inputs: Array
    weights: Array
    thresholds: Array
    weight_step: int  # what one correction multiplies an input by
    threshold_step: int | Fraction
    weight_unit: Fraction
    sum_unit: Fraction

    @classmethod
    def of(
        cls,
        inputs: Array,
        weights: Array,
        thresholds: Array,
        rate: float = 0.0,
        fixed_threshold: bool = False,
        updates: int = 0,
    ) -> Units:
        x, w, t = map(Counted.of, (inputs, weights, thresholds))
        weight_step = as_typed(rate) * x.unit
        unit = common_unit(w.grain, weight_step)
        sum_unit = unit * x.unit
        if max(unit, 1 / unit, 1 / sum_unit) > 1e150:
            raise InputError("these numbers are too far apart in size; rescale the inputs")
        step = int(weight_step / unit)
        threshold_step = _simplest(0 if fixed_threshold else as_typed(rate) / sum_unit)
        levels = _fractions(_fractions(t.counts) * (t.unit / sum_unit))

        dtype: type = float
        if inputs.size <= HAND_SIZED and x.whole and w.whole:
            top_weight = w.largest / unit + updates * step * x.top
            top_sum = inputs.shape[1] * top_weight * x.top
            if max(top_weight, top_sum / common_unit(1, threshold_step, *levels)) >= 2**52:
                dtype = object
        if dtype is float and rate and w.grain and 0 < 2**52 * weight_step * x.top < w.largest:
            # Corrections would round away, and unchanged weights would pass for a cycle.
            raise InputError("the rate is too small to change weights this large; raise it")
        counts = x.in_units(x.unit, dtype), w.in_units(unit, dtype)
        return cls(*counts, levels, step, threshold_step, unit, sum_unit)

    def comparable(self, thresholds: Array) -> Array:
        """A copy of the thresholds in the sums' own type of number."""
        return thresholds.astype(self.inputs.dtype)

    def real_weights(self, counts: Array) -> Array:
        return to_floats(counts, self.weight_unit)

    def real_sums(self, counts: Array) -> Array:
        return to_floats(counts, self.sum_unit)


def _simplest(number: float | Fraction) -> int | Fraction:
    """The exact value, as an integer where it is one, since those add far sooner."""
    exact = Fraction(number)
    return exact.numerator if exact.denominator == 1 else exact


def _fractions(values: Array) -> Array:
    return np.array(list(map(_simplest, values.flat)), object).reshape(values.shape)


def _decimal_places(values: Array) -> int | None:
    """The fewest decimal places that write every value, if any do: -3 for whole thousands."""
    # Arithmetic such as 0.7 * 1e-6 lands a few bits away from its decimal.
    digits, slack = (14, 6e-16) if values.itemsize == 8 else (6, 6e-8)
    places, largest = None, 0.0
    flat = values.ravel(order="K")
    for start in range(0, flat.size, 16_384):  # in pieces, so that measurements fail early
        piece = np.abs(flat[start : start + 16_384], dtype=float)
        if not (largest := max(largest, piece.max())):
            continue
        if places is None:
            places = -math.ceil(math.log10(largest))
        while True:
            if places > 100 or largest * 10.0**places >= 10**digits:
                return None
            scaled = piece * 10.0**places
            if (np.abs(scaled - np.rint(scaled)) <= (slack * scaled if places else 0)).all():
                break
            places += 1
    return places or 0
