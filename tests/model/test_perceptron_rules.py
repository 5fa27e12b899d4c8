"""The delta and multiclass rules, batches, margins, coding, the best epoch and a split."""

from fractions import Fraction

import numpy as np
import pytest

from nnfl_tui.model import InputError, Perceptron, compiling
from nnfl_tui.model.perceptron import Trainer

CORNERS = [[1, 1], [1, 0], [0, 1], [0, 0]]


def table(seed, classes, count=12):
    rng = np.random.default_rng(seed)
    return rng.integers(-9, 10, (count, 3)) / 10, np.arange(count) % classes


def errors_by_hand(rule, scores, targets, margin, tie):
    if rule == "delta":
        return [2 * target - 1 - score for target, score in zip(targets, scores)]
    strict = margin is not None or tie == "mistake"
    if rule == "multiclass":
        true = targets.index(1)
        rival = max((k for k in range(len(scores)) if k != true), key=scores.__getitem__)
        lead = scores[true] - scores[rival]
        right = lead > (margin or 0) if strict else scores.index(max(scores)) == true
        return [0 if right else (k == true) - (k == rival) for k in range(len(scores))]
    if strict:
        signs = [2 * target - 1 for target in targets]
        return [0 if sign * score > (margin or 0) else sign for sign, score in zip(signs, scores)]
    return [t - (score >= 0 if tie == "on" else score > 0) for t, score in zip(targets, scores)]


def by_hand(inputs, labels, rule, batch, margin, tie, epochs):
    """Each epoch's weights at rate 0.1, in exact fractions, with the bias last."""
    classes = sorted(set(labels))
    firing = classes[1:] if len(classes) == 2 and rule != "multiclass" else classes
    w, history = [[Fraction(0)] * 4 for _ in firing], []
    for _ in range(epochs):
        start = w
        for values, label in zip(inputs.tolist(), labels):
            x = [*(Fraction(str(value)) for value in values), 1]
            scores = [sum(a * b for a, b in zip(row, x)) for row in (start if batch else w)]
            errors = errors_by_hand(rule, scores, [int(label == k) for k in firing], margin, tie)
            w = [[a + e * b / Fraction(10) for a, b in zip(row, x)] for row, e in zip(w, errors)]
        history.append(w)
    return history


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize(
    ("margin", "tie"),
    [(None, "on"), (None, "mistake"), ("0", "on"), ("0.035", "off"), ("1/3", "on")],
)
@pytest.mark.parametrize("rule", ["perceptron", "delta", "multiclass"])
def test_every_rule_runs_as_by_hand(rule, margin, tie, batch):
    for seed, classes in enumerate([2, 3, 5]):
        inputs, labels = table(seed, classes)
        options = {"rule": rule, "batch": batch, "margin": margin}
        run = Perceptron(tie=tie).train(inputs, labels, 0.1, 6, **options)
        exact = margin and Fraction(margin)
        expected = np.array(by_hand(inputs, labels, rule, batch, exact, tie, run.epochs)[-1], float)
        found = np.column_stack([run.network.weights, -run.network.thresholds])
        assert found == pytest.approx(expected, abs=1e-13)


@pytest.mark.parametrize("rule", ["delta", "multiclass"])
def test_floats_round_alike_as_python_and_compiled(rule, monkeypatch):
    pytest.importorskip("numba")
    inputs, runs = np.random.default_rng(0).normal(size=(60, 37)), []
    for patience in (np.inf, -1):
        monkeypatch.setattr(compiling, "PATIENCE", patience)
        monkeypatch.setattr(compiling.compiler, "in_use", False)
        run = Perceptron().train(inputs, np.arange(60) % 5, max_epochs=9, rule=rule)
        runs.append((run.network.weights.tolist(), run.mistakes, run.errors))
    assert runs[0] == runs[1]


def test_fausetts_and_gate():
    binary = Perceptron().train(CORNERS, [1, -1, -1, -1], margin=0.2)
    assert (*binary.network.weights[0], *binary.network.thresholds, binary.epochs) == (2, 3, 4, 10)
    bipolar = Perceptron(convention="fausett").train(CORNERS, [1, 0, 0, 0]).network
    assert (*bipolar.weights[0], *bipolar.thresholds) == (1, 1, 1)
    assert bipolar.margins([[0, 1], [-1, 1]]).tolist() == [[-1], [-1]]


