"""The font and the pictures that come with nnfl."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import numpy as np

from nnfl_tui import files
from nnfl_tui.model.errors import InputError
from nnfl_tui.session.patterns import Pattern, Patterns, Shape

LETTER = (7, 5)
PICTURE = (32, 32)


@cache
def _drawings(name: str) -> Patterns:
    return Patterns.from_file(files.read_patterns(Path(__file__).with_name(name)))


def pictures() -> Patterns:
    return _drawings("pictures.txt")


def letters(text: str, shape: Shape = LETTER) -> Patterns:
    """The font's letters and digits, stretched to fill a grid."""
    font = {glyph.name: glyph.bits.reshape(LETTER) for glyph in _drawings("font.txt")}
    names = text.upper().replace(" ", "").replace(",", "")
    if not names or set(names) - set(font):
        raise InputError("the font has the letters A to Z and the digits 0 to 9")
    rows, columns = (
        ((np.arange(new) + 0.5) * old / new).astype(int) for old, new in zip(LETTER, shape)
    )
    return Patterns.of(Pattern.of(name, font[name][np.ix_(rows, columns)]) for name in names)


def book_letters() -> Patterns:
    """The five letters of the book's chapter 12."""
    rows = {
        "A": "00100 01010 10001 10001 11111 10001 10001",
        "B": "11111 10001 10001 11111 10001 10001 11111",
        "X": "10001 01010 00100 00100 00100 01010 10001",
        "I": "00100 00100 00100 00100 00100 00100 00100",
        "H": "10001 10001 10001 11111 10001 10001 10001",
    }
    return Patterns.of(Pattern.typed(bits.replace(" ", ""), name) for name, bits in rows.items())
