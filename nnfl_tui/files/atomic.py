"""Writing a file so that a failure leaves the old one whole."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from nnfl_tui.model.errors import InputError


def write_text(path: Path, pieces: Iterable[str], private: bool = False) -> None:
    """Write beside the target, then rename over it."""
    target = Path(os.path.realpath(path))  # through a link, so that the link survives
    draft = target.parent / f".nnfl-{secrets.token_hex(4)}.part"
    mode = 0o600 if private else 0o666
    try:
        if replacing := target.exists():
            if not target.is_file() or not os.access(target, os.W_OK):
                raise PermissionError(0, "it is read-only or not a plain file")
            mode = target.stat().st_mode & 0o777
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
        with os.fdopen(descriptor, "w", encoding="utf-8", errors="replace", newline="") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(descriptor)
        if replacing:
            draft.chmod(mode)  # whatever the umask
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}; try another place") from None
    finally:
        with suppress(OSError):
            draft.unlink()