def test_the_batch_delta_rule_settles_on_least_squares():
    inputs, labels = table(0, 2, 40)
    run = Perceptron().train(inputs, labels, rule="delta", batch=True)
    best = np.linalg.lstsq(np.column_stack([inputs, np.ones(40)]), 2 * labels - 1)[0]
    assert [*run.network.weights[0], -run.network.thresholds[0]] == pytest.approx(best, abs=1e-4)
    assert (run.stopped, run.updates) == ("settled", run.epochs)
    assert list(run.errors) == sorted(run.errors, reverse=True)


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize("size", [1e-6, 1, 1e3, 1e20])
def test_the_delta_rules_own_rate_never_diverges(size, batch):
    inputs, labels = table(1, 3)
    run = Perceptron().train(inputs * size, labels, max_epochs=50, rule="delta", batch=batch)
    assert max(run.errors) < 2


def test_a_rate_that_is_too_high_is_named():
    assert Perceptron().train(CORNERS, [1, 0, 0, 0], 3, rule="delta").stopped == "diverged"
    with pytest.raises(InputError, match="lower the rate"):
        Perceptron().train(*table(0, 2, 500), 1e3, rule="delta")


def test_a_random_mistake_is_any_of_them_equally_often():
    firsts = []
    for seed in range(600):
        start = Perceptron([1, 0], 0.5)  # wrong on the first three
        trainer = Trainer(
            start, CORNERS, [0, 0, 1, 0], 1, 99, False, False, seed, random_mistake=True
        )
        firsts.append(next(e.order[e.turns[0]] for e in trainer.epochs() if len(e.turns)))
    assert np.bincount(firsts).tolist() == pytest.approx([200] * 3, abs=40)


def test_random_draws_converge_only_when_every_sample_is_right():
    for seed in range(30):
        run = Perceptron().train(CORNERS, [1, 0, 0, 0], seed=seed, random_mistake=True)
        assert (run.stopped, run.network.accuracy(CORNERS, [1, 0, 0, 0])) == ("converged", 1)


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize("rule", ["perceptron", "delta", "multiclass"])
@pytest.mark.parametrize("classes", [2, 3])
def test_the_best_epoch_is_the_first_with_the_highest_accuracy(classes, rule):
    inputs, labels = table(classes, classes, 30)
    trainer = Trainer(Perceptron(), inputs, labels, 0.1, 150, False, True, 0, rule=rule)
    ends = [trainer.network(epoch.after) for epoch in trainer.epochs()]
    scores = [network.accuracy(inputs, labels) for network in ends]
    run = Perceptron().train(inputs, labels, 0.1, 150, shuffle=True, rule=rule, keep="best")
    assert run.best == (np.argmax(scores) + 1, max(scores))
    assert np.array_equal(run.network.weights, ends[np.argmax(scores)].weights)


def test_a_split_holds_back_that_share_of_each_class_and_learns_nothing_from_it():
    inputs, labels = table(0, 2, 41)[0], np.array([0] * 30 + [1] * 10 + [2])
    run = Perceptron().train(inputs, labels, max_epochs=5, standardize=True, split=0.2)
    assert np.bincount(labels[run.held_out]).tolist() == [6, 2]
    rest = np.delete(inputs, run.held_out, 0), np.delete(labels, run.held_out)
    alone = Perceptron().train(*rest, max_epochs=5, standardize=True).network
    assert np.array_equal(run.network.weights, alone.weights)
    assert run.test_accuracy == alone.accuracy(inputs[run.held_out], labels[run.held_out])


@pytest.mark.parametrize(
    "options", [{"rule": "hebb"}, {"margin": -1}, {"split": 1}, {"split": 0.01}, {"keep": "first"}]
)
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError):
        Perceptron().train(CORNERS, [1, 0, 0, 0], **options)


def test_a_trained_network_goes_on_under_its_convention():
    start, labels = Perceptron(convention="fausett"), [0, 0, 0, 1]
    first = start.train(CORNERS, labels, max_epochs=1).network
    second = first.train(CORNERS, labels, max_epochs=1).network
    both = start.train(CORNERS, labels, max_epochs=2).network
    assert (second.convention, second.weights.tolist()) == ("fausett", both.weights.tolist())
