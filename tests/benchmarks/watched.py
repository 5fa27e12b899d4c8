"""nnfl, with a heartbeat on its event loop. Each longest gap so far is added to ``stalls.txt``."""

import asyncio
import sys
import time
from pathlib import Path

from nnfl_tui import cli
from nnfl_tui.ui import terminal

BEAT = 0.005


async def heartbeat() -> None:
    longest = 0.0
    while True:
        before = time.perf_counter()
        await asyncio.sleep(BEAT)
        if (gap := time.perf_counter() - before - BEAT) > longest:
            longest = gap
            with Path("stalls.txt").open("a") as file:
                print(1000 * gap, file=file)


def run(app, finish, plain=terminal.run):
    async def start() -> None:
        app.run_worker(heartbeat())

    app.enqueue(start)
    return plain(app, finish)


if __name__ == "__main__":
    terminal.run = run
    sys.exit(cli.main())
