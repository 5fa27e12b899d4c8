"""Rows of real numbers: as bytes in the work, and as text in a saved file or a typed row."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from nnfl_tui.model.errors import InputError
from nnfl_tui.model.exact import as_reals
from nnfl_tui.model.settings import split, to_number


def to_bytes(values: ArrayLike) -> bytes:
    return as_reals(values, "the value").tobytes()


def to_row(data: bytes) -> str:
    """Text that reads back to the same floats."""
    return " ".join([repr(value).removesuffix(".0") for value in np.frombuffer(data).tolist()])


def to_rows(data: bytes, width: int) -> list[str]:
    return [to_row(data[at : at + 8 * width]) for at in range(0, len(data), 8 * width)]


def from_row(row: str, width: int) -> bytes:
    values = np.array(row.split(), float)
    if len(values) != width or not np.isfinite(values).all():
        raise InputError(f"a row does not have {width} finite numbers")
    return values.tobytes()


def from_rows(rows: Iterable[str], width: int) -> bytes:
    return b"".join(from_row(row, width) for row in rows)


def typed_numbers(text: str, row_length: int) -> list[float]:
    """One number, or a whole row of them."""
    values = [to_number(item) for item in split(text)]
    if len(values) not in (1, row_length):
        whole_row = f" or all {row_length}" if row_length > 1 else ""
        raise InputError(f"give one number{whole_row}, not {len(values)}; decimals take a point")
    return as_reals(values, "the value").tolist()


def nudged(value: float, direction: int, step: float) -> float:
    total = value + direction * step
    return float(f"{total:.12g}") if abs(total) > 1e-12 * step else 0.0
