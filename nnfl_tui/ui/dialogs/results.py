"""An experiment's results: its charts, and the table behind them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from nnfl_tui.book.wording import aligned
from nnfl_tui.files.export import csv_lines
from nnfl_tui.model.experiments import Results
from nnfl_tui.session.experiments import Experiment, table
from nnfl_tui.session.patterns import Shape
from nnfl_tui.ui import plot
from nnfl_tui.ui.dialogs.base import Dialog
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.pane import clamp
from nnfl_tui.ui.text import Line, in_middle, line
from nnfl_tui.ui.widgets.table import cell_text

if TYPE_CHECKING:
    from nnfl_tui.ui.workbench import Workbench


class ResultsView(Dialog):
    def __init__(self, bench: Workbench, experiment: Experiment, results: Results) -> None:
        super().__init__(bench, experiment.name)
        self._experiment, self._results = experiment, results
        self._view = self._top = 0

    @property
    def _is_table(self) -> bool:
        return self._view == len(self._experiment.charts)

    def title(self) -> str:
        if self._is_table:
            return self._experiment.help
        return self._experiment.heading(self._results, self._view)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if not self._is_table:
            return plot.chart(self._experiment.series(self._results, self._view), width - 1, height)
        header, *rows = aligned([cell_text(v) for v in row] for row in table(self._results))
        self._top = clamp(self._top, len(rows) - height + 2)
        return in_middle([line(header, "dim"), *map(line, rows[self._top :])], width, 0)

    def caption(self, width: int) -> Line:
        if self._is_table:
            return ()
        names = [name for name, _, _ in self._experiment.series(self._results, self._view)]
        return plot.legend(names, width)

    def detail(self) -> str:
        return self._experiment.about

    @key("v,tab", "Show the next chart, or the table", hint="next chart or table")
    def view(self) -> None:
        self._view = (self._view + 1) % (len(self._experiment.charts) + 1)

    @key("up,k down,j", "Scroll", (-1, 0), (1, 0))
    def move(self, direction: Shape) -> None:
        self._top += direction[0]

    @key("E", "Export the table as CSV", hint="export CSV")
    def export(self) -> None:
        rows = table(self._results)
        self.bench.filing.export_as(f"{self.name}.csv", lambda: csv_lines(rows), back=self)

    @key("y", "Copy the table", hint="copy")
    def copy(self) -> None:
        self.bench.filing.copy_text(csv_lines(table(self._results)))

    @key("P", "Export the screen as SVG", hint="picture")
    def photograph(self) -> None:
        self.bench.filing.photograph()
