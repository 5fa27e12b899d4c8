"""However the app ends, the terminal is restored and unsaved edits are kept."""

import signal
import sys

import pytest

from nnfl_tui.files import recovery
from tests.networks import opened
from tests.terminal.pty_app import NNFL, PtyApp, nnfl

CRASHING = """
from nnfl_tui.cli import main
from nnfl_tui.ui.dialogs.help import Help
Help.on_mount = lambda dialog: 1 / 0
main([])
"""


def edit(app):
    """Turn the probe from 1010 to 0010."""
    return app.send("space").wait_for("[0]")


def kept_probes():
    documents = (opened(path).history.document for _, path in recovery.recovered())
    return [document.input.bits.tolist() for document in documents]


def test_quitting():
    with nnfl() as app:
        assert app.left_dirty()
        assert edit(app).send("q").wait_exit() == 0
        assert not app.left_dirty()
        assert b"nnfl open --last" in app.raw
    assert kept_probes() == [[0, 0, 1, 0]]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal(number):
    with nnfl() as app:
        edit(app).process.send_signal(number)
        assert app.wait_exit() == 128 + number
        assert not app.left_dirty()
    assert kept_probes() == [[0, 0, 1, 0]]


def test_a_signal_before_the_first_frame():
    with PtyApp(*NNFL) as app:
        app.wait_until(lambda: app.raw).process.terminate()
        assert app.wait_exit() == 128 + signal.SIGTERM
        assert not app.left_dirty()


@pytest.mark.parametrize(
    ("launcher", "controlling"),
    [((), True), (("sh", "-c", 'trap "" HUP; exec "$@"', "sh"), True), ((), False)],
    ids=["hang-up", "hang-up ignored", "no hang-up sent"],
)
def test_a_closed_terminal(launcher, controlling):
    with PtyApp(*launcher, *NNFL, controlling=controlling) as app:
        edit(app.wait_for("q quit")).hang_up()
        assert app.wait_exit() != 0
    assert kept_probes() == [[0, 0, 1, 0]]


def test_a_signal_while_the_terminal_takes_no_output():
    with nnfl() as app:
        edit(app).stall()
        app.send("?").process.terminate()
        assert app.wait_exit() == 128 + signal.SIGTERM
        assert app.echoes
    assert kept_probes() == [[0, 0, 1, 0]]


def test_open_last_shows_the_edits_of_a_killed_app():
    with nnfl() as app:
        edit(app).wait_until(recovery.recovered).process.kill()
        assert app.wait_exit() == -signal.SIGKILL
    with nnfl("open", "--last") as app:
        assert "[0]" in app.text


def test_a_crash():
    with PtyApp(sys.executable, "-c", CRASHING) as app:
        assert edit(app.wait_for("q quit")).send("?").wait_exit() == 1
        assert not app.left_dirty()
        assert "ZeroDivisionError" in app.text
        report = app.raw[app.raw.index(b"Traceback") :]
        assert b"locals" not in report
        assert report.count(b'"<string>"') == 1  # the line at fault, but not the call of `main`
        assert report.count(b"  File ") == 2  # not lines, which wrap where the paths are long
        assert "nnfl open --last" in app.text
    assert kept_probes() == [[0, 0, 1, 0]]


def test_quitting_does_not_wait_for_a_job():
    with nnfl() as app:
        app.send("x", "against load", "enter", "2000", "enter").wait_for("esc cancels")
        assert app.send("q").wait_exit() == 0
