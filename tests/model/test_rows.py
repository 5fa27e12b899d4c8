import numpy as np
import pytest

from nnfl_tui.model.rows import Rows


@pytest.mark.parametrize("seed", range(10))
def test_edited_rows_read_like_the_array_that_they_stand_for(seed):
    rng = np.random.default_rng(seed)
    array = rng.random((rng.integers(40), 100))
    rows = Rows(array)
    for _ in range(60):
        start = rng.integers(len(array) + 1)
        stop, new = min(len(array), start + rng.integers(3)), rng.random((rng.integers(3), 100))
        earlier, rows = rows, rows.spliced(start, stop, new)
        assert (rows == earlier) == (start == stop and not len(new))
        array = np.concatenate([array[:start], new, array[stop:]])
        first, last = rng.integers(len(array) + 2, size=2)
        assert rows == Rows(array)
        assert np.array_equal(rows[first:last], array[first:last])
        if len(array):
            picked = rng.integers(len(array), size=7)
            assert np.array_equal(rows[picked], array[picked])
            assert np.array_equal([rows[picked[0]], rows[-1]], array[[picked[0], -1]])
