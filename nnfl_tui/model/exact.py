"""Decimals as whole numbers of a small unit, so that sums come out as they do by hand."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from nnfl_tui.model.bits import Array, as_array, first_place
from nnfl_tui.model.errors import InputError

LARGEST = 1e50
HAND_SIZED = 4096  # cells; up to here, numbers too long for a float use Python's integers


def as_reals(values: ArrayLike, name: str) -> Array:
    """Finite float64 values. Narrower floats are read as the decimals that they print as."""
    array = as_array(values, name)
    if array.dtype.kind == "f" and array.itemsize < 8 and array.size <= HAND_SIZED:
        array = array.astype(str)
    array = array.astype(float, copy=False)
    if not -LARGEST <= array.min(initial=0) <= array.max(initial=0) <= LARGEST:
        place = first_place(~(np.abs(array) <= LARGEST))
        raise InputError(
            f"{name}{list(place) or ''} is {array[place]}; "
            f"replace it with a finite number within ±{LARGEST:g}"
        )
    return array


def as_typed(number: float) -> Fraction:
    """The decimal that a float stands for: 0.1 is one tenth."""
    return Fraction(f"{number:.15g}")


def common_unit(*amounts: Fraction) -> Fraction:
    """The largest unit of which each amount is a whole number."""
    top = math.gcd(*(amount.numerator for amount in amounts))
    return Fraction(top or 1, math.lcm(*(amount.denominator for amount in amounts)))


def to_floats(counts: Array, unit: Fraction) -> Array:
    """The nearest floats to counts of a unit."""
    if counts.dtype != object and max(unit.numerator, unit.denominator) > 2**53:
        return counts * float(unit)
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
            counts = np.rint(values * 10.0**places) if places else values
            return cls(counts, Fraction(1, 10**places), True)
        if values.size <= HAND_SIZED and all(float(f"{v:.15g}") == v for v in values.flat):
            typed = [as_typed(value) for value in values.flat]
            unit = common_unit(*typed)
            counts = np.array([int(value / unit) for value in typed], object)
            return cls(counts.reshape(values.shape), unit, True)
        return cls(values, Fraction(1), False)

    @property
    def grain(self) -> Fraction:
        """The unit that these values ask for: none, if they are all zero."""
        return self.unit if self.counts.any() else Fraction(0)

    @property
    def largest(self) -> Fraction:
        return int(np.abs(self.counts).max()) * self.unit

    def in_units(self, unit: Fraction, dtype: type) -> Array:
        ratio = 1 if unit == self.unit else int(self.grain / unit)
        if dtype is object:
            return np.asarray(np.frompyfunc(int, 1, 1)(self.counts)) * ratio
        counts = self.counts.astype(float, copy=False)
        return counts if ratio == 1 else counts * float(ratio)


@dataclass(frozen=True, eq=False)
class Units:
    """A Perceptron's numbers as counts of units so small that learning keeps them whole."""

    inputs: Array
    weights: Array
    thresholds: Array
    weight_step: int  # what one correction multiplies an input by
    threshold_step: int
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
        threshold_step = Fraction(0) if fixed_threshold else as_typed(rate)
        unit = common_unit(w.grain, weight_step, t.grain / x.unit, threshold_step / x.unit)
        sum_unit = unit * x.unit
        if max(unit, 1 / unit, 1 / sum_unit) > 1e150:
            raise InputError("these numbers are too far apart in size; rescale the inputs")
        steps = int(weight_step / unit), int(threshold_step / sum_unit)

        dtype: type = float
        if inputs.size <= HAND_SIZED and x.whole and w.whole and t.whole:
            top_weight = w.largest / unit + updates * steps[0] * x.largest / x.unit
            top_sum = inputs.shape[1] * top_weight * x.largest / x.unit
            if top_sum + t.largest / sum_unit + updates * steps[1] >= 2**53:
                dtype = object
        return cls(
            x.in_units(x.unit, dtype),
            w.in_units(unit, dtype),
            t.in_units(sum_unit, dtype),
            *steps,
            unit,
            sum_unit,
        )

    def real_weights(self, counts: Array) -> Array:
        return to_floats(counts, self.weight_unit)

    def real_sums(self, counts: Array) -> Array:
        return to_floats(counts, self.sum_unit)


def _decimal_places(values: Array) -> int | None:
    """The fewest decimal places that write every value in 14 digits, if any do."""
    places, largest = 0, 0.0
    flat = values.reshape(-1)
    for start in range(0, flat.size, 16_384):  # in pieces, so that measurements fail early
        piece = flat[start : start + 16_384]
        largest = max(largest, np.abs(piece).max())
        while True:
            if largest * 10.0**places >= 1e14 or places > 100:
                return None
            scaled = piece * 10.0**places
            # Arithmetic such as 0.7 * 1e-6 lands a few bits away from its decimal.
            slack = 2.0**-50 * np.abs(scaled) if places else 0
            if np.all(np.abs(scaled - np.rint(scaled)) <= slack):
                break
            places += 1
    return places
