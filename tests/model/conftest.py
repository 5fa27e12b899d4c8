import pytest

from nnfl_tui.model import compiling


@pytest.fixture(params=["as Python", "compiled"])
def both_ways(request, monkeypatch):
    compiled = request.param == "compiled"
    if compiled:
        pytest.importorskip("numba")
    monkeypatch.setattr(compiling, "PATIENCE", -1 if compiled else float("inf"))
    monkeypatch.setattr(compiling.compiler, "in_use", False)
