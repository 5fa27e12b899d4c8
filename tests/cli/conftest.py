import io
import json
from pathlib import Path
from typing import NamedTuple

import pytest

from nnfl_tui.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)


@pytest.fixture
def nnfl(capsys, monkeypatch):
    """Run a command line. Keyword arguments are files to make first: `a_txt` is a.txt."""

    def run(line, stdin="", **files):
        for name, text in files.items():
            Path(name.replace("_", ".")).write_text(text, "utf-8")
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        with pytest.raises(SystemExit) as ended:
            main(line.split())
        return Outcome(ended.value.code, *capsys.readouterr())

    return run
