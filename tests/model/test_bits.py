import numpy as np
import pytest

from nnfl_tui.model import InputError
from nnfl_tui.model.bits import as_bits, flip, majority, orthogonal, orthogonal_count, to_text
from tests.model.patterns import bits, random_bits


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ([[1, 0], [-1, 1]], r"patterns\[1, 0\] is -1"),
        ([-1, 1, 0], r"patterns\[2\] is 0"),
        ([1, 2, 0], r"patterns\[1\] is 2"),
        ([0, np.nan], r"patterns\[1\] is nan"),
        ([1, None], r"patterns\[1\] is nan"),
        (np.array([1, 255], np.uint8), r"patterns\[1\] is 255"),
        ([[1, 0], [1]], "equal length"),
        ("0101", "not text"),
        ([1j, 0], "not complex"),
        (1, "list of bits"),
    ],
)
def test_what_is_not_bits_is_refused_with_its_place(values, words):
    with pytest.raises(InputError, match=words):
        as_bits(values)


@pytest.mark.parametrize("count", [0, 7, 20])
def test_flip_changes_exactly_that_many_bits(count):
    rows = random_bits(0, 5, 20)
    changed = flip(rows, count, np.random.default_rng(0)) != rows
    assert changed.sum(axis=1).tolist() == [count] * 5


def test_flip_cannot_change_more_bits_than_there_are():
    with pytest.raises(InputError, match="5 of 4"):
        flip(bits("1010"), 5, np.random.default_rng(0))


def test_majority():
    assert to_text(majority(bits("1100 1010 0110"))) == "1110"
    assert to_text(majority(bits("1100 1010"))) == "1100"


def test_orthogonal_patterns():
    pattern = bits("1010")
    assert orthogonal_count(pattern) == 3
    assert [to_text(orthogonal(pattern, n)) for n in (1, 2, 3)] == ["0001", "0100", "0101"]
    with pytest.raises(InputError, match="from 1"):
        orthogonal(pattern, 4)
