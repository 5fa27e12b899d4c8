from dataclasses import replace

import numpy as np
import pytest

from nnfl_tui.model import ART1, Hopfield, InputError, Perceptron
from nnfl_tui.model.experiments import BY_NAME, capacity, noise, sweep, vigilance
from nnfl_tui.model.settings import Count, Number
from tests.model.patterns import bits, random_bits

PATTERNS = random_bits(0, 4, 60)
NETWORK = Hopfield.from_patterns(PATTERNS)


def test_capacity_follows_hertz_krogh_and_palmer():
    results = capacity(400, [0.105, 0.138, 0.185, 0.37, 0.61], trials=20, max_sweeps=30)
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


def test_a_point_is_the_mean_and_deviation_of_its_trials():
    seen = []

    def trial(data, values, rng, progress):
        seen.append(values["noise"] + rng.random())
        return {"score": seen[-1]}

    results = replace(BY_NAME["hopfield"], trial=trial)(vary={"noise": "0:1:0.5"}, trials=4)
    trials = np.reshape(seen, (3, 4))
    assert results.column("noise") == [0, 0.5, 1]
    assert results.column("score") == pytest.approx(trials.mean(axis=1))
    assert results.deviations("score") == pytest.approx(trials.std(axis=1, ddof=1))
    assert np.diff(trials, axis=0) == pytest.approx(0.5)  # each trial's luck is the same everywhere


@pytest.mark.parametrize("network", ["hopfield", "perceptron", "art1"])
def test_every_numeric_setting_can_be_varied(network):
    for name, setting in BY_NAME[network].settings.items():
        if isinstance(setting, Number) and name not in ("seed", "weights"):
            value = 2 if isinstance(setting, Count) or setting.low >= 1 else 0.5
            assert sweep(network, vary={name: [value]}, trials=1).column(name)[0] >= 0, name


def test_a_second_setting_gives_a_curve_for_each_value():
    vary = {"patterns": "30,10", "keep_diagonal": "no,yes"}
    without, kept = sweep("hopfield", vary=vary).curves("stable")
    assert (without.name, without.xs, kept.name) == (
        "keep diagonal no",
        (10, 30),
        "keep diagonal yes",
    )
    assert without.ys[1] < kept.ys[1] < kept.ys[0]


def test_the_endings_of_a_picture_add_up_and_a_full_flip_gives_its_inverse():
    rows = sweep("hopfield", PATTERNS, {"noise": [0, 0.45, 1], "target": [0, 3]}).rows
    kinds = ("recalled", "inverse", "spurious", "other", "unsettled")
    assert [sum(row[kind] for kind in kinds) for row in rows] == pytest.approx([1] * 6)
    assert [(row["inverse"], row["overlap"]) for row in rows[::2]][:2] == [(0, 1), (1, -1)]


def test_chalmers_stochastic_neurons():
    options = {"neurons": 200, "scale": "1/N", "temperature": 0.5, "max_sweeps": 300}
    results = sweep("hopfield", vary={"patterns": [1, 7, 45]}, trials=20, **options)
    assert results.column("overlap") == pytest.approx([0.957, 0.87, 0.13], abs=0.08)


def test_kth_biased_patterns_halve_the_capacity():
    plain, biased = sweep("hopfield", vary={"patterns": "1:20", "activity": [0.5, 0.69]}).curves(
        "stable_count"
    )
    assert max(biased.ys) < 7 < 10 < max(plain.ys) < 14


def test_sparse_patterns_need_a_threshold():
    [curve] = sweep("sparse", thresholds=[0, 4, 9], activities=0.1).curves("capacity")
    assert curve.ys[1] > 14 > 4 > curve.ys[0] > curve.ys[2]


def test_fiuba_dilution_is_harmless_until_half():
    low, half, high = sweep("dilution", dilutions=[0.3, 0.5, 0.9], trials=30).column("bit_error")
    assert low < 0.0005 and half < 0.002 and high > 0.05


def test_caltech_learning_time():
    results = sweep("learning-time", sizes=[10, 100], trials=400)
    assert results.column("updates") == pytest.approx([10, 110], rel=0.25)
    assert 1 - np.array(results.column("test_accuracy")) == pytest.approx([0.11, 0.013], rel=0.12)


def test_random_labellings_follow_cover():
    results = sweep("separability", loads=[1, 2, 3], features=4, trials=60, epochs=3000)
    assert results.column("theory")[:2] == [1, 0.5]
    assert results.column("converged") == pytest.approx(results.column("theory"), abs=0.15)


def test_the_counts_of_threshold_functions():
    assert sweep("boolean", sizes=[2, 3, 4]).column("learned") == [14, 104, 1882]


def test_missing_pixels_do_less_harm_than_wrong_ones():
    data = random_bits(0, 7, 63), np.arange(7)
    wrong, missing = (
        sweep("perceptron", data, {damage: [0, 0.35]}, coding="bipolar").column("test_accuracy")
        for damage in ("noise", "erase")
    )
    assert wrong[0] == missing[0] == 1
    assert wrong[1] < 0.8 < missing[1]


@pytest.mark.parametrize(
    ("name", "data", "vary", "words"),
    [
        ("hopfield", None, {}, "vary one setting"),
        ("hopfield", None, {"rate": [1]}, "no 'rate' here"),
        ("hopfield", None, {"noise": ""}, "give some values"),
        ("hopfield", None, {"noise": "1:0:0.1"}, "START:STOP:STEP"),
        ("hopfield", None, {"noise": "0:1:1e-9"}, "limit of 10,000"),
        ("hopfield", None, {"patterns": "1,5000"}, "limit of 4,096"),
        ("hopfield", None, {"patterns": "1.5"}, "whole number"),
        ("hopfield", None, {"seed": "1,2"}, "more trials"),
        ("hopfield", PATTERNS, {"neurons": "5"}, "for random data"),
        ("perceptron", PATTERNS, {"rate": "1"}, "inputs, labels"),
        ("art1", None, {"B": "2,0.5"}, "B must be"),
        ("noise", None, {}, "needs data"),
    ],
)
def test_a_bad_sweep_names_its_cause(name, data, vary, words):
    with pytest.raises(InputError, match=words):
        sweep(name, data, vary)
