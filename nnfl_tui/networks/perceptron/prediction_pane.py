"""Every sample's class and margin: the new ones, then the test samples, then those trained on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from textual.binding import Binding

from nnfl_tui.model.errors import InputError
from nnfl_tui.networks.perceptron.predictions import predictions
from nnfl_tui.networks.perceptron.state import TrainingState
from nnfl_tui.session.samples import Samples
from nnfl_tui.ui.keys import Hint
from nnfl_tui.ui.widgets.table import Table


class Predictions(Table[TrainingState]):
    NAME = "Predictions"
    BINDINGS = [Binding("D,delete", "delete", "Delete this new sample", group=Hint("delete"))]

    def _sets(self) -> dict[str, Samples]:
        document = self.state.document
        sets = {
            "new": document.unlabelled,
            "test": document.test_samples,
            "train": document.training_samples,
        }
        return {name: samples for name, samples in sets.items() if samples}

    def header(self) -> Sequence[str]:
        return ["sample", "predicted", "margin", "label", *self.state.document.columns]

    def count(self) -> int:
        return sum(map(len, self._sets().values()))

    def rows(self, first: int) -> Iterator[Sequence[Any]]:
        document = self.state.document
        for name, samples in self._sets().items():
            found = predictions(document, self.state.network, samples, first)
            for number in range(first, len(samples)):
                label, margin = next(found) if document.can_score else ("?", "")
                sample = samples[number]
                true, guess = map(document.label_name, (sample.label, label))
                wrong = document.can_score and true and guess != true
                shown = Wrong(guess) if wrong else guess
                row = number if name == "new" else document.row_of(number, name == "test")
                yield [
                    f"{name} {row}",
                    shown,
                    margin,
                    true,
                    *document.shown(sample.values).tolist(),
                ]
            first = max(0, first - len(samples))

    def style_of(self, column: int, heading: str, value: Any) -> str:
        return (
            "bad" if isinstance(value, Wrong) else "strong" if column == 1 else "dim" * (not column)
        )

    def detail(self) -> str:
        if not self.state.document.can_score:
            return "Nothing is predicted yet: a trains. P types a new sample."
        name, guess, _, true, *_ = next(self.rows(self.cursor[0]))
        verdict = "" if not true else ", rightly" if true == guess else f", but it is {true}"
        return (
            f"Sample {name} is predicted as {guess}{verdict}. A margin is an "
            "output's sum less its threshold. P types a new sample."
        )

    def action_delete(self) -> None:
        document, row = self.state.document, self.cursor[0]
        if not document.unlabelled or row >= len(document.unlabelled):
            raise InputError("only a new sample can be deleted here")
        self.edit(document.edited(unlabelled=document.unlabelled.swapped(row) or None))

    def as_text(self) -> Iterable[str]:
        if not self.state.document.can_score:
            raise InputError("nothing is predicted yet; a trains")
        return super().as_text()


class Wrong(str):
    """A prediction that differs from the sample's label."""
