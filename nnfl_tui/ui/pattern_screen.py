"""What screens share whose document is an input pattern and a list of patterns."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from textual.binding import Binding

from nnfl_tui.files.options import SHAPE
from nnfl_tui.files.saved import Record
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.experiments import Results
from nnfl_tui.session import art
from nnfl_tui.session.derived import derived, expect
from nnfl_tui.session.document import Document
from nnfl_tui.session.experiments import Experiment
from nnfl_tui.session.patterns import Pattern, Patterns, Shape
from nnfl_tui.ui import dialogs, picture
from nnfl_tui.ui.keys import Hint
from nnfl_tui.ui.screen import NetworkScreen
from nnfl_tui.ui.widgets.pane import S


class PatternScreen(NetworkScreen[S]):
    BINDINGS = [
        Binding("A", "add", "Add the input to the list of patterns", group=Hint("add")),
        Binding("x", "experiments", "Run an experiment", group=Hint("measure")),
        Binding("F", "font", "Add letters and digits from the font", group=Hint("font")),
        Binding("r", "resize", "Resize the grid, keeping the patterns", group=Hint("size")),
        Binding("0,ctrl+n", "new", "Start a new, empty network", group=Hint("new")),
    ]

    @property
    def is_row(self) -> bool:
        """Whether the patterns are short rows of bits, and not pictures."""
        return picture.folded(self.state.current.shape)[0] == 1

    def set_input(self, pattern: Pattern) -> None:
        self.edit(self.state.document.edited(input=pattern))

    def action_add(self) -> None:
        document = self.state.document
        name, data = document.input
        if not name or name in document.patterns.names:
            name = document.patterns.unused_name()
        self.edit(document.edited(patterns=document.patterns + Patterns.of([Pattern(name, data)])))
        self.notify(f"Added as {name}.")

    def action_font(self) -> None:
        def add(text: str) -> None:
            document = old = self.state.document
            shape = max(old.shape[0], art.LETTER[0]), max(old.shape[1], art.LETTER[1])
            if shape != old.shape and not (old.own and old.patterns):
                self.edit(old.started(art.LETTER, art.letters(text), "Letters of 7x5"))
                self.notify("Letters need a grid of 7x5, so this is a new network. u undoes it.")
                return
            document, letters = old.resized(shape), art.letters(text, shape)
            self.edit(document.edited(patterns=document.patterns + letters))
            if shape != old.shape:
                self.notify(f"The grid grew to {SHAPE.show(shape)}, to fit the letters.")

        self.ask("Letters and digits to add", "", add)

    def action_resize(self) -> None:
        self._ask_shape("Resize to ROWSxCOLS", self.state.document.resized)

    def action_new(self) -> None:
        self._ask_shape("New network of ROWSxCOLS", self.state.document.started)

    def _ask_shape(self, question: str, make: Callable[[Shape], Document]) -> None:
        def take(text: str) -> None:
            if not (shape := SHAPE(f"1x{text}" if text.isdecimal() else text)):
                raise InputError(f"give {SHAPE.accepts}")
            self.shared.jobs.start("Resizing", lambda _: make(shape), self.edit)

        self.ask(question, SHAPE.show(self.state.document.shape), take)

    def action_experiments(self) -> None:
        offered = self.network.module("experiments").EXPERIMENTS
        items = [dialogs.Item(e.help, partial(self._set_up, e), about=e.about) for e in offered]
        if len(items) == 1:
            items[0].action()
        else:
            self.app.push_screen(dialogs.Menu("Experiments", items))

    def _set_up(self, experiment: Experiment) -> None:
        document = self.state.document

        def start(values: Record) -> None:
            answers = {**self.arrangement.answers, experiment.name: values}
            self.arrangement = replace(self.arrangement, answers=answers)
            self.shared.jobs.start(
                "Measuring", lambda _: _results(experiment, document, values), show
            )

        def show(results: Results) -> None:
            view = dialogs.ResultsView(experiment, results, self.shared.appearance)
            self.post_message(dialogs.Open(view, wait=True))

        first = {"seed": document.settings["seed"], **experiment.on_screen}
        values = self.arrangement.answers.get(experiment.name, first)
        self.post_message(
            dialogs.Open(
                dialogs.Form(
                    experiment.help, experiment.settings, values, start, self.shared.appearance
                )
            )
        )


@derived
def _results(experiment: Experiment, document: Any, values: Record) -> Results:
    """Cached, so that a demo can go back to a slide without measuring again."""
    return experiment.run(document, progress=expect(0, "Measuring"), **values)
