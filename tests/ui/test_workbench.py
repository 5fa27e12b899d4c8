"""What is the same on every screen."""

import threading
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from nnfl_tui.files import read_matrix, read_patterns, recovery
from nnfl_tui.session.session import Session
from nnfl_tui.ui import keys
from nnfl_tui.ui.app import VIEWS
from nnfl_tui.ui.layout import Box, arrange
from tests.book.expected import printed, squeezed
from tests.ui import monkey
from tests.ui.user import User

EXAMPLES = monkey.every_example()
each_example = pytest.mark.parametrize("work", EXAMPLES, ids=[work.title for work in EXAMPLES])


@each_example
def test_random_input_never_crashes_and_undoing_it_all_returns_to_the_start(work):
    starts, undone = monkey.play(work, work.title, 150)
    assert undone == starts


@each_example
def test_the_header_and_the_explanations_are_whole_at_80x24(work):
    user = User(work)
    assert work.title in user.words
    assert work.note in user.words
    for _ in range(12):
        assert user.press("n").desk.run.explain(user.desk.step) in user.words
    assert user.press("G").desk.run.explain(user.desk.step) in user.words


@each_example
@pytest.mark.parametrize("size", [(80, 24), (120, 40), (100, 60), (200, 60)])
def test_every_size_offers_the_same_panes(work, size):
    names = [
        [pane.name for pane in User(work, size=s).bench.screen.panes] for s in (size, (80, 24))
    ]
    assert sorted(names[0]) == sorted(names[1])
    assert names[0][0] == names[1][0]
    assert len(User(work, size=size).shell.tiles()) <= VIEWS


@each_example
def test_no_pane_is_squeezed_at_any_size_from_80x24(work):
    screen = User(work).bench.screen
    for width, height in product(range(80, 230, 7), range(18, 70, 3)):
        for slot, box in arrange(screen._layout(width, height), Box(0, 0, width, height)):
            assert box.width >= (20 if len(slot) > 1 else 12), (width, height, slot[0].name)
            assert box.height >= 3, (width, height, slot[0].name)


@each_example
def test_the_help_lists_every_action_and_no_key_is_bound_twice_in_one_place(work):
    user = User(work, size=(400, 100))
    for target in [*user.bench.targets, *user.bench.screen.panes]:
        bound = [name for action in keys.actions(target) for group in action.keys for name in group]
        assert len(bound) == len(set(bound))
    text = user.press("?").words
    targets = [*user.bench.targets, *user.bench.screen.panes]
    assert all(action.summary in text for target in targets for action in keys.actions(target))


def test_the_palette_runs_an_action_of_another_pane():
    assert User().answer("ctrl+p", "stored delete").work.names == ["B"]


def test_each_screen_keeps_its_state():
    assert "step 2 of 5" in User().press("n n 2 a 3 a 1").words


def test_playing_follows_the_clock_and_any_step_pauses_it():
    user = User().press("p").wait(1.1)
    assert user.desk.step == 2
    assert user.press("b").wait(5).desk.step == 1
    assert user.press("> p").wait(0.6).desk.step == 3
    assert user.wait(60).desk.step == 5
    assert user.shell.tick() is None


def test_the_log_scrolls_searches_copies_and_is_saved():
    user = User().press("a").answer("/", "NRN[2].weightv[3]")
    assert "nrn[2].weightv[3] is -3" in user.text
    first = user.text
    assert user.press("/ enter").text != first
    assert user.press("/ enter").text == first
    assert "has no 'zebra'" in user.answer("/", "zebra").words
    assert "THIS PROGRAM" in user.press("home y").text
    user.answer("E", "log").press("enter")
    assert Path("log.txt").read_text() == user.clipboard
    assert squeezed(user.clipboard.splitlines()) == printed("hopfield")


def test_exported_weights_and_patterns_read_back():
    user = User().answer("e", "Ten digits")
    user.answer("E", "weights").press("enter").answer("E", "stored").press("enter")
    assert np.allclose(read_matrix("weights.csv"), user.work.network.weights, atol=1e-14)
    assert np.array_equal(read_patterns("patterns.txt").bits, user.work.network.patterns)


def test_the_screen_is_exported_without_its_menu_and_names_stay_text():
    user = User().focus("Stored").answer("R", "<b>&").answer("E", "screen").press("enter")
    text = "".join(ElementTree.parse("screen.svg").getroot().itertext())
    assert "<b>&" in text
    assert "Export" not in text
    assert "Wrote screen.svg" in user.words


def test_a_file_is_previewed_corrected_loaded_and_undone():
    Path("a[b].dat").write_text("1 1 1\n0 0 0\n0 1 0\n0 1 0\n")
    user = User().answer("o", "a[b")
    assert "4 patterns of 3 bits" in user.words
    assert "2 patterns of 3x2" in user.press("down").type("2x3").press("down space").words
    assert user.work.shape == (1, 4)
    assert user.press("enter").work.shape == (3, 2)
    assert "bipolar · async" in user.words
    assert "a[b].dat: 2 patterns of 3x2" in user.words
    assert user.press("u").work.shape == (1, 4)
    assert "2 patterns of 3x2" in user.answer("o", "a[b").words


