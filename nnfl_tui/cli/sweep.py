"""The experiments on the command line."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Any

import click

from nnfl_tui.book.wording import aligned
from nnfl_tui.cli import art1, hopfield, output
from nnfl_tui.cli.options import FILES, option, take
from nnfl_tui.files.export import csv_lines
from nnfl_tui.files.options import READING
from nnfl_tui.model import hopfield as model
from nnfl_tui.model.experiments import Results
from nnfl_tui.session.experiments import EXPERIMENTS, Experiment, table
from nnfl_tui.session.hopfield.examples import book
from nnfl_tui.session.work import Work
from nnfl_tui.ui import plot
from nnfl_tui.ui.ink import Ink
from nnfl_tui.ui.text import plain, printable
from nnfl_tui.ui.widgets.table import cell_text

CAPACITY = (
    model.CODING,
    model.TIE,
    model.KEEP_DIAGONAL,
    model.UPDATE,
    model.ORDER,
    model.MAX_SWEEPS,
)
# For experiments on the user's own patterns: how options become work, and the options that apply.
SUBJECTS = {
    "noise": (hopfield.build, hopfield.OPTIONS, {"probe", "attractors", "seed"}),
    "vigilance": (lambda options: art1.build(options)[0], art1.OPTIONS, {"vigilance", "test"}),
}


def _command(experiment: Experiment) -> click.Command:
    params: list[click.Parameter] = [
        *map(option, experiment.settings),
        click.Option(["--csv"], is_flag=True, help="Print CSV, with no plot."),
    ]
    build, network_options, unused = SUBJECTS.get(experiment.name, (None, [], set()))
    if experiment.name == "capacity":
        params += map(option, CAPACITY)
    if build:
        params += [
            FILES,
            *(o for o in network_options if o.name not in unused),
            *map(option, READING),
        ]

    def run(csv: bool, **options: Any) -> None:
        values = take(options, experiment.settings)
        work = build(options) if build else book().started((1, 1))
        if not build:
            values |= take(options, CAPACITY)
        with output.progress_bar() as progress:
            results = experiment.run(work, progress=progress, **values)
        read = _about(work, results) if build else []
        if csv:
            sys.stderr.writelines(f"{printable(text)}\n" for text in read)
            sys.stdout.writelines(csv_lines(table(results)))
        else:
            output.show([*read, *map(Ink.detect().glyphs, _report(experiment, results))])

    help_text = f"{experiment.help}.\n\n{experiment.about}"
    return click.Command(experiment.name, callback=run, params=params, help=help_text)


def _about(work: Work, results: Results) -> list[str]:
    """How the files were read, and the settings other than the one that was varied."""
    fixed = [text for text in work.conventions if not text.startswith(results.varied)]
    return [f"Read {work.title}", ", ".join(fixed)]


def _report(experiment: Experiment, results: Results) -> Iterator[str]:
    yield from aligned([cell_text(value) for value in row] for row in table(results))
    for chart in range(len(experiment.charts)):
        series = experiment.series(results, chart)
        yield ""
        legend = plain(plot.legend([name for name, _, _ in series], 72))
        yield f"{experiment.heading(results, chart)}:  {legend}"
        yield from (plain(row).rstrip() for row in plot.chart(series, 72, 14))


sweep = click.Group("sweep", list(map(_command, EXPERIMENTS)), help="Run an experiment.")
