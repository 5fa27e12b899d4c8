"""What the book's backpropagation program prints, and why training ended as it did."""

from __future__ import annotations

import math

import numpy as np

from nnfl_tui.model.bits import Array
from nnfl_tui.networks.backprop.document import BackpropDocument, Learned
from nnfl_tui.session.log import Lines, Quiet, Sections, Strong, join
from nnfl_tui.session.wording import counted, listed, short


def log(document: BackpropDocument) -> Lines:
    """Each cycle's root mean square error, a summary, and then the output for each sample."""
    assert document.learned
    errors = document.learned.errors
    count = len(document.training_samples)
    samples = document.test_samples or document.training_samples
    outputs = len(document.output_names)

    def root_mean_square(epoch: int) -> str:
        return f"{math.sqrt(2 * errors[epoch] / outputs):g}"

    def row(values: Array) -> str:
        return "  ".join(f"{value:f}" for value in values.tolist())

    def result(number: int) -> list[str]:
        inputs = samples[number].values
        found = Strong(row(document.network.outputs(inputs[None])[0]))
        return ["for input vector:", row(inputs), "output vector is:", found, Quiet("-" * 22)]

    cycles = len(errors)
    if not cycles:
        return join([verdict(document)])
    summary = [
        f"average error per cycle = {math.sqrt(2 * count * math.fsum(errors) / cycles):g}",
        f"error last cycle = {math.sqrt(2 * count * errors[-1]):g}",
        f"error last cycle per pattern= {root_mean_square(-1)}",
        f"total cycles = {cycles}",
        f"total patterns = {cycles * count}",
    ]
    rows = Lines(cycles, lambda epoch: f"{epoch + 1}\t{root_mean_square(epoch)}")
    return join(rows, summary, Sections(np.full(len(samples), 5), result))


def choices(document: BackpropDocument) -> str:
    """What was left on auto, and what became of it."""
    plan, given = document.start.plan, document.settings
    assert plan
    scaled = "inputs and targets" if document.start.target_scaling else "inputs"
    made = [
        ("standardize", f"to standardize the {scaled}", plan.standardize),
        ("hidden", counted(plan.hidden[0], "hidden neuron"), not given["weights"]),
        ("rate", f"rate {short(plan.rate)}", True),
        ("momentum", f"momentum {short(plan.momentum)}", plan.momentum),
        ("loss", "the squared loss" if plan.loss == "squared" else plan.loss, True),
        ("shuffle", "shuffling", plan.shuffle),
    ]
    chosen = [words for name, words, holds in made if holds and given[name] in (None, "auto")]
    start = "the typed weights" if given["weights"] else f"seed {plan.seed}"
    if not chosen:
        return f"It starts from {start}."
    return f"It starts from {start}. It chose {listed(chosen)}."


def verdict(document: BackpropDocument) -> str:
    learned = document.learned
    if not learned:
        return ""
    plan = document.start.plan
    assert plan
    epochs = counted(len(learned.errors), "epoch")
    if learned.stopped == "diverged":
        scale = "" if plan.standardize else ", or standardize"
        remedy = f"Lower the rate from {short(plan.rate)}{scale}."
        return f"Diverged after {epochs}: the error ran away. {remedy}"
    error = f"at error {short(learned.errors[-1], 4)}"
    if learned.stopped == "converged":
        return f"Converged after {epochs}, {error}.{_accuracy(document)}{_overfitting(learned)}"
    advice = _overfitting(learned) or _remedy(document, learned)
    return f"Reached the limit of {epochs} {error}.{_accuracy(document)}{advice}"


def _accuracy(document: BackpropDocument) -> str:
    if not document.has_classes:
        return ""
    training = f" {document.accuracy():.1%} right"
    if document.has_tests:
        return f"{training}, and {document.accuracy(test=True):.1%} of the tests."
    return f"{training}."


def _overfitting(learned: Learned) -> str:
    tests = learned.test_errors
    if tests and tests[-1] > 1.5 * min(tests) + 0.005:
        return f" It overfits: the test error was least at epoch {tests.index(min(tests)) + 1:,}."
    return ""


def _remedy(document: BackpropDocument, learned: Learned) -> str:
    errors = learned.errors
    if len(errors) < 10:
        return ""
    tenth = len(errors) // 10
    if np.mean(errors[-tenth:]) < 0.98 * np.mean(errors[-2 * tenth : -tenth]):
        return " It is still falling, so give more epochs."
    if document.settings["bias"] != "learned":
        return " It is stuck; let it learn biases."
    return " It is stuck; try more hidden neurons, a lower rate or another seed."
