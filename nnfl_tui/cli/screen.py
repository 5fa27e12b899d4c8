"""Opening the app, where there is a terminal to open it on."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from nnfl_tui.session.session import Session

if TYPE_CHECKING:
    from nnfl_tui.ui.demo.stage import Stage
    from nnfl_tui.ui.shell import Shell

DISPLAY = (
    click.Option(
        ["--theme"],
        type=click.Choice(["dark", "light"]),
        envvar="NNFL_THEME",
        help="The colours. [dark]",
    ),
    click.Option(["--ascii"], is_flag=True, envvar="NNFL_ASCII", help="Draw with ASCII only."),
)


def open_app(
    session: Session,
    theme: str | None,
    ascii: bool,
    bare: bool = False,
    stage: Callable[[Shell], Stage] | None = None,
) -> int:
    if not all(map(os.isatty, (0, 1, 2))) or os.environ.get("TERM") in ("dumb", "unknown"):
        print(
            "nnfl: the app needs a full terminal on standard input, output and error.\n"
            "Over SSH use ssh -t; for results with no screen use nnfl run or nnfl book.",
            file=sys.stderr,
        )
        return 2

    gc.disable()  # start-up makes much that lasts and no garbage; the app turns it back on
    from nnfl_tui.ui import terminal
    from nnfl_tui.ui.ink import Ink
    from nnfl_tui.ui.shell import Shell

    before_command = click.get_current_context().find_root().params
    light = (theme or before_command["theme"]) == "light"
    shell = Shell(session, Ink.detect(light, ascii or before_command["ascii"]))
    if bare:
        shell.offer_recovered()
    if stage:
        shell.enter(stage(shell))
    return terminal.run(shell)
