"""Users' files, read into patterns, tables and matrices. A reader is imported on first use."""

from importlib import import_module
from typing import Any

_MODULES = {
    "Pasted": "source",
    "Patterns": "patterns",
    "Table": "tables",
    "format_patterns": "drawings",
    "read_matrix": "matrix",
    "read_patterns": "patterns",
    "read_probes": "patterns",
    "read_table": "tables",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
