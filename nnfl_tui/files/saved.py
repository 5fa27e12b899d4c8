"""The saved-work file: JSON with a format number."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from nnfl_tui.files.atomic import write_text
from nnfl_tui.model.errors import InputError

FORMAT = 1
SUFFIX = ".nnfl"


def write_saved(path: Path, record: dict[str, Any], private: bool = False) -> None:
    encoder = json.JSONEncoder(indent=1, ensure_ascii=False, allow_nan=False)
    write_text(path, encoder.iterencode({"format": FORMAT, **record}), private)


def is_saved(path: Path) -> bool:
    return path.suffix.lower() in (SUFFIX, ".json")


def read_saved(path: Path) -> dict[str, Any]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            # No size limit applies, since whatever was saved must open; so look before reading.
            start = file.read(100)
            record = json.loads(start + file.read()) if start.lstrip()[:1] == "{" else None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: the saved work is damaged") from None
    except (ValueError, RecursionError):
        record = None
    version = record.get("format") if record else None
    if not record or type(version) is not int or version < 1:
        raise InputError(f"{path} is not saved work; open a data file with: nnfl NETWORK FILE")
    if version > FORMAT:
        raise InputError(f"{path} has format {version}, from a newer nnfl; upgrade to open it")
    return record
