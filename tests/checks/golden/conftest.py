import pytest
from support.command import run
from support.goldens import LIST


@pytest.fixture
def golden(toy, tmp_path, monkeypatch):
    """The toy, with a folder of format 1."""
    monkeypatch.chdir(tmp_path)
    LIST.parent.mkdir()
    LIST.write_text("format = 1\nevery_task = true\n")
    assert run("golden", "update").status == 0
    return toy
