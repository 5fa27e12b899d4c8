"""ART1 on the command line: options to work, and work to a report."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

import click

from nnfl_tui.book import art1 as narrator
from nnfl_tui.book.wording import counted, listed
from nnfl_tui.cli.options import Options, option, take
from nnfl_tui.cli.reading import drawn, reading_options
from nnfl_tui.files.saved import Record
from nnfl_tui.model import art1
from nnfl_tui.model.art1 import NO_CATEGORY
from nnfl_tui.model.bits import Array, to_text
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.progress import Progress, unwatched
from nnfl_tui.session.art1.examples import book
from nnfl_tui.session.art1.work import ART1Work
from nnfl_tui.session.patterns import Patterns

SETTINGS = (art1.VIGILANCE, art1.CATEGORIES, art1.EPOCHS, art1.START)
OPTIONS = [
    *map(option, SETTINGS),
    click.Option(["--param"], multiple=True, metavar="L=3", help="A, B, C, D or L. Repeatable."),
    click.Option(["--test"], metavar="FILE", help="Patterns to classify after learning."),
]
DRAWN = 12  # templates


def build(options: Options, as_in_book: bool = False) -> tuple[ART1Work, Options]:
    """With no files the inputs are the book's, but its faulty parameters only if asked for."""
    reading, work = reading_options(options, bool(options["files"] or options.get("test"))), book()
    if options["files"]:
        work = work.loaded("inputs", options["files"], **reading)
    elif not as_in_book:
        work = work.started(work.shape, work.inputs, "the book's 4 inputs, sound parameters")
    settings = take(options, SETTINGS)
    for text in options["param"]:
        name, equals, value = text.partition("=")
        if not equals or name.strip().upper() not in [p.name for p in art1.PARAMETERS]:
            raise InputError(f"--param takes A, B, C, D or L and a value, as in L=3, not {text!r}")
        settings[name.strip().upper()] = value
    reading.pop("pick", None)
    return work.configured(**settings), reading


def _to_classify(work: ART1Work, options: Options, reading: Options) -> ART1Work:
    return work.loaded("inputs to classify", [options["test"]], **reading)


def for_screen(options: Options) -> ART1Work:
    work, reading = build(options, as_in_book=True)
    if not options["test"]:
        return work
    return _to_classify(work.run(True, unwatched).work, options, reading)


def trace(options: Options, progress: Progress) -> Iterable[str]:
    work, reading = build(options)
    run = work.run(True, progress)
    if not options["test"]:
        return run.log
    return chain(run.log, _to_classify(run.work, options, reading).run(True, progress).log)


def report(options: Options, progress: Progress) -> tuple[Record, Callable[[], Iterator[str]]]:
    work, reading = build(options)
    tests = _to_classify(work, options, reading).inputs if options["test"] else None
    bits = work.inputs.bits
    passes = list(work.network.passes(bits, work.settings["epochs"], progress))
    network, labels = passes[-1].after, passes[-1].labels
    test_labels = network.classify(tests.bits if tests else bits[:0])
    fields = {
        "read": work.title,
        "shape": work.shape,
        "patterns": list(map(to_text, bits)),
        **_placed(work.inputs, labels),
        "templates": list(map(to_text, network.templates)),
        "epochs": len(passes),
        "test": _placed(tests, test_labels) if tests else None,
        "warning": work.warning or None,
    }

    def lines() -> Iterator[str]:
        yield f"ART1: {work.title}"
        yield ", ".join(work.conventions)
        yield from filter(None, [work.warning])
        yield narrator.summary(passes[-1], len(passes))
        members, templates = _members(work.inputs, labels), network.templates
        for number, template in enumerate(templates):
            flat = f" ({to_text(template)})" if work.shape[0] == 1 and work.size <= 64 else ""
            yield f"Category {number}{flat}: {listed(members.get(number, ['no input now']), 30)}"
            if work.shape[0] > 1 and len(templates) <= DRAWN:
                yield from drawn([template], work.shape)
        if NO_CATEGORY in members:
            yield f"No category: {listed(members[NO_CATEGORY], 30)}"
        if not tests:
            return
        yield f"Test: {counted(len(tests), 'pattern')}, classified without learning"
        for number, names in sorted(_members(tests, test_labels).items()):
            category = "No category" if number == NO_CATEGORY else f"Category {number}"
            yield f"  {category}: {listed(names, 30)}"

    return fields, lines


def _placed(patterns: Patterns, labels: Array) -> Record:
    return {
        "names": patterns.names,
        "labels": [None if label == NO_CATEGORY else label for label in labels.tolist()],
    }


def _members(patterns: Patterns, labels: Array) -> dict[int, list[str]]:
    members: dict[int, list[str]] = {}
    for pattern, label in zip(patterns, labels.tolist()):
        members.setdefault(label, []).append(pattern.label)
    return members
