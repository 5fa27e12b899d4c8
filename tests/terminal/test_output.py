"""What the app sends suits the terminal, and is no more than it needs to send."""

import ast
import re
from pathlib import Path

import pytest

import nnfl_tui
from nnfl_tui.ui.appearance import Appearance
from tests.terminal.pty_app import nnfl
from tests.ui.user import User

COLOURS = {*range(30, 50), *range(90, 108)}
POSITION = re.compile(r"step \d+ of")


def tour(app):
    """Run each network, and return every attribute and colour code that was sent."""
    for screen in "123":
        app.send(screen).wait_until(lambda: not POSITION.search(app.text))
        app.send("a").wait_until(lambda: POSITION.search(app.text)).settle()
    sequences = re.findall(rb"\x1b\[([\d;]+)m", app.raw)
    return {int(code) for sequence in sequences for code in sequence.split(b";")}


def test_16_colours():
    with nnfl(TERM="xterm") as app:
        codes = tour(app)
        assert codes & COLOURS
        assert not codes & {38, 48}


def test_no_colour_still_shows_the_bits_and_the_cursor():
    with nnfl(NO_COLOR="1") as app:
        assert app.cell("[1]").reverse
        assert not tour(app) & COLOURS - {39, 49}


@pytest.mark.parametrize(("key", "second"), [("e", "0100 recalls"), (":", "Take the next")])
def test_no_colour_still_shows_which_item_is_chosen(key, second):
    with nnfl(NO_COLOR="1") as app:
        assert not app.send(key).wait_for(second).cell(second).underscore
        app.send("down").wait_until(lambda: app.cell(second).underscore)


def test_the_c_locale_gets_ascii(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    assert Appearance.detect().ascii


def test_output_that_is_not_utf8_is_ascii():
    with nnfl(PYTHONIOENCODING="latin-1") as app:
        tour(app)
        assert app.raw.isascii()
        assert b"\\u" not in app.raw


def test_a_style_ends_with_its_text():
    with nnfl("art1") as app:
        assert app.cell("ART1").bg != app.cell("The book's run").bg
        assert app.cell("━┓").fg == app.cell("┏").fg


def test_the_light_theme_and_the_switch_to_dark():
    with nnfl("--theme", "light", COLORTERM="truecolor") as app:
        assert b"38;2;" not in app.raw  # palette indices, even where more are offered
        assert app.cell("Stored").bg == "ffffff"
        app.send("T").wait_until(lambda: app.cell("Stored").bg == "1c1c1c")


def test_the_light_theme_in_16_colours_has_no_pale_text():
    with nnfl("--theme", "light", TERM="xterm") as app:
        assert (app.cell("Probe").fg, app.cell("-3").fg) == ("blue", "blue")


def test_byte_budgets_and_silence_when_idle():
    with nnfl(size=(120, 40)) as app:

        def cost(key, shown):
            before = len(app.settle().raw)
            return len(app.send(key).wait_for(shown).settle().raw) - before

        cost("right", "[0]")  # the first move also changes the status line
        assert cost("right", "[1]") <= 400
        assert cost("space", "[0]") <= 2500
        assert not app.settle(0.3).read(1.2)  # long enough to span the write for recovery


@pytest.mark.parametrize(("key", "shown"), [(":", "Toggle"), ("s", "rule"), ("=", "4 bits")])
def test_a_dialog_is_silent_when_idle(key, shown):
    with nnfl() as app:
        assert not app.send(key).wait_for("esc close").wait_for(shown).settle(0.45).read(0.8)


def test_the_footer_follows_a_dialog_that_opens_at_the_end_of_a_burst():
    with nnfl() as app:
        assert "q quit" not in app.send(*["space", "right"] * 50, "?").wait_for("esc close").text


def test_a_held_key_that_opens_and_closes_a_dialog_is_painted_in_the_end():
    with nnfl() as app:
        first = app.settle().text
        app.send("?" * 9).wait_for("esc close").send("?" * 7)
        app.wait_until(lambda: app.text == first)


def test_a_new_layout_is_sent_once():
    with nnfl(size=(120, 40)) as app:
        before = len(app.settle().raw)
        app.send("z").wait_until(lambda: "╭" not in app.text).settle()
        assert app.raw[before:].count(b"Probe") == 1


def test_partial_repaints_add_up_to_the_whole_frame():
    user = User(size=(120, 40))
    with nnfl(size=(120, 40)) as app:
        for keys in ("n", "n ?", "escape", "z", "z 3", "a", "s", "escape 2", "e", "escape 1 tab"):
            frame = user.press(keys).text
            app.send(*keys.split()).wait_until(lambda frame=frame: app.text == frame, frame)


def test_every_glyph_in_the_source_has_a_stand_in_of_its_width():
    drawing = [
        path
        for part in ("ui", "session", "networks")
        for path in (Path(nnfl_tui.__file__).parent / part).rglob("*.py")
        if path.name != "command.py"  # the command line's, which reads more than it prints
    ]
    glyphs = {
        glyph
        for path in drawing
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        for glyph in node.value
        if not glyph.isascii()
    }
    stand_ins = {glyph: Appearance(ascii=True).glyphs(glyph) for glyph in glyphs}
    assert "█" in stand_ins
    assert {g for g, text in stand_ins.items() if text == "?" or len(text) != 1} == set()


@pytest.mark.parametrize(
    ("term", "colours"),
    [("tmux-256color", 256), ("xterm-ghostty", 256), ("alacritty", 256), ("linux", 16)],
)
def test_colours_are_known_from_term_alone_as_over_ssh(monkeypatch, term, colours):
    monkeypatch.delenv("COLORTERM", raising=False)
    monkeypatch.setenv("TERM", term)
    assert Appearance.detect().colours == colours


def test_the_status_under_a_dialog_follows_a_burst_of_typing():
    with nnfl() as app:
        assert app.send("e").wait_for("0100 recalls").send("Too many").wait_for("Ten similar").text


def test_one_pane_has_the_heavy_border_after_a_dialog():
    with nnfl() as app:
        app.send("2e").wait_for("XOR").send("letter", "enter").wait_for("Scores").settle()
        app.send("tab").wait_for("┏━ Scores").wait_until(lambda: app.text.count("┏") == 1)
