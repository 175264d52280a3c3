"""On each page, the python and sh blocks run in order in one empty folder, and a block with a title is that file."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pages
import pytest
from support.environment import fresh_environment

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.DOTALL | re.MULTILINE)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def runs(language, title):
    return language in ("python", "sh") and not title


@pytest.mark.parametrize("page", [p for p in PAGES if any(runs(*b[:2]) for b in blocks(p))], ids=lambda page: page.stem)
def test_the_examples_run(page, tmp_path):
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "HF_HOME": str(tmp_path / ".cache"),
        "HF_HUB_OFFLINE": "1",
    }
    if any(runs(language, title) and "pip install" in code for language, title, code in blocks(page)):
        environment |= fresh_environment(tmp_path / ".venv", ROOT / "src")
    for language, title, code in blocks(page):
        if title:
            (tmp_path / title).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title).write_text(code, encoding="utf-8")
        elif runs(language, title):
            command = [sys.executable, "-c", code] if language == "python" else ["bash", "-euo", "pipefail", "-c", code]
            done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
            assert done.returncode == 0, f"{code}\n{done.stdout}\n{done.stderr}"


def test_every_link_leads_somewhere_and_every_page_is_linked():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    targets = {(page.parent / link).resolve() for page, link in links}
    assert [target for target in targets if not target.exists()] == []
    assert set(PAGES[1:]) <= targets


def test_the_written_pages_are_current():
    stale = [file.name for file, text in pages.pages().items() if file.read_text(encoding="utf-8") != text]
    assert stale == [], "run `make docs`"
