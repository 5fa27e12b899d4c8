"""The private folder where unsaved work is kept, a file for each running copy."""

from __future__ import annotations

import json
import secrets
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from nnfl_tui.files.saved import SUFFIX, write_saved
from nnfl_tui.model.errors import InputError

KEPT = 30


def folder() -> Path:
    import platformdirs

    return platformdirs.user_state_path("nnfl", appauthor=False) / "recovered"


def new_name() -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}{SUFFIX}"


def recovered() -> list[tuple[float, Path]]:
    """Each file with the time of its last change, newest first."""
    found = []
    with suppress(OSError):
        for path in folder().glob(f"*{SUFFIX}"):
            with suppress(FileNotFoundError):  # another copy may prune it meanwhile
                found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def when(changed: float) -> str:
    return time.strftime("%d %b, %H:%M:%S", time.localtime(changed))


def about(path: Path) -> str:
    """The file's one line about itself, without reading the rest."""
    with suppress(OSError, ValueError), path.open(encoding="utf-8") as file:
        return str(json.loads("".join(islice(file, 3)).rstrip(",\n") + "}").get("about", ""))
    return ""


def keep(name: str, record: dict[str, Any]) -> None:
    try:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make {folder()}: {error.strerror}") from None
    write_saved(folder() / name, record, private=True)
    for _, path in recovered()[KEPT:]:
        discard(path.name)


def discard(name: str) -> None:
    with suppress(OSError):
        (folder() / name).unlink()
