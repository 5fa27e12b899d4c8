"""A question with a typed answer."""

from __future__ import annotations

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding

from nnfl_tui.ui.dialogs.base import Dialog, Input
from nnfl_tui.ui.keys import Hint


class Prompt(Dialog):
    BINDINGS = [Binding("enter", "accept", "Accept", priority=True, group=Hint("accept"))]
    BUTTONS = {"OK": "accept", "Cancel": "close"}

    def __init__(self, question: str, text: str, take: Callable[[str], object]) -> None:
        super().__init__(question)
        self.field = Input(text)
        self.take = take

    def contents(self) -> ComposeResult:
        yield self.field

    def action_accept(self) -> None:
        self.finish(lambda: self.take(self.field.value.strip()))


class PathPrompt(Prompt):
    """It stays until the file is written, so that a failure loses neither the path nor the data."""

    def __init__(
        self,
        question: str,
        text: str,
        take: Callable[[str], object],
        closed: Callable[[bool], object],
    ) -> None:
        super().__init__(question, text, take)
        self._closed_with = closed

    def action_accept(self) -> None:
        self.field.select_all()
        self.take(self.field.value.strip())

    def action_close(self, written: bool = False) -> None:
        super().action_close()
        self._closed_with(written)
