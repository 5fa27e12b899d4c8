from contextlib import suppress
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from nnfl_tui.files import (
    Pasted,
    format_patterns,
    read_matrix,
    read_patterns,
    read_probes,
    read_table,
)
from nnfl_tui.model import InputError

quick = settings(derandomize=True, max_examples=100, deadline=None, database=None)
READERS = read_patterns, partial(read_probes, like=(2, 2)), read_table, read_matrix
PIECES = [*'01011-#.X,;"[] \t\n\n\n', "2", "1.5", "a", "name:", "nan", "1 0\n", "#.\n", "\x0c"]
PIECES += ["A = [", "[[", "(", ")", "]]", "1/2", "True", "011", " # "]
OPTIONS = {"shape": "2x2", "transpose": True, "label": 1, "columns": "2", "header": "yes"}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("any") / "data"


@quick
@given(
    st.binary() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join).map(str.encode),
    st.lists(st.sampled_from(list(OPTIONS.items())), max_size=2).map(dict),
)
def test_any_bytes_give_data_or_the_one_error(path, content, options):
    path.write_bytes(content)
    for reader in READERS:
        with suppress(InputError):
            reader(path, **options)


@quick
@given(arrays(bool, array_shapes(min_dims=3, max_dims=3, max_side=4)), st.data())
def test_formatted_patterns_read_back(pictures, data):
    names = tuple(data.draw(st.text(max_size=4) | st.sampled_from(PIECES)) for _ in pictures)
    bits = pictures.reshape(len(pictures), -1)
    patterns = read_patterns(Pasted(format_patterns(bits, pictures.shape[1:], names)))
    assert (patterns.shape, patterns.names) == (pictures.shape[1:], names)
    assert np.array_equal(patterns.bits, bits)


@quick
@given(
    arrays(float, array_shapes(min_dims=2, max_dims=2, max_side=4), elements=st.floats(-1e9, 1e9)),
    st.sampled_from(",;\t "),
    st.booleans(),
)
def test_a_written_table_reads_back(values, separator, headed):
    labels = tuple("ab"[row % 2] for row in range(len(values)))
    rows = [[*map(repr, row), label] for row, label in zip(values.tolist(), labels)]
    header = [[f"c{column}" for column in range(len(rows[0]))]] * headed
    table = read_table(Pasted("\n".join(map(separator.join, header + rows))))
    assert (table.values.tolist(), table.labels) == (values.tolist(), labels)
