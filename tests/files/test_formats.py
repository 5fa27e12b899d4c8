"""Other programs' formats."""

import numpy as np
import pytest
from PIL import Image

from nnfl_tui.files import Pasted, read_matrix, read_patterns, read_table
from nnfl_tui.model import InputError

ARFF = """% weather
@RELATION play
@attribute 'the sky' {clear, 'light rain'}
@attribute temp numeric
@attribute go {0, 1}

@data
clear, 20.5, 1
% a remark
'light rain', 10, 0
clear, 3, 0
"""
SNNS = """SNNS pattern definition file V3.2
generated at some time

No. of patterns : 3
No. of input units : 2
No. of output units : 1

# Input pattern 1:
0.5
2
# Output pattern 1:
1
# 2
-1 0 0
# 3
3 0
0
"""


def read(text, **options):
    return read_table(Pasted(text), **options)


@pytest.mark.parametrize(
    "text",
    [
        SNNS,
        "3 2 1\n0.5 2\n1\n\n-1 0\n0\n3 0\n0\n",
        "1 1:0.5 2:2\n0 1:-1 # a remark\n0 1:3e0",
        "1 0:0.5 1:2\n0 0:-1\n0 0:3",
        "P = [0.5 -1 3; 2 0 0];\nT = [1 0 0];",
        "X = np.array([[0.5, 2], [-1, 0], [3, 0]])\ny = np.array([1, 0, 0])",
        "X = [0.5 2; -1 0; 3 0];\nd = [1; 0; 0];",
        '{"data": [[0.5, 2], [-1, 0], [3, 0]], "target": [1, 0, 0], "about": "x"}',
        '[{"a": 0.5, "b": 2, "y": 1},\n {"b": 0, "a": -1, "y": 0},\n {"a": 3, "b": 0, "y": 0}\n]',
        '{"a": [0.5, -1, 3], "b": [2, 0, 0], "y": [1, 0, 0]}',
        '[{"input": [0.5, 2], "output": [1]}, {"input": [-1, 0], "output": [0]},'
        '{"input": [3, 0], "output": [0]}]',
        '[[0.5, 2, "1"], [-1, 0, "0"], [3, 0, "0"]]',
    ],
)
def test_one_table_in_each_format(text):
    table = read(text)
    assert (table.values.tolist(), table.labels) == ([[0.5, 2], [-1, 0], [3, 0]], (1, 0, 0))


def test_arff():
    table = read(ARFF)
    assert table.columns == ("the sky=clear", "the sky=light rain", "temp")
    assert (table.values.tolist(), table.labels) == (
        [[1, 0, 20.5], [0, 1, 10], [1, 0, 3]],
        (1, 0, 0),
    )
    assert len(read(ARFF + "clear, ?, 1", missing="skip").values) == 3


def test_several_outputs_in_a_format():
    assert read("2 1 2\n0.5\n-1 1\n0.7\n1 -1").labels == (1, 0)
    assert read("P = [1 2 3; 4 5 6]\nT = [0 1 1; 0 0 1]").labels == ("0 0", "1 0", "1 1")


def test_a_sparse_test_file_may_lack_the_last_features():
    like = read("1 1:1 3:1\n0 2:1")
    assert read("1 1:5", like=like).values.tolist() == [[5, 0, 0]]


def test_json_of_named_patterns_and_of_weights():
    patterns = read_patterns(Pasted('{"A": [[1, 0], [0, 1]], "T": [[1, 1], [0, 0]]}'))
    assert (patterns.names, patterns.shape) == (("A", "T"), (2, 2))
    assert read_matrix(Pasted('{"weights": [[0, 2], [2, 0]]}')).tolist() == [[0, 2], [2, 0]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ARFF + "clear, 1", "line 12: 2 cells"),
        (ARFF + "clear, warm, 1", "line 12, column 2: under 'temp', 'warm'"),
        (ARFF.partition("clear, 20")[0] + "{0 clear}", "save it as CSV"),
        (SNNS + "1", "heading does not agree"),
        ("3 2 1\n0 0\n1\n0 1\n0", "3 samples need 6 lines, not 4"),
        ("1 1:1\n0 qid:3 1:2", "line 2: a LIBSVM row"),
        ("1 999999999:1", "limit"),
        ('{"a": [1, 2],\n "y": [0, 1}', "line 2: the JSON is damaged"),
        ('[{"a": 1, "y": 0}, {"b": 1, "y": 1}]', "all alike"),
        ('{"a": ' + "[" * 100_000, "JSON"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_white_icon_on_a_transparent_ground_and_a_jfif(tmp_path):
    Image.fromarray(np.array([[(255, 255), (255, 0)]], np.uint8)).save(tmp_path / "icon.png")
    Image.new("L", (2, 1)).save(tmp_path / "dark.jfif", "JPEG")
    assert read_patterns("icon.png", "dark.jfif").bits.tolist() == [[1, 0], [1, 1]]


@pytest.mark.parametrize(
    ("text", "hint", "shape"),
    [("1 0 1 0 1\n" * 70, "--shape 7x5", (7, 5)), ("1 0 " * 1344, "--shape ROWSxCOLS", (8, 7))],
)
def test_bits_that_may_be_pictures_say_how_to_cut_them(text, hint, shape):
    assert hint in read_patterns(Pasted(text)).summary
    assert read_patterns(Pasted(text), shape=shape).shape == shape


@pytest.mark.parametrize("text", ["1,0\n0,1\n,\n1,1", "10\n01\n11\n\n00"])
def test_a_stray_empty_row_among_rows_of_bits(text):
    patterns = read_patterns(Pasted(text))
    assert (patterns.shape, "empty rows skipped" in patterns.summary) == ((1, 2), True)
