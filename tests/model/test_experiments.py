import numpy as np
import pytest

from nnfl_tui.model import ART1, Hopfield, InputError, Perceptron
from nnfl_tui.model.experiments import capacity, noise, vigilance
from tests.model.patterns import bits, random_bits

PATTERNS = random_bits(0, 4, 60)
NETWORK = Hopfield.from_patterns(PATTERNS)


def test_capacity_follows_hertz_krogh_and_palmer():
    results = capacity(400, [0.105, 0.138, 0.185, 0.37, 0.61], trials=3)
    published = [0.001, 0.0036, 0.01, 0.05, 0.1]
    assert results.column("theory") == pytest.approx(published, rel=0.03)
    assert results.column("bit_error") == pytest.approx(published, rel=0.15, abs=0.0007)
    assert results.column("recalled")[0] > 0.9 > 0.1 > results.column("recalled")[-1]


def test_capacity_compares_the_rules():
    results = capacity(60, [0.3], trials=2, rule="all")
    recalled = dict(zip(results.column("rule"), results.column("recalled")))
    assert recalled["hebb"] < recalled["storkey"] <= recalled["projection"] == 1


def test_the_same_seed_gives_the_same_table():
    for run in (
        lambda seed: capacity(30, [0.3], trials=2, seed=seed),
        lambda seed: noise(NETWORK, [0.4], trials=3, seed=seed),
    ):
        assert run(1) == run(1) != run(2)


def test_noise_from_none_to_the_inverse():
    results = noise(NETWORK, [0, 0.1, 1], trials=2, update="sync")
    assert results.column("flipped") == [0, 6, 60]
    assert results.column("recalled") == [1, 1, 0]
    assert results.column("bit_error") == [0, 0, 1]


def test_vigilance_starts_afresh_and_keeps_the_other_parameters():
    patterns = bits("1100 0001 1000 0011")
    learned = ART1().learn(np.eye(4)).network
    assert vigilance(learned, patterns, [0.4, 0.7], 1).column("categories") == [2, 3]
    assert vigilance(ART1(categories=2), patterns, [0.7], 1).column("unplaced") == [1]


@pytest.mark.parametrize(
    "work",
    [
        lambda progress: capacity(20, [0.1, 0.2], 2, progress=progress),
        lambda progress: noise(NETWORK, [0.1, 0.2], 2, progress=progress),
        lambda progress: vigilance(ART1(), PATTERNS, [0.1, 0.9], progress=progress),
        lambda progress: ART1().learn(random_bits(0, 1500, 8), 1, progress),
        lambda progress: Perceptron().train(PATTERNS, [0, 1, 2, 1], progress=progress),
    ],
)
def test_long_work_reports_and_can_be_cancelled(work):
    reports = []
    work(reports.append)
    assert reports == sorted(reports)
    assert 0 <= reports[0] < reports[-1] <= 1

    def cancel(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        work(cancel)


@pytest.mark.parametrize(
    "work",
    [
        lambda: capacity(16_384, [0.1, 4]),
        lambda: capacity(loads=[]),
        lambda: capacity(rule="oja"),
        lambda: noise(NETWORK, [1.5]),
        lambda: noise(Hopfield.from_weights(np.eye(2))),
        lambda: vigilance(ART1(), PATTERNS, [2]),
    ],
)
def test_bad_experiments_are_refused(work):
    with pytest.raises(InputError):
        work()


def test_capacity_with_the_diagonal_kept_is_the_chalmers_answer():
    results = capacity(120, [0.4, 1], trials=30, keep_diagonal=True)
    assert results.column("bit_error") == pytest.approx([0.0128, 0.0223], rel=0.08)
    assert results.column("theory") == pytest.approx([0.0128, 0.0223], rel=0.08)


@pytest.mark.parametrize("keep_diagonal", [False, True])
def test_the_theory_follows_binary_states_too(keep_diagonal):
    results = capacity(300, [0.3], 6, coding="binary", keep_diagonal=keep_diagonal, max_sweeps=1)
    assert results.column("bit_error") == pytest.approx(results.column("theory"), rel=0.1)
