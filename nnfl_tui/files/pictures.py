"""One source's bits, whatever its format, arranged as the file arranges them."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NoReturn

import numpy as np

from nnfl_tui.files.bitstrings import (
    BIT_STRING,
    may_be_bit_strings,
    read_bit_strings,
    refuse_grouped_bits,
)
from nnfl_tui.files.content import Content, Image
from nnfl_tui.files.drawings import Pen, assumptions, find_pen, read_drawing
from nnfl_tui.files.layout import find_table
from nnfl_tui.files.literals import Literal
from nnfl_tui.files.options import Reading, Size
from nnfl_tui.files.outline import NAME, Outline, check_size, outline
from nnfl_tui.files.sheet import LABEL_NAMES, ArraySheet, Sheet, TextSheet
from nnfl_tui.files.source import counted
from nnfl_tui.model.bits import Array, Bits, first_place
from nnfl_tui.model.errors import InputError

# Words with at most a number after them, or a short number alone.
_CAPTION = re.compile(rf"{NAME}.*|[^\W\d][^\d,;\t]*\d*:?[,;\s]*|\d\d?:?\s*")
_TRUTHS = re.compile(r"(true|false)( +(true|false))+", re.I)


@dataclass(frozen=True)
class Pictures:
    bits: Bits  # patterns x rows x cols
    names: Sequence[str | None] = ()  # one a pattern, or none at all
    notes: Sequence[str] = field(default_factory=list)
    loose: bool = False  # bare rows of digits, which might as well be one picture
    columns: tuple[str, ...] = ()  # the bits' names, where a header gives them

    @property
    def shape(self) -> Size:
        return self.bits.shape[1], self.bits.shape[2]

    def cut(self, shape: Size) -> Pictures:
        """The same bits in the same order, as pictures of this shape."""
        size, width = shape[0] * shape[1], self.shape[1]
        rows = self.bits.size // width
        if self.bits.size % size or (rows > 1 and width > size and width % size):
            raise InputError(
                f"{rows:,} x {width:,} values do not divide into patterns of {shape[0]}x"
                f"{shape[1]}; check --shape, or leave a column out with --label or --columns"
            )
        bits = self.bits.reshape(-1, *shape)
        if len(bits) == len(self.bits):
            return replace(self, bits=bits, loose=False)
        return Pictures(bits, (), self.notes)

    def joined(self) -> Pictures:
        """Loose rows as one picture."""
        return self.cut((len(self.bits), self.shape[1])) if self.loose else self

    def transposed(self) -> Pictures:
        if self.loose:  # a pattern a column
            return Pictures(self.bits.transpose(2, 1, 0), (), self.notes)
        columns = np.array(self.columns, object).reshape(-1, self.shape[1]).T.flat
        return replace(self, bits=self.bits.transpose(0, 2, 1), columns=tuple(columns))


def pictures_in(content: Content, reading: Reading, like: Sequence[str] = ()) -> Pictures:
    """`like` names the columns of earlier patterns, which a header is matched to."""
    if isinstance(content, Image):
        return _thresholded(content, reading.binarize)
    if isinstance(content, Literal):
        return replace(pictures_in(content.values, reading), names=content.names)
    if isinstance(content, list):
        pen = find_pen(content)
        return _drawn(content, pen, reading) if pen else _written(content, reading, like)
    if content.ndim == 2:
        return _rows(ArraySheet(content), reading)
    sheet = ArraySheet(content.reshape(len(content), -1))
    return Pictures(to_bits(sheet.array, reading.binarize, sheet.fail).reshape(content.shape))


def _thresholded(image: Image, level: float | None) -> Pictures:
    level = 128 if level is None else level
    on = image.darkness >= (level * 255 if 0 < level < 1 else level)
    notes = [f"the first of {image.frames} frames"] if image.frames > 1 else []
    lightest, darkest = int(image.darkness.min()), int(image.darkness.max())
    if on.all() == on.any() and lightest < darkest:  # shrinking fades a thin stroke
        middle = (lightest + darkest + 1) // 2
        notes.append(f"{'every' if on.all() else 'no'} bit is on: try --binarize {middle}")
    return Pictures(on.view(np.uint8)[None], notes=notes)


def to_bits(values: Array, level: float | None, fail: Callable[[int, int, str], NoReturn]) -> Bits:
    if level is not None:
        return (values >= level).view(np.uint8)
    on, zero, minus = values == 1, values == 0, values == -1
    remedy = "give --binarize LEVEL to turn values at LEVEL and above on"
    if not (valid := on | zero | minus).all():
        row, column = first_place(~valid)
        fail(row, column, f"{values[row, column]:g} is not a bit; {remedy}")
    if zero.any() and minus.any():
        row, column = max(first_place(zero), first_place(minus))
        fail(row, column, f"both 0 and -1 appear, but bits are 0/1 or -1/+1; {remedy}")
    return on.view(np.uint8)


def _drawn(lines: list[str], pen: Pen, reading: Reading) -> Pictures:
    bits, found = read_drawing(lines, pen, stream=reading.shape is not None)
    rows = Pictures(bits[:, None], notes=assumptions(lines, pen, found), loose=True)
    if reading.columns or (reading.label and pen.digits):
        rows = _rows(ArraySheet(bits), reading._replace(binarize=None))
    return _grouped(rows, found, lines, reading, always=not pen.digits)


def _written(lines: list[str], reading: Reading, like: Sequence[str]) -> Pictures:
    sheet = find_table(lines, reading)
    first, kept = sheet.places[0], dict(zip(sheet.places, sheet.lines))
    captions = set(captions_in(sheet))
    if sheet.text_columns or reading.label or (sheet.header and not captions):
        rows = _rows(sheet, reading, like)
        if sheet.size_line and not reading.shape:
            check_size(sheet.size_line, len(rows.bits), *rows.shape)
        return rows
    found = outline(lines, lambda at: at >= first and at in kept and at not in captions)
    sheet.notes.clear()  # the outline tells a name from a title, and so says what was skipped
    if captions:
        sheet = TextSheet(
            len(found.rows), sheet.sample, [], sheet.dialect,
            lines=[kept[at] for at in found.rows], places=found.rows,
        )  # fmt: skip
    if sheet.ragged and reading.shape:
        sheet = sheet.as_stream()
    return _grouped(_rows(sheet, reading), found, lines, reading, always=False)


def captions_in(sheet: TextSheet) -> list[int]:
    """The lines among rows of bare numbers that name the pictures below them."""
    if sheet.text_columns or sheet.width == 1:
        return []
    lines = zip(sheet.places, sheet.lines)
    found = [at for at, line in lines if _CAPTION.fullmatch(line) and not _TRUTHS.fullmatch(line)]
    return [] if found == sheet.places[:1] else found  # alone, it may be a damaged row


def _rows(sheet: Sheet, reading: Reading, like: Sequence[str] = ()) -> Pictures:
    """A pattern a row, named by the label column if there is one."""
    sheet.refuse_numbered_header(reading)
    labelled = [at for name in LABEL_NAMES for at in sheet.called(name)]
    # With no header, a word among the bits, or after those of a lone row, is a slip and no name.
    edges = sheet.filled[:1] + sheet.filled[-1:] * (sheet.height > 1)
    words = [at for at in sheet.text_columns if sheet.header or at in edges]
    spare = list(dict.fromkeys([*words[:1], *labelled, *sheet.index()]))
    label = sheet.find(reading.label, "--label") if reading.label else next(iter(spare), None)
    if not reading.label and label in [sheet.find(c, "--columns") for c in reading.columns or ()]:
        label = None
    matched = sheet.by_name(like) if like else None
    label = None if matched and label in matched else label
    features = matched or sheet.features(reading, label, spare)
    refuse_grouped_bits(sheet, features, reading)
    # A pattern of one number is of no use, so a lone 110 is three bits.
    joined = len(features) == 1 and any(map(BIT_STRING.fullmatch, sheet.columns[features[0]]))
    if joined and (reading.binarize is None or may_be_bit_strings(sheet, features)):
        bits, (_, names) = read_bit_strings(sheet, features[0]), sheet.read([], label)
    else:
        values, names = sheet.read(features, label)
        bits = to_bits(
            values, reading.binarize, lambda row, at, why: sheet.fail(row, features[at], why)
        )
    notes = sheet.notes + ([] if label is None else [f"names: {sheet.describe(label)}"])
    columns = sheet.names(features) if len(features) == bits.shape[1] else ()
    return Pictures(bits[:, None], [name or None for name in names], notes, True, columns)


def _grouped(
    rows: Pictures, found: Outline, lines: list[str], reading: Reading, *, always: bool
) -> Pictures:
    """The rows as the outline's pictures. With no gaps, digits are a pattern a row unless named."""
    first, width = found.blocks[0], rows.shape[1]
    is_word = " " not in str(first.name) and reading.header != "yes" and not rows.names
    is_named = first.name is not None and (is_word or lines[first.start - 1].startswith(NAME))
    a_row_each = len(found.blocks) == len(found.rows) > 1
    grouped = always or is_named or found.parted or a_row_each
    notes = list(rows.notes)
    if titles := found.titles + (first.name is not None and not grouped):
        notes.append(f"{counted(titles, 'line')} above the data skipped")
    if found.remarks:
        notes.append(f"{counted(found.remarks, 'comment')} among the rows")
    rows = replace(rows, notes=notes)
    uneven = len({block.height for block in found.blocks}) > 1
    if grouped and not (reading.shape and (uneven or len(rows.bits) != len(found.rows))):
        bits = rows.bits.reshape(-1, found.common_height(width), width)
        rows = Pictures(bits, found.names, notes)
    if found.size_line and not reading.shape:
        check_size(found.size_line, len(rows.bits), *rows.shape)
    return rows