def test_the_preview_starts_on_the_option_that_a_file_needs_and_follows_the_typing():
    Path("stream.dat").write_text("1 0 " * 2500)
    user = User().answer("o", "stream").type("10x10")
    assert "50 patterns of 10x10" in user.words
    assert len(user.press("enter").work.patterns) == 50


def test_a_file_that_cannot_be_read_says_why_and_loads_nothing():
    Path("bad.txt").write_text("1 0 1\n1 7 0\n")
    user = User().answer("o", "bad").press("enter")
    assert "line 2" in user.words
    assert user.press("escape").work.note


def test_the_picker_opens_a_folder_or_a_wildcard():
    Path("set").mkdir()
    for name in ("a10.txt", "a2.txt", "b.dat"):
        Path("set", name).write_text("#.\n.#\n")
    assert User().answer("o", "set").press("enter enter").work.names == ["a2", "a10", "b"]
    assert User().answer("o", "set/*.txt").press("enter").work.names == ["a2", "a10"]


def test_a_pasted_pattern_fills_the_probe_and_anything_else_is_previewed():
    user = User().paste("0 1 1 0")
    assert user.work.probe.bits.tolist() == [0, 1, 1, 0]
    assert user.paste("#.#\r.#.\r\r###\r...").press("enter").work.shape == (2, 3)


def test_saving_asks_before_replacing_another_file_but_not_its_own():
    Path("old.nnfl").write_text("precious")
    user = User().press("space").answer("ctrl+s", "old")
    assert "Replace old.nnfl?" in user.words
    user.press("enter").type("new").press("enter space ctrl+s")
    assert Path("old.nnfl").read_text() == "precious"
    assert Session.opened(Path("new.nnfl")).desk.work == user.work
    assert not user.bench.session.unsaved


def test_saved_work_gets_the_ending_that_it_is_opened_by():
    work = User().press("space").answer("ctrl+s", "lab.2").work
    assert User().answer("o", "lab.2.nnfl").work == work


def test_a_save_that_fails_says_so_and_a_damaged_file_changes_nothing():
    Path("bad.nnfl").write_text('{"format": 1')
    user = User().press("space").answer("ctrl+s", "missing/work")
    work = user.work
    assert "cannot write missing/work.nnfl" in user.words
    assert "damaged" in user.answer("o", "bad.nnfl").words
    assert user.work is work


def test_edits_are_kept_on_quitting_and_offered_next_time():
    assert User().press("a 3 a q").has_left
    assert not recovery.recovered()
    work = User().press("space q").work
    user = User()
    user.shell.offer_recovered()
    assert "was kept: ctrl+o opens it" in user.words
    assert user.press("ctrl+o enter").work == work


def test_edits_that_an_example_replaces_stay_recoverable_under_their_title():
    user = User().answer("ctrl+n", "2x2").press("space A")
    own = user.work
    user.answer("e", "W1").press("space q")
    assert User().answer("ctrl+o", "new network").work == own
    assert len(recovery.recovered()) == 2


def test_recovered_work_is_unsaved_until_it_is_saved_and_is_then_offered_no_more():
    User().press("space q")
    user = User().press("ctrl+o enter")
    assert user.bench.session.unsaved
    user.press("ctrl+s enter")
    assert not recovery.recovered()


@pytest.mark.parametrize("keys", ["e down enter", "u"])
def test_saving_asks_again_once_the_files_work_has_been_replaced(keys):
    User().press("space").answer("ctrl+s", "mine")
    user = User().answer("o", "mine").press(keys)
    assert "Replace mine.nnfl?" in user.press("ctrl+s").words


def test_quitting_asks_first_if_unsaved_work_cannot_be_kept():
    recovery.folder().parent.mkdir(parents=True)
    recovery.folder().touch()
    user = User().press("space q")
    assert not user.has_left
    assert user.press("down enter").has_left


@pytest.mark.parametrize("key", ["escape", "space"])
def test_long_work_shows_progress_and_is_cancelled_by_escape_or_an_edit(key):
    user, results, reported = User(patient=False), [], threading.Event()

    def endless(progress):
        while True:
            progress(0.5)
            reported.set()

    user.bench.start("Working", endless, results.append)
    job = user.bench.job
    reported.wait()
    assert "50%" in user.press("right").words
    assert "ancelled" in user.press(key).words
    assert job.wait(None)
    assert not results


def test_quitting_offers_to_save_replaced_work_that_cannot_be_kept():
    recovery.folder().parent.mkdir(parents=True)
    recovery.folder().touch()
    user = User().press("space")
    mine = user.work
    assert not user.answer("e", "W1").press("q").has_left
    assert user.press("enter enter q").has_left
    assert Session.opened(Path("work.nnfl")).desk.work == mine


def test_a_pane_that_fails_says_so_and_the_rest_go_on(monkeypatch):
    monkeypatch.setattr("nnfl_tui.ui.screens.hopfield.panes.Weights.grid", lambda _: 1 / 0)
    user = User()
    assert "This cannot be" in user.words
    assert "Winners: 0, 1, 2, 3." in user.press("3 a").words
