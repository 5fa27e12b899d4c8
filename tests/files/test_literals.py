import numpy as np
import pytest

from nnfl_tui.files import Pasted, read_matrix, read_patterns
from nnfl_tui.model import InputError


@pytest.mark.parametrize(
    "text",
    [
        "W = [0 -1 1;\n -1 0 1];",
        "% weights\nW = [0, -1, 1  % first\n     -1, 0, 1]",
        "[0 -1 1; -1 0 1]",
        "[0 -1 1\n -1 0 1]",
        "[[0 -1 1]; [-1 0 1]]",
        "[[0,-1,1],[-1,0,1]]",
        "[0,-1,1], [-1,0,1]",
        "{{0, -1, 1}, {-1, 0, 1}};",
        "w = np.array([\n    [0, -1, 1],  # first\n\n    [-1, 0, 1],\n])",
        "array([[ 0., -1.,  1.],\n       [-1.,  0.,  1.]], dtype=float32)",
        "a = (0, -1, 1)\nb = (-1, 0, 1)",
        "```\n[[0 -1 1]\n [-1 0 1]]\n```",
    ],
)
def test_a_matrix_written_as_code(text):
    assert read_matrix(Pasted(text)).tolist() == [[0, -1, 1], [-1, 0, 1]]


@pytest.mark.parametrize("show", [str, repr, lambda array: str(array.tolist())])
@pytest.mark.parametrize("kind", [bool, np.int8, float])
@pytest.mark.parametrize("shape", [(4,), (74,), (1, 3), (3, 100), (2, 3, 4)])
def test_what_numpy_prints(show, kind, shape):
    bits = np.random.default_rng(0).integers(0, 2, shape)
    patterns = read_patterns(Pasted(show(bits.astype(kind))))
    assert patterns.bits.tolist() == bits.reshape(len(np.atleast_2d(bits)), -1).tolist()


def test_a_name_is_that_of_one_pattern_or_of_the_set():
    assert read_patterns(Pasted("A = (1, 0, 1, 0)")).names == ("A",)
    assert read_patterns(Pasted("P = [1 0; 0 1]")).names == ("0", "1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("W = [0 1;\n 1]", "line 2: a part of size 1 follows one of size 2"),
        ("[[0, 1],\n [1, 0]", "line 1: a bracket is not closed"),
        ("[[0, 1],\n [1,, 0]]", "line 2: ',,' is not a number"),
        ("[[0 1 ... 1]]", r"'\.\.\.' is not a number.*write out every value"),
        ("W = [0 1; 1 0] / 4", "'/' is not a number"),
        ("W = [0 1; 1 0]'", "is not a number"),
        ("W = []", "empty"),
        ("[[[[1]]]]", "too deeply"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read_matrix(Pasted(text))
