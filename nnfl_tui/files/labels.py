"""Samples' labels, from one column, from several, or from a file of their own."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from nnfl_tui.files.cells import MISSING, NUMERIC, TRUTH, Dialect, bare
from nnfl_tui.files.content import as_sheet, load
from nnfl_tui.files.options import Reading
from nnfl_tui.files.roles import index
from nnfl_tui.files.sheet import Sheet
from nnfl_tui.files.source import blaming, counted, quoted
from nnfl_tui.model import limits
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.settings import to_typed

Label = str | int | float
MOST_NUMBERED = 50  # classes; more whole numbers than this are taken for measurements
ABSENT = ""  # the label of a row that is to be skipped


class Labels(NamedTuple):
    written: list[str]
    outputs: tuple[str, ...] = ()  # their names, where each label is a row of targets such as "0 1"


def off_word(labels: Iterable[object]) -> str:
    """How rows of targets write an output that is off."""
    return "-1" if any("-" in str(label) for label in labels) else "0"


def labels_in(
    sheet: Sheet, columns: list[int], reading: Reading, guessed: bool = False, off: str = ""
) -> Labels:
    """A `guessed` column of numbers must look like classes.

    `off` is how an earlier table wrote an output that is off. It rules out one-hot classes.
    """
    if len(columns) > 1:
        return _targets(sheet, columns, reading, off)
    [column] = columns
    written = sheet.cells(column)
    numeric = column not in sheet.words
    dialect = sheet.layout.dialect if sheet.layout else Dialect()
    fixed = {}
    for label in dict.fromkeys(written):
        fixed[label] = label.replace(",", ".") if numeric and dialect.decimal_comma else label
        cause = ""
        if MISSING.fullmatch(label) and label != "-":
            fixed[label] = ABSENT
            if reading.missing != "skip":
                cause = (
                    f"the label is missing ({quoted(label)}); name a class, or give --missing skip"
                )
        elif guessed and numeric and not NUMERIC.fullmatch(label):
            cause = (
                f"the label {quoted(label)} is among numbers; correct it, or confirm with --label"
            )
        elif guessed and numeric and not reading.real and (dialect.number(label) or 0) % 1:
            cause = (
                f"{quoted(label)} is a measurement, not a class; give --label COLUMN, --labels "
                "FILE, or --book for the book's weight and input files"
            )
        if cause:
            sheet.fail(written.index(label), column, cause)
    return Labels([fixed[label] for label in written])


def _targets(sheet: Sheet, columns: list[int], reading: Reading, off: str) -> Labels:
    """If exactly one is on in every row they are classes, and otherwise each is an output."""
    values = np.where(np.isin(columns, list(sheet.words)), np.nan, sheet.values[:, columns])
    usable = ~np.isnan(values) if reading.real else np.isin(values, (-1, 0, 1))
    for row, at in np.argwhere(~usable).tolist():
        if not MISSING.fullmatch(cell := sheet.cell(row, columns[at])):
            kind = "a number" if reading.real else "a target of 0/1 or -1/+1"
            cause = f"{quoted(cell)} is not {kind}; choose one column with --label"
            sheet.fail(row, columns[at], cause)
        sheet.refuse(row, columns[at], reading)
    on = values == 1
    present = ~np.isnan(values).any(axis=1)
    names = sheet.names(columns)
    outputs = names or tuple(f"y{n + 1}" for n in range(len(columns)))
    if not np.isin(values[present], (-1, 0, 1)).all():
        texts = (" ".join(map(to_typed, row)) for row in values.tolist())
        return Labels(
            [text if whole else ABSENT for text, whole in zip(texts, present.flat)], outputs
        )
    if not off and (on[present].sum(axis=1) == 1).all():
        written = np.array(names or list(map(str, range(len(columns)))), object)[on.argmax(axis=1)]
        return Labels(np.where(present, written, ABSENT).tolist())
    rows, places = np.unique(on.view(np.uint8), axis=0, return_inverse=True)
    words = np.array([off or ("-1" if (values == -1).any() else "0"), "1"])
    written = np.array([" ".join(words[row]) for row in rows], object)[places.ravel()]
    return Labels(np.where(present, written, ABSENT).tolist(), outputs)


def read_labels(reading: Reading, count: int, off: str = "") -> Labels:
    """The file of --labels: a row for each of this many samples, or one row of them all."""
    plain = Reading.of(
        {"encoding": reading.encoding, "missing": reading.missing, "real": reading.real}
    )
    with blaming(str(reading.labels)):
        content = load(str(reading.labels), plain)
        if isinstance(content, list):
            lines = list(filter(None, map(bare, content)))
            plain = plain._replace(header="yes" if len(lines) == count + 1 else "no")
            if len(lines) >= count and not any(set(line) & set(",;\t") for line in lines):
                spaced = any(NUMERIC.fullmatch(word) for word in lines[-1].split())
                plain = plain._replace(separator="space" if spaced else "comma")
        sheet = as_sheet(content, plain)
        if len(sheet.values) != count == sheet.width:  # a column a sample
            cells = [
                [sheet.cell(row, at) for at in range(count)] for row in range(len(sheet.values))
            ]
            sheet = Sheet.of_columns([], [np.array(row, object) for row in cells])
        if len(sheet.values) != count:
            found = counted(len(sheet.values), "row")
            raise InputError(f"{found} of labels for {counted(count, 'sample')}; give one for each")
        columns = [at for at in sheet.filled if at not in index(sheet)] or sheet.filled
        return labels_in(sheet, columns, plain, off=off)


def typed(written: Sequence[str], like: Sequence[Label], any_number: bool) -> tuple[Label, ...]:
    """The labels as numbers if they all are, and if those of `like` are too."""
    if len(distinct := dict.fromkeys(written)) > limits.CLASSES and not any_number:
        raise InputError(
            f"{len(distinct):,} classes is past the limit of {limits.CLASSES:,}; check --label"
        )
    numbers = {label: as_number(label) for label in distinct}
    if any(isinstance(label, str) for label in (*numbers.values(), *like[:1])):
        return tuple(written)
    return tuple(numbers[label] for label in written)


def are_measurements(distinct: Collection[Label], outputs: bool) -> bool:
    """Whether these labels are values to learn, rather than classes."""
    if outputs:
        return any(not {"-1", "0", "1"}.issuperset(str(label).split()) for label in distinct)
    numbers = not isinstance(next(iter(distinct), ""), str)
    return numbers and (len(distinct) > MOST_NUMBERED or any(float(n) % 1 for n in distinct))


def as_number(label: str) -> Label:
    """The label as a number if it is one. True and 1/2 keep their spelling."""
    number = Dialect().number(label)
    if number is None or "/" in label or TRUTH.fullmatch(label):
        return label
    return int(number) if number.is_integer() else number
