"""Long work on another thread, with progress and a way to cancel it."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import Any

from nnfl_tui.model.progress import Progress
from nnfl_tui.session.derived import reporting_to


class Cancelled(Exception):
    """Raised inside a task, at its next report of progress."""


class Job:
    def __init__(
        self, label: str, task: Callable[[Progress], Any], done: Callable[[Any], object]
    ) -> None:
        self.label, self.fraction, self.started = label, 0.0, time.monotonic()
        self._done, self._cancelled = done, False
        self._result: Any = None
        self._error: Exception | None = None
        # A daemon, so that a task which never reports progress cannot hold up quitting.
        self._thread = threading.Thread(target=self._work, args=(task,), daemon=True)
        self._thread.start()

    def _work(self, task: Callable[[Progress], Any]) -> None:
        try:
            with reporting_to(self._report):
                self._result = task(self._report)
        except Exception as error:
            self._error = error

    def _report(self, fraction: float) -> None:
        if self._cancelled:
            raise Cancelled
        self.fraction = fraction

    def cancel(self) -> None:
        self._cancelled = True

    def wait(self, seconds: float | None) -> bool:
        """Whether the task has ended, within this long."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def deliver(self) -> None:
        """Hand over the result, or raise the task's error, on the caller's thread."""
        if self._error:
            raise self._error
        self._done(self._result)
