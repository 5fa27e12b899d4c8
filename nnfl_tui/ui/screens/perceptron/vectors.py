"""The Perceptron screen in the book's form: products and their sum against a threshold."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from nnfl_tui.book import perceptron as narrator
from nnfl_tui.model import limits
from nnfl_tui.model.settings import Count
from nnfl_tui.session.desk import Desk
from nnfl_tui.session.perceptron.vectors import Vectors, VectorsRun
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.layout import Node, across, down
from nnfl_tui.ui.pane import Pane, clamp
from nnfl_tui.ui.screens.base import Export
from nnfl_tui.ui.screens.perceptron.base import PerceptronScreen
from nnfl_tui.ui.screens.perceptron.vectors_panes import Neuron, Part, Rows, Total

if TYPE_CHECKING:
    from nnfl_tui.ui.workbench import Workbench

WIDTH = Count("the number of inputs", 4, "", 1, limits.NEURONS)


class VectorsScreen(PerceptronScreen[Vectors]):
    def __init__(self, bench: Workbench, desk: Desk[Vectors]) -> None:
        super().__init__(bench, desk)
        self.neuron, self.total, self.rows = Neuron(self), Total(self), Rows(self)
        self.weights, self.inputs = Part(self, "weights"), Part(self, "inputs")

    @property
    def work(self) -> Vectors:
        work, run = self.desk.work, self.desk.run
        return (
            replace(work, current=run.instant(self.desk.step)[0])
            if isinstance(run, VectorsRun)
            else work
        )

    @property
    def known(self) -> int:
        """How many products are on show; one more than all of them shows the output too."""
        if isinstance(run := self.desk.run, VectorsRun):
            return run.instant(self.desk.step)[1]
        return 0 if self.work.hidden else self.work.width + 1

    def compact(self, width: int, height: int) -> Node:
        others = down((self.total, 1.4), [self.rows, self.weights, self.inputs])
        return across((self.neuron, 41), others)

    def upper(self, width: int, height: int) -> tuple[Node, int]:
        top = min(height * 3 // 5, max(14, self.desk.work.width + 7))
        return across((self.neuron, max(41, width * 2 // 5)), self.total), top

    def lower(self, width: int, height: int) -> Node:
        matrices: Node = (
            across(self.weights, self.inputs) if width >= 64 else [self.weights, self.inputs]
        )
        return down((matrices, 1.4), self.rows)

    def subject(self, role: str) -> Pane:
        return self.weights if role.endswith("weights") else self.inputs

    def exports(self) -> list[Export]:
        return [
            *super().exports(),
            ("The weights", "weights.csv", self.weights.as_text),
            ("The inputs", "inputs.csv", self.inputs.as_text),
            ("The sums and outputs", "outputs.csv", self.rows.as_text),
        ]

    def idle(self) -> str:
        if self.work.hidden:
            return "Choose the quantities, then press enter to reveal the prices."
        words = narrator.game_verdict if self.work.items else narrator.explain_evaluation
        return words(self.work.evaluate(self.work.current))

    @key("[ ]", "Choose the previous|next vector", -1, 1, hint="vector")
    def choose(self, direction: int) -> None:
        work = self.work
        self.edit(replace(work, current=clamp(work.current + direction, work.count)))

    @key("A,C", "Add a vector, as a copy of this one", hint="add")
    def add(self) -> None:
        self.edit(self.work.with_copies(2))

    @key("D,delete", "Delete this vector", hint="delete")
    def delete(self) -> None:
        self.edit(self.work.with_copies(0))

    @key("r", "Change the number of inputs", hint="size")
    def resize(self) -> None:
        work = self.work
        self.bench.ask(
            "Number of inputs",
            str(work.width),
            lambda text: self.edit(work.resized(work.count, WIDTH(text))),
        )

    @key("$", "Play a new round of the cash register game", hint="game")
    def deal(self) -> None:
        self.edit(self.work.dealt())
        self.desk.clear_log()
