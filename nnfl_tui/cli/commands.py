"""The commands. What is particular to a network is in the module of that name."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from nnfl_tui.cli import output
from nnfl_tui.cli.options import FILES, LazyGroup, option
from nnfl_tui.cli.screen import DISPLAY, open_app
from nnfl_tui.files import recovery
from nnfl_tui.files.options import READING
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.progress import unwatched
from nnfl_tui.session.registry import NETWORKS, book_example
from nnfl_tui.session.session import Session


def _each_network(make: Callable[[str], click.Command]) -> dict[str, Callable[[], click.Command]]:
    return {network: partial(make, network) for network in NETWORKS}


def _screen_command(network: str) -> click.Command:
    module = import_module(f"nnfl_tui.cli.{network}")

    def show(theme: str | None, ascii: bool, **options: Any) -> int:
        return open_app(Session(module.for_screen(options)), theme, ascii)

    return click.Command(
        network,
        callback=show,
        params=[FILES, *module.OPTIONS, *map(option, READING), *DISPLAY],
        help=f"Open the {NETWORKS[network]} screen, on the book's example or on files.",
    )


def _run_command(network: str) -> click.Command:
    module = import_module(f"nnfl_tui.cli.{network}")

    def run(as_json: bool, trace: bool, **options: Any) -> None:
        if as_json and trace:
            raise click.UsageError("Choose --json or --trace, not both.")
        with output.progress_bar() as progress:
            if trace:
                lines = module.trace(options, progress)
            else:
                fields, report = module.report(options, progress)
                lines = [json.dumps(fields)] if as_json else report()
        output.show(lines)

    formats = [
        click.Option(["--json", "as_json"], is_flag=True, help="Print the results as JSON."),
        click.Option(["--trace"], is_flag=True, help="Print the book-style log."),
    ]
    return click.Command(
        network,
        callback=run,
        params=[FILES, *formats, *module.OPTIONS, *map(option, READING)],
        help=f"Run {NETWORKS[network]} on files, or on the book's example.",
    )


def _sweep_group() -> click.Command:
    from nnfl_tui.cli.sweep import sweep

    return sweep


def _run_group() -> click.Command:
    return LazyGroup(
        "run", makers=_each_network(_run_command), help="Run a network with no screen."
    )


@click.group(
    cls=LazyGroup,
    makers={**_each_network(_screen_command), "run": _run_group, "sweep": _sweep_group},
    params=list(DISPLAY),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="nnfl")
@click.pass_context
def nnfl(context: click.Context, theme: str | None, ascii: bool) -> int | None:
    """The Hopfield network, the Perceptron and ART1, one step at a time.

    With no command, opens the app on the book's Hopfield example.
    """
    return None if context.invoked_subcommand else open_app(Session(), theme, ascii, bare=True)


@nnfl.command()
@click.argument("network", type=click.Choice(list(NETWORKS)))
@click.argument("files", nargs=-1, metavar="[WEIGHTS INPUTS]")
def book(network: str, files: tuple[str, ...]) -> None:
    """Print the book's run.

    With two files, perceptron runs the book's program on them, prompts included.
    """
    if not files:
        output.show(book_example(network).run(True, unwatched).log)
    elif network == "perceptron" and len(files) == 2:
        from nnfl_tui.cli.perceptron import book_program

        book_program(*files)
    else:
        raise click.UsageError("Only perceptron takes files here, and it takes two.")


@nnfl.command("open", params=list(DISPLAY))
@click.argument("saved", required=False, type=click.Path(path_type=Path))
@click.option("--last", is_flag=True, help="Open the most recent recovered work.")
def open_saved(saved: Path | None, last: bool, theme: str | None, ascii: bool) -> int:
    """Reopen saved work, or recovered work."""
    if last == bool(saved):
        raise click.UsageError("Give a saved file, or --last.")
    if not saved:
        if not (found := recovery.recovered()):
            raise InputError("there is no recovered work")
        saved = found[0][1]
    return open_app(Session.opened(saved), theme, ascii)


@nnfl.command(params=list(DISPLAY))
@click.argument("name", required=False, metavar="[NAME|FILE]")
@click.option("--auto", is_flag=True, help="Play it alone.")
@click.option(
    "--pace", type=click.FloatRange(0.1, 20), default=1.0, help="With --auto: 2 is twice as fast."
)
@click.option("--slide", type=click.IntRange(1), default=1, help="Start at this caption.")
@click.option("--check", is_flag=True, help="Run it with no terminal; fail if an expectation does.")
def demo(name: str | None, auto: bool, pace: float, slide: int, check: bool, **display: Any) -> int:
    """List the demos, or present one."""
    from nnfl_tui.cli import demos

    if check:
        demos.check(name)
    elif name:
        return open_app(
            Session(), **display, stage=demos.player(name, pace if auto else None, slide)
        )
    else:
        demos.catalogue()
    return 0
