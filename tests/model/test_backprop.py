"""Backpropagation, against numerical gradients and published steps."""

import numpy as np
import pytest

from nnfl_tui.model import Backprop, InputError, compiling
from nnfl_tui.model.experiments import sweep

CORNERS, XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
FUNCTIONS = {
    "logistic": lambda s: 1 / (1 + np.exp(-s)),
    "tanh": np.tanh,
    "relu": lambda s: np.maximum(s, 0),
    "linear": lambda s: s,
}


def loss_of(numbers, inputs, targets, activation, output, loss):
    """`numbers` has a matrix a layer, with each neuron's bias last."""
    y = np.array(inputs)
    for layer, kind in zip(numbers, [activation] * (len(numbers) - 1) + [output]):
        y = FUNCTIONS[kind](y @ layer[:, :-1].T + layer[:, -1])
    if loss == "squared":
        return np.square(targets - y).sum() / 2
    p, t = (y, targets) if output == "logistic" else ((y + 1) / 2, (targets + 1) / 2)
    return -(t * np.log(p) + (1 - t) * np.log(1 - p)).sum()


def gradient(numbers, *problem):
    slopes = [np.zeros_like(layer) for layer in numbers]
    for layer, slope in zip(numbers, slopes):
        for place, value in np.ndenumerate(layer):
            for sign in (1, -1):
                layer[place] = value + sign * 1e-6
                slope[place] += sign * loss_of(numbers, *problem) / 2e-6
            layer[place] = value
    return slopes


def problem(seed, sizes, count):
    rng = np.random.default_rng(seed)
    numbers = [rng.normal(size=(b, a + 1)) / 2 for a, b in zip(sizes, sizes[1:])]  # noqa: RUF007
    return numbers, rng.normal(size=(count, sizes[0])), rng.uniform(size=(count, sizes[-1]))


def network_of(numbers, **options):
    return Backprop(
        weights=[w[:, :-1] for w in numbers], biases=[w[:, -1] for w in numbers], **options
    )


def assert_has(network, numbers):
    for weights, biases, expected in zip(network.weights, network.biases, numbers, strict=True):
        assert np.column_stack([weights, biases]) == pytest.approx(expected, abs=1e-7)


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize("activation", ["logistic", "tanh", "relu"])
@pytest.mark.parametrize(
    ("output", "loss"),
    [
        ("logistic", "squared"),
        ("logistic", "cross-entropy"),
        ("tanh", "cross-entropy"),
        ("linear", "squared"),
    ],
)
@pytest.mark.parametrize("sizes", [(3, 5, 2), (6, 4, 2, 3, 1)])
def test_a_step_is_down_the_numerical_gradient(sizes, output, loss, activation):
    numbers, inputs, targets = problem(len(sizes), sizes, 1)
    network = network_of(numbers, activation=activation, output=output)
    run = network.train(inputs, targets, rate=0.3, loss=loss, max_epochs=1)
    slopes = gradient(numbers, inputs, targets, activation, output, loss)
    assert_has(run.network, [w - 0.3 * slope for w, slope in zip(numbers, slopes)])
    assert run.errors == pytest.approx(
        [loss_of(numbers, inputs, targets, activation, output, "squared")]
    )


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize("bias", ["learned", "fixed", "none"])
@pytest.mark.parametrize("batch", [False, True])
def test_momentum_batches_and_biases_over_several_epochs(batch, bias):
    numbers, inputs, targets = problem(0, (2, 3, 2), 4)
    options = {"rate": 0.4, "momentum": 0.6, "max_epochs": 3, "batch": batch, "tolerance": 0}
    run = network_of(numbers, bias=bias).train(inputs, targets, **options)
    changes = [np.zeros_like(layer) for layer in numbers]
    for layer in numbers:
        layer[:, -1] *= bias != "none"
    for some in [slice(None)] * 3 if batch else [slice(n, n + 1) for n in range(4)] * 3:
        slopes = gradient(numbers, inputs[some], targets[some], "logistic", "logistic", "squared")
        for layer, change, slope in zip(numbers, changes, slopes):
            slope[:, -1] *= bias == "learned"
            change[:] = 0.6 * change - 0.4 * slope
            layer += change
    assert_has(run.network, numbers)


def test_mazurs_step():
    weights = [[[0.15, 0.2], [0.25, 0.3]], [[0.4, 0.45], [0.5, 0.55]]]
    network = Backprop(weights=weights, biases=[0.35, 0.6], bias="fixed")
    run = network.train([[0.05, 0.1]], [[0.01, 0.99]], max_epochs=1)
    published = [0.149780716, 0.19956143, 0.24975114, 0.29950229]
    published += [0.35891648, 0.408666186, 0.511301270, 0.561370121]
    assert np.ravel(run.network.weights) == pytest.approx(published, abs=1e-8)
    assert run.errors == pytest.approx([0.298371109])


