"""Starting and stopping on real terminals, where stock Textual spins, hangs or leaves a mess."""

from __future__ import annotations

import asyncio
import codecs
import os
import re
import select
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from nnfl_tui.ui.appearance import Appearance

if TYPE_CHECKING:
    from textual.app import App

SEQUENCE_GAP = 0.025  # seconds; the longest pause inside one key's escape sequence
GRACE = 2.0  # seconds for the app to end by itself, once told to
# Not the start of a sequence, nor of alt with left, right or backspace, as terminals send them.
ESCAPE_KEY = re.compile(r"\x1b(?![\[Obf\x7f])")
FOCUS_REPORT = "\x1b[I"  # the app ignores it


def is_served() -> bool:
    """Whether `textual serve` stands in for a terminal."""
    return "TEXTUAL_DRIVER" in os.environ


def prepare(appearance: Appearance) -> None:
    """Set what Textual reads from the environment when it is imported."""
    if not is_served():
        for name in ("COLUMNS", "LINES"):  # they would override every resize
            os.environ.pop(name, None)
    # The styles already suit the terminal, so Textual must keep them.
    os.environ["TEXTUAL_COLOR_SYSTEM"] = "256" if appearance.colours == 256 else "standard"
    # No binding needs that protocol, and it garbles input methods and other alphabets' shortcuts.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    os.environ.setdefault("TEXTUAL_FPS", "240")  # or each stage of opening a dialog waits a frame


def run(app: App[None], finish: Callable[[], str]) -> int:
    """Run the app to its end, whatever that is, and return the exit status.

    `finish` keeps what is unsaved, and gives the parting words.
    """
    sys.setswitchinterval(0.0005)  # so that a job on another thread cannot starve the keys

    async def session() -> None:
        if sys.platform != "win32" and not is_served():
            _install_key_decoder()
            _end_when_told(app, finish)
        await app.run_async()

    try:
        asyncio.run(session())
    finally:
        if parting := finish():
            with suppress(OSError):
                print(parting, file=sys.stderr)
    return app.return_code or 0


class KeyDecoder:
    """Decodes input so that a stray byte is harmless and escape is neither slow nor lost.

    Textual waits 100 ms after an escape, and merges it with any key that comes sooner.
    The start of another sequence makes it report the escape at once.
    """

    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._undecided = ""  # an escape, until the next byte shows whether it was the key

    def decode(self, data: bytes, final: bool = False) -> str:
        text, self._undecided = self._undecided + self._utf8.decode(data, final), ""
        if text.endswith("\x1b") and select.select([sys.stdin], [], [], SEQUENCE_GAP)[0]:
            text, self._undecided = text[:-1], "\x1b"
        return ESCAPE_KEY.sub(f"\x1b{FOCUS_REPORT}", text)


def _install_key_decoder() -> None:
    """Textual has no setting for this, and its own decoder dies on a byte that is not UTF-8."""
    from textual.drivers import linux_driver

    linux_driver.getincrementaldecoder = lambda _: KeyDecoder  # type: ignore[attr-defined,assignment]


def _end_when_told(app: App[None], finish: Callable[[], str]) -> None:
    """Watch from a thread, since a terminal that has stopped reading blocks the event loop."""
    import termios

    loop, modes, wait = asyncio.get_running_loop(), termios.tcgetattr(0), _catch_endings()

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
    poll = select.poll()
    poll.register(caught, select.POLLIN)
    if sys.platform == "linux":  # macOS cannot poll a terminal
        poll.register(0, select.POLLHUP)  # a closed one does not always send its signal

    def wait() -> int:
        while caught in dict(poll.poll()):
            if (number := os.read(caught, 1)[0]) in endings:
                return number
        return signal.SIGHUP

    return wait
