"""Users' files, read into patterns, tables and matrices. A reader is imported on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from nnfl_tui.files.drawings import format_patterns as format_patterns
    from nnfl_tui.files.matrix import read_matrix as read_matrix
    from nnfl_tui.files.matrix import read_named_matrix as read_named_matrix
    from nnfl_tui.files.patterns import Patterns as Patterns
    from nnfl_tui.files.patterns import read_patterns as read_patterns
    from nnfl_tui.files.patterns import read_probes as read_probes
    from nnfl_tui.files.source import Pasted as Pasted
    from nnfl_tui.files.tables import Table as Table
    from nnfl_tui.files.tables import read_samples as read_samples
    from nnfl_tui.files.tables import read_table as read_table

_MODULES = {
    "Pasted": "source",
    "Patterns": "patterns",
    "Table": "tables",
    "format_patterns": "drawings",
    "read_matrix": "matrix",
    "read_named_matrix": "matrix",
    "read_patterns": "patterns",
    "read_probes": "patterns",
    "read_samples": "tables",
    "read_table": "tables",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
