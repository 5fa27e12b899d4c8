"""The Kohonen screen's layout."""

from __future__ import annotations

from typing import Any

from nnfl_tui.networks.kohonen import narration, panes
from nnfl_tui.networks.kohonen.document import KohonenDocument
from nnfl_tui.networks.kohonen.map_pane import Map
from nnfl_tui.networks.kohonen.state import MapState
from nnfl_tui.ui import picture
from nnfl_tui.ui.layout import Node, Part, Tabs, across
from nnfl_tui.ui.screen import Text
from nnfl_tui.ui.tables.screen import EpochScreen
from nnfl_tui.ui.widgets.pane import Pane


class KohonenScreen(EpochScreen[MapState]):
    STATE, TABLE, LOG_WIDTH = MapState, KohonenDocument, 72

    def make_panes(self) -> list[Pane[Any]]:
        self.values, self.map, self.plot = panes.InputValues(), Map(), panes.Net()
        self.distances, self.weights, self.neurons = (
            panes.Distances(),
            panes.Weights(),
            panes.Neurons(),
        )
        self.gaps, self.plane, self.errors = panes.Gaps(), panes.Plane(), panes.Errors()
        numbers: Tabs = [self.distances, self.weights, self.gaps, self.plane, self.errors]
        return [*super().make_panes(), self.values, self.map, self.plot, self.neurons, *numbers]

    def _input(self, width: int, height: int) -> Part:
        document = self.state.current
        if document.shape:
            return self.input, max(14, picture.pane_size(document.shape, width // 4, height)[0])
        return self.values, 21 + min(8, max(map(len, document.columns[:40])))

    def _views(self) -> Tabs:
        """The map as a whole, best view first."""
        document = self.state.current
        if document.shape:
            return [self.map, self.neurons]
        return [self.plot, self.map] if document.width <= 2 else [self.map, self.plot]

    def _records(self) -> Tabs:
        return [
            self.gaps,
            self.plane,
            self.errors,
            self.pictures if self.state.current.shape else self.samples,
        ]

    def compact(self, width: int, height: int) -> Node:
        others = [*self._views(), self.distances, self.weights, *self._records()]
        return across(self._input(width, height), others)

    def upper(self, width: int, height: int) -> tuple[Node, int]:
        top, (first, second) = height * 3 // 5, self._views()
        views: list[Part] = [(first, 1.3), second] if width >= 130 else [self._views()]
        return across(self._input(width, top), *views), top

    def lower(self, width: int, height: int) -> Node:
        numbers: Tabs = [self.distances, self.weights]
        return across(numbers, self._records()) if width >= 70 else [*numbers, *self._records()]

    def exports(self) -> list[Text]:
        return [
            ("The weights", "weights.csv", self.weights),
            ("The samples", "samples.csv", self.samples),
            ("Each sample's winner", "winners.csv", self.map),
            ("The error in each epoch", "errors.csv", self.errors),
        ]

    def idle(self) -> str:
        return narration.verdict(self.state.current) or narration.choices(self.state.current)


SCREENS = {KohonenDocument: KohonenScreen}
