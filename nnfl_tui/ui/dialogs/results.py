"""An experiment's results: its charts, and the table behind them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.message import Message

from nnfl_tui.files.export import csv_lines
from nnfl_tui.model.experiments import Results
from nnfl_tui.session.experiments import Experiment, table
from nnfl_tui.session.wording import aligned
from nnfl_tui.ui import plot
from nnfl_tui.ui.appearance import Appearance
from nnfl_tui.ui.dialogs.base import Dialog, Drawn, plain_text
from nnfl_tui.ui.keys import Hint
from nnfl_tui.ui.text import Line, centred, in_middle, line


class ResultsView(Dialog):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [
        Binding(
            "v,tab", "turn", "Show the next chart, or the table", group=Hint("next chart or table")
        ),
        Binding("E", "export", "Export the table as CSV", group=Hint("export CSV")),
        Binding("y", "copy", "Copy the table", group=Hint("copy")),
        Binding("P", "app.photograph", "Export the screen as SVG", group=Hint("picture")),
        Binding("k", "focused.scroll_up", "Scroll up"),
        Binding("j", "focused.scroll_down", "Scroll down"),
    ]
    BUTTONS = {"Next": "turn", "Export": "export", "Close": "close"}

    @dataclass
    class Exported(Message):
        name: str | None  # None for the clipboard
        produce: Callable[[], Iterable[str]]

    def __init__(self, experiment: Experiment, results: Results, appearance: Appearance) -> None:
        super().__init__(experiment.heading(results, 0))
        self._experiment, self._results, self._page = experiment, results, 0
        self._drawn = Drawn(self._draw, appearance)

    def contents(self) -> ComposeResult:
        yield VerticalScroll(self._drawn)

    def _draw(self, width: int, height: int) -> list[Line]:
        if self._page == len(self._experiment.charts):
            header, *rows = aligned(table(self._results))
            return in_middle([line(header, "dim"), *map(line, rows)], width, 0)
        series = self._experiment.series(self._results, self._page)
        legend = plot.legend([name for name, _, _ in series], width)
        return [*plot.chart(series, width - 1, height - 1), centred(legend, width)]

    def detail(self) -> str:
        return self._experiment.about

    def action_turn(self) -> None:
        experiment = self._experiment
        self._page = (self._page + 1) % (len(experiment.charts) + 1)
        is_table = self._page == len(experiment.charts)
        heading = experiment.help if is_table else experiment.heading(self._results, self._page)
        self.box.border_title = plain_text(heading)
        self._drawn.styles.height = len(self._results.rows) + 1 if is_table else "1fr"
        self._drawn.redraw()

    def _csv(self) -> Iterable[str]:
        return csv_lines(table(self._results))

    def action_export(self) -> None:
        self.post_message(self.Exported(f"{self._experiment.name}.csv", self._csv))

    def action_copy(self) -> None:
        self.post_message(self.Exported(None, self._csv))
