"""The Perceptron on the command line: training, the book's form, and the book's own program."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from nnfl_tui.files.saved import Record
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.perceptron import Training
from nnfl_tui.model.progress import Progress
from nnfl_tui.model.rows import Rows
from nnfl_tui.model.settings import Count, Flag, Number
from nnfl_tui.networks.perceptron import loading, narration
from nnfl_tui.networks.perceptron.examples import book
from nnfl_tui.networks.perceptron.predictions import Prediction, predict
from nnfl_tui.networks.perceptron.run import run
from nnfl_tui.networks.perceptron.state import TrainingState, VectorsState
from nnfl_tui.networks.perceptron.training import TrainingDocument
from nnfl_tui.networks.perceptron.vectors import VectorsDocument
from nnfl_tui.networks.perceptron.verdict import advice, verdict
from nnfl_tui.session.command import Arguments, Report, Text, UsageError
from nnfl_tui.session.wording import aligned, short, vector

OPTIONS = [
    *TrainingDocument.SETTINGS,
    Text("test", None, "Samples to score after training"),
    Text("test_labels", None, "The labels of the test samples, if they have a file of their own"),
    Text("predict", None, "Samples with no label, to be given one"),
    Flag("book", False, "The two files are the book's WEIGHTS and INPUTS"),
]
SWEEP_OPTIONS = [each for each in OPTIONS if each.name not in ("predict", "book")]
THRESHOLD = Number("the threshold", 0.0, "")


def settings(arguments: Arguments) -> Record:
    return arguments.settings(TrainingDocument.SETTINGS)


def build(arguments: Arguments) -> TrainingDocument | VectorsDocument:
    (sources, options, reading), chosen = arguments, settings(arguments)
    if sources and "book" not in options:
        document = loading.training_data(book(), sources, **reading)
        if "test" in options:
            later = {**arguments.later_reading, "labels": options.get("test_labels")}
            document = loading.later_data(document, [options["test"]], True, **later)
        elif "test_labels" in options:
            raise UsageError("--test-labels goes with --test FILE.")
        if "predict" in options and document.unlabelled:
            raise UsageError("The test file has no labels either; give only one such file.")
        if "predict" in options:
            later = arguments.later_reading
            document = loading.later_data(document, [options["predict"]], False, **later)
        return document.configured(**chosen)

    if "book" in options and len(sources) != 2:
        raise UsageError("--book takes two files: WEIGHTS and INPUTS.")
    rows = loading.book_files(*sources, **reading) if sources else book()
    if levels := chosen.pop("threshold", None):
        if len(levels) not in (1, rows.count):
            raise InputError(f"give one threshold, or one for each of the {rows.count} vectors")
        rows = rows.edited(thresholds=Rows(np.resize(levels, (rows.count, 1))))
    unused = [name.replace("_", "-") for name in chosen if name not in rows.settings]
    unused += [
        name.replace("_", "-") for name in ("test", "test_labels", "predict") if name in options
    ]
    if unused:
        raise UsageError(f"--{unused[0]} is for training; give a FILE of samples.")
    return rows.configured(**chosen)


for_screen = build


def trace(arguments: Arguments, progress: Progress) -> Iterable[str]:
    return run(build(arguments), True, progress).log


def report(arguments: Arguments, progress: Progress) -> Report:
    document = build(arguments)
    return (
        _training_report(document, "test" in arguments.options, progress)
        if isinstance(document, TrainingDocument)
        else _vectors_report(document)
    )


def _vectors_report(document: VectorsDocument) -> Report:
    neurons = list(map(document.evaluate, range(document.count)))
    fields = {
        "read": document.title,
        "samples": len(neurons),
        "features": document.width,
        "weights": [neuron.weights.tolist() for neuron in neurons],
        "thresholds": [neuron.threshold for neuron in neurons],
        "biases": [0.0 - neuron.threshold for neuron in neurons],
        **dict.fromkeys(["classes", "epochs", "mistakes", "stopped", "accuracy", "best"]),
        "activations": [neuron.activation for neuron in neurons],
        "outputs": [int(neuron.fires) for neuron in neurons],
    }

    def lines() -> Iterator[str]:
        yield f"Perceptron: {document.title}"
        for number, neuron in enumerate(neurons, 1):
            yield f"Vector {number}: {narration.explain_evaluation(neuron)}"

    return Report(lambda: fields, lines, lambda: VectorsState(document))


def _training_report(document: TrainingDocument, is_tested: bool, progress: Progress) -> Report:
    training = document.trainer().train(progress, find_best=True)
    network, document = training.network, document.trained(training)
    confusion = document.confusion(network)
    tested = document.confusion(network, test=True) if document.has_tests else None
    new = predict(document, network, document.unlabelled.values[:]) if document.unlabelled else []

    def test_fields() -> Record | None:
        if tested is not None and (tests := document.test_samples):
            found = predict(document, network, tests.values[:])
            return {"samples": len(found), **_scores(tested), **_predicted(found)}
        unscored = {"samples": len(new), "accuracy": None, "confusion": None, **_predicted(new)}
        return unscored if is_tested else None

    def fields() -> Record:
        return {
            "read": document.title,
            "samples": len(document.training_samples),
            "features": document.width,
            "classes": document.classes,
            "weights": network.weights.tolist(),
            "thresholds": network.thresholds.tolist(),
            "biases": (0.0 - network.thresholds).tolist(),
            "rate": training.rate,
            "epochs": training.epochs,
            "updates": training.updates,
            "mistakes": training.mistakes,
            "errors": training.errors or None,
            "stopped": training.stopped,
            "best": training.best and training.best._asdict(),
            **_scores(confusion),
            "outputs": document.outputs or None,
            "test": test_fields(),
            **_predicted(new),
        }

    def lines() -> Iterator[str]:
        yield f"Perceptron: {document.title}"
        yield ", ".join(document.conventions)
        yield verdict(document, on_screen=False)
        if changes := advice(document):
            options = (
                f"--{name}" + f" {value}" * (value is not True) for name, value in changes.items()
            )
            yield f"For a better best epoch, try {' '.join(options)} --keep best"
        yield f"Mistakes by epoch: {_abridged(training.mistakes)}"
        if training.errors:
            yield f"Mean squared error by epoch: {_abridged(training.errors)}"
        yield from _weight_lines(document, training)
        yield from _confusion_lines("Training", confusion, document)
        if tested is not None:
            yield from _confusion_lines("Test", tested, document)
        if new:
            yield "Predictions:"
            rows = (
                [str(n), document.label_name(p.label), short(p.margin)] for n, p in enumerate(new)
            )
            yield from (f"  {row}" for row in aligned([["sample", "class", "margin"], *rows]))

    return Report(fields, lines, lambda: TrainingState(document))


def _abridged(values: Sequence[float]) -> str:
    if len(values) > 20:
        return f"{_abridged(values[:10])} ... {_abridged(values[-5:])}"
    return " ".join(short(value, 4) for value in values)


def _weight_lines(document: TrainingDocument, training: Training) -> Iterator[str]:
    if training.stopped == "converged":
        yield "Weights:"
    elif document.settings["keep"] == "best":
        yield "The best epoch's weights:"
    else:
        yield "Last weights, not a solution:" if not training.errors else "Last weights:"
    network, words = training.network, "output" if document.outputs else "fires for"
    for name, weights, level in zip(document.output_names, network.weights, network.thresholds):
        yield f"  {words} {name}: {vector(weights, 16, 6)}, threshold {short(level)}"
    yield f"Bias, which is minus the threshold: {vector(-network.thresholds, 16, 6).strip('()')}"


def _predicted(found: list[Prediction]) -> Record:
    labels, margins = zip(*found) if found else (None, None)
    return {"predictions": labels, "margins": margins}


def _scores(confusion: Array) -> Record:
    return {"accuracy": float(confusion.trace() / confusion.sum()), "confusion": confusion.tolist()}


def _confusion_lines(name: str, counts: Array, document: TrainingDocument) -> Iterator[str]:
    right, total = counts.trace(), counts.sum()
    yield f"{name} accuracy: {right / total:.1%} ({right:,} of {total:,})"
    if len(counts) <= 30:
        names = document.label_names
        other = ["other"] * bool(document.outputs)
        rows = ([label, *map(str, row)] for label, row in zip(names, counts))
        yield from (f"  {row}" for row in aligned([["true \\ predicted", *names, *other], *rows]))


def book_program(files: tuple[str, ...], ask: Callable[[str], str]) -> Iterator[str]:
    """The book's program: it asks how many vectors to run, then for each one's threshold."""
    if len(files) != 2:
        raise UsageError("The book's program takes two files: WEIGHTS and INPUTS.")
    document = loading.book_files(*files)
    yield from narration.banner(document.width)
    count = Count(f"the number of vectors in {' and '.join(files)}", 0, "", 0, document.count)
    for number in range(count(ask(narration.ASK_COUNT))):
        yield from narration.heading(number)
        level = THRESHOLD(ask(narration.ASK_THRESHOLD))
        row = replace(document, current=number).with_row("thresholds", [level])
        yield from narration.evaluation_lines(row.evaluate(number))
