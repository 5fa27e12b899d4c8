"""The Perceptron screen while it learns: its layouts, and the instant that its panes share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nnfl_tui.model.perceptron import Perceptron
from nnfl_tui.session.desk import Desk
from nnfl_tui.session.lesson import Lesson
from nnfl_tui.session.training import TrainingRun, Turn, verdict
from nnfl_tui.ui import picture
from nnfl_tui.ui.layout import Node, across, down
from nnfl_tui.ui.pane import Pane
from nnfl_tui.ui.screens import lesson_panes as panes
from nnfl_tui.ui.screens import lesson_pictures as pictures
from nnfl_tui.ui.screens.base import ROOMY_HEIGHT, Export
from nnfl_tui.ui.screens.boundary import Boundary
from nnfl_tui.ui.screens.perceptron import PerceptronScreen

if TYPE_CHECKING:
    from nnfl_tui.ui.workbench import Workbench


class LessonScreen(PerceptronScreen[Lesson]):
    def __init__(self, bench: Workbench, desk: Desk[Lesson]) -> None:
        super().__init__(bench, desk)
        self.samples, self.plot, self.weights = (
            panes.Samples(self),
            Boundary(self),
            panes.Weights(self),
        )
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

    def layout(self, width: int, height: int) -> Node:
        work, roomy = self.work, height >= ROOMY_HEIGHT
        results: list[Pane] = [self.mistakes, self.confusion, *[self.test] * bool(work.tests)]
        top = height * 11 // 20 if roomy else height
        if work.shape:
            shape = picture.folded(work.shape)
            wide = max(14, picture.largest(shape, width // 4, top - 2).size(shape)[0] + 2)
            first = (self.query, wide), (self.scores, max(20, width // 5))
            if not roomy:
                return across(
                    *first, [self.maps, self.pictures, self.weights, *results, self.table]
                )
            lower = across(
                [self.pictures, self.weights, self.table], (results[0], 0.6), (results[1:], 0.6)
            )
            return down((across(*first, self.maps), top), lower)
        outputs = min(len(work.output_names), max(1, top // 2 - 4))
        left = down(self.samples, (self.weights, 3 + outputs))
        wide = max(30, min(width // 2, 8 * work.width + 16))
        if not roomy:
            return across((left, wide), [self.plot, self.table, *results])
        lower = (
            across((self.table, 2.2), results[0], results[1:])
            if width >= 130
            else across((self.table, 1.8), results)
        )
        return down((across((left, max(wide, width // 3)), self.plot), top), lower)

    def subject(self, role: str) -> Pane:
        if role == "test data":
            return self.test
        return self.pictures if self.work.shape else self.samples

    def exports(self) -> list[Export]:
        return [
            *super().exports(),
            ("The training table, as by hand", "training.csv", self.table.as_text),
            ("The weights", "weights.csv", self.weights.as_text),
            ("The samples", "samples.csv", self.samples.as_text),
            ("The mistakes in each epoch", "mistakes.csv", self.mistakes.as_text),
            ("The confusion matrix", "confusion.csv", self.confusion.as_text),
            *[("The test's confusion matrix", "test.csv", self.test.as_text)]
            * bool(self.work.tests),
        ]

    def idle(self) -> str:
        return (
            verdict(self.work)
            or "Not trained yet. n steps a sample, N an epoch, and a trains to the end."
        )
