"""Figures for a report. Each kind holds its numbers, and `save` writes PNG, SVG, PDF or CSV.

A kind is imported on first use, and matplotlib only when a figure is drawn.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from nnfl_tui.figures.base import Figure as Figure
    from nnfl_tui.figures.charts import Bars as Bars
    from nnfl_tui.figures.charts import Curves as Curves
    from nnfl_tui.figures.charts import Histogram as Histogram
    from nnfl_tui.figures.diagram import Diagram as Diagram
    from nnfl_tui.figures.heat_map import HeatMap as HeatMap
    from nnfl_tui.figures.pictures import Pictures as Pictures
    from nnfl_tui.figures.points import Points as Points
    from nnfl_tui.figures.table import Table as Table

_MODULES = {
    "Bars": "charts",
    "Curves": "charts",
    "Diagram": "diagram",
    "Figure": "base",
    "HeatMap": "heat_map",
    "Histogram": "charts",
    "Pictures": "pictures",
    "Points": "points",
    "Table": "table",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
