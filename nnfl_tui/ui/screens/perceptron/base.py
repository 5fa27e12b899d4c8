"""What the Perceptron's two screens share."""

from __future__ import annotations

from typing import TypeVar

from nnfl_tui.model.settings import Count
from nnfl_tui.session.work import Work
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.screens.base import Screen

W = TypeVar("W", bound=Work)
GATE_INPUTS = Count("the number of inputs", 2, "", 1, 10)


class PerceptronScreen(Screen[W]):
    log_width = 56

    @key("ctrl+n", "Start a new truth table to learn from")
    def new(self) -> None:
        from nnfl_tui.session.perceptron.lesson import Lesson

        def start(text: str) -> None:
            targets = "1".zfill(2 ** GATE_INPUTS(text))
            self.edit(Lesson.truth_table(targets, title="New table"))

        self.bench.ask("Number of inputs of the new truth table", "2", start)
