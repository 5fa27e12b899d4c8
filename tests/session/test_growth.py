"""Memory and files grow no faster than the job, and slow values keep off the screen's thread."""

import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from nnfl_tui.model.progress import unwatched
from nnfl_tui.session.derived import Pending, reporting_to
from nnfl_tui.session.numbers import to_bytes
from nnfl_tui.session.registry import book_example, examples
from nnfl_tui.session.session import Session


def test_undo_shares_a_large_table():
    np.save("big.npy", np.column_stack([np.ones((100_000, 4)), np.arange(100_000) % 2]))
    desk = Session(book_example("perceptron").loaded("training data", ["big.npy"])).desk
    tracemalloc.start()
    for number in range(300):
        sample = desk.work.samples[50_000]._replace(data=to_bytes([number, 2, 3, 4]))
        desk.edit(desk.work.with_sample(50_000, sample))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert desk.work.samples[50_000].values[0] == 299
    assert peak < 100_000 * 4 * 8


@pytest.mark.parametrize("everything", [False, True])
def test_classifying_again_adds_nothing_to_art1s_saved_work(everything):
    work, sizes = examples("art1")[3].run(True, unwatched).work.configured(learn=False), []
    for _ in range(5):
        session = Session(work := work.run(everything, unwatched).work)
        session.save(session.snapshot(), Path("work.nnfl"), force=True)
        sizes.append(Path("work.nnfl").stat().st_size)
    assert len(set(sizes)) == 1


def test_a_slow_network_is_left_to_a_worker_and_a_new_tie_rule_does_not_store_it_again():
    np.save("many.npy", np.random.default_rng(0).integers(2, size=(600, 30, 30)))
    work, reports = book_example("hopfield").loaded("stored patterns", ["many.npy"]), []
    with reporting_to(None):
        work = work.configured(rule="projection")
        with pytest.raises(Pending, match="Storing") as pending:
            _ = work.network
    with reporting_to(reports.append):
        pending.value.task()
    assert 0 < reports[-1] < 1
    with reporting_to(None):
        assert work.configured(tie="off").network.factors is work.network.factors
    assert work.network.stable.all()
