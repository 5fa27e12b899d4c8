"""Which columns of a table are its features, and which is its label."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from nnfl_tui.files.cells import MISSING, NUMERIC, TRUTH
from nnfl_tui.files.options import Reading
from nnfl_tui.files.sheet import LABEL_NAMES, Sheet
from nnfl_tui.files.source import quoted
from nnfl_tui.model import limits
from nnfl_tui.model.errors import InputError

Label = str | int | float
_MANY_NAMES = 40  # up to here, a class a row may be an alphabet


@dataclass(frozen=True)
class Roles:
    features: list[int]
    label: int
    label_name: str
    width: int


def find_roles(sheet: Sheet, reading: Reading, like: Sequence[str], before: Roles | None) -> Roles:
    """`like` names the features of an earlier table, and `before` says where they were."""
    limits.within(limits.NEURONS, sheet.width - 1, "features")
    sheet.refuse_numbered_header(reading)
    features = sheet.by_name(like) if like else None
    if before and features is None and before.width == sheet.width:
        return before
    if before and len(named := sheet.called(before.label_name)) == 1 and before.label_name:
        label = named[0]
    elif reading.label:
        label = sheet.find(reading.label, "--label")
    else:
        asked = features or [sheet.find(column, "--columns") for column in reading.columns or ()]
        label = _default_label(sheet, set(asked))
    if features is None:
        names = [at for at in sheet.text_columns if at != label and sheet.all_differ(at)]
        features = sheet.features(reading, label, sorted({*sheet.index(), *names[:1]}))
    if label in features:
        raise InputError(f"{sheet.describe(label)} is a feature in the first table; check --label")
    return Roles(features, label, sheet.name(label), sheet.width)


def _default_label(sheet: Sheet, features: set[int]) -> int:
    """The only text column, else the last; but never an index or a column of row names."""
    free = [at for at in sheet.filled if at not in features and at not in sheet.index()]
    if not free:
        raise InputError("no column is left for the label; add one, or check --columns")
    called = [at for name in LABEL_NAMES for at in sheet.called(name) if at in free]
    text = [at for at in free if at in sheet.text_columns]
    names = [at for at in text if sheet.all_differ(at) and at not in called][:1]
    if names and len(free) > 1:
        headed = names == [0] and sheet.name(0).casefold() == "name" and len(free) > 2
        if called or headed or len(text) > 1 or sheet.height > _MANY_NAMES:
            text, free = ([at for at in some if at not in names] for some in (text, free))
    words = text or [at for at in free if all(map(TRUTH.fullmatch, sheet.columns[at]))]
    label = words[0] if len(words) == 1 else free[-1]
    if called and label not in called:
        raise InputError(
            f"the label may be {sheet.describe(called[0])} or {sheet.describe(label)}; "
            f"give --label {called[0] + 1} or --label {label + 1}"
        )
    return label


def checked_labels(sheet: Sheet, column: int, labels: list[str], *, guessed: bool) -> list[str]:
    """The column's labels, with a point for any decimal comma."""
    is_numeric = column not in sheet.text_columns
    for label in dict.fromkeys(labels):
        if cause := _fault(label, sheet, guessed=guessed and is_numeric):
            sheet.fail(labels.index(label), column, cause)
    if is_numeric and sheet.dialect.decimal_comma:
        return [label.replace(",", ".") for label in labels]
    return labels


def _fault(label: str, sheet: Sheet, *, guessed: bool) -> str | None:
    """What is wrong with a label. A column of numbers that was `guessed` must look like classes."""
    if MISSING.fullmatch(label) and label != "-":
        return f"the label is missing ({quoted(label)}); name a class, or remove the row"
    if not guessed:
        return None
    if not NUMERIC.fullmatch(label):
        return f"the label {quoted(label)} is among numbers; correct it, or confirm with --label"
    number = sheet.dialect.number(label)
    if number is None or not number.is_integer():
        return (
            f"{quoted(label)} is a measurement, not a class; give --label COLUMN, "
            "or --book for the book's weight and input files"
        )
    return None
