"""Ending well on a signal, or when the terminal closes. Not for Windows."""

from __future__ import annotations

import asyncio
import os
import select
import signal
import sys
import termios
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from textual.app import App

assert sys.platform != "win32"  # so that mypy skips the rest there

GRACE = 2.0  # seconds for the app to end by itself, once told to


def end_when_told(app: App[None], finish: Callable[[], str]) -> None:
    """Watch from a thread, since a terminal that has stopped reading blocks the event loop."""
    loop = asyncio.get_running_loop()
    modes = termios.tcgetattr(0)
    wait = _catch_endings()

    def end(status: int, hung_up: bool) -> None:
        if hung_up:  # there is nothing to restore, and trying may never finish
            abandon(status)
        app.exit(return_code=status)

    def abandon(status: int) -> None:
        try:
            finish()
            termios.tcsetattr(0, termios.TCSANOW, modes)
        finally:
            os._exit(status)

    def watch() -> None:
        status = 128 + wait()
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(end, status, not os.isatty(0))
        time.sleep(GRACE)
        abandon(status)

    threading.Thread(target=watch, daemon=True).start()


def _catch_endings() -> Callable[[], int]:
    """Catch the signals that end a program. The result waits for one, and returns its number."""
    endings = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT)
    caught, sink = os.pipe()
    os.set_blocking(sink, False)
    signal.set_wakeup_fd(sink, warn_on_full_buffer=False)
    for number in endings:
        signal.signal(number, lambda *_: None)

    def wait() -> int:
        while not _closes_before(caught):
            if (number := os.read(caught, 1)[0]) in endings:
                return number
        return signal.SIGHUP

    return wait


def _closes_before(pipe: int) -> bool:
    """Whether the terminal closes before the pipe has a byte. It does not always send a signal."""
    if sys.platform != "linux":  # macOS cannot poll a terminal, and some Pythons there have no poll
        return False
    poll = select.poll()
    poll.register(pipe, select.POLLIN)
    poll.register(0, select.POLLHUP)
    return pipe not in dict(poll.poll())