def test_han_and_kambers_step():
    numbers = [
        np.array([[0.2, 0.4, -0.5, -0.4], [-0.3, 0.1, 0.2, 0.2]]),
        np.array([[-0.3, -0.2, 0.1]]),
    ]
    after = network_of(numbers).train([[1, 0, 1]], [[1]], rate=0.9, max_epochs=1).network
    assert after.weights[0].round(3).tolist() == [[0.192, 0.4, -0.508], [-0.306, 0.1, 0.194]]
    assert np.concatenate(after.biases).round(3).tolist() == [-0.408, 0.194, 0.218]


@pytest.mark.parametrize("activation", ["logistic", "tanh"])
def test_python_and_compiled_code_give_the_very_same_run(activation, monkeypatch):
    pytest.importorskip("numba")
    inputs, runs = np.random.default_rng(0).normal(size=(30, 22)), []
    for patience in (np.inf, -1):
        monkeypatch.setattr(compiling, "PATIENCE", patience)
        monkeypatch.setattr(compiling.compiler, "in_use", False)
        run = Backprop(19, activation).train(inputs, np.arange(30) % 6, max_epochs=8)
        runs.append((run.errors, [layer.tolist() for layer in run.network.layers]))
    assert runs[0] == runs[1]


@pytest.mark.parametrize("hidden", [None, (4,)])
def test_the_defaults_learn_xor_for_nine_seeds_in_ten(hidden):
    runs = [Backprop(hidden, seed=seed).train(CORNERS, XOR) for seed in range(30)]
    assert sum(run.network.predict(CORNERS).tolist() == XOR for run in runs) >= 27


def test_the_defaults_cope_with_a_sorted_table_of_unlike_scales():
    rng, labels = np.random.default_rng(0), np.repeat(["a", "b", "c"], 50)
    inputs = (rng.normal(size=(150, 3)) + 4 * np.eye(3).repeat(50, axis=0)) * [1e-3, 1, 1e4] + 500
    assert Backprop().train(inputs, labels, split=0.2).test_accuracy > 0.93


def test_real_targets_come_back_in_their_own_units():
    xs = np.linspace(0, 50, 30)[:, None]
    run = Backprop().train(xs, 1000 + xs**2)
    assert run.stopped == "converged"
    assert run.network.predict(xs) == pytest.approx(1000 + xs**2, abs=120)


@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize("rate", [3, 1e9, 1e40])
def test_a_runaway_is_called_diverged_and_leaves_numbers(rate):
    _, inputs, targets = problem(0, (2, 3, 1), 20)
    run = Backprop(4, "tanh").train(inputs, 5 * targets, rate)
    assert run.stopped == "diverged"
    assert np.isfinite([*run.errors, *run.network.outputs(inputs).ravel()]).all()


def test_training_keeps_and_changes_none_of_the_callers_arrays():
    numbers, inputs, targets = problem(0, (2, 3, 1), 5)
    copies = [each.copy() for each in (*numbers, inputs, targets)]
    network = network_of(numbers)
    before = network.outputs(inputs)
    network.train(inputs, targets, max_epochs=2)
    assert all(map(np.array_equal, copies, (*numbers, inputs, targets)))
    numbers[0][:] = 0
    assert inputs.flags.writeable and np.array_equal(network.outputs(inputs), before)


def test_more_hidden_neurons_learn_xor_more_often():
    results = sweep("backprop", (CORNERS, XOR), {"hidden": [1, 6]}, epochs=300, trials=5)
    assert results.column("converged") == [0, 1]


@pytest.mark.parametrize(
    ("work", "words"),
    [
        (lambda: Backprop((4, 4, 4, 4)), "up to 3 sizes"),
        (lambda: Backprop(0), "from 1 to"),
        (lambda: Backprop(4096).train(np.eye(600), np.arange(600) % 2), "limit of 2,000,000"),
        (lambda: Backprop(weights=[np.ones((3, 2)), np.ones((1, 2))]), "receiving neuron"),
        (lambda: Backprop(weights=[np.ones((2, 2))]), "each hidden layer"),
        (lambda: Backprop(weights=[np.ones((2, 2))] * 2, biases=[1]), "each layer one bias"),
        (
            lambda: Backprop(weights=[np.ones((2, 3))] * 1 + [np.ones((1, 2))]).train(CORNERS, XOR),
            "features",
        ),
        (
            lambda: Backprop(weights=[np.ones((2, 2))] * 2).train(CORNERS, [0, 1, 2, 3]),
            "need 4 outputs",
        ),
        (lambda: Backprop().train(CORNERS, [[1], [2], [np.nan], [0]]), "finite"),
        (lambda: Backprop().train(CORNERS, [[1], [2], [3, 4], [0]]), "equal length"),
        (lambda: Backprop().train(CORNERS, [[1], [2], [3], [0]], loss="cross-entropy"), "squared"),
        (lambda: Backprop().train(CORNERS, XOR, momentum=1), "momentum"),
        (lambda: Backprop().outputs(CORNERS), "no weights yet"),
    ],
)
def test_bad_input_names_its_cause(work, words):
    with pytest.raises(InputError, match=words):
        work()
