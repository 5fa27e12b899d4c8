"""The Kohonen screen."""

from pathlib import Path

import numpy as np
import pytest

from tests.networks import examples, opened, run_of
from tests.ui.user import User


def example(words):
    return next(each for each in examples("kohonen") if words in each.title)


def trained(words):
    document = run_of(example(words), True).document
    return document, document.placing(document.network)


@pytest.fixture
def fausett():
    return User().press("5").answer("e", "Fausett")


def test_toggling_the_input_changes_the_winner_at_once(fausett):
    assert "winner 1" in fausett.text  # 1100
    assert "winner 0" in fausett.press("space down space down space down space").text  # 0011


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (1, "(1 - 0.2)² + (1 - 0.6)² + (0 - 0.5)² + (0 - 0.9)² = 1.86"),
        (2, "The winner is neuron 1, with the least squared distance"),
        (3, "only the winner learns"),
        (4, "(0.8, 0.4, 0.7, 0.3) + 0.6 × ((1, 1, 0, 0) - weights) = (0.92, 0.76, 0.28, 0.12)"),
    ],
)
def test_each_step_has_fausetts_numbers(fausett, step, words):
    assert words in fausett.press(f"n*{step}").words


def test_the_weights_change_only_at_the_update_and_change_back(fausett):
    start = fausett.state.network.weights.tolist()
    assert fausett.press("n*3").state.network.weights.tolist() == start
    assert fausett.press("n").state.network.weights.tolist() != start
    assert fausett.press("b").state.network.weights.tolist() == start
    assert fausett.press("G").state.network.weights == pytest.approx(
        np.array([[0.032, 0.096, 0.68, 0.984], [0.968, 0.304, 0.112, 0.048]])
    )


def test_any_step_is_the_same_however_it_is_reached():
    in_order, at_random = (run_of(example("unfolds"), True) for _ in "12")
    steps = np.random.default_rng(0).integers(1, in_order.last, 6).tolist()
    expected = {step: in_order.instant(step).network.weights.tolist() for step in sorted(steps)}
    assert {step: at_random.instant(step).network.weights.tolist() for step in steps} == expected
    assert np.array_equal(
        in_order.instant(in_order.last - 1).network.weights, in_order.document.network.weights
    )


def test_a_click_reads_a_neuron_and_t_takes_its_weights():
    user = User().press("5").answer("e", "Animals").press("a")
    assert "wins penguin" in user.click(user.find("penguin")).words
    assert "▶penguin" in user.press("t").text


def test_editing_a_weight_sets_the_start_and_can_be_undone(fausett):
    fausett.focus("Weights").answer("=", "0.25")
    assert fausett.document.settings["weights"][:2] == (0.25, 0.6)
    assert fausett.press("u").document.settings["weights"][:2] == (0.2, 0.6)


def test_what_was_learned_is_saved():
    user = User().press("5").answer("e", "Animals").press("a").answer("ctrl+s", "map.nnfl")
    again = opened(Path("map.nnfl")).history_of("kohonen").document
    assert np.array_equal(again.network.weights, user.document.network.weights)


def test_a_pasted_table_is_mapped_without_its_names():
    table = "name,x,y\n" + "".join(f"{n},{x},{x % 3}\n" for x, n in enumerate("abcdefghij"))
    user = User().press("5").paste(table).press("enter a")
    assert (list(user.document.columns), "quantization error" in user.words) == (["x", "y"], True)


def test_the_grid_unfolds_and_the_twisted_one_does_not():
    assert trained("unfolds")[1].topographic_error < 0.02
    assert trained("twisted")[1].topographic_error > 0.2


def test_the_rings_tour_is_no_longer_than_always_going_to_the_nearest_city():
    document, placing = trained("ring")
    cities = document.samples.values[:]

    def length(order):
        return np.linalg.norm(cities[order] - np.roll(cities[order], 1, axis=0), axis=1).sum()

    greedy = [0]
    while left := [n for n in range(len(cities)) if n not in greedy]:
        greedy.append(min(left, key=lambda n: np.linalg.norm(cities[n] - cities[greedy[-1]])))
    assert length(placing.winners.argsort(kind="stable")) <= length(greedy)


def test_like_animals_are_nearer_on_the_map_than_unlike_ones():
    document, placing = trained("Animals")
    place = dict(zip(map(document.name_of, range(20)), placing.winners))

    def apart(first, second):
        return document.network.steps_between([place[first]], [place[second]])[0]

    assert max(apart("cat", "dog"), apart("hen", "duck"), apart("cow", "sheep")) <= 1
    assert min(apart("cow", "shark"), apart("dove", "wolf")) >= 3


def test_a_standardized_map_says_which_units_its_weights_are_in():
    table = "x,y,z\n" + "".join(f"{5000 + 100 * n}.5,{n % 3}.5,{n % 2}.5\n" for n in range(10))
    user = User().press("5").paste(table).press("enter a")
    assert "Its weights are (5" in user.focus("Map").words
    assert "Weights, standardized" in user.focus("Weights").text
