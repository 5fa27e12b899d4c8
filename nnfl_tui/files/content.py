"""What a source holds: lines of text, an array written as code, a NumPy array or an image."""

from __future__ import annotations

import io
import math
import re
import warnings
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from nnfl_tui.files.literals import Literal, find_literal
from nnfl_tui.files.options import Size
from nnfl_tui.files.source import LineError, Pasted, Source, decode, read_pieces
from nnfl_tui.model import limits
from nnfl_tui.model.bits import Array, as_array, first_place
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.progress import Progress

MOST_LINES = 16 * limits.ROWS  # a drawn pattern takes several
LONGEST_LINE = 2**24
_TYPESET_NUMBER = re.compile(r"\s*[−–]?[.,]?\d[\d\s.,/eE+−-]*")
_IMAGE_SUFFIX = re.compile(r"\.(png|bmp|gif|jpe?g|p[bgpn]m|tiff?|webp)")
_IMAGE_FORMATS = ("PNG", "BMP", "GIF", "JPEG", "PPM", "TIFF", "WEBP")
_OTHER_FORMATS = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods", ".numbers"), "save the sheet as CSV"),
    **dict.fromkeys((".zip", ".gz"), "unpack it first"),
    ".npz": "save one array as .npy with numpy.save",
    ".xbm": "save the image as PNG",
}


@dataclass(frozen=True)
class Image:
    darkness: Array  # rows x cols, from 0 for white or transparent to 255 for black
    frames: int


Content = list[str] | Literal | Array | Image


def load(source: Source, progress: Progress, shape: Size | None = None) -> Content:
    if isinstance(source, Pasted):
        lines = _lines([source.text])
        return find_literal(lines) or lines
    suffix = Path(source).suffix.lower()
    with closing(read_pieces(source, progress)) as rest:
        first = next(rest, b"")
        pieces = chain([first], rest)
        if first.startswith(np.lib.format.MAGIC_PREFIX):
            return _array(b"".join(pieces))
        if _IMAGE_SUFFIX.fullmatch(suffix):
            return _image(b"".join(pieces), shape)
        if suffix in _OTHER_FORMATS:
            raise InputError(f"{suffix} files are not read; {_OTHER_FORMATS[suffix]}")
        lines = _lines(decode(pieces))
    return find_literal(lines) or lines


def spread(lines: Sequence[str], among: Sequence[int]) -> list[int]:
    """A sample of the lines from first to last, small enough to study cell by cell."""
    longest = max((len(lines[at]) for at in among), default=1)
    count = min(len(among), max(8, min(200, 80_000 // longest)))
    return [among[at] for at in np.linspace(0, len(among) - 1, count).round().astype(int)]


def _lines(pieces: Iterable[str]) -> list[str]:
    """A piece at a time, so that a large file is held only once."""
    lines = [""]
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for piece in chain(pieces, [""]):
        text = lines.pop() + newlines.decode(piece, final=not piece)
        for code, name in ("\0", "a NUL"), ("\x1b", "a terminal's escape code"):
            if code in text:
                line = len(lines) + text.count("\n", 0, text.index(code))
                raise LineError(
                    line, f"{name} is not text; save the file as plain UTF-8 text or CSV"
                )
        new = text.split("\n")
        limits.within(LONGEST_LINE, max(map(len, new)), "characters on a line")
        if not text.isascii():  # the last line may be cut short, and is seen again
            new[: -1 if piece else None] = map(_plain, new[: -1 if piece else None])
        lines += new
        limits.within(MOST_LINES, len(lines) - 1, "lines")
    return lines


def _plain(line: str) -> str:
    """Typeset signs and spaces as typed ones, except in quoted words."""

    def typed(part: re.Match[str]) -> str:
        if part[1] and not _TYPESET_NUMBER.fullmatch(part[1]):
            return part[0]
        # A byte-order mark can come anywhere in files that were joined.
        text = part[0].replace("−", "-").replace("\xa0", " ").replace("\ufeff", "")
        return re.sub(r"(?<!\w)–(?=[\d.])", "-", text)

    return re.sub(r'"([^"]*)"|[^"]+', typed, line)


def _array(data: bytes) -> Array:
    """The header is read by itself, so that the size it claims is never allocated."""
    file, npy = io.BytesIO(data), np.lib.format
    try:
        old = npy.read_magic(file) == (1, 0)
        shape, fortran, dtype = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(
            file
        )
        flat = np.frombuffer(data, dtype, math.prod(shape), file.tell())
        array = flat.reshape(shape, order="F" if fortran else "C")
    except Exception:  # the header is Python source, and fails in as many ways
        raise InputError("the array is damaged or holds objects; save plain numbers") from None
    limits.within(limits.CELLS, array.size, "values")
    if not array.size or not 1 <= array.ndim <= 3:
        raise InputError(f"the array's shape is {shape}; save rows of values, or pictures")
    if not (finite := np.isfinite(as_array(array, "the values"))).all():
        place = first_place(~finite)
        raise InputError(f"the value at {list(place)} is {array[place]}; replace it with a number")
    return np.atleast_2d(array)


def _image(data: bytes, shape: Size | None) -> Image:
    from PIL import Image as pillow
    from PIL import ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):
            opened = pillow.open(io.BytesIO(data), formats=_IMAGE_FORMATS)
            limits.within(limits.IMAGE_PIXELS, opened.width * opened.height, "pixels")
            frames = getattr(opened, "n_frames", 1)
            image = ImageOps.exif_transpose(opened) or opened
            if image.mode == "F" or (image.mode == "I" and opened.format == "TIFF"):
                raise InputError("its pixels have no fixed black and white; save it as 8-bit PNG")
            if image.mode.startswith("I"):  # 16 bits a pixel, which converting would clip
                image = pillow.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            white = pillow.new("RGBA", image.size, "white")
            grey = pillow.alpha_composite(white, image.convert("RGBA")).convert("L")
    except InputError:
        raise
    except pillow.DecompressionBombError:
        raise InputError(f"past the limit of {limits.IMAGE_PIXELS:,} pixels; shrink it") from None
    except Exception:  # each decoder fails in its own way
        raise InputError("the image is damaged or of an unknown kind; save it as PNG") from None
    if shape:
        grey = grey.resize(shape[::-1], pillow.Resampling.BOX)
    return Image(255 - np.asarray(grey), frames)
