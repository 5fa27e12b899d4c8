"""The instant that the Hopfield panes share."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from nnfl_tui.networks.hopfield.derivation import Derivation
from nnfl_tui.networks.hopfield.document import HopfieldDocument
from nnfl_tui.networks.hopfield.run import Instant, RecallRun
from nnfl_tui.session.history import State


class HopfieldState(State[HopfieldDocument]):
    @cached_property
    def instant(self) -> Instant | None:
        return self.run.instant(self.step) if isinstance(self.run, RecallRun) else None

    @cached_property
    def document(self) -> HopfieldDocument:
        if isinstance(self.run, RecallRun):
            return replace(self.current, input=self.run.probe(self.step))
        return self.current

    @property
    def derivation(self) -> Derivation | None:
        return self.run if isinstance(self.run, Derivation) else None
