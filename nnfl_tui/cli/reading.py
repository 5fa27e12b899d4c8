"""What the networks' command lines share: the reading options, and patterns as text."""

from __future__ import annotations

from collections.abc import Sequence

import click
import numpy as np

from nnfl_tui.cli.options import Options, take
from nnfl_tui.files.options import READING
from nnfl_tui.model.bits import Bits
from nnfl_tui.session.patterns import Shape


def reading_options(options: Options, has_files: bool) -> Options:
    reading = take(options, READING)
    if reading and not has_files:
        raise click.UsageError(
            f"--{next(iter(reading))} says how to read a FILE, but none is given."
        )
    return reading


def drawn(patterns: Sequence[Bits], shape: Shape) -> list[str]:
    """Pictures side by side, unless they are too large to be worth printing."""
    if shape[0] > 64 or shape[1] > 64:
        return []
    pictures = [np.where(bits.reshape(shape), "#", ".").tolist() for bits in patterns]
    return ["  " + "   ".join(map("".join, rows)) for rows in zip(*pictures)]
