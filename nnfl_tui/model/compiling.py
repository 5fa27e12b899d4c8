"""Running one plain function in two ways: as Python for small jobs, and compiled for large ones.

A function marked `@rule` is written once. Before each call, its caller asks `pick` for it and
says how long Python would take. Loading numba costs about a third of a second, so Python runs the
rules until one job's work passes `PATIENCE`. From then on they run compiled. Without numba they
always run as Python. The results are the same either way.
"""

from __future__ import annotations

import gc
import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from types import ModuleType
from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE = 0.2  # seconds of Python's time
PAUSE = 1.0  # seconds; work on either side of a gap this long counts as separate jobs

# False on a thread that must never wait for the compiler, such as the one that draws a screen.
allowed = ContextVar("allowed", default=True)


class Compiler:
    def __init__(self) -> None:
        self.in_use = False
        self.busy = 0  # above 0 while code is being loaded or compiled
        self._spent = self._spent_by = 0.0

    def expect(self, seconds: float, ahead: float = 0) -> None:
        """Python is about to work for this long, and the same job has about that much more."""
        if self.in_use or not allowed.get():
            return
        now = time.monotonic()
        self._spent = seconds + (self._spent if now < self._spent_by + PAUSE else 0)
        self._spent_by = now + seconds
        if self._spent + ahead > PATIENCE:
            self.in_use = _backend() is not None

    def count_busy(self, change: int) -> None:
        self.busy += change


compiler = Compiler()
_parts: list[Callable[..., object]] = []


class rule(Generic[P, T]):  # in lower case, as decorators are
    def __init__(self, function: Callable[P, T]) -> None:
        self.python = function
        self.compiled: Callable[P, T] | None = None

    def pick(self, seconds: float, ahead: float = 0) -> Callable[P, T]:
        compiler.expect(seconds, ahead)
        backend = _backend() if compiler.in_use and allowed.get() else None
        if backend is None:
            return self.python
        self.compiled = self.compiled or backend.jit(self.python)
        return self.compiled


def part(function: Callable[P, T]) -> Callable[P, T]:
    """Marks a small function that a rule calls, so that it is compiled along with the rule."""
    _parts.append(function)
    return function


@cache
def _backend() -> ModuleType | None:
    collecting = gc.isenabled()
    gc.disable()  # importing makes much that lasts, and no garbage
    compiler.count_busy(1)
    try:
        from nnfl_tui.model import numba_backend
    except ImportError:
        return None
    else:
        numba_backend.start(compiler.count_busy, _parts)
        return numba_backend
    finally:
        compiler.count_busy(-1)
        if collecting:
            gc.enable()
