"""Our own goldens, checked as a user would check theirs."""

import tomllib
from pathlib import Path

import pytest

import trueink

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("case", trueink.golden_cases(ROOT / "golden"), ids=str)
def test_golden(case):
    case.check(report=ROOT / "out" / "golden-diff")


def test_every_task_must_have_goldens():
    assert tomllib.loads((ROOT / "golden" / "cases.toml").read_text())["every_task"] is True


def test_the_goldens_stay_under_25_mb():
    assert sum(file.stat().st_size for file in (ROOT / "golden").rglob("*") if file.is_file()) < 25_000_000
