"""The instants that the Perceptron's panes share."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from nnfl_tui.model.perceptron import Perceptron
from nnfl_tui.networks.perceptron.run import TrainingRun, Turn
from nnfl_tui.networks.perceptron.training import TrainingDocument
from nnfl_tui.networks.perceptron.vectors import VectorsDocument
from nnfl_tui.networks.perceptron.vectors_run import VectorsRun
from nnfl_tui.session.history import State


class VectorsState(State[VectorsDocument]):
    @cached_property
    def document(self) -> VectorsDocument:
        if isinstance(self.run, VectorsRun):
            return replace(self.current, current=self.run.instant(self.step)[0])
        return self.current

    @property
    def known(self) -> int:
        """How many products are on show; one more than all of them shows the output too."""
        if isinstance(self.run, VectorsRun):
            return self.run.instant(self.step)[1]
        return 0 if self.current.hidden else self.current.width + 1


class TrainingState(State[TrainingDocument]):
    @property
    def training(self) -> TrainingRun | None:
        return self.run if isinstance(self.run, TrainingRun) else None

    @cached_property
    def turn(self) -> Turn | None:
        return self.training.instant(self.step) if self.training else None

    @cached_property
    def network(self) -> Perceptron:
        """The weights at this instant."""
        return self.training.network(self.step) if self.training else self.current.network
