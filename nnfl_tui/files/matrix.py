"""A matrix of numbers with no labels, such as a network's weights."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from nnfl_tui.files.content import as_sheet, load
from nnfl_tui.files.options import Reading
from nnfl_tui.files.roles import counts_rows, features_besides, index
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
        for name in "invert", "binarize", "label", "labels", "pick":
            if (value := getattr(reading, name)) is not None and value is not False:
                raise InputError(f"--{name} does not apply to a matrix; leave it out")
        reading = reading._replace(missing="refuse")
        sheet = as_sheet(load(source, reading), reading)
        # Under a header, a first column that names or counts the rows is not part of the matrix.
        counted = sheet.width == len(sheet.values) + 1 > 2 and counts_rows(sheet, 2)
        spare = [0] if 0 in sheet.words or counted else index(sheet)
        features = features_besides(sheet, reading, [], spare if sheet.header else [])
        if len(features) == 1 and sheet.has_leading_zeros(features[0]):
            values = sheet.bits(features[0])
        else:
            values = sheet.numbers(features, reading)
        if square and len(values) != values.shape[1]:
            size = "x".join(map(str, values.shape))
            raise InputError(f"it is {size}, but weights must be square; check --header")
        names = sheet.names(features) if square or not reading.transpose else ()
        if names and sorted(map(str.casefold, names)) == sorted(map(str.casefold, like)):
            order = list(map(features.index, sheet.find(like, "--columns")))
            values = values[np.ix_(order, order)] if square else values[:, order]
            names = tuple(like)
    return np.ascontiguousarray(values.T if reading.transpose else values, np.float64), names
