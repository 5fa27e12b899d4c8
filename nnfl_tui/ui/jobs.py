"""Long work in a Textual worker, one piece at a time, with progress and a way to cancel it."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from textual.app import App
from textual.worker import get_current_worker

from nnfl_tui.model.errors import InputError
from nnfl_tui.model.progress import Progress
from nnfl_tui.session.derived import Pending, reporting_to
from nnfl_tui.session.document import Document
from nnfl_tui.session.history import History
from nnfl_tui.ui.errors import reporting

Task = Callable[[Progress], Any]


class Cancelled(Exception):
    """Raised inside a task, at its next report of progress."""


@dataclass(eq=False)
class Job:
    label: str
    task: Task
    done: Callable[[Any], object] | None  # None where the task only fills a cache
    writes: bool = False  # a file, so neither an edit nor another job may cut it short
    failed: Callable[[InputError], object] | None = None  # in place of a message
    subject: tuple[History, Document] | None = None  # what it is working from
    fraction: float = 0.0
    cancelled: bool = False
    started: float = field(default_factory=time.monotonic)
    ended: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def age(self) -> float:
        return time.monotonic() - self.started

    def run(self) -> tuple[Any, Exception | None]:
        try:
            with reporting_to(self._report):
                return self.task(self._report), None
        except Exception as error:
            return None, error

    def _report(self, fraction: float) -> None:
        if self.cancelled or get_current_worker().is_cancelled:
            raise Cancelled
        self.fraction = fraction


class Jobs:
    def __init__(self, app: App[None], history: Callable[[], History], ended: Callable[[], None]):
        self._app = app
        self._history = history
        self._ended = ended
        self.current: Job | None = None
        self._given_up_on: object = None
        self._next: Callable[[], object] | None = None

    def start(
        self,
        label: str,
        task: Task,
        done: Callable[[Any], object] | None,
        writes: bool = False,
        failed: Callable[[InputError], object] | None = None,
    ) -> None:
        """It takes the place of other work, but waits for a value that it may need too."""
        if self.current and self.current.writes:
            raise InputError(f"{self.current.label} is not finished; wait, or press escape")
        if self.current and not self.current.done and not writes:
            self._next = partial(self.start, label, task, done, writes, failed)
            return
        self.cancel()
        self._given_up_on = None
        history = self._history()
        job = self.current = Job(label, task, done, writes, failed, (history, history.document))
        self._app.run_worker(
            lambda: self._app.call_later(self._end, job, *job.run()), label, thread=True
        )

    def wait_for(self, pending: Pending, then: Callable[[], object] | None = None) -> None:
        if (task := pending.task) and not self.current:
            self.start(pending.label, lambda _: task(), None)
        self._next = then or self._next

    @property
    def given_up(self) -> bool:
        """Whether work on this document was cancelled or failed, and must not restart by itself."""
        return self._given_up_on is self._history().document

    def give_up(self) -> None:
        self._given_up_on = self._history().document
        self.cancel()

    def cancel_if_stale(self) -> None:
        job = self.current
        if not job or job.writes or not job.subject:
            return
        history, document = job.subject
        if history.document is not document:
            self.cancel()
            if job.done:
                self._app.notify(f"{job.label} was cancelled by the edit.")

    def cancel(self) -> None:
        """A write stays current until it has either ended whole, or left nothing."""
        self._next = None
        job = self.current
        if not job:
            return
        job.cancelled = True
        if not job.writes:
            self.current = None
            job.ended.set()

    def _end(self, job: Job, result: Any, error: Exception | None) -> None:
        if job is not self.current:
            return
        following = self._next
        self.current = None
        self._next = None
        with reporting(self._app):
            if isinstance(error, InputError) and job.failed:
                job.failed(error)
            elif error and not isinstance(error, Cancelled):
                self._given_up_on = None if job.done else self._history().document
                raise error
            elif job.done and not error:
                job.done(result)
            if following:
                following()
        job.ended.set()
        self._ended()
