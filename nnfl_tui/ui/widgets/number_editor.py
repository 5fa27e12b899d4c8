"""The keys that change a number, wherever one is under the cursor."""

from __future__ import annotations

from nnfl_tui.model.settings import nudged, to_typed
from nnfl_tui.session.numbers import typed_numbers
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.pane import Pane


class NumberEditor(Pane):
    step = 1.0

    def numbers(self) -> tuple[list[float], int]:
        """The row of numbers that the cursor is in, and its place there."""
        raise NotImplementedError

    def put(self, values: dict[int, float]) -> None:
        """Change numbers of that row, given by their places."""
        raise NotImplementedError

    def row_with(self, values: dict[int, float]) -> list[float]:
        return [values.get(place, old) for place, old in enumerate(self.numbers()[0])]

    @key("+ -", "Nudge the number up|down", 1, -1, hint="nudge")
    def nudge(self, direction: int) -> None:
        row, place = self.numbers()
        self.put({place: nudged(row[place], direction, self.step)})

    @key("=", "Type the number, or a whole row of them", hint="type")
    def type_numbers(self) -> None:
        row, place = self.numbers()
        title = f"A number, or all {len(row)}" if len(row) > 1 else "A number"
        self.screen.bench.ask(title, to_typed(row[place]), self._take)

    def _take(self, text: str) -> None:
        row, place = self.numbers()
        values = typed_numbers(text, len(row))
        typed = enumerate(values, place if len(values) == 1 else 0)
        if changed := {at: value for at, value in typed if value != row[at]}:
            self.put(changed)

    def paste(self, text: str) -> bool:
        if len(text.strip().splitlines()) != 1:
            return False
        self._take(text)
        return True
