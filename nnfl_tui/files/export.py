"""Tables as CSV that reads back exactly, and is safe to open in a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

from nnfl_tui.model.settings import to_typed

# Text that a spreadsheet would run, or that would lose an apostrophe of its own in reading back.
FORMULA = re.compile(r"['\s]*[-=+@]")
_PLAIN = re.compile(r"('?[-=+@]?\w[\w.-]*( [\w.]+)*)?")


def csv_lines(rows: Iterable[Iterable[Any]]) -> Iterator[str]:
    return (",".join(map(_cell, row)) + "\n" for row in rows)


def _cell(value: Any) -> str:
    if not isinstance(value, str):
        return to_typed(value) if isinstance(value, float) else str(value)
    text = "'" * bool(FORMULA.match(value)) + value
    # Unquoted, more than a comma could be misread: a semicolon, a comment's mark, a bracket.
    return text if _PLAIN.fullmatch(text) else '"' + text.replace('"', '""') + '"'
