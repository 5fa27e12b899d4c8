"""Mistakes or errors by epoch, as far as the run has gone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypeVar

import numpy as np

from nnfl_tui.session.tables.state import TableState
from nnfl_tui.session.wording import short
from nnfl_tui.ui import plot
from nnfl_tui.ui.tables.score_panes import UNTRAINED
from nnfl_tui.ui.text import line
from nnfl_tui.ui.widgets.pane import Drawing, Pane

S = TypeVar("S", bound=TableState[Any])


class EpochCurves(Pane[S]):
    NAME = "Errors"
    WHOLE: ClassVar[str] = "x"  # the axes that count things

    def curves(self) -> Mapping[str, Sequence[float]]:
        """Those of the whole training, by name. Any may be empty."""
        raise NotImplementedError

    def draw(self, width: int, height: int) -> Drawing:
        if not self.state.document.learned:
            return self.nothing(UNTRAINED)
        curves = {name: curve for name, curve in self.curves().items() if curve}
        epochs = max(map(len, curves.values()), default=0)
        if not (done := len(self.state.so_far(range(epochs)))):
            return self.nothing("No epoch has ended yet.")
        stride = done // 1000 + 1  # a longer curve has no more to show
        xs = np.arange(1, done + 1, stride)
        series = [(name, xs, curve[:done:stride]) for name, curve in curves.items()]
        limits = (1, max(2, epochs)), (0, max(map(max, curves.values())) or 1)
        latest = {name: short(curve[done - 1], 4) for name, curve in curves.items()}
        caption = plot.legend([f"{name} {value}" for name, value in latest.items()], width - 4, 20)
        if len(curves) == 1:
            caption = line(f"{next(iter(latest.values()))} in epoch {done:,}", "dim")
        return Drawing(plot.chart(series, width - 1, height, *limits, whole=self.WHOLE), caption)
