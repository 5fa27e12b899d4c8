import copy
import errno
import json
import os
import random
from pathlib import Path

import numpy as np
import pytest

from nnfl_tui.files import recovery
from nnfl_tui.files.export import csv_lines
from nnfl_tui.model import InputError
from nnfl_tui.model.progress import unwatched
from nnfl_tui.session.patterns import Pattern
from nnfl_tui.session.registry import NETWORKS, book_example, examples
from nnfl_tui.session.session import Session
from nnfl_tui.session.snapshot import Snapshot
from tests.ui.user import User

SAVED = Path(__file__).parent / "saved"
PATH = Path("work.nnfl")


def save(*works):
    session = Session(*works)
    session.save(session.snapshot(), PATH)
    return session


def edited_session():
    session = Session()
    session.desk.edit(session.desk.work.configured(tie="off"))
    return session


@pytest.mark.parametrize("network", NETWORKS)
def test_every_example_reopens_equal_with_what_it_learned(network):
    for work in examples(network):
        for version in (work, work.run(True, unwatched).work):
            save(version)
            assert Session.opened(PATH).desk.work == version


def test_names_edits_orders_and_awkward_numbers_reopen_equal():
    work = book_example("hopfield").configured(order="3,1,0,2", scale="2/3", seed=7)
    work = work.with_weights({(0, 1): 0.1 + 0.2}).edited(probe=Pattern.typed("0110", '漢 "[/x]\n'))
    save(work)
    assert Session.opened(PATH).desk.work == work


def test_the_files_of_format_1_still_open_whole():
    session = Session.opened(SAVED / "format-1.nnfl")
    hopfield, lesson, art1 = (session.desk_of(network).work for network in NETWORKS)
    assert session.current == "art1"
    assert hopfield.network.weights[0].tolist() == [0, -2.5, 4, 4]
    assert (hopfield.names, hopfield.settings["order"]) == (list("ABEF"), (3, 1, 0, 2))
    assert (lesson.learned.stopped, len(lesson.tests), lesson.shape) == ("converged", 15, (7, 5))
    assert lesson.network.predict(np.frombuffer(lesson.query)) == "A"
    assert art1.presented.passes[0].labels.tolist() == [0, 1, 2, 3]
    assert (len(art1.history), art1.settings["B"]) == (2, 1.5)
    game = Session.opened(SAVED / "format-1-game.nnfl").desk.work
    assert (game.hidden, game.items[0], game.evaluate(0).activation) == (True, "lemons", 7.53)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"format": 2}', "newer nnfl"),
        ('{"format": 1,\n "screen": ', "line 2: the saved work is damaged"),
        ('{"format": 1, "screen": "art1"}', 'damaged in "hopfield"'),
        ("1010\n0101\n", "not saved work"),
        ("", "not saved work"),
        ('{"a":' * 100_000, "not saved work"),
    ],
    ids=range(6),
)
def test_a_damaged_or_newer_file_is_named_as_such(text, words):
    PATH.write_text(text)
    with pytest.raises(InputError, match=words):
        Snapshot.read(PATH)


def places(node):
    keys = node if isinstance(node, dict) else range(min(2, len(node)))
    for key in keys:
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@pytest.mark.parametrize("name", ["format-1.nnfl", "format-1-game.nnfl"])
def test_any_damaged_value_is_refused_or_gives_work_that_runs(name):
    whole, rng = json.loads((SAVED / name).read_text()), random.Random(0)
    junk = [None, -1, 10**30, 1e300, "", "x", "1e300 1", "9 9 9 9", [], [1], {}, True, "0 1 1e300"]
    refused = 0
    for number in range(len(list(places(whole)))):
        record = copy.deepcopy(whole)
        node, key = list(places(record))[number]
        node[key] = rng.choice(junk)
        PATH.write_text(json.dumps(record))
        try:
            works = Snapshot.read(PATH).works.values()
        except InputError:
            refused += 1
        else:
            assert "Hopfield" in User(*works).press("a 2 a 3 a").text
    assert refused > 50


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EACCES])
def test_a_failed_save_leaves_the_old_file_and_the_work(monkeypatch, code):
    save()
    old, session = PATH.read_bytes(), edited_session()

    def fail(_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match=os.strerror(code)):
        session.save(session.snapshot(), PATH)
    assert (PATH.read_bytes(), list(Path().iterdir()), session.unsaved) == (old, [PATH], True)


@pytest.mark.skipif(os.name != "posix", reason="needs modes and links")
def test_saving_keeps_a_files_mode_and_a_link_to_it():
    Path("real").touch(0o640)
    PATH.symlink_to("real")
    save()
    assert PATH.is_symlink()
    assert Path("real").stat().st_mode & 0o777 == 0o640
    assert json.loads(Path("real").read_text())["format"] == 1


def test_each_copy_keeps_its_own_private_file_until_it_saves():
    sessions = [edited_session(), edited_session()]
    for session in sessions:
        session.keep(session.snapshot())
    paths = [path for _, path in recovery.recovered()]
    assert [Session.opened(path).desk.work.settings["tie"] for path in paths] == ["off", "off"]
    if os.name == "posix":
        assert {path.stat().st_mode & 0o077 for path in [*paths, recovery.folder()]} == {0}
    sessions[0].save(sessions[0].snapshot(), PATH)
    assert len(recovery.recovered()) == 1


def test_the_oldest_recovered_files_are_pruned():
    for number in range(recovery.KEPT + 3):
        recovery.keep(f"{number}.nnfl", {})
        os.utime(recovery.folder() / f"{number}.nnfl", (number + 1, number + 1))
    kept = [int(path.stem) for _, path in recovery.recovered()]
    assert kept == list(range(recovery.KEPT + 2, 2, -1))


def test_exported_text_cannot_become_a_formula_and_numbers_stay_numbers():
    row = ["=1+1", " @x", "-a", "+b,c", "a\nb", -1.5, -2, 0.1 + 0.2]
    assert list(csv_lines([row])) == ["'=1+1,' @x,'-a,\"'+b,c\",\"a\nb\",-1.5,-2,0.3\n"]
