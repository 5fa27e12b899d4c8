from pathlib import Path
from unicodedata import normalize

import pytest

from nnfl_tui.files import recovery
from tests.ui.user import User


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("backspace", "one tw"),
        ("left left delete", "one to"),
        ("home right x", "oxne two"),
        ("ctrl+a x ctrl+e y", "xone twoy"),
        ("ctrl+w", "one "),
        ("ctrl+left x", "one xtwo"),
        ("home ctrl+d", "ne two"),
        ("left ctrl+k", "one tw"),
        ("left ctrl+u", "o"),
        ("shift+left*3 x", "one x"),
    ],
)
def test_a_prompt_edits_as_any_text_field_does(keys, text):
    assert User().press("F").type("one two").press(keys).dialog.field.value == text


def test_a_click_moves_the_cursor_in_a_prompt():
    assert User().press("F").type("one two").click("two").type("x").dialog.field.value == "one xtwo"


def test_backspace_in_a_form_takes_one_character():
    assert User().press("s down*8 backspace enter").document.settings["max_sweeps"] == 10


def test_keys_typed_ahead_across_dialogs_all_land():
    user = User(patient=False).press(
        "= 1 1 0 0 enter A s right escape e W 1 escape tab tab end R z enter"
    )
    assert (user.document.names, user.document.patterns[2].data) == (["A", "B", "z"], b"\1\1\0\0")


def test_a_form_says_which_settings_are_not_in_use():
    assert "Not used while the weights are given" in User().answer("e", "W1").press("s").words


def test_a_form_keeps_its_buttons_in_a_small_terminal_and_scrolls_to_the_focus():
    words = User(size=(50, 15)).press("s up").words
    assert all(word in words for word in ("symmetric", "OK", "Cancel", "esc close"))


def test_tab_completes_a_path():
    Path("data").mkdir()
    for name in ("letters-a.txt", "letters-b.txt"):
        Path("data", name).write_text("#.\n.#\n")
    user = User().press("o d tab")
    assert user.press("l tab").dialog.field.value == "data/letters-"
    assert user.press("down tab").dialog.field.value == "data/letters-b.txt"
    assert user.press("enter enter").document.names == ["letters-b"]


def test_the_picker_finds_a_name_however_its_accent_is_written():
    Path(normalize("NFD", "café.txt")).write_text("10\n01\n")
    assert "2 patterns" in User().answer("o", normalize("NFC", "café")).words


@pytest.mark.parametrize("form", ["'{}' ", '"{}"', "{}", "escaped", "url"])
@pytest.mark.parametrize("keys", ["", "2 1 tab tab tab", "o"])
def test_a_dropped_file_opens(form, keys):
    path = Path("my bits.txt").absolute()
    path.write_text("110\n011\n")
    text = {"escaped": path.as_posix().replace(" ", "\\ "), "url": path.as_uri()}.get(
        form, form.format(path)
    )
    user = User().press(keys).paste(text).press("enter" * (keys == "o"))
    assert user.press("enter").document.source == "my bits.txt"


def test_a_save_that_fails_keeps_the_path_that_was_typed():
    user = User().press("space").answer("ctrl+s", "missing/work")
    assert f"cannot write {Path('missing/work.nnfl')}" in user.words
    Path("missing").mkdir()
    assert f"Wrote {Path('missing/work.nnfl')}" in user.press("enter").words


def test_recovered_work_is_deleted_only_after_a_question():
    User().press("space A q")
    user = User().press("ctrl+o delete enter")
    assert recovery.recovered()
    assert not user.press("delete down enter").dialog.shown
    assert not recovery.recovered()


def test_every_command_has_a_key_that_no_editor_or_browser_takes():
    assert User().answer("0", "2x2").document.shape == (2, 2)
    assert "Wrote b.nnfl" in User().answer("ctrl+s", "a").answer("Z", "b").words
    assert User().answer(":", "stored delete").document.names == ["B"]


def test_the_picker_lists_the_home_folder_and_completes_to_a_name():
    (Path.home() / "mine.txt").write_text("10\n01\n")
    assert User().press("o").type("~/").press("tab").dialog.field.value == "~/mine.txt"


def test_a_long_list_in_a_form_shows_its_start():
    user = User().press("x enter")
    assert "0:0.5:0.05" in user.words
    user.type(",".join(f"0.{n * n}" for n in range(1, 20))).press("enter escape x enter")
    assert "0.1,0.4,0.9," in user.words


def test_a_form_says_which_settings_come_into_use():
    user = User().press("s")
    assert "Not used while the update" in user.words
    assert "Not used while the update" not in user.press("down*5 right").words
