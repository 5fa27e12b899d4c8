"""A column of bits with nothing between them, as in `A 0110`, which is not a column of numbers."""

from __future__ import annotations

import re
from collections import Counter

import numpy as np

from nnfl_tui.files.options import Reading
from nnfl_tui.files.sheet import Sheet
from nnfl_tui.files.source import quoted
from nnfl_tui.model import limits
from nnfl_tui.model.bits import Bits

BIT_STRING = re.compile(r"[01]{2,}")


def may_be_bit_strings(sheet: Sheet, features: list[int]) -> bool:
    """Whether the only feature is written like 101 and 110 throughout."""
    cells = sheet.columns[features[0]]
    alike = len(features) == 1 and len(set(map(len, cells))) == 1
    return alike and all(map(BIT_STRING.fullmatch, cells))


def are_bit_strings(sheet: Sheet, features: list[int]) -> bool:
    """Whether the only feature is written like 101 and 011, as no number is."""
    cells = sheet.columns[features[0]]
    only_bits = len(features) == 1 and not "".join(cells).strip("01")
    return only_bits and any(cell.startswith(("00", "01")) for cell in cells)


def refuse_grouped_bits(sheet: Sheet, features: list[int], reading: Reading) -> None:
    """Beside other features, a column such as 011 may also be a number padded with zeros."""
    if len(features) > 1 and reading.decimal == "auto":
        for column in (at for at in features if are_bit_strings(sheet, [at])):
            cause = f"{quoted(sheet.columns[column][0])} may be bits or a number"
            remedy = "give each bit its own cell, or --decimal point for a number"
            sheet.fail(0, column, f"{cause}; {remedy}")


def read_bit_strings(sheet: Sheet, column: int) -> Bits:
    _, cells = sheet.read([], column)
    width = Counter(map(len, cells)).most_common(1)[0][0]
    for row, cell in enumerate(cells):
        if len(cell) != width or not BIT_STRING.fullmatch(cell):
            sheet.fail(row, column, f"{quoted(cell)} is not a row of {width} bits; correct it")
    limits.within(limits.NEURONS, width, "bits in a row")
    limits.within(limits.CELLS, len(cells) * width, "bits")
    return np.frombuffer("".join(cells).encode(), np.uint8).reshape(-1, width) - ord("0")
