"""Every example's run, step by step."""

import numpy as np
import pytest

from nnfl_tui.model import ART1, Perceptron
from nnfl_tui.model.progress import unwatched
from nnfl_tui.session.desk import Desk
from nnfl_tui.session.hopfield.derivation import Derivation
from nnfl_tui.session.perceptron import training
from nnfl_tui.session.registry import NETWORKS, book_example, examples
from tests.book.expected import printed, squeezed

EXAMPLES = {work.title + network: work for network in NETWORKS for work in examples(network)}


def example(network, words):
    return next(work for work in examples(network) if words in work.title)


@pytest.mark.parametrize("network", NETWORKS)
def test_the_books_example_prints_the_books_run(network):
    assert squeezed(book_example(network).run(True, unwatched).log) == printed(network)


@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.parametrize("everything", [False, True])
def test_the_log_grows_with_the_steps_and_is_whole_at_the_last(name, everything):
    run = EXAMPLES[name].run(everything, unwatched)
    steps = np.unique(np.linspace(0, run.last, 60).astype(int)).tolist()
    counts = [run.lines_at(step) for step in steps]
    assert counts == sorted(counts)
    assert counts[-1] == len(run.log)
    assert all(run.explain(step) and step in run.stretch(step) for step in steps)
    if len(run.log) < 20_000:
        assert sum(1 for _ in run.log) == len(run.log)


@pytest.mark.parametrize("update", ["sync", "async"])
def test_the_last_hopfield_step_is_the_batch_result(update):
    work = example("hopfield", "Too many").configured(update=update, seed=5)
    run, probes = work.run(True, unwatched), work.patterns.bits
    batch = work.network.recall(probes, **work.recall_options)
    ends = np.cumsum(np.array(batch.sweeps) * work.size + 2) - 1
    assert np.array_equal([run.instant(int(step)).state for step in ends], batch.bits)


def test_a_hopfield_banner_stays_true_on_other_data():
    banner = " ".join(example("hopfield", "damaged letter").run(True, unwatched).log[:3])
    assert "LAYER OF 35 FULLY" in banner
    assert "PATTERNS A, T AND X CORRECTLY" in banner


def test_a_changed_component_is_a_discrepancy():
    log = squeezed(example("hopfield", "0100").run(False, unwatched).log)
    assert log[-2:] == [
        "pattern= 0 output = 0 component matches",
        "pattern= 0 output = 1 discrepancy occurred",
    ]


def test_weight_determination_gives_the_chapters_matrices():
    run = Derivation(book_example("hopfield"))
    first_rows = [run.weights(step).matrix()[0].tolist() for step in (1, 2, 7, 8)]
    assert first_rows == [[1, -1, 1, -1], [0, -1, 1, -1], [0, -2, 2, -2], [0, -3, 3, -3]]


def test_the_training_table_is_hagans_hand_calculation():
    run = example("perceptron", "Hagan").run(True, unwatched)
    rows = [dict(zip(run.table_header(), run.table_row(row))) for row in range(3)]
    assert [(row["w1"], row["w2"]) for row in rows] == [(2, 1.2), (3, -0.8), (3, 0.2)]
    assert [(row["sum"], row["error"]) for row in rows] == [(-0.6, 1), (0.4, -1), (0.8, -1)]


@pytest.mark.parametrize("shuffle", [False, True])
def test_any_epoch_can_be_revisited_when_few_are_kept(monkeypatch, shuffle):
    monkeypatch.setattr(training, "CHECKPOINT_BYTES", 1)
    work = example("perceptron", "Three classes").configured(
        shuffle=shuffle, rate=0.01, threshold=9
    )
    run, labels = work.run(True, unwatched), [sample.label for sample in work.samples]
    assert len(run.mistakes) > 8
    for epochs in (7, 1, len(run.mistakes) - 1):
        alone = Perceptron([0, 0], 9).train(
            work.samples.values[:], labels, 0.01, epochs, shuffle=shuffle
        )
        assert np.array_equal(run.network(epochs * run.count).weights, alone.network.weights)


def test_art1_inputs_presented_one_at_a_time_learn_as_one_pass_does():
    work = example("art1", "low vigilance")
    for pattern in work.inputs:
        work = work.edited(input=pattern).run(False, unwatched).work
    one_pass = ART1(vigilance=0.3).learn(work.inputs.bits, max_epochs=1)
    assert np.array_equal(work.network.templates, one_pass.network.templates)


def test_stepping_back_rewinds_the_log_and_an_edit_keeps_what_was_printed():
    desk = Desk(book_example("hopfield"))
    desk.begin(desk.work.run(False, unwatched), 2)
    assert desk.log[-2:] == ["activation is -6", "output value is 0"]
    desk.go(1)
    desk.edit(desk.work.configured(tie="off"))
    assert (desk.run, desk.log[-2:]) == (None, ["activation is 3", "output value is 1"])
