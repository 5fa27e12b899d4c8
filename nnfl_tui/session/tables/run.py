"""A training in which every sample's turn has the same number of steps."""

from __future__ import annotations

from collections.abc import Callable

from nnfl_tui.model.bits import Array
from nnfl_tui.session.document import Document
from nnfl_tui.session.run import Run
from nnfl_tui.session.tables.document import TableDocument

WATCHED = 60  # seconds that playing the whole of it takes, unless it is short


class EpochRun(Run):
    """The first step is the start, and the last is the verdict."""

    document: TableDocument

    def __init__(
        self, count: int, order: Callable[[int], Array], a_sample: int, epochs: int
    ) -> None:
        self.count = count
        self._order = order
        self.a_sample = a_sample
        self.an_epoch = a_sample * count
        self.last = epochs * self.an_epoch + 1

    def turn(self, step: int) -> tuple[int, int]:
        """The turn, counted from the start of training, and the step's place within it."""
        return divmod(step - 1, self.a_sample)

    def sample(self, step: int) -> int | None:
        """Which of the training samples this step is of."""
        if not 0 < step < self.last:
            return None
        epoch, turn = divmod(self.turn(step)[0], self.count)
        return int(self._order(epoch)[turn])

    def epochs_done(self, step: int) -> int:
        return min(step, self.last - 1) // self.an_epoch

    def group(self, step: int) -> range:
        if self.sample(step) is None:
            return range(step, step + 1)
        first = step - self.turn(step)[1]
        return range(first, first + self.a_sample)

    def holds_for(self, document: Document) -> bool:
        return isinstance(document, TableDocument) and document.learned is self.document.learned

    @property
    def pace(self) -> float:
        return max(2, self.last // WATCHED)
