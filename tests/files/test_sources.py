import io
import os
import subprocess
import sys

import numpy as np
import pytest

from nnfl_tui.files import Pasted, read_matrix, read_patterns
from nnfl_tui.files.options import COLUMNS, LABEL, PICK, READING, SHAPE
from nnfl_tui.files.source import read_text
from nnfl_tui.model import InputError, limits


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"1 0\n\xe9 1", "a.txt, line 2: this is not UTF-8"),
        ("a.txt", "1 0".encode("utf-16-le"), "a.txt, line 1: .*UTF-8"),
        ("a.XLSX", b"PK\xff", "a.XLSX: .*save the sheet as CSV"),
        ("a.npz", b"PK\xff", "a.npz: .*numpy.save"),
        ("a.xbm", b"#define a_width 1", "a.xbm: .*PNG"),
        ("a.png", b"1 0", "a.png: the image is damaged"),
        ("a.npy", npy(np.ones(9))[:-8], "a.npy: the array is damaged"),
        ("a.npy", npy(np.array([{}])), "a.npy: .*holds objects"),
        ("a.npy", npy(np.array(["a"])), "a.npy: the values must be .*numbers"),
        ("a.npy", npy(np.array([1, np.nan])), r"a.npy: the value at \[1\] is nan"),
    ],
)
def test_unreadable_files(write, name, content, message):
    with pytest.raises(InputError, match=message):
        read_patterns(write(name, content))


@pytest.mark.parametrize("reader", [read_patterns, read_matrix])
def test_a_source_is_named_in_messages(reader):
    with pytest.raises(InputError, match="name is empty"):
        reader("")
    with pytest.raises(InputError, match=r"^--probe, line 2"):
        reader(Pasted("1 0\n1 ?", "--probe"))


def test_read_text(write, monkeypatch):
    assert read_text(write("a.txt", "\ufeffsay é")) == "say é"
    with pytest.raises(InputError, match=r"b\.txt: No such file"):
        read_text("b.txt")
    monkeypatch.setattr(limits, "FILE_BYTES", 4)
    with pytest.raises(InputError, match=r"a\.txt: the file is past the limit"):
        read_text("a.txt")


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/fd")
def test_a_pipe():
    out, into = os.pipe()
    os.write(into, b"1010\n")
    os.close(into)
    assert read_patterns(f"/dev/fd/{out}").bits.tolist() == [[1, 0, 1, 0]]
    os.close(out)


@pytest.mark.parametrize(
    ("setting", "text", "value"),
    [
        (SHAPE, "7x5", (7, 5)),
        (LABEL, "3-5", (3, 4, 5)),
        (LABEL, "petal width", ("petal width",)),
        (COLUMNS, "3,1-2,petal width", (3, 1, 2, "petal width")),
        (PICK, "0-2,9,9", (0, 1, 2, 9, 9)),
    ],
)
def test_options_as_text_and_as_values(setting, text, value):
    assert (setting(text), setting(value), setting.show(value)) == (value, value, text)


@pytest.mark.parametrize(
    ("setting", "text"),
    [(SHAPE, "7"), (SHAPE, "999x999"), (LABEL, "0"), (COLUMNS, "0"), (PICK, "0-99999999999")],
)
def test_bad_options(setting, text):
    with pytest.raises(InputError, match=f"{setting.name} must be"):
        setting(text)


def test_every_option_fits_a_form():
    for setting in READING:
        assert setting(setting.show(setting.default)) == setting.default
        assert len(setting.help) <= 60


def test_options_load_no_reader():
    code = "import sys, nnfl_tui.files.options; print([m for m in sys.modules if '.files.' in m])"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert loaded.strip() == "['nnfl_tui.files.options']"
