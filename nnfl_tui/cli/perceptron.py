"""The Perceptron on the command line: training, the book's form, and the book's own program."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import click
import numpy as np

from nnfl_tui.book import perceptron as narrator
from nnfl_tui.book.wording import aligned, short, vector
from nnfl_tui.cli import output
from nnfl_tui.cli.options import Options, option, take
from nnfl_tui.cli.reading import reading_options
from nnfl_tui.files.saved import Record
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.progress import Progress
from nnfl_tui.model.rows import Rows
from nnfl_tui.model.settings import Count, Number
from nnfl_tui.session.perceptron.examples import book
from nnfl_tui.session.perceptron.lesson import Lesson
from nnfl_tui.session.perceptron.training import verdict
from nnfl_tui.session.perceptron.vectors import Vectors

OPTIONS = [
    *map(option, Lesson.SETTINGS),
    click.Option(["--test"], metavar="FILE", help="Samples to score after training."),
    click.Option(["--book"], is_flag=True, help="The two files are the book's WEIGHTS and INPUTS."),
]
Report = tuple[Record, Callable[[], Iterator[str]]]
THRESHOLD = Number("the threshold", 0.0, "")


def build(options: Options) -> Lesson | Vectors:
    sources, settings = options["files"], take(options, Lesson.SETTINGS)
    if sources and not options["book"]:
        reading = reading_options(options, True)
        work = Lesson.read(book(), False, sources, reading)
        if options["test"]:
            reading.pop("pick", None)
            work = Lesson.read(work, True, [options["test"]], reading)
        return work.configured(**settings)

    if options["book"] and len(sources) != 2:
        raise click.UsageError("--book takes two files: WEIGHTS and INPUTS.")
    reading = reading_options(options, bool(sources))
    rows = Vectors.from_files(*sources, **reading) if sources else book()
    if levels := settings.pop("threshold", None):
        if len(levels) not in (1, rows.count):
            raise InputError(f"give one threshold, or one for each of the {rows.count} vectors")
        rows = rows.edited(thresholds=Rows(np.resize(levels, (rows.count, 1))))
    unused = [name.replace("_", "-") for name in settings if name not in rows.settings]
    if unused or options["test"]:
        raise click.UsageError(f"--{[*unused, 'test'][0]} is for training; give a FILE of samples.")
    return rows.configured(**settings)


for_screen = build


def trace(options: Options, progress: Progress) -> Iterable[str]:
    return build(options).run(True, progress).log


def report(options: Options, progress: Progress) -> Report:
    work = build(options)
    return _training_report(work, progress) if isinstance(work, Lesson) else _vectors_report(work)


def _vectors_report(work: Vectors) -> Report:
    neurons = list(map(work.evaluate, range(work.count)))
    fields = {
        "read": work.title,
        "samples": len(neurons),
        "features": work.width,
        "weights": [neuron.weights.tolist() for neuron in neurons],
        "thresholds": [neuron.threshold for neuron in neurons],
        **dict.fromkeys(["classes", "epochs", "mistakes", "stopped", "accuracy"]),
        "activations": [neuron.activation for neuron in neurons],
        "outputs": [int(neuron.fires) for neuron in neurons],
    }

    def lines() -> Iterator[str]:
        yield f"Perceptron: {work.title}"
        for number, neuron in enumerate(neurons, 1):
            yield f"Vector {number}: {narrator.explain_evaluation(neuron)}"

    return fields, lines


def _training_report(work: Lesson, progress: Progress) -> Report:
    trainer = work.trainer()
    training = trainer.finish(trainer.epochs(progress))
    network, work = training.network, work.trained(training)
    confusion = work.confusion(network)
    tested = work.confusion(network, test=True) if work.tests else None
    fields = {
        "read": work.title,
        "samples": len(work.samples),
        "features": work.width,
        "classes": work.classes,
        "weights": network.weights.tolist(),
        "thresholds": network.thresholds.tolist(),
        "epochs": training.epochs,
        "mistakes": training.mistakes,
        "stopped": training.stopped,
        **_scores(confusion),
        "test": None if tested is None else {"samples": int(tested.sum()), **_scores(tested)},
    }

    def lines() -> Iterator[str]:
        yield f"Perceptron: {work.title}"
        yield ", ".join(work.conventions)
        yield verdict(work)
        counts = list(map(str, training.mistakes))
        shown = counts if len(counts) <= 20 else [*counts[:10], "...", *counts[-5:]]
        yield f"Mistakes by epoch: {' '.join(shown)}"
        yield "Weights:" if training.stopped == "converged" else "Last weights, not a solution:"
        for name, weights, level in zip(work.output_names, network.weights, network.thresholds):
            yield f"  fires for {name}: {vector(weights, 16, 6)}, threshold {short(level)}"
        yield from _confusion_lines("Training", confusion, work)
        if tested is not None:
            yield from _confusion_lines("Test", tested, work)

    return fields, lines


def _scores(confusion: Array) -> Record:
    return {"accuracy": float(confusion.trace() / confusion.sum()), "confusion": confusion.tolist()}


def _confusion_lines(name: str, counts: Array, work: Lesson) -> Iterator[str]:
    right, total = counts.trace(), counts.sum()
    yield f"{name} accuracy: {right / total:.1%} ({right:,} of {total:,})"
    if len(counts) <= 30:
        names = list(map(narrator.label_text, work.classes))
        rows = ([label, *map(str, row)] for label, row in zip(names, counts))
        yield from (f"  {row}" for row in aligned([["true \\ predicted", *names], *rows]))


def book_program(weights: str, inputs: str) -> None:
    """The book's program: it asks how many vectors to run, then for each one's threshold."""
    work = Vectors.from_files(weights, inputs)
    answers = (word for text in sys.stdin or () for word in text.removeprefix("\ufeff").split())

    def ask(question: str) -> str:
        print(question, flush=True)
        try:
            answer = next(answers)
        except (StopIteration, UnicodeDecodeError):
            raise InputError(f"standard input has no answer to: {question}") from None
        if not sys.stdin.isatty():
            output.show([answer])
        return answer

    output.show(narrator.banner(work.width))
    count = Count(f"the number of vectors in {weights} and {inputs}", 0, "", 0, work.count)
    for number in range(count(ask(narrator.ASK_COUNT))):
        output.show(narrator.heading(number))
        level = THRESHOLD(ask(narrator.ASK_THRESHOLD))
        row = replace(work, current=number).with_row("thresholds", [level])
        output.show(narrator.evaluation_lines(row.evaluate(number)))
