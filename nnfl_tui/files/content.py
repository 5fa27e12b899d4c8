"""Recognising what a source holds: plain text, a known format, arrays or an image."""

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

from nnfl_tui.files.formats import recognise
from nnfl_tui.files.layout import MOST_LINES, Layout, find_table
from nnfl_tui.files.literals import Arrays, find_arrays
from nnfl_tui.files.options import Reading, Size
from nnfl_tui.files.sheet import Sheet
from nnfl_tui.files.source import ENCODINGS, LineError, Pasted, Source, decode, read_pieces
from nnfl_tui.model import limits
from nnfl_tui.model.bits import Array, as_array, first_place
from nnfl_tui.model.errors import InputError

LONGEST_LINE = 2**24
_TYPESET_NUMBER = re.compile(r"\s*[−–]?[.,]?\d[\d\s.,/eE+−-]*")
_IMAGE_SUFFIX = re.compile(r"\.(png|bmp|gif|jpe?g|jfif|p[bgpn]m|tiff?|webp)")
_IMAGE_FORMATS = ("PNG", "BMP", "GIF", "JPEG", "PPM", "TIFF", "WEBP")
# Each is known by a name's ending, or by the bytes that it starts with.
_OTHER_FORMATS = {
    "a workbook; save the sheet as CSV": (".xlsx", ".xlsm", ".xls", ".ods", ".numbers"),
    "an archive; unpack it first": (".zip", ".gz", ".tgz", ".tar", ".bz2", ".xz", ".7z", ".rar"),
    "several NumPy arrays; save one as .npy with numpy.save": (".npz",),
    "a MATLAB file; in MATLAB, export an array with writematrix(X, 'X.csv')": (b"MATLAB",),
    "a PDF or Word document; copy its table, and paste that": (
        b"%PDF",
        ".pdf",
        ".docx",
        ".doc",
        ".rtf",
    ),
    "a HEIC, AVIF, SVG or XBM image; save it as PNG": (".heic", ".heif", ".avif", ".svg", ".xbm"),
    "a pickle, which can run code; save the array with numpy.save": (".pkl", ".pickle", ".pt"),
    "a notebook; save the array with numpy.save": (".ipynb",),
    "an HDF5 or Parquet file; export it with pandas' to_csv": (b"\x89HDF", b"PAR1"),
    "an R, SPSS or Stata file; export it from there as CSV": (
        ".rds",
        ".rdata",
        ".rda",
        ".sav",
        ".dta",
    ),
    "an IDX file, as MNIST's are; use a CSV copy, or save it with numpy.save": (b"\0\0\x08",),
}


@dataclass(frozen=True)
class Image:
    darkness: Array  # rows x cols, from 0 for white or transparent to 255 for black
    frames: int


Content = list[str] | Layout | Sheet | Arrays | Array | Image


def load(source: Source, reading: Reading, like: Sequence[str] = ()) -> Content:
    """`like` names the features of an earlier table."""
    if isinstance(source, Pasted):
        lines = _lines([source.text])
    else:
        suffix = Path(source).suffix.lower()
        with closing(read_pieces(source, reading.progress)) as rest:
            first = next(rest, b"")
            pieces = chain([first], rest)
            if first.startswith(np.lib.format.MAGIC_PREFIX):
                return _array(b"".join(pieces))
            if _IMAGE_SUFFIX.fullmatch(suffix):
                return _image(b"".join(pieces), reading.shape)
            for words, marks in _OTHER_FORMATS.items():
                if any(first.startswith(m) if isinstance(m, bytes) else m == suffix for m in marks):
                    raise InputError(f"this is {words}")
            lines = _lines(decode(pieces, reading.encoding))
    return recognise(lines, like) or find_arrays(lines) or lines


def as_sheet(content: Content, reading: Reading) -> Sheet:
    if isinstance(content, list):
        content = find_table(content, reading)
    if isinstance(content, Layout):
        return Sheet.parsed(content.sized(), reading)
    if isinstance(content, Sheet):
        return content
    if isinstance(content, Arrays):
        if content.by_column and (paired := content.paired()):
            return Sheet.of_columns(*paired)
        content = content.values
    if isinstance(content, Image) or content.ndim != 2:
        raise InputError("this holds pictures; give rows and columns of numbers")
    return Sheet(content)


def _lines(pieces: Iterable[str]) -> list[str]:
    """A piece at a time, so that a large file is held only once."""
    lines = [""]
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for piece in chain(pieces, [""]):
        text = lines.pop() + newlines.decode(piece, final=not piece)
        for code, name in ("\0", "a NUL"), ("\x1b", "a terminal's escape code"):
            if code in text:
                line = len(lines) + text.count("\n", 0, text.index(code))
                raise LineError(line, f"{name} is not text; {ENCODINGS}")
        new = text.split("\n")
        limits.within(LONGEST_LINE, max(map(len, new)), "characters on a line")
        if not text.isascii():  # the last line may be cut short, and is seen again
            end = -1 if piece else None
            new[:end] = map(_plain, new[:end])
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
        if npy.read_magic(file) == (1, 0):
            shape, fortran, dtype = npy.read_array_header_1_0(file)
        else:
            shape, fortran, dtype = npy.read_array_header_2_0(file)
        flat = np.frombuffer(data, dtype, math.prod(shape), file.tell())
        array = flat.reshape(shape, order="F" if fortran else "C")
    except Exception:  # the header is Python source, and fails in as many ways
        raise InputError("the array is damaged or holds objects; save plain numbers") from None
    limits.within(limits.CELLS, array.size, "values")
    if array.ndim == 4 and 1 in shape[1::2]:  # pictures of one channel
        array = array.squeeze(3 if shape[3] == 1 else 1)
    if not array.size or not 1 <= array.ndim <= 3:
        raise InputError(f"the array's shape is {shape}; save rows of values, or grey pictures")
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
            image = image.convert("RGBA")
            white = pillow.new("RGBA", image.size, "white")
            grey = pillow.alpha_composite(white, image).convert("L")
            opacity = image.getchannel("A")
            # A pale figure on a transparent ground is known only by its opacity.
            if np.asarray(grey).min() >= 128 > np.asarray(opacity).min():
                grey = ImageOps.invert(opacity)
    except InputError:
        raise
    except pillow.DecompressionBombError:
        raise InputError(f"past the limit of {limits.IMAGE_PIXELS:,} pixels; shrink it") from None
    except Exception:  # each decoder fails in its own way
        raise InputError("the image is damaged or of an unknown kind; save it as PNG") from None
    if shape:
        grey = grey.resize(shape[::-1], pillow.Resampling.BOX)
    return Image(255 - np.asarray(grey), frames)
