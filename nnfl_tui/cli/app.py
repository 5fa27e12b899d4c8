"""Opening the app, where there is a terminal to open it on."""

from __future__ import annotations

import gc
import os
import sys
from typing import Any

import click

from nnfl_tui.session.session import Session

DISPLAY = (
    click.Option(
        ["--theme"],
        type=click.Choice(["dark", "light"]),
        envvar="NNFL_THEME",
        help="The colours. [dark]",
    ),
    click.Option(["--ascii"], is_flag=True, envvar="NNFL_ASCII", help="Draw with ASCII only."),
)


def open_app(session: Session, theme: str | None, ascii: bool, **options: Any) -> int:
    from nnfl_tui.ui import terminal

    usable = all(map(os.isatty, (0, 1, 2))) and os.environ.get("TERM") not in ("dumb", "unknown")
    if not (usable or terminal.is_served()):
        print(
            "nnfl: the app needs a full terminal on standard input, output and error.\n"
            "Over SSH use ssh -t; for results with no screen use nnfl run or nnfl book.",
            file=sys.stderr,
        )
        return 2

    gc.disable()  # start-up makes much that lasts and no garbage; the app turns it back on
    from nnfl_tui.ui.appearance import Appearance

    before_command = click.get_current_context().find_root().params
    light = (theme or before_command["theme"]) == "light"
    appearance = Appearance.detect(light, ascii or before_command["ascii"])
    terminal.prepare(appearance)
    from nnfl_tui.ui.app import NnflApp

    app = NnflApp(session, appearance, **options)
    return terminal.run(app, app.keeper.parting_words)
