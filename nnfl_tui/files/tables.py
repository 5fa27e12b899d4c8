"""Labelled samples, from tables or from named pictures."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nnfl_tui.files.bitstrings import (
    are_bit_strings,
    may_be_bit_strings,
    read_bit_strings,
    refuse_grouped_bits,
)
from nnfl_tui.files.cells import BITS, TRUTH, Dialect
from nnfl_tui.files.content import Content, Image, load
from nnfl_tui.files.drawings import find_pen
from nnfl_tui.files.layout import FEW_ROWS, find_table
from nnfl_tui.files.literals import Literal
from nnfl_tui.files.options import Reading, Size
from nnfl_tui.files.patterns import arrange, fit, gather
from nnfl_tui.files.pictures import Pictures, captions_in, pictures_in, to_bits
from nnfl_tui.files.roles import Label, Roles, checked_labels, find_roles
from nnfl_tui.files.sheet import ArraySheet, Sheet, TextSheet
from nnfl_tui.files.source import LineError, Source, blaming, counted, expand, quoted, stem
from nnfl_tui.model import limits
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError


@dataclass(frozen=True)
class Table:
    values: Array  # samples x features
    labels: tuple[Label, ...]
    columns: tuple[str, ...]
    shape: Size | None  # where the samples are pictures
    summary: str
    roles: Roles | None = None  # how the file's columns were used, for a test file to follow


def read_table(*sources: Source, like: Table | None = None, **options: Any) -> Table:
    """The samples in the sources; with `like`, matched to that table's features and labels."""
    reading, files = Reading.of(options), expand(sources)
    several = len(files) > 1
    parts: list[Table] = []
    cells = 0
    for source in files:
        model = like or next(iter(parts), None)
        with blaming(source):
            found = _sheet_or_pictures(
                load(source, reading.progress, reading.shape), reading, several, model
            )
            if isinstance(found, Sheet):
                parts.append(_from_sheet(found, reading, model, training=like))
            else:
                found = _arranged(found, reading, model)
        if isinstance(found, Pictures):
            parts.append(_from_pictures(source, found, reading, several))
            if unseen := _unseen(parts[-1].labels, like):
                raise InputError(f"{source}: {unseen[1]}")
        cells += parts[-1].values.size
        limits.within(limits.CELLS, cells, "cells")
    with blaming(files[0]):
        return _joined(parts, reading, like)


def _sheet_or_pictures(
    content: Content, reading: Reading, several: bool, like: Table | None
) -> Sheet | Pictures:
    if isinstance(content, Literal) and len(content.names) < 2:
        content = content.values
    if isinstance(content, list):
        if not find_pen(content):
            sheet = find_table(content, reading)
            if not _holds_grids(sheet, reading, several, like):
                return _without_doubt(sheet).sized()
    elif not isinstance(content, Image | Literal) and content.ndim == 2:
        return ArraySheet(content)
    pictures = pictures_in(content, reading)
    if pictures.loose and not pictures.names and not several and not (reading.shape or like):
        raise InputError("the rows have no labels; give --label COLUMN, or name each picture")
    return pictures


def _without_doubt(sheet: TextSheet) -> TextSheet:
    """Refuse a first line that might as well be a sample as a size."""
    if sheet.size_line and len(sheet.size_line[1]) == sheet.width and sheet.height <= FEW_ROWS:
        cause = "this may be a size or a sample; put # before it, or give --header no"
        raise LineError(sheet.size_line[0], cause)
    return sheet


def _holds_grids(sheet: TextSheet, reading: Reading, several: bool, like: Table | None) -> bool:
    """Whether rows of numbers are pictures, and so have no column of labels."""
    if reading.label or sheet.text_columns or (sheet.width == 2 and may_be_bit_strings(sheet, [0])):
        return False
    gaps = np.flatnonzero(np.diff(sheet.places) > 1) + 1
    bits = reading.binarize is not None or set().union(*sheet.columns) <= BITS
    if bits and captions_in(sheet):
        return True
    if sheet.header:
        return False
    if shape := reading.shape or (like and like.shape):
        return sheet.width != shape[0] * shape[1] + 1 and not reading.columns
    heights = set(np.diff([0, *gaps, sheet.height]).tolist())
    in_blocks = len(heights) == 1 and min(heights) > 2 and (several or len(gaps) > 0)
    if like or not in_blocks or not bits:
        return False
    raise InputError(
        f"the rows may be pictures or labelled samples; give --shape {min(heights)}x{sheet.width} "
        f"or --label {sheet.width}"
    )


def _arranged(pictures: Pictures, reading: Reading, like: Table | None) -> Pictures:
    if like:
        return fit(pictures, reading, like.shape or (1, len(like.columns)))
    return arrange(pictures if reading.shape or pictures.names else pictures.joined(), reading)


def _from_pictures(source: Source, pictures: Pictures, reading: Reading, several: bool) -> Table:
    if several and not any(pictures.names):  # a file a class
        pictures = replace(pictures, names=[stem(source) or None] * len(pictures.bits))
    patterns = gather([(source, pictures)], reading._replace(pick=None))
    classes = tuple(name.rstrip("0123456789").rstrip("_- ") or name for name in patterns.names)
    columns = tuple(f"x{at + 1}" for at in range(patterns.bits.shape[1]))
    shape = patterns.shape if patterns.shape[0] > 1 else None
    notes = "; ".join(["label: name", *pictures.notes])
    return Table(patterns.bits.astype(np.float64), classes, columns, shape, notes)


