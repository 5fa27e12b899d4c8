import os

import pytest

os.environ["TEXTUAL_FPS"] = "1000"  # before Textual is imported: a test waits for no frame


@pytest.fixture(autouse=True)
def private_folders(tmp_path, tmp_path_factory, monkeypatch):
    """No test reads or writes the real home, state folder or working directory."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "state"))
    for name in ("NO_COLOR", "NNFL_THEME", "NNFL_ASCII", "TEXTUAL_FPS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def closed_apps(private_folders):
    from tests.ui.user import User

    yield
    User.close_all()
