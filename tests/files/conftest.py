import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Make a file in an empty current folder, so that messages show its short name."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write
