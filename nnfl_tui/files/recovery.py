"""The private folder where unsaved work is kept."""

from __future__ import annotations

import json
import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from nnfl_tui.files.atomic import remove_drafts, replacing
from nnfl_tui.files.saved import SUFFIX
from nnfl_tui.model.errors import InputError

# A user's own data stays until they delete it. Examples that were only played with do not.
EXAMPLE = f"-example{SUFFIX}"
EXAMPLES_KEPT = 30
EXAMPLE_SECONDS = 7 * 24 * 3600


def folder() -> Path:
    import platformdirs

    return platformdirs.user_state_path("nnfl", appauthor=False) / "recovered"


def holds(path: Path) -> bool:
    return path.resolve().parent == folder().resolve()


def recovered() -> list[tuple[float, Path]]:
    """Each file with the time of its last change, newest first."""
    remove_drafts(folder())
    found = []
    with suppress(OSError):
        for path in folder().glob(f"*{SUFFIX}"):
            with suppress(FileNotFoundError):  # another copy may remove it meanwhile
                found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def when(changed: float) -> str:
    return time.strftime("%d %b, %H:%M:%S", time.localtime(changed))


def about(path: Path) -> str:
    """The file's one line about itself, without reading the rest."""
    with suppress(OSError, ValueError), path.open(encoding="utf-8") as file:
        return str(json.loads("".join(islice(file, 3)).rstrip(",\n") + "}").get("about", ""))
    return path.name


def made_folder() -> Path:
    try:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make {folder()}: {error.strerror}") from None
    return folder()


def keep(pieces: Iterable[bytes], own: bool = True) -> Path:
    """Write a new file, so that no copy of nnfl ever writes over another's."""
    path = made_folder() / f"{time.time_ns()}-{secrets.token_hex(4)}{SUFFIX if own else EXAMPLE}"
    with replacing(path, private=True) as file:
        file.writelines(pieces)
    examples = [(changed, each) for changed, each in recovered() if each.name.endswith(EXAMPLE)]
    for changed, each in examples[EXAMPLES_KEPT:]:
        if changed < time.time() - EXAMPLE_SECONDS:
            discard(each)
    return path


def discard(path: Path | None) -> None:
    if path:
        with suppress(OSError):
            path.unlink()
