"""Values that follow from a document: cached outside the undo history, and never in the way.

A function that may take long says so with `expect`. On the screen's own thread that raises
`Pending`, and the screen calls the function again from a worker. Anywhere else it just runs.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

from nnfl_tui.model import compiling
from nnfl_tui.model.progress import Progress, unwatched

P = ParamSpec("P")
T = TypeVar("T")
QUICK = 20e6  # nanoseconds
REMEMBERED = 4

_progress: ContextVar[Progress | None] = ContextVar("progress", default=unwatched)


class Pending(Exception):
    """A value would take too long to wait for. Once `task` has run, it is in the cache."""

    def __init__(self, label: str) -> None:
        super().__init__(label)
        self.label = label
        self.task: Callable[[], object] | None = None


@contextmanager
def reporting_to(progress: Progress | None) -> Iterator[None]:
    """Where slow values report within this block. With None they raise `Pending`."""
    token = _progress.set(progress)
    compiling_token = compiling.allowed.set(progress is not None)
    try:
        yield
    finally:
        _progress.reset(token)
        compiling.allowed.reset(compiling_token)


def expect(nanoseconds: float, label: str) -> Progress:
    """Announce about this much work, and get the callback for its progress."""
    progress = _progress.get()
    if progress is None and nanoseconds > QUICK:
        raise Pending(label)
    return progress or unwatched


def derived(function: Callable[P, T]) -> Callable[P, T]:
    """Keep the last few results. Arguments are compared and never hashed, as they may be large."""
    recent: deque[tuple[Any, T]] = deque(maxlen=REMEMBERED)

    @wraps(function)
    def lookup(*args: P.args, **kwargs: P.kwargs) -> T:
        for given, result in tuple(recent):
            if given == (args, kwargs):
                return result
        try:
            result = function(*args, **kwargs)
        except Pending as pending:
            pending.task = partial(lookup, *args, **kwargs)
            raise
        recent.appendleft(((args, kwargs), result))
        return result

    return lookup
