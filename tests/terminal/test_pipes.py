"""Away from a terminal the app declines, and the other commands keep quiet."""

import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

from tests.terminal.pty_app import NNFL, PATIENCE, PtyApp

ENDLESS = ("sweep", "capacity", "--neurons", "600", "--trials", "1000")
INTERRUPTED_IMPORT = """
import signal, sys
sys.addaudithook(
    lambda event, details: event == "import"
    and details[0] == {!r}
    and signal.raise_signal(signal.SIGINT)
)
from nnfl_tui.cli import main
main(["run", "hopfield"])
"""


def run(*command, **options):
    return subprocess.run(command, stderr=PIPE, timeout=PATIENCE, check=False, **options)


@pytest.mark.parametrize("redirection", ["</dev/null", ">/dev/null", "2>errors"])
def test_the_app_needs_a_terminal_on_every_stream(redirection, tmp_path):
    (tmp_path / "errors").touch()
    with PtyApp("sh", "-c", f'exec "$@" {redirection}', "sh", *NNFL) as app:
        assert app.wait_exit() == 2
        hint = app.raw + (tmp_path / "errors").read_bytes()
    assert b"ssh -t" in hint
    assert b"nnfl run" in hint


def test_the_app_declines_a_dumb_terminal():
    with PtyApp(*NNFL, TERM="dumb") as app:
        assert app.wait_exit() == 2
        assert "nnfl run" in app.text
        assert b"\x1b" not in app.raw


def test_a_pipe_gets_no_colour_and_no_progress_bar():
    done = run(*NNFL, "sweep", "capacity", "--neurons", "150", stdout=PIPE)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"load" in done.stdout
    assert not set(b"\x1b\r") & set(done.stdout)


def test_a_terminal_gets_a_progress_bar_which_ctrl_c_clears():
    with PtyApp(*NNFL, *ENDLESS) as app:
        assert app.wait_for("%").send("ctrl+c").wait_exit() == 130
        assert not app.text.strip("^C \n")


def test_a_closed_pipe_is_quiet():
    with subprocess.Popen([*NNFL, "book", "art1"], stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 1


@pytest.mark.parametrize("redirection", [">&-", ">/dev/full"])
def test_output_that_cannot_be_written_is_one_line(redirection):
    done = run("sh", "-c", f'exec "$@" {redirection}', "sh", *NNFL, "book", "art1")
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize("module", ["click", "numpy.linalg", "nnfl_tui.networks.hopfield.document"])
def test_ctrl_c_during_start_up_is_quiet(module):
    done = run(sys.executable, "-c", INTERRUPTED_IMPORT.format(module))
    assert done.returncode in (130, -signal.SIGINT)
    assert not done.stderr.strip()


def test_redirected_output_is_utf8_whatever_the_locale(tmp_path, monkeypatch):
    (tmp_path / "t.csv").write_text("0,да\n1,нет\n", encoding="utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "нет".encode() in run(*NNFL, "run", "perceptron", "t.csv", stdout=PIPE).stdout
