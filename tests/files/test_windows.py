"""What Windows and its shells do differently, as far as any system can show it."""

import errno
import io
import os
import sys
from pathlib import Path

import pytest

from nnfl_tui.cli import main, output
from nnfl_tui.files import atomic, read_patterns
from nnfl_tui.files.script import read_script
from nnfl_tui.files.source import dropped_paths
from nnfl_tui.model import InputError
from nnfl_tui.ui import terminal
from nnfl_tui.ui.appearance import Appearance
from tests.ui.user import User


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_what_powershell_redirects_to_a_file_is_read(write, encoding):
    name = write("a.txt", "\ufeff1010\r\n0101\r\n".encode(encoding))
    assert read_patterns(name).bits.tolist() == [[1, 0, 1, 0], [0, 1, 0, 1]]


def test_what_powershell_pipes_is_read(monkeypatch):
    piped = io.BytesIO("\ufeff4\r\n".encode())
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(piped, "cp1252"))
    assert output.asker()("How many?") == "4"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (r'"lab\my a.txt" lab\b.txt', [r"lab\my a.txt", r"lab\b.txt"]),
        (r"O'Neil\a.txt O'Neil\b.txt", [r"O'Neil\a.txt", r"O'Neil\b.txt"]),
        (r"& 'lab\my a.txt'", [r"lab\my a.txt"]),
        (r"my\ a.txt it\'s.txt", ["my a.txt", "it's.txt"]),  # as macOS drops them
    ],
)
def test_dropped_files(write, text, names):
    assert dropped_paths(text, Path()) == []
    paths = [Path(write(name, "1")) for name in names]
    assert dropped_paths(text, Path()) == paths


def test_a_dropped_url(write):
    path = Path(write("50% é.txt", "1")).absolute()
    assert dropped_paths(path.as_uri(), Path()) == [path]


def test_a_script_may_write_a_path_with_backslashes(write):
    write("data/bits.txt", "1100\n0011\n0110\n")
    script = write("my.demo", "open data\\bits.txt\r\nexpect 3 patterns\r\n")
    assert User().check(read_script(Path(script))) == 1


def test_a_recording_keeps_a_pasted_backslash():
    User().press("ctrl+r o").paste(r"lab\new").press("escape ctrl+r enter")
    script = Path("recorded.demo").read_text("utf-8").replace("press escape", r"expect lab\new")
    Path("recorded.demo").write_text(script, "utf-8")
    assert User().check(read_script(Path("recorded.demo"))) == 1


def test_a_file_that_another_program_holds(monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    with monkeypatch.context() as patch, pytest.raises(InputError, match="close any program"):
        patch.setattr(sys, "platform", "win32")
        patch.setattr(Path, "replace", refuse)
        atomic.write_text(Path("a.csv"), ["1"])
    assert not list(Path().iterdir())


@pytest.mark.parametrize(("platform", "decoded"), [("win32", True), ("darwin", False)])
def test_kitty_keys_are_decoded_where_textual_always_asks_for_them(monkeypatch, platform, decoded):
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", environment := {})
        patch.setattr(sys, "platform", platform)
        terminal.prepare(Appearance())
    assert ("TEXTUAL_DISABLE_KITTY_KEY" not in environment) == decoded


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the shell does it")
def test_wildcards_are_expanded(write, monkeypatch, capsys):
    write("a.txt", "1100"), write("b.txt", "0011")
    monkeypatch.setattr("sys.argv", ["nnfl", "run", "hopfield", "*.txt"])
    with pytest.raises(SystemExit):
        main()
    assert "2 patterns" in capsys.readouterr().out
