"""Writing a file so that a failure leaves the old one whole."""

from __future__ import annotations

import codecs
import os
import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from nnfl_tui.model.errors import InputError

DRAFT = ".nnfl-{}.part"


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[BinaryIO]:
    """A draft beside the target, which takes the target's name if the block ends well."""
    target = Path(os.path.realpath(path))  # through a link, so that the link survives
    draft = target.parent / DRAFT.format(secrets.token_hex(4))
    mode = 0o600 if private else 0o666
    remove_drafts(target.parent)
    try:
        if existed := target.exists():
            if not target.is_file() or not os.access(target, os.W_OK):
                raise PermissionError(0, "it is read-only or not a plain file")
            mode = target.stat().st_mode & 0o777
        with open(draft, "x+b", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            with suppress(OSError):  # some network drives have no locks
                _lock(file)
            yield file
            file.flush()
            os.fsync(file.fileno())
            if existed:
                draft.chmod(mode)  # whatever the umask
            if sys.platform == "win32":  # where an open file cannot be renamed
                file.close()
            draft.replace(target)
    except OSError as error:
        remedy = "try another place"
        if sys.platform == "win32" and isinstance(error, PermissionError):  # Excel locks its files
            remedy = f"close any program that has it open, or {remedy}"
        raise InputError(f"cannot write {path}: {error.strerror}; {remedy}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def remove_drafts(folder: Path) -> None:
    """Remove the drafts that a killed nnfl left behind. One that is being written is locked."""
    with suppress(OSError):
        for draft in filter(Path.is_file, folder.glob(DRAFT.format("*"))):
            with suppress(OSError):
                with draft.open("r+b") as file:
                    _lock(file)
                draft.unlink()


def _lock(file: BinaryIO) -> None:
    if sys.platform != "win32":  # where being open is lock enough
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def write_text(path: Path, pieces: Iterable[str]) -> None:
    """UTF-8. A CSV file that is not all ASCII gets the mark by which Excel knows that."""
    unmarked = path.suffix.lower() == ".csv"
    with replacing(path) as file:
        for piece in pieces:
            if unmarked and not piece.isascii():
                file.seek(0)
                unmarked = False
                so_far = file.read()
                file.seek(0)
                file.write(codecs.BOM_UTF8 + so_far)
            file.write(piece.encode(errors="replace"))
