"""Named bit patterns, and the edits that the keyboard makes to them."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Sequence
from itertools import count
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from nnfl_tui.model.bits import Array, Bits, flip, to_text
from nnfl_tui.model.errors import InputError
from nnfl_tui.session.work import Record, remembered

if TYPE_CHECKING:
    from nnfl_tui.files.patterns import Patterns

Shape = tuple[int, int]


class Pattern(NamedTuple):
    name: str
    data: bytes  # a byte a bit, so that undo states can share and compare it

    @classmethod
    def of(cls, name: str, bits: Array) -> Pattern:
        return cls(name, bits.astype(np.uint8).tobytes())

    @classmethod
    def typed(cls, bits: str, name: str | None = None) -> Pattern:
        if set(bits) - {"0", "1"}:
            raise InputError("bits must be 0 or 1")
        return cls(bits if name is None else name, bytes(map(int, bits)))

    @property
    def bits(self) -> Bits:
        return np.frombuffer(self.data, np.uint8)

    @property
    def label(self) -> str:
        return self.name or (to_text(self.bits) if len(self.data) <= 16 else "drawn")

    def with_bits(self, bits: Array) -> Pattern:
        """A name that only spells the bits follows them."""
        return Pattern.of(to_text(bits) if self.name == to_text(self.bits) else self.name, bits)

    def record(self) -> Record:
        return {"name": self.name, "bits": to_text(self.bits)}


def from_records(records: Iterable[Record], shape: Shape) -> tuple[Pattern, ...]:
    patterns = tuple(Pattern.typed(record["bits"], str(record["name"])) for record in records)
    if any(len(pattern.data) != shape[0] * shape[1] for pattern in patterns):
        raise InputError(f"a pattern does not have the shape {shape[0]}x{shape[1]}")
    return patterns


def from_file(read: Patterns) -> tuple[Pattern, ...]:
    return tuple(map(Pattern.of, read.names, read.bits))


def blank(shape: Shape, name: str = "") -> Pattern:
    return Pattern(name, bytes(shape[0] * shape[1]))


@remembered
def stack(patterns: tuple[Pattern, ...], size: int) -> Bits:
    return np.frombuffer(b"".join(p.data for p in patterns), np.uint8).reshape(-1, size)


def unused_name(patterns: Sequence[Pattern]) -> str:
    taken = {pattern.name for pattern in patterns}
    names = (ascii_uppercase[n % 26] + str(n // 26 or "") for n in count())
    return next(name for name in names if name not in taken)


def resized(pattern: Pattern, old: Shape, new: Shape) -> Pattern:
    """Reshaped if the number of bits is the same; otherwise cut or padded at the far edges."""
    if len(pattern.data) == new[0] * new[1]:
        return pattern
    grid = np.zeros(new, np.uint8)
    kept = pattern.bits.reshape(old)[: new[0], : new[1]]
    grid[: kept.shape[0], : kept.shape[1]] = kept
    return Pattern.of(pattern.name, grid)


def toggled(bits: Bits, index: int) -> Bits:
    return bits ^ (np.arange(len(bits)) == index)


def shifted(bits: Bits, shape: Shape, down: int, right: int) -> Bits:
    """Moved with wrap-around, so that nothing is lost at the edge."""
    return np.roll(bits.reshape(shape), (down, right), (0, 1)).ravel()


def half_erased(bits: Bits) -> Bits:
    return bits * (np.arange(len(bits)) < len(bits) // 2)


def damaged(bits: Bits, flips: int, seed: int) -> Bits:
    return flip(bits, flips, generator(seed, bits.tobytes()))


def generator(seed: int, subject: Any) -> np.random.Generator:
    """Randomness that is the same for the same seed and subject, so that a demo repeats."""
    return np.random.default_rng([seed, zlib.crc32(ascii(subject).encode())])
