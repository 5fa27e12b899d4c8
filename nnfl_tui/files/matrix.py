"""A matrix of numbers with no labels, such as a network's weights."""

from __future__ import annotations

from typing import Any

import numpy as np

from nnfl_tui.files.content import Content, Image, load
from nnfl_tui.files.layout import find_table
from nnfl_tui.files.options import Reading
from nnfl_tui.files.sheet import ArraySheet, Sheet
from nnfl_tui.files.source import Source, blaming
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError


def read_matrix(source: Source, **options: Any) -> Array:
    reading = Reading.of(options)
    with blaming(source):
        sheet = _sheet(load(source), reading)
        # Under a header, a first column that names or counts the rows is not part of the matrix.
        square_without = sheet.width == sheet.height + 1
        names_rows = 0 in sheet.text_columns or (square_without and sheet.counts_rows())
        spare = [0] if sheet.header and names_rows else sheet.named_index()
        values, _ = sheet.read(sheet.features(reading, None, spare), None)
    return values.astype(np.float64, copy=False)


def _sheet(content: Content, reading: Reading) -> Sheet:
    if isinstance(content, list):
        return find_table(content, reading).sized()
    if isinstance(content, Image) or content.ndim != 2:
        raise InputError("this holds pictures; give rows and columns of numbers")
    return ArraySheet(content)
