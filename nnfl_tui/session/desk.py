"""One screen's state over time: its work, the undo history, the run and the step in it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar, cast

from nnfl_tui.book.lines import Head, Lines, join
from nnfl_tui.session.work import Run, Work

W = TypeVar("W", bound=Work)
EARLIER_RUNS = 20  # kept in the log; each pins the network that it describes


class Desk(Generic[W]):
    def __init__(self, work: W, dropping: Callable[[Work], None] = lambda _: None) -> None:
        """`dropping` is told of work that is about to be replaced, and not just edited."""
        self.work, self._dropping = work, dropping
        self.run: Run | None = None
        self.step = 0
        self.revision = 0  # rises with every change, so that a view can tell when it is stale
        self.previous: Work | None = None  # the work before the last change
        self._undo: list[W] = []
        self._redo: list[W] = []
        self._earlier: deque[Lines] = deque(maxlen=EARLIER_RUNS)

    @property
    def log(self) -> Lines:
        """What earlier runs printed, then this one as far as the current step."""
        return join(*self._earlier, *self._printed())

    @property
    def earlier_lines(self) -> int:
        return sum(map(len, self._earlier))

    def _printed(self) -> list[Lines]:
        return [Head(self.run.log, self.run.lines_at(self.step))] if self.run else []

    def edit(self, work: Work) -> None:
        """It ends any run, even if the work stays the same."""
        if work == self.work:
            self._end_run()
            return
        self._undo.append(self.work)
        self._redo.clear()
        self._become(cast(W, work))  # work of another kind is shown by another screen

    def undo(self) -> bool:
        return self._move(self._undo, self._redo)

    def redo(self) -> bool:
        return self._move(self._redo, self._undo)

    def _move(self, source: list[W], target: list[W]) -> bool:
        if not source:
            return False
        target.append(self.work)
        self._become(source.pop())
        return True

    def _become(self, work: W) -> None:
        self._end_run()
        if work.origin is not self.work.origin:
            self._dropping(self.work)
        self.previous, self.work = self.work, work

    def _end_run(self) -> None:
        self._earlier += self._printed()
        self.run, self.step = None, 0
        self.revision += 1

    def clear_log(self) -> None:
        self._end_run()
        self._earlier.clear()
        self.previous = None

    def begin(self, run: Run, step: int) -> None:
        """Show a run. What the network learned in it is an edit like any other."""
        self.edit(run.work)
        self.run, self.previous = run, None
        self.go(step)

    def go(self, step: int) -> None:
        if self.run:
            self.step = min(max(step, 0), self.run.last)
            self.revision += 1

    def leap(self, direction: int) -> None:
        """To the end of this sweep, epoch or search, or back to the end of the one before."""
        if self.run and direction > 0:
            self.go(self.run.stretch(min(self.step + 1, self.run.last))[-1])
        elif self.run:
            self.go(self.run.stretch(self.step)[0] - 1)
