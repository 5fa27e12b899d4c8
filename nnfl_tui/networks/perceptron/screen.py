"""The Perceptron's two screens: the book's form, and training."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from textual.binding import Binding

from nnfl_tui.model import limits
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.random_data import POINTS
from nnfl_tui.model.settings import Count
from nnfl_tui.networks.perceptron import (
    loading,
    narration,
    picture_panes,
    training_panes,
    vectors_panes,
)
from nnfl_tui.networks.perceptron.boundary import Boundary
from nnfl_tui.networks.perceptron.prediction_pane import Predictions
from nnfl_tui.networks.perceptron.predictions import predict
from nnfl_tui.networks.perceptron.state import TrainingState, VectorsState
from nnfl_tui.networks.perceptron.training import TrainingDocument
from nnfl_tui.networks.perceptron.vectors import VectorsDocument
from nnfl_tui.networks.perceptron.verdict import advice, verdict
from nnfl_tui.session.document import ADDED
from nnfl_tui.session.wording import listed, short
from nnfl_tui.ui import picture
from nnfl_tui.ui.keys import Hint
from nnfl_tui.ui.layout import Node, Part, Tabs, across, down
from nnfl_tui.ui.screen import NetworkScreen, RandomKind, Text
from nnfl_tui.ui.widgets.pane import Pane, S, clamp

GATE_INPUTS = Count("the number of inputs", 2, "", 1, 10)
WIDTH = Count("the number of inputs", 4, "", 1, limits.NEURONS)


class PerceptronScreen(NetworkScreen[S]):
    LOG_WIDTH = 56
    BINDINGS = [
        Binding("0,ctrl+n", "new", "Start a new truth table to learn from", group=Hint("new"))
    ]

    def action_new(self) -> None:
        def start(text: str) -> None:
            targets = "1".zfill(2 ** GATE_INPUTS(text))
            self.edit(TrainingDocument.truth_table(targets, title="New table"))

        self.ask("Number of inputs of the new truth table", "2", start)

    def random_kinds(self) -> list[RandomKind]:
        return [
            RandomKind(
                "Random samples", POINTS, partial(loading.random_samples, self.state.document)
            )
        ]


class VectorsScreen(PerceptronScreen[VectorsState]):
    STATE = VectorsState
    BINDINGS = [
        Binding("[", "choose(-1)", "Choose the previous vector", group=Hint("vector")),
        Binding("]", "choose(1)", "Choose the next vector", group=Hint("vector")),
        Binding("A,C", "add", "Add a vector, as a copy of this one", group=Hint("add")),
        Binding("D,delete", "delete", "Delete this vector", group=Hint("delete")),
        Binding("r", "resize", "Change the number of inputs", group=Hint("size")),
        Binding("$", "deal", "Play a new round of the cash register game", group=Hint("game")),
    ]

    def make_panes(self) -> list[Pane[Any]]:
        self.neuron, self.total = vectors_panes.Neuron(), vectors_panes.Total()
        self.rows, self.weights, self.inputs = (
            vectors_panes.Vectors(),
            vectors_panes.Weights(),
            vectors_panes.Inputs(),
        )
        return [self.neuron, self.total, self.rows, self.weights, self.inputs]

    def compact(self, width: int, height: int) -> Node:
        others = down((self.total, 1.4), [self.rows, self.weights, self.inputs])
        return across((self.neuron, 41), others)

    def upper(self, width: int, height: int) -> tuple[Node, int]:
        top = min(height * 3 // 5, max(14, self.state.current.width + 7))
        return across((self.neuron, max(41, width * 2 // 5)), self.total), top

    def lower(self, width: int, height: int) -> Node:
        pair: Tabs = [self.weights, self.inputs]
        return down((across(*pair) if width >= 64 else pair, 1.4), self.rows)

    @classmethod
    def preview(cls, document: VectorsDocument, role: str) -> Pane[Any]:
        return vectors_panes.Weights() if role.endswith("weights") else vectors_panes.Inputs()

    def exports(self) -> list[Text]:
        return [
            ("The weights", "weights.csv", self.weights),
            ("The inputs", "inputs.csv", self.inputs),
            ("The sums and outputs", "outputs.csv", self.rows),
        ]

    def idle(self) -> str:
        document = self.state.document
        if document.hidden:
            return "Choose the quantities, then press enter to reveal the prices."
        words = narration.game_verdict if document.items else narration.explain_evaluation
        return words(document.evaluate(document.current))

    def action_choose(self, direction: int) -> None:
        document = self.state.document
        self.edit(replace(document, current=clamp(document.current + direction, document.count)))

    def action_add(self) -> None:
        self.edit(self.state.document.with_copies(2))

    def action_delete(self) -> None:
        self.edit(self.state.document.with_copies(0))

    def action_resize(self) -> None:
        document = self.state.document

        def resize(text: str) -> None:
            width = WIDTH(text)
            self.shared.jobs.start(
                "Resizing", lambda _: document.resized(document.count, width), self.edit
            )

        self.ask("Number of inputs", str(document.width), resize)

    def action_deal(self) -> None:
        self.edit(self.state.document.dealt())
        self.history.clear_log()


class TrainingScreen(PerceptronScreen[TrainingState]):
    STATE = TrainingState
    BINDINGS = [
        Binding("P", "predict", "Type a new sample, to predict its class", group=Hint("predict")),
        Binding("@", "choose_axes", "Choose the two features to plot", group=Hint("plot columns")),
        Binding("!", "keep_best", "Take the best epoch's weights, or the last's again"),
    ]

    def make_panes(self) -> list[Pane[Any]]:
        self.samples, self.weights = training_panes.Samples(), training_panes.Weights()
        self.table, self.mistakes = training_panes.TrainingTable(), training_panes.Mistakes()
        self.confusion, self.test = training_panes.Confusion(), training_panes.TestConfusion()
        self.input, self.scores = picture_panes.InputPicture(), picture_panes.Scores()
        self.pictures, self.maps = picture_panes.Pictures(), picture_panes.WeightPictures()
        self.plot, self.predictions, self.errors = (
            Boundary(),
            Predictions(),
            training_panes.Errors(),
        )
        tables: Tabs = [self.samples, self.weights, self.table, self.confusion, self.test]
        return [
            *tables,
            self.mistakes,
            self.errors,
            self.plot,
            self.input,
            self.scores,
            self.pictures,
            self.maps,
            self.predictions,
        ]

    def _scores(self) -> Tabs:
        return [self.confusion, *([self.test] if self.state.current.has_tests else [])]

    def _curves(self) -> Tabs:
        return [*[self.errors] * (self.state.current.settings["rule"] == "delta"), self.mistakes]

    def _subject(self, width: int, height: int) -> list[Part]:
        """What is being learned from: a picture and its scores, or a table and its weights."""
        document = self.state.current
        if document.shape:
            wide, _ = picture.pane_size(document.shape, width // 4, height)
            return [(self.input, max(14, wide)), (self.scores, max(20, width // 5))]
        outputs = min(len(document.output_names), max(3, height // 2 - 4))
        wanted = 7 * document.width + (25 if outputs > 1 else 21)
        wide = max(30, width // 3, min(width * 11 // 20, wanted))
        return [(down(self.samples, (self.weights, 3 + outputs)), wide)]

    def compact(self, width: int, height: int) -> Node:
        first: Tabs = (
            [self.maps, self.pictures, self.weights] if self.state.current.shape else [self.plot]
        )
        return across(
            *self._subject(width, height),
            [*first, self.table, *self._curves(), *self._scores(), self.predictions],
        )

    def upper(self, width: int, height: int) -> tuple[Node, int]:
        top = height * 11 // 20
        if shape := self.state.current.shape:
            top = max(12, picture.pane_size(shape, width // 4, top)[1] + 1)
            return across(*self._subject(width, top), self.maps), top
        results: Tabs = [*self._curves(), *self._scores()]
        if width < 110:
            return across(*self._subject(width, top), [self.plot, *results]), top
        side = down(self._curves(), self._scores()) if top >= 16 else results
        return across(*self._subject(width, top), (self.plot, 1.5), side), top

    def lower(self, width: int, height: int) -> Node:
        if not self.state.current.shape:
            return [self.table, self.predictions]
        records: Tabs = [self.pictures, self.weights, self.table, self.predictions]
        if height >= 18:
            return down(records, across(self._curves(), self._scores()))
        return [*records, *self._curves(), *self._scores()]

    @classmethod
    def preview(cls, document: TrainingDocument, role: str) -> Pane[Any]:
        if role != "training data":
            return Predictions()
        return picture_panes.Pictures() if document.shape else training_panes.Samples()

    def loaded(self, role: str) -> None:
        if role != "training data":
            tested = self.state.current.title.rpartition(ADDED)[2].startswith("test")
            self.bring_up(self.test if tested else self.predictions)

    def exports(self) -> list[Text]:
        tested = [("The test's confusion matrix", "test.csv", self.test)]
        return [
            ("The training table, as by hand", "training.csv", self.table),
            ("The weights", "weights.csv", self.weights),
            ("The samples", "samples.csv", self.samples),
            ("The mistakes in each epoch", "mistakes.csv", self.mistakes),
            ("The confusion matrix", "confusion.csv", self.confusion),
            ("Each sample's class and margin", "predictions.csv", self.predictions),
            *(tested if self.state.current.has_tests else []),
        ]

    def idle(self) -> str:
        untrained = "Not trained yet. n steps a sample, N an epoch, and a trains to the end."
        return verdict(self.state.current) or untrained

    def action_keep_best(self) -> None:
        document = self.state.document
        other = document.configured(keep="last" if document.settings["keep"] == "best" else "best")
        self.run(True, lambda run: run.last, document=other)

    def explanation(self) -> str:
        words, document = super().explanation(), self.state.current
        if (
            words == verdict(document)
            and document.settings["keep"] == "best"
            and (changes := advice(document))
        ):
            names = [f"rule {value}" if name == "rule" else name for name, value in changes.items()]
            return f"{words} Try {listed(names)}."
        return words

    def action_predict(self) -> None:
        """It offers the picture in the Input pane, or the point under the plot's cursor."""
        document, offered = self.state.document, np.frombuffer(self.state.document.query)
        if self.pane is self.plot:
            offered = self.plot.values_at_cross()

        def take(text: str) -> None:
            self.edit(changed := loading.with_typed(document, text))
            if self.pane is not self.plot:
                self.bring_up(self.predictions)
            new = changed.unlabelled or changed.samples
            self.predictions.move_to(row=len(new) - 1)
            if changed.can_score:
                [found] = predict(changed, changed.network, new.values[len(new) - 1 :])
                label = changed.label_name(found.label)
                self.notify(f"Predicted as {label}, with margin {short(found.margin)}.")

        names = dict.fromkeys(name.partition("=")[0] for name in document.columns)
        self.ask(f"A sample: {listed(list(names), 5)}", ", ".join(map(short, offered)), take)

    def action_choose_axes(self) -> None:
        if self.state.current.shape:
            raise InputError("pictures have no plot")
        self.bring_up(self.plot)
        self.plot.choose_axes()


SCREENS = {VectorsDocument: VectorsScreen, TrainingDocument: TrainingScreen}
