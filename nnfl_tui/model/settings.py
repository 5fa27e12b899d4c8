"""Settings as data. One declaration gives the check, the command-line option and the form field."""

from __future__ import annotations

import math
import re
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from nnfl_tui.model.errors import InputError


def to_number(value: Any) -> float:
    """A finite number, from itself or as people type it: ``-0.5``, ``−0.5``, ``2/3``."""
    try:
        top, slash, bottom = str(value).replace("−", "-").partition("/")
        number = float(top) / float(bottom) if slash else float(top)
    except (ValueError, ZeroDivisionError):
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"{str(value)[:40]!r} is not a finite number")
    return number


def to_typed(number: float) -> str:
    """The shortest text that reads back as the same float."""
    return repr(float(number) + 0.0).removesuffix(".0")


def nudged(value: float, direction: int, step: float) -> float:
    """The sum as decimals give it, so that a nudge up and a nudge down cancel."""
    return float(Decimal(to_typed(value)) + direction * Decimal(to_typed(step))) + 0.0


def split(text: str) -> list[str]:
    """The items of a typed list, between commas, semicolons or spaces."""
    return re.findall(r"[^\s,;()\[\]]+", text)


@dataclass(frozen=True)
class Setting:
    """A named value with a default. Where the default is None, `unset` says what that means."""

    name: str
    default: Any
    help: str
    _: KW_ONLY
    unset: str = ""

    def __call__(self, value: Any) -> Any:
        """The checked value, from a Python value or from typed text."""
        blank = value is None or (isinstance(value, str) and value.strip() in ("", self.unset))
        if blank and self.default is None:
            return None
        try:
            return self.convert(value.strip() if isinstance(value, str) else value)
        except (ValueError, TypeError, OverflowError):
            given = repr(value)[:40]
            raise InputError(f"{self.label} must be {self.accepts}, not {given}") from None

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")

    @property
    def accepts(self) -> str:
        return "text"

    def convert(self, value: Any) -> Any:
        """Raise ValueError unless the value is acceptable."""
        return str(value)

    def show(self, value: Any) -> str:
        """Text that reads back as the value."""
        if value is None:
            return self.unset
        if isinstance(value, tuple):
            return ",".join(map(self.show, value))
        return to_typed(value) if isinstance(value, float) else str(value)

    def nudge(self, value: Any, direction: int) -> Any:
        """The next value up or down, where there is one."""
        return value


@dataclass(frozen=True)
class Choice(Setting):
    options: tuple[str, ...]

    @property
    def accepts(self) -> str:
        return " or ".join(filter(None, [", ".join(self.options[:-1]), self.options[-1]]))

    def convert(self, value: Any) -> Any:
        return self.options[self.options.index(value)]

    def nudge(self, value: Any, direction: int) -> Any:
        at = self.options.index(value) if value in self.options else 0
        return self.options[(at + direction) % len(self.options)]


@dataclass(frozen=True)
class Flag(Setting):
    @property
    def accepts(self) -> str:
        return "yes or no"

    def convert(self, value: Any) -> bool:
        return bool(("no", "yes", False, True).index(value) % 2)

    def show(self, value: Any) -> str:
        return "yes" if value else "no"

    def nudge(self, value: Any, direction: int) -> bool:
        return not value


@dataclass(frozen=True)
class Number(Setting):
    low: float = -1e50
    high: float = 1e50
    above: bool = False  # whether `low` itself is out of range
    step: float = 0.1

    @property
    def accepts(self) -> str:
        if self.high < 1e50:
            return f"a number {'above' if self.above else 'from'} {self.low:g} up to {self.high:g}"
        return f"a number above {self.low:g}" if self.above else "a number"

    def convert(self, value: Any) -> Any:
        number = to_number(value)
        if not self.low <= number <= self.high or (self.above and number == self.low):
            raise ValueError
        return number

    def nudge(self, value: Any, direction: int) -> Any:
        try:
            return self.convert(nudged(value or 0, direction, self.step))
        except ValueError:
            return value


@dataclass(frozen=True)
class Count(Number):
    low: float = 0
    high: float = 2**32 - 1
    step: float = 1

    @property
    def accepts(self) -> str:
        return f"a whole number from {self.low:,} to {self.high:,}"

    def convert(self, value: Any) -> int:
        number = super().convert(value)
        if number % 1:
            raise ValueError
        return int(number)


@dataclass(frozen=True)
class Numbers(Number):
    @property
    def accepts(self) -> str:
        return f"a list such as 0.5,1, each {super().accepts}"

    def convert(self, value: Any) -> tuple[float, ...]:
        items = split(value) if isinstance(value, str) else np.ravel(value).tolist()
        if not items:
            raise ValueError
        return tuple(map(super().convert, items))

    def nudge(self, value: Any, direction: int) -> Any:
        if value is None or len(value) > 1:
            return value
        return tuple(np.ravel(super().nudge(value[0], direction)).tolist())


SEED = Count("seed", 0, "The same seed gives the same run")
