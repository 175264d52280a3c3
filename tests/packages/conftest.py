import importlib
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from support.command import run

from trueink.engine import plugins


class Package(NamedTuple):
    source: Path
    metadata: Path

    def edit(self, file, old, new):
        text = (self.source / file).read_text()
        assert old in text
        (self.source / file).write_text(text.replace(old, new))


def forget_packages(folder):
    plugins.installed.cache_clear()
    plugins.entries_of.cache_clear()
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(folder)):
            del sys.modules[name]
    importlib.invalidate_caches()


@pytest.fixture
def forget(tmp_path):
    """A function that makes this process find and import the test's packages afresh, as a new one would."""
    yield lambda: forget_packages(tmp_path)
    forget_packages(tmp_path)


@pytest.fixture
def install(tmp_path, monkeypatch, forget):
    """A function that puts a package from `trueink new` on the path, with the metadata that pip would write."""
    site = tmp_path / "site-packages"
    site.mkdir()
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=":")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def install(name="acme", domain=None):
        assert run("new", name, "--out", tmp_path / name).status == 0
        (metadata := site / f"{name}_scenes-1.2.dist-info").mkdir()
        (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}-scenes\nVersion: 1.2\n")
        (metadata / "entry_points.txt").write_text(f"[trueink.tasks]\n{domain or name} = {name}\n")
        source = (tmp_path / name / "src" / name).rename(site / name)
        forget()
        return Package(source, metadata)

    return install
