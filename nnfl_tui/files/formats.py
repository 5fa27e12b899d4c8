"""Other programs' formats for samples, each known by a mark of its own."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np

from nnfl_tui.files.cells import COMMENT, Dialect, bare, is_text
from nnfl_tui.files.layout import Layout
from nnfl_tui.files.literals import MOST_CHARACTERS, Arrays
from nnfl_tui.files.sheet import Sheet
from nnfl_tui.files.source import LineError, counted
from nnfl_tui.model import limits
from nnfl_tui.model.errors import InputError

_SPARSE = re.compile(r"\s*[-+.\deE]+(\s+\d{1,9}:[-+.\deE]+)*+")
_ATTRIBUTE = re.compile(r"""\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.I)
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"|\s*\[\s*\[[^\]]*"')
Rows = list[tuple[int, str]]  # the lines that are not comments, each with its index


def recognise(lines: list[str], like: Sequence[str]) -> Layout | Sheet | Arrays | None:
    """`like` names an earlier table's features, of which a sparse file may lack the last."""
    top = list(islice(filter(bare, lines), 3))
    if not top:
        return None
    if top[0].startswith("SNNS pattern definition file"):
        return _snns(lines)
    if top[0].lstrip().lower().startswith("@relation"):
        return _arff(lines)
    code = (line[:1000] for line in lines if not COMMENT.match(line))
    if _JSON.match("".join(islice(code, 200))):
        return _json(["" if COMMENT.match(line) else line for line in lines])
    if any(":" in bare(line) and _SPARSE.fullmatch(bare(line)) for line in top):
        return _libsvm(_rows(lines), like)
    if size := re.fullmatch(r"\s*(\d{1,9})\s+(\d{1,9})\s+(\d{1,9})\s*", top[0]):
        return _fann(lines, *map(int, size.groups()))
    return None


def _rows(lines: list[str]) -> Rows:
    return [(at, text) for at, line in enumerate(lines) if (text := bare(line))]


def _samples(rows: Iterable[tuple[int, str]], inputs: int, outputs: int) -> Layout:
    places, lines = map(list, zip(*rows))
    targets = range(inputs, inputs + outputs)
    return Layout(lines, places, Dialect(" "), inputs + outputs, targets=targets)


def _fann(lines: list[str], count: int, inputs: int, outputs: int) -> Layout | None:
    """Three sizes, then a line of inputs and a line of outputs for each sample."""
    rows = _rows(lines)[1:]
    widths = [len(line.split()) for _, line in rows[:4]]
    # With as many inputs as outputs, pictures of two rows look the same but for their gaps.
    surely = inputs != outputs or (
        len(rows) == 2 * count > 0 and rows[-1][0] - rows[0][0] < len(rows)
    )
    if widths not in ([inputs, outputs], [inputs, outputs] * 2) or not surely:
        return None
    if len(rows) != 2 * count:
        raise LineError(0, f"FANN's {count:,} samples need {2 * count:,} lines, not {len(rows):,}")
    pairs = zip(rows[::2], rows[1::2])
    return _samples(((at, f"{left} {right}") for (at, left), (_, right) in pairs), inputs, outputs)


def _snns(lines: list[str]) -> Layout:
    """A heading with the sizes, then each pattern's inputs and outputs over any number of lines."""
    sizes = {"output": 0}
    words: Rows = []
    for at, line in _rows(lines):
        if size := re.match(r"\s*No\. of (patterns|input|output)[a-z ]*:\s*(\d{1,9})", line):
            sizes[size[1]] = int(size[2])
        elif "input" in sizes:
            words += [(at, word) for word in line.split()]
    width = sizes.get("input", 0) + sizes["output"]
    if not words or len(words) != sizes.get("patterns", 0) * width:
        raise InputError(f"the SNNS heading does not agree with the {counted(len(words), 'value')}")
    rows = (words[first : first + width] for first in range(0, len(words), width))
    joined = ((row[0][0], " ".join(word for _, word in row)) for row in rows)
    return _samples(joined, sizes["input"], sizes["output"])


def _libsvm(rows: Rows, like: Sequence[str]) -> Sheet:
    """A label, then `number:value` for each feature that is not 0."""
    parsed = []
    for at, line in rows:
        try:
            numbers = np.array(_SPARSE.fullmatch(line) and line.replace(":", " ").split(), float)
            parsed.append((numbers[0], numbers[1::2].astype(int), numbers[2::2]))
        except (ValueError, IndexError):
            raise LineError(at, "a LIBSVM row is a label and then pairs, as in 1 3:0.5") from None
    used = np.unique(np.concatenate([places for _, places, _ in parsed]))
    first = 0 if used[0] == 0 or "x0" in like[:1] else 1
    width = max(len(like), int(used[-1]) + 1 - first)
    limits.within(limits.NEURONS, width, "features")
    limits.within(limits.CELLS, len(rows) * width, "cells")
    values = np.zeros((len(rows), width + 1))
    for row, (label, places, numbers) in zip(values, parsed):
        row[-1], row[places - first] = label, numbers
    values[np.isinf(values)] = np.nan
    return Sheet(values, [*(f"x{n + first}" for n in range(width)), ""], targets=[width])


def _arff(lines: list[str]) -> Layout:
    """Named attributes, then CSV. The last attribute is the class, as in Weka."""
    rows = [(at, line.strip()) for at, line in enumerate(lines) if line.strip()[:1] not in "%"]
    start = next((n for n, (_, line) in enumerate(rows, 1) if line.lower() == "@data"), len(rows))
    found = filter(None, (_ATTRIBUTE.match(line) for _, line in rows[:start]))
    names = ["".join(filter(None, each.groups())) for each in found]
    if not (names and rows[start:]) or rows[start][1].startswith("{"):
        raise InputError("an ARFF file needs attributes and full rows; in Weka, save it as CSV")
    data = [re.sub(r"\s*'([^']*)'", r'"\1"', line) for _, line in rows[start:]]
    places = [at for at, _ in rows[start:]]
    dialect = Dialect("," if "," in data[0] else " ")
    return Layout(data, places, dialect, len(names), names, targets=[len(names) - 1])


def _json(lines: list[str]) -> Sheet | Arrays:
    """An object of arrays, or a list of records or of rows."""
    limits.within(MOST_CHARACTERS, sum(map(len, lines)), "characters of JSON")
    try:
        data: Any = json.loads("\n".join(lines))
        if isinstance(data, dict):
            data = {name: part for name, part in data.items() if isinstance(part, list) and part}
            if len(data) == 1 and isinstance((only := next(iter(data.values())))[0], dict):
                data = only
        records = isinstance(data, list)
        if records:
            rows = [row if isinstance(row, dict) else dict(enumerate(row)) for row in data]
            if any(row.keys() != rows[0].keys() for row in rows):
                raise ValueError
            data = {name: [row[name] for row in rows] for name in rows[0]}
        arrays = {name: _array(part) for name, part in data.items()}
        if not arrays:
            raise ValueError
    except json.JSONDecodeError as error:
        raise LineError(error.lineno - 1, f"the JSON is damaged: {error.msg}") from None
    except (ValueError, TypeError, OverflowError, RecursionError):
        raise InputError("the JSON must hold lists of numbers, or records, all alike") from None
    names = [name if isinstance(name, str) else "" for name in arrays]
    return Arrays(names, list(arrays.values()), by_column=records)


def _array(part: list[Any]) -> Any:
    if any(isinstance(item, str) for item in part):
        words = ["" if item is None else str(item) for item in part]
        if is_text(words):
            return np.array(words, object)
    array = np.array(part, float)
    return np.where(np.isinf(array), np.nan, array)
