"""An experiment as the screen and the command line offer it: settings, a run, and charts."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from nnfl_tui.model.experiments import Results
from nnfl_tui.model.settings import Setting

Series = tuple[str, list[float], list[float]]


@dataclass(frozen=True)
class Experiment:
    name: str
    help: str
    about: str  # what the measures mean
    settings: tuple[Setting, ...]
    run: Callable[..., Results]  # given the document, `progress` and the settings
    charts: tuple[tuple[str, ...], ...]  # for each chart: the measure, then any reference curve
    on_screen: Mapping[str, Any] = field(default_factory=dict)  # values that the form starts with

    def heading(self, results: Results, chart: int) -> str:
        return f"{self.charts[chart][0].replace('_', ' ').capitalize()} against {results.varied}"

    def series(self, results: Results, chart: int) -> list[Series]:
        measure, *references = self.charts[chart]
        groups: dict[str, list[dict[str, Any]]] = {}
        for row in sorted(results.rows, key=lambda row: row[results.varied]):
            groups.setdefault(row[results.series] if results.series else measure, []).append(row)
        first = next(iter(groups.values()))
        curves = [(name, measure, rows) for name, rows in groups.items()]
        return [
            (name, [row[results.varied] for row in rows], [row[column] for row in rows])
            for name, column, rows in curves + [(name, name, first) for name in references]
        ]


def table(results: Results) -> list[list[Any]]:
    return [list(results.rows[0]), *(list(row.values()) for row in results.rows)]
