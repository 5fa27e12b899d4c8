import random
from contextlib import suppress
from functools import partial
from pathlib import Path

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
    read_samples,
    read_table,
)
from nnfl_tui.model import InputError
from tests.files.test_formats import ARFF, SNNS

quick = settings(derandomize=True, max_examples=100, deadline=None, database=None)
READERS = read_patterns, partial(read_probes, like=(2, 2)), read_table, read_matrix
PIECES = [*'01011-#.X,;"[] \t\n\n\n', "2", "1.5", "a", "name:", "nan", "1 0\n", "#.\n", "\x0c"]
PIECES += ["A = [", "[[", "(", ")", "]]", "1/2", "True", "011", " # "]
OPTIONS = {"shape": "2x2", "transpose": True, "label": 1, "columns": "2", "header": "yes"}
MORE_OPTIONS = [
    ("missing", "skip"),
    ("label", "2-3"),
    ("binarize", 1),
    ("invert", True),
    ("pick", 1),
]
SPLICES = [*PIECES, *"{}:?'@%9", "null", "1e999", "99999999999", "\r", "é"]
INPUTS = sorted(Path(__file__).with_name("inputs").glob("*.*"))
SEEDS = {path.name: path.read_bytes() for path in INPUTS} | {
    "arff": ARFF.encode(),
    "snns": SNNS.encode(),
    "records": b'[{"a": 1, "in": [1, 0], "y": "p"}, {"a": null, "in": [0, 1], "y": "q"}]',
    "arrays": b'{"data": [[1, 0], [0, 1], [1, 1]], "labels": ["a", "b", "a"]}',
}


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


def mutated(rng, data):
    """With a few pieces cut out, repeated or put in."""
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 1, 1, 3, 12])
        middle = rng.choice([b"", data[start:end] * 2, rng.choice(SPLICES).encode()])
        data = data[:start] + middle + data[end:]
    return data


@pytest.mark.parametrize("name", SEEDS)
def test_damaged_course_files_give_data_or_the_one_error(name, rounds=25):
    rng, clean, path = random.Random(name), Path("clean"), Path("damaged")
    clean.write_bytes(SEEDS[name])
    readers = [*READERS, lambda path, **options: read_table(clean, labels=path, **options)]
    with suppress(InputError):
        like = read_table(clean)
        readers += [partial(read_table, like=like), partial(read_samples, like=like)]
    for _ in range(rounds):
        path.write_bytes(mutated(rng, SEEDS[name]))
        options = dict(rng.sample([*OPTIONS.items(), *MORE_OPTIONS], rng.choice([0, 0, 1, 2])))
        for reader in readers:
            with suppress(InputError):
                found = reader(path, **options)
                assert np.isfinite(getattr(found, "values", getattr(found, "bits", found))).all()
