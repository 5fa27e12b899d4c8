"""The Perceptron screen while it learns: its layouts, and the instant that its panes share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nnfl_tui.model.errors import InputError
from nnfl_tui.model.perceptron import Perceptron
from nnfl_tui.session.desk import Desk
from nnfl_tui.session.perceptron.lesson import Lesson
from nnfl_tui.session.perceptron.training import TrainingRun, Turn, verdict
from nnfl_tui.ui import picture
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.layout import Node, Part, Slot, across, down
from nnfl_tui.ui.pane import Pane
from nnfl_tui.ui.screens.base import Export
from nnfl_tui.ui.screens.perceptron import lesson_panes as panes
from nnfl_tui.ui.screens.perceptron import lesson_pictures as pictures
from nnfl_tui.ui.screens.perceptron.base import PerceptronScreen
from nnfl_tui.ui.screens.perceptron.boundary import Boundary

if TYPE_CHECKING:
    from nnfl_tui.ui.workbench import Workbench


class LessonScreen(PerceptronScreen[Lesson]):
    def __init__(self, bench: Workbench, desk: Desk[Lesson]) -> None:
        super().__init__(bench, desk)
        self.samples, self.weights = panes.Samples(self), panes.Weights(self)
        self.plot = Boundary(self)
        self.table, self.mistakes = panes.TrainingTable(self), panes.Mistakes(self)
        self.confusion, self.test = panes.Confusion(self), panes.TestConfusion(self)
        self.query, self.scores = pictures.Query(self), pictures.Scores(self)
        self.pictures, self.maps = pictures.Samples(self), pictures.WeightPictures(self)

    @property
    def training(self) -> TrainingRun | None:
        return self.desk.run if isinstance(self.desk.run, TrainingRun) else None

    @property
    def turn(self) -> Turn | None:
        return self.training.instant(self.desk.step) if self.training else None

    @property
    def network(self) -> Perceptron:
        """The weights at this instant."""
        return self.training.network(self.desk.step) if self.training else self.work.network

    def _scores(self) -> list[Pane]:
        return [self.confusion, *([self.test] if self.work.tests else [])]

    def _subject(self, width: int, height: int) -> list[Part]:
        """What is being learned from: a picture and its scores, or a table and its weights."""
        work = self.work
        if work.shape:
            wide, _ = picture.pane_size(work.shape, width // 4, height)
            return [(self.query, max(14, wide)), (self.scores, max(20, width // 5))]
        outputs = min(len(work.output_names), max(3, height // 2 - 4))
        wide = max(
            30, width // 3, min(width * 11 // 20, 7 * work.width + (18 if outputs > 1 else 16))
        )
        return [(down(self.samples, (self.weights, 3 + outputs)), wide)]

    def compact(self, width: int, height: int) -> Node:
        first: Slot = [self.maps, self.pictures, self.weights] if self.work.shape else [self.plot]
        others = [*first, self.table, self.mistakes, *self._scores()]
        return across(*self._subject(width, height), others)

    def upper(self, width: int, height: int) -> tuple[Node, int]:
        top = height * 11 // 20
        if self.work.shape:
            top = max(12, picture.pane_size(self.work.shape, width // 4, top)[1] + 1)
            return across(*self._subject(width, top), self.maps), top
        results: Slot = [self.mistakes, *self._scores()]
        if width < 110:
            return across(*self._subject(width, top), [self.plot, *results]), top
        side = down(results[0], results[1:]) if top >= 16 else results
        return across(*self._subject(width, top), (self.plot, 1.5), side), top

    def lower(self, width: int, height: int) -> Node:
        if not self.work.shape:
            return self.table
        results = across(self.mistakes, self._scores())
        records: Slot = [self.pictures, self.weights, self.table]
        return (
            down(records, results) if height >= 18 else [*records, self.mistakes, *self._scores()]
        )

    def subject(self, role: str) -> Pane:
        if role == "test data":
            return self.test
        return self.pictures if self.work.shape else self.samples

    def loaded(self, role: str) -> None:
        if role == "test data":
            self.bring_up(self.test)

    @key("@", "Choose the two features to plot", hint="plot columns")
    def choose_axes(self) -> None:
        if self.work.shape:
            raise InputError("pictures have no plot")
        self.bring_up(self.plot)
        self.plot.choose_axes()

    def exports(self) -> list[Export]:
        tested = [("The test's confusion matrix", "test.csv", self.test.as_text)]
        return [
            *super().exports(),
            ("The training table, as by hand", "training.csv", self.table.as_text),
            ("The weights", "weights.csv", self.weights.as_text),
            ("The samples", "samples.csv", self.samples.as_text),
            ("The mistakes in each epoch", "mistakes.csv", self.mistakes.as_text),
            ("The confusion matrix", "confusion.csv", self.confusion.as_text),
            *(tested if self.work.tests else []),
        ]

    def idle(self) -> str:
        return (
            verdict(self.work)
            or "Not trained yet. n steps a sample, N an epoch, and a trains to the end."
        )