def _from_sheet(
    sheet: Sheet, reading: Reading, like: Table | None, training: Table | None
) -> Table:
    """`like` is an earlier table to match, and `training` is the one that this sheet tests."""
    roles = find_roles(sheet, reading, like.columns if like else (), like.roles if like else None)
    joined = _has_joined_bits(sheet, roles.features, reading, like)
    values, labels = sheet.read([] if joined else roles.features, roles.label)
    columns = [sheet.name(at) or f"x{at + 1}" for at in roles.features]
    if joined:
        values = read_bit_strings(sheet, roles.features[0])
        columns = [f"x{at + 1}" for at in range(values.shape[1])]
    if like and len(columns) != len(like.columns):
        raise InputError(
            f"found {counted(len(columns), 'feature')} and a label, but the first table has "
            f"{len(like.columns)}; give both the same columns"
        )
    labels = checked_labels(sheet, roles.label, labels, guessed=not (reading.label or training))
    if unseen := _unseen(labels, training):
        sheet.fail(unseen[0], roles.label, unseen[1])
    if reading.binarize is not None or reading.invert:
        bits = to_bits(
            values, reading.binarize, lambda row, at, why: sheet.fail(row, roles.features[at], why)
        )
        signed = reading.binarize is None and values.min() < 0
        values = -values if signed else bits ^ np.uint8(reading.invert)
    shape = reading.shape
    if shape and shape[0] * shape[1] != len(columns):
        raise InputError(f"{len(columns)} features are not {shape[0]}x{shape[1]}; check --shape")
    if reading.transpose:
        if not shape:
            raise InputError("only pictures can be transposed; give --shape, or drop --transpose")
        order = np.arange(len(columns)).reshape(shape).T.ravel()
        values, shape = values[:, order], (shape[1], shape[0])
    notes = "; ".join([f"label: {sheet.describe(roles.label)}", *sheet.notes])
    values = values.astype(np.float64, copy=False)
    return Table(values, tuple(labels), tuple(columns), shape, notes, roles)


def _has_joined_bits(
    sheet: Sheet, features: list[int], reading: Reading, like: Table | None
) -> bool:
    """Whether the only feature is a string of bits. It is refused if it may as well be a number."""
    refuse_grouped_bits(sheet, features, reading)
    if are_bit_strings(sheet, features):
        return True
    if not may_be_bit_strings(sheet, features):
        return False
    if like:
        return len(like.columns) > 1
    if not reading.shape and reading.decimal == "auto":
        cell = sheet.columns[features[0]][0]
        remedy = f"give --shape 1x{len(cell)} for bits, or --decimal point for a number"
        sheet.fail(0, features[0], f"{quoted(cell)} may be bits or a number; {remedy}")
    return reading.shape is not None


def _unseen(labels: Sequence[Label], training: Table | None) -> tuple[int, str] | None:
    """The first sample of a class that the training table lacks, and what to say of it."""
    if training is None:
        return None
    known = set(training.labels)
    by_number = not any(isinstance(label, str) for label in known)
    for label in dict.fromkeys(map(str, labels)):
        if (_as_number(label) if by_number else label) not in known:
            return labels.index(label), (
                f"the training data has no class {quoted(label)}; correct it, remove the sample, "
                "or train on that class too (--pick applies to the training file only)"
            )
    return None


def _joined(parts: list[Table], reading: Reading, like: Table | None) -> Table:
    first = parts[0]
    values = np.concatenate([part.values for part in parts]) if parts[1:] else first.values
    written = [str(label) for part in parts for label in part.labels]
    limits.within(limits.ROWS, len(written), "samples")
    if reading.pick:
        picked = reading.picked(len(written), "sample")
        limits.within(limits.CELLS, len(picked) * len(first.columns), "cells")
        values, written = values[picked], [written[at] for at in picked]
    labels = _typed(written, like)
    classes = set(labels)
    notes = list(dict.fromkeys(part.summary for part in parts))
    spellings: dict[str, str] = {}
    for label in dict.fromkeys(written):
        if (other := spellings.setdefault(label.casefold(), label)) != label:
            notes.append(f"{quoted(other)} and {quoted(label)} are different classes")
            break
    summary = (
        f"{counted(len(labels), 'sample')} of {counted(len(first.columns), 'feature')}, "
        f"{counted(len(classes), 'class')}; {'; '.join(notes)}"
    )
    return replace(first, values=values, labels=labels, summary=summary)


def _typed(written: Sequence[str], like: Table | None) -> tuple[Label, ...]:
    """The labels as numbers if they all are, and if those of `like` are too."""
    distinct = dict.fromkeys(written)
    if len(distinct) > limits.CLASSES:
        raise InputError(
            f"{len(distinct):,} classes is past the limit of {limits.CLASSES:,}; check --label"
        )
    if like and any(isinstance(label, str) for label in like.labels):
        return tuple(written)
    numbers = {label: _as_number(label) for label in distinct}
    if any(isinstance(number, str) for number in numbers.values()):
        return tuple(written)
    return tuple(numbers[label] for label in written)


def _as_number(label: str) -> Label:
    """The label as a number if it is one. True and 1/2 keep their spelling."""
    number = Dialect().number(label)
    if number is None or "/" in label or TRUTH.fullmatch(label):
        return label
    return int(number) if number.is_integer() else number
