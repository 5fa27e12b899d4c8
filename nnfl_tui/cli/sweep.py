"""The experiments on the command line."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import click

from nnfl_tui.cli import output
from nnfl_tui.cli.options import arguments, given, option, with_files
from nnfl_tui.files.export import csv_lines
from nnfl_tui.model.experiments import Results
from nnfl_tui.model.settings import Setting
from nnfl_tui.networks import NETWORKS
from nnfl_tui.session.command import Arguments
from nnfl_tui.session.document import Document
from nnfl_tui.session.experiments import Experiment, table
from nnfl_tui.session.wording import aligned, printable
from nnfl_tui.ui import plot
from nnfl_tui.ui.appearance import Appearance
from nnfl_tui.ui.text import plain


def _command(
    experiment: Experiment,
    options: Sequence[Setting],
    build: Callable[[Arguments], Document],
    reads: bool,
) -> click.Command:
    def run(csv: bool, **values: Any) -> None:
        document = build(arguments(values, options))
        with output.progress_bar() as progress:
            results = experiment.run(
                document, progress=progress, **given(values, experiment.settings)
            )
        fixed = [text for text in document.conventions if not text.startswith(results.varied)]
        about = [f"Read {document.title}", ", ".join(fixed)] if reads else []
        if csv:
            sys.stderr.writelines(f"{printable(text)}\n" for text in about)
            sys.stdout.writelines(csv_lines(table(results)))
        else:
            output.show([*about, *map(Appearance.detect().glyphs, _report(experiment, results))])

    params = [
        *map(option, experiment.settings),
        click.Option(["--csv"], is_flag=True, help="Print CSV, with no plot."),
        *(with_files(options) if reads else map(option, options)),
    ]
    help_text = f"{experiment.help}.\n\n{experiment.about}"
    return click.Command(experiment.name, callback=run, params=params, help=help_text)


def _report(experiment: Experiment, results: Results) -> Iterator[str]:
    yield from aligned(table(results))
    for chart in range(len(experiment.charts)):
        series = experiment.series(results, chart)
        yield ""
        legend = plain(plot.legend([name for name, _, _ in series], 72))
        yield f"{experiment.heading(results, chart)}:  {legend}"
        yield from (plain(row).rstrip() for row in plot.chart(series, 72, 14))


sweep = click.Group(
    "sweep",
    [_command(*each) for network in NETWORKS for each in network.module("command").sweeps()],
    help="Run an experiment.",
)
