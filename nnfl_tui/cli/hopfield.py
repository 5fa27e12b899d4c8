"""Hopfield on the command line: options to work, and work to a report."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from operator import add

import click

from nnfl_tui import files
from nnfl_tui.book import hopfield as narrator
from nnfl_tui.book.wording import aligned, counted, short
from nnfl_tui.cli.options import Options, option, take
from nnfl_tui.cli.reading import drawn, reading_options
from nnfl_tui.files.saved import Record
from nnfl_tui.model.bits import to_text
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.landscape import Attractor, attractors
from nnfl_tui.model.progress import Progress
from nnfl_tui.session.hopfield.examples import book
from nnfl_tui.session.hopfield.work import SYMMETRIC, HopfieldWork
from nnfl_tui.session.patterns import Patterns
from nnfl_tui.session.work import ADDED

SETTINGS = [setting for setting in HopfieldWork.SETTINGS if setting is not SYMMETRIC]
OPTIONS = [
    click.Option(["--probe"], multiple=True, metavar="BITS|FILE", help="A start. Repeatable."),
    click.Option(["--weights"], metavar="FILE", help="A matrix to use in place of the rule's."),
    *map(option, SETTINGS),
    click.Option(["--attractors"], is_flag=True, help="List every fixed point and cycle."),
]
BITS = re.compile(r"[-+−01\s,;()\[\]]+|\d+|[.\s]*#[#.\s]*")
EXPLAINED = 5  # unstable patterns; each explanation tries other rules


def build(options: Options) -> HopfieldWork:
    sources, matrix, probes = options["files"], options.get("weights"), options.get("probe", ())
    reading, work = reading_options(options, bool(sources or matrix or probes)), book()
    if sources:
        work = work.loaded("stored patterns", sources, **reading)
    if matrix:
        # Beside other files, the options that choose and arrange bits are meant for those.
        alone = not sources and all(map(BITS.fullmatch, probes))
        shared = ("separator", "decimal") if sources else ("separator", "decimal", "shape")
        own = {name: value for name, value in reading.items() if alone or name in shared}
        work = _with_weights(work if sources else None, matrix, own)
    reading.pop("pick", None)
    if reads := [_probes(text, work, reading) for text in probes]:
        found = reduce(add, (read[0] for read in reads))
        from_files = ", ".join(summary for _, summary in reads if summary)
        title = f"{work.title}{ADDED}{from_files} as probes" if from_files else work.title
        work = work.edited(probes=found, probe=found[0], title=title)
    settings = take(options, SETTINGS)
    if "order" in settings:  # turns mean nothing under the book example's synchronous update
        settings.setdefault("update", "async")
    return work.configured(**settings)


def _with_weights(stored: HopfieldWork | None, matrix: str, reading: Options) -> HopfieldWork:
    if not stored:
        return book().started((1, 1)).loaded("weights", [matrix], **reading)
    work = stored.loaded("weights", [matrix], **reading)
    if work.size != stored.size:
        raise InputError(
            f"{matrix} is for {work.size} neurons, but the patterns have {stored.size} bits"
        )
    return work


def _probes(text: str, work: HopfieldWork, reading: Options) -> tuple[Patterns, str]:
    """The probes, and for a file, how it was read."""
    if BITS.fullmatch(text):
        read = files.read_probes(files.Pasted(text, "--probe"), like=work.shape)
        return Patterns.from_arrays(read.bits, [""] * len(read.bits)), ""
    read = files.read_probes(text, like=work.shape, names=work.columns, **reading)
    return Patterns.from_file(read), read.summary


for_screen = build


def trace(options: Options, progress: Progress) -> Iterable[str]:
    if options["attractors"]:
        raise click.UsageError("--attractors goes with the report or --json, not with --trace.")
    return build(options).run(True, progress).log


def report(options: Options, progress: Progress) -> tuple[Record, Callable[[], Iterator[str]]]:
    work = build(options)
    network, probes = work.network, work.inputs if work.borrowed else work.probes
    ends = network.recall(probes.bits, **work.recall_options, progress=progress)
    mapped = None
    if options["attractors"]:
        mapped = attractors(network, *work.chosen("update", "order").values())
    columns = (
        map(to_text, ends.states),
        ends.outcome,
        ends.match,
        ends.energy.tolist(),
        ends.sweeps,
    )
    keys = ("state", "outcome", "match", "energy", "sweeps")
    fields: Record = {
        "read": work.title,
        "shape": work.shape,
        "names": work.names,
        "patterns": [to_text(pattern.bits) for pattern in work.patterns],
        "stable": (work.wrong_bits == 0).tolist(),
        "recalls": [dict(zip(keys, values)) for values in zip(*columns)],
    }
    if mapped is not None:
        fields["fixed_points"] = [to_text(a.states[0]) for a in mapped if len(a.states) == 1]
        fields["attractors"] = [
            {
                "states": list(map(to_text, a.states)),
                "energies": a.energies.tolist(),
                "basin": a.basin,
            }
            for a in mapped
        ]

    def lines() -> Iterator[str]:
        yield f"Hopfield: {work.title}"
        yield ", ".join(work.conventions)
        yield from _stability(work)
        names = work.names
        for number, probe in enumerate(probes):
            state, period = ends.states[number], ends.periods[number]
            sweeps, update = ends.counts[number], work.settings["update"]
            verdict = narrator.verdict(network, names, state, period, sweeps, update)
            yield f"Probe {probe.label}: {verdict}"
            if work.shape[0] > 1 and len(probes) <= 10:
                yield from drawn([probe.bits, state], work.shape)
        if not probes and mapped is None:
            yield "To recall something, give --probe BITS or --probe FILE."
        if mapped is not None:
            yield from _map(work, mapped)

    return fields, lines


def _stability(work: HopfieldWork) -> Iterator[str]:
    unstable = work.wrong_bits.nonzero()[0].tolist()
    if work.patterns:
        count = len(work.patterns)
        yield f"Stable: {count - len(unstable):,} of {counted(count, 'pattern')}"
    yield from (f"  {work.why_unstable(number)}" for number in unstable[:EXPLAINED])
    if rest := unstable[EXPLAINED:]:
        yield f"  Also unstable: {', '.join(work.names[number] for number in rest)}"


def _map(work: HopfieldWork, mapped: list[Attractor]) -> Iterator[str]:
    fixed = sum(len(each.states) == 1 for each in mapped)
    yield f"{counted(fixed, 'fixed point')} and {counted(len(mapped) - fixed, 'cycle')}:"
    rows = [
        [short(a.energies.min()), f"{a.basin:,}", narrator.kind(work.network, work.names, a.states)]
        for a in mapped
    ]
    states = ["states", *(" > ".join(map(to_text, each.states)) for each in mapped)]
    for row, text in zip(aligned([["energy", "basin", "kind"], *rows]), states):
        yield f"  {row}  {text}"
