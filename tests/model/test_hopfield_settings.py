"""Thresholds, an external input, temperature, dilution and conventions."""

import math
from fractions import Fraction

import numpy as np
import pytest

from nnfl_tui.model import Hopfield, InputError
from nnfl_tui.model.landscape import attractors
from tests.model import naive_hopfield as naive
from tests.model.patterns import random_bits

pytestmark = pytest.mark.usefixtures("both_ways")


def test_fausetts_example():
    network = Hopfield.from_patterns([[1, 1, 1, 0]], convention="fausett")
    first = next(network.sweeps(np.array([[0, 0, 1, 0]], np.uint8), "async", (0, 3, 2, 1), 0, 9))
    assert first.activations[0, first.order].tolist() == [1, -2, 2, 2]
    assert first.after.tolist() == [[1, 1, 1, 0]]


@pytest.mark.parametrize("update", ["async", "sync"])
@pytest.mark.parametrize("external", [False, True])
@pytest.mark.parametrize("coding", ["bipolar", "binary"])
def test_thresholds_and_inputs_run_as_by_hand_and_keep_their_ties(coding, external, update):
    ties = 0
    for seed in range(12):
        patterns, probes = random_bits(seed, 3, 10), random_bits([seed, 1], 4, 10)
        levels = [Fraction(int(n), 10) for n in np.random.default_rng(seed).integers(-3, 4, 10)]
        options = {"threshold": list(map(float, levels)), "external": external}
        network = Hopfield.from_patterns(patterns, "hebb", coding, "keep", False, "1/N", **options)
        w = naive.weights(patterns, scale=Fraction(1, 10))
        recall = network.recall(probes, update, "sequential", max_sweeps=4)
        for probe, end, energies in zip(probes, recall.states, recall.energies):
            biases = [external * x - level for x, level in zip(naive.encode(probe, coding), levels)]
            bits, expected = list(probe), []
            for sweep in range(len(energies)):
                before = list(bits)
                for i in range(10 * bool(sweep)):
                    h = naive.dot(w[i], naive.encode(bits if update == "async" else before, coding))
                    bits[i] = bits[i] if h + biases[i] == 0 else int(h + biases[i] > 0)
                    ties += h + biases[i] == 0
                fields = naive.dot(biases, naive.encode(bits, coding))
                expected.append(float(naive.energy(w, bits, coding) - fields))
            assert (end.tolist(), energies) == (bits, pytest.approx(expected))
            assert update == "sync" or expected == sorted(expected, reverse=True)
    assert ties


@pytest.mark.parametrize("update", ["async", "sync"])
@pytest.mark.parametrize(("coding", "gap"), [("bipolar", 2), ("binary", 1)])
def test_a_hot_neuron_fires_with_the_logistic_chance(coding, gap, update):
    levels = np.linspace(-1, 1, 5)
    network = Hopfield.from_weights(np.zeros((5, 5)), coding, threshold=levels)
    recall = network.recall([0] * 5, update, temperature=0.8, max_sweeps=3000)
    assert recall.means[0] == pytest.approx(1 / (1 + np.exp(gap * levels / 0.8)), abs=0.03)
    assert recall.sweeps == 3000


def test_one_hot_pattern_follows_the_mean_field_equation():
    pattern = random_bits(0, 1, 200)
    network = Hopfield.from_patterns(pattern, scale="1/N")
    means = network.recall(pattern, temperature=0.5, max_sweeps=100).means
    overlap = np.mean((2 * means - 1) * (2.0 * pattern - 1))
    assert overlap == pytest.approx(math.tanh(overlap / 0.5), abs=0.005)


def test_a_hot_probe_ends_the_same_alone_or_in_a_batch():
    network, probes = Hopfield.from_patterns(random_bits(0, 3, 20)), random_bits(1, 5, 20)
    options = {"temperature": 9, "max_sweeps": 7, "seed": 3}
    alone = [network.recall(probe, **options).bits.tolist() for probe in probes]
    assert network.recall(probes, **options).bits.tolist() == alone


def test_dilution_zeroes_that_share_in_pairs_and_more_removes_the_same_ones():
    def weights(share, seed=0):
        return Hopfield.from_patterns(random_bits(0, 3, 21), dilute=share, seed=seed).weights

    whole, some, more = weights(0), weights(0.3), weights(0.6)
    assert np.count_nonzero(whole) - np.count_nonzero(some) == 0.3 * 21 * 20
    assert np.array_equal(some, some.T)
    assert np.array_equal(np.where(some, whole, 0), some)
    assert not more[some == 0].any()
    assert not np.array_equal(some, weights(0.3, seed=1))
    assert not weights(1).any()


def test_the_covariance_rule_takes_a_given_activity():
    network = Hopfield.from_patterns([[1, 0, 0], [1, 1, 0]], "covariance", activity=0.1)
    assert network.weights[0].tolist() == pytest.approx([0, -0.09 + 0.81, -0.18])


def test_storing_more_keeps_every_setting():
    patterns = random_bits(0, 4, 12)
    options = {"rule": "covariance", "scale": "2/N", "dilute": 0.2, "threshold": 1, "seed": 5}
    grown = Hopfield.from_patterns(patterns[:1], **options).store(patterns[1:])
    assert np.array_equal(grown.weights, Hopfield.from_patterns(patterns, **options).weights)
    assert grown.thresholds == (1,)


def test_a_convention_reaches_recall_and_gives_way_to_an_argument():
    network = Hopfield.from_weights([[0, -1], [-1, 0]], convention="Hagan")
    assert network.recall([1, 1]).outcome == "cycle"
    assert network.recall([1, 1], "async").outcome == "spurious"
    assert Hopfield.from_patterns([[1, 0]], "hebb", "bipolar", convention="rao").coding == "bipolar"


@pytest.mark.parametrize(
    "work",
    [
        lambda: Hopfield.from_patterns([[1, 0, 1]], threshold=[1, 2]),
        lambda: Hopfield.from_patterns([[1, 0]], scale="1/2N"),
        lambda: Hopfield.from_patterns([[1, 0]], scale="-1/N"),
        lambda: Hopfield.from_patterns([[1, 0]], convention="hebb"),
        lambda: Hopfield.from_patterns(np.ones((1, 5000)), dilute=0.5),
        lambda: Hopfield.from_patterns([[1, 0]]).recall([1, 0], temperature=-1),
        lambda: attractors(Hopfield.from_patterns([[1, 0]], external=True)),
    ],
)
def test_bad_settings_are_refused(work):
    with pytest.raises(InputError):
        work()
