from collections import Counter
from itertools import product

import numpy as np
import pytest

from nnfl_tui.model import Hopfield, InputError
from nnfl_tui.model.bits import majority, to_text
from nnfl_tui.model.landscape import attractors, mixture, overlaps
from tests.model import naive_hopfield as naive
from tests.model.patterns import bits, random_bits

pytestmark = pytest.mark.usefixtures("both_ways")

KTH = bits("00101001 00000100 01100101")


@pytest.mark.parametrize("tie", ["on", "off", "keep"])
@pytest.mark.parametrize("coding", ["bipolar", "binary"])
@pytest.mark.parametrize(
    ("update", "order", "turns"),
    [
        ("sync", "random", range(5)),
        ("async", "random", range(5)),
        ("async", "3,1,4,0,2", (3, 1, 4, 0, 2)),
    ],
)
def test_basins_are_where_every_state_leads(update, order, turns, coding, tie):
    for seed in range(3):
        w = np.random.default_rng(seed).integers(-2, 3, (5, 5)).tolist()
        basins = Counter()
        for state in product((0, 1), repeat=5):
            cycle = list(map(tuple, naive.follow(w, state, turns, coding, tie, update)))
            first = cycle.index(min(cycle))
            basins[*cycle[first:], *cycle[:first]] += 1
        found = attractors(Hopfield.from_weights(w, coding, tie), update, order)
        assert {tuple(map(tuple, each.states.tolist())): each.basin for each in found} == basins
        energies = [[naive.energy(w, state, coding) for state in each.states] for each in found]
        assert [each.energies.tolist() for each in found] == energies
        assert energies == sorted(energies, key=min)


@pytest.mark.parametrize(("keep_diagonal", "count"), [(True, 14), (False, 6)])
def test_kth_lab_fixed_points(keep_diagonal, count):
    found = attractors(Hopfield.from_patterns(KTH, keep_diagonal=keep_diagonal))
    assert sum(len(each.states) == 1 for each in found) == count


@pytest.mark.parametrize("scale", [1 / 3, 0.1, 1e-12, 1e12])
def test_scale_changes_nothing_in_the_map(scale):
    def listed(network):
        return [(to_text(each.states), each.basin) for each in attractors(network)]

    whole = Hopfield.from_patterns(KTH, keep_diagonal=True)
    assert listed(Hopfield.from_patterns(KTH, keep_diagonal=True, scale=scale)) == listed(whole)
    assert listed(Hopfield.from_weights(whole.weights * scale)) == listed(whole)


def test_sixteen_neurons_are_mapped_and_no_more():
    found = attractors(Hopfield.from_patterns(random_bits(0, 3, 16)))
    assert sum(each.basin for each in found) == 2**16
    with pytest.raises(InputError, match="16 neurons"):
        attractors(Hopfield.from_patterns(np.ones(17)))


def test_overlaps():
    assert overlaps(bits("1010 1100"), bits("1010 0101")).tolist() == [[4, 0], [-4, 0]]


@pytest.mark.parametrize("signs", list(product((1, -1), repeat=3)))
def test_a_mixture_is_named_with_its_signs(signs):
    patterns, parts = random_bits(0, 40, 200), list(zip(signs, (2, 17, 39)))
    state = majority(np.array([patterns[number] ^ (sign < 0) for sign, number in parts]))
    assert mixture(patterns, state) == parts
    state[np.flatnonzero(state)[:20]] = 0
    assert mixture(patterns, state) is None


@pytest.mark.parametrize("count", [0, 2])
def test_a_mixture_needs_three_patterns(count):
    assert mixture(KTH[:count], KTH[0]) is None
