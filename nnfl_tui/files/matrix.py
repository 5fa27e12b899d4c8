"""A matrix of numbers with no labels, such as a network's weights."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from nnfl_tui.files.bitstrings import are_bit_strings, read_bit_strings, refuse_grouped_bits
from nnfl_tui.files.content import Content, Image, load
from nnfl_tui.files.layout import find_table
from nnfl_tui.files.literals import Literal
from nnfl_tui.files.options import Reading
from nnfl_tui.files.sheet import ArraySheet, Sheet
from nnfl_tui.files.source import Source, blaming
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError


def read_matrix(source: Source, **options: Any) -> Array:
    return read_named_matrix(source, **options)[0]


def read_named_matrix(
    source: Source, like: Sequence[str] = (), square: bool = False, **options: Any
) -> tuple[Array, tuple[str, ...]]:
    """The matrix and its columns' names. If those are `like`'s, they are put in its order."""
    reading = Reading.of(options)
    with blaming(source):
        for name in "invert", "binarize", "label", "pick":
            if (value := getattr(reading, name)) is not None and value is not False:
                raise InputError(f"--{name} does not apply to a matrix; leave it out")
        sheet = _sheet(load(source, reading.progress), reading)
        # Under a header, a first column that names or counts the rows is not part of the matrix.
        square_without = sheet.width == sheet.height + 1 and sheet.height > 1
        names_rows = 0 in sheet.text_columns or (square_without and sheet.counts_rows())
        spare = [0] if sheet.header and names_rows else sheet.named_index()
        features = sheet.features(reading, None, spare)
        refuse_grouped_bits(sheet, features, reading)
        if are_bit_strings(sheet, features):
            values: Array = read_bit_strings(sheet, features[0])
        else:
            values, _ = sheet.read(features, None)
        if square and len(values) != values.shape[1]:
            size = "x".join(map(str, values.shape))
            raise InputError(f"it is {size}, but weights must be square; check --header")
        names = sheet.names(features) if square or not reading.transpose else ()
        if names and sorted(map(str.casefold, names)) == sorted(map(str.casefold, like)):
            order = [features.index(sheet.find(name, "--columns")) for name in like]
            values, names = (
                values[np.ix_(order, order)] if square else values[:, order],
                tuple(like),
            )
    return np.ascontiguousarray(values.T if reading.transpose else values, np.float64), names


def _sheet(content: Content, reading: Reading) -> Sheet:
    if isinstance(content, list):
        return find_table(content, reading).sized()
    if isinstance(content, Literal):
        content = content.values
    if isinstance(content, Image) or content.ndim != 2:
        raise InputError("this holds pictures; give rows and columns of numbers")
    return ArraySheet(content)
