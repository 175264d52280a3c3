import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def pip(command, *arguments):
    options = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([sys.executable, "-m", "pip", command, *options, *arguments], check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_outside_the_checkout(tmp_path, source):
    if source == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
    elif not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    site = tmp_path / "site"
    pip("install", next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}", "--target", site)
    apart = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}, "text": True}
    fonts = subprocess.check_output([sys.executable, "-c", "import trueink.resources as r; print(r.FONTS)"], **apart)
    assert Path(fonts.strip()).is_relative_to(site)
    assert all((family / "LICENSE.txt").exists() for family in Path(fonts.strip()).iterdir())
    subprocess.check_output(
        [sys.executable, site / "bin/trueink", "sample", "code_output_label", "--out", "out"], **apart
    )
    assert sorted(file.name for file in (tmp_path / "out").iterdir()) == ["sample.json", "sample.png", "sample.svg"]
