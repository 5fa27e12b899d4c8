"""Starting and stopping on real terminals, where stock Textual spins, hangs or leaves a mess."""

from __future__ import annotations

import asyncio
import codecs
import os
import select
import signal
import sys
import threading
from contextlib import suppress
from functools import partial

from nnfl_tui.ui.app import NnflApp
from nnfl_tui.ui.shell import Shell


def run(shell: Shell) -> int:
    """Run the app to its end, whatever that is, and return the exit status."""
    for name in ("COLUMNS", "LINES"):  # they would override every resize
        os.environ.pop(name, None)
    sys.setswitchinterval(0.0005)  # so that a job on another thread cannot starve the keys
    app = NnflApp(shell)

    async def session() -> None:
        if sys.platform != "win32":
            _tolerate_stray_bytes()
            _end_on_signals(app)
        await app.run_async()

    try:
        asyncio.run(session())
    finally:
        if parting := shell.close():
            with suppress(OSError):
                print(parting, file=sys.stderr)
    return app.return_code or 0


def _tolerate_stray_bytes() -> None:
    """Textual has no setting for this: its decoder dies on one byte that is not UTF-8."""
    from textual.drivers import linux_driver

    lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
    linux_driver.getincrementaldecoder = lambda _: lenient  # type: ignore[attr-defined]


def _end_on_signals(app: NnflApp) -> None:
    loop = asyncio.get_running_loop()

    def end(number: int) -> None:
        app.shell.close()  # first, since restoring a dead terminal may never finish
        if number == signal.SIGHUP and _hung_up(0):
            os._exit(128 + number)
        app.exit(return_code=128 + number)

    def watch() -> None:
        """A closed terminal sends no signal if SIGHUP was ignored, as under nohup."""
        _hung_up(None)
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(end, signal.SIGHUP)

    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
        loop.add_signal_handler(number, end, number)
    if sys.platform == "linux":  # macOS cannot poll a terminal
        threading.Thread(target=watch, daemon=True).start()


def _hung_up(milliseconds: int | None) -> bool:
    poll = select.poll()
    poll.register(sys.stdin, select.POLLHUP)
    return bool(poll.poll(milliseconds))
