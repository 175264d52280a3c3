"""Each contract can fail."""

import re
from importlib import import_module
from pathlib import Path

import pytest

import trueink
from trueink.testing import check_refused, contract_cases

SCENE, QUESTIONS, WORDING = "tanks/scene.py", "tanks/questions.py", "prompts/tanks/tanks_v1.json"
GAP = "tanks/level_gap_value"
FAULTS = {
    "canvas": (SCENE, "page(SMALL,", "page(Box(0, 0, 900, 672),", f"{GAP}/records_and_twins", "would resize"),
    "wording": (WORDING, "reaches tick", "reaches  tick", f"{GAP}/records_and_twins", "the wording holds"),
    "twins": (SCENE, "edits=edits", "edits=lambda tanks, rng: []", f"{GAP}/records_and_twins", "counterfactual"),
    "levels": (SCENE, "(6, 8, 10,", "(6, 6, 10,", f"{GAP}/parameters_and_levels", "levels 1 and 2"),
    "shortcuts": (QUESTIONS, "shortcuts=[", "shortcuts=[] and [", f"{GAP}/small_audit", "shortcuts"),
    "contrast": (SCENE, "theme.accent", '"#203050"', "tanks/looks", "faint"),
    "hashing": (SCENE, 'stream("tank", name)', "stream(hash(name))", "tanks/any_process", "another process"),
}


@pytest.mark.parametrize(("file", "old", "new", "contract", "said"), FAULTS.values(), ids=FAULTS)
def test_a_fault_breaks_its_contract(install, file, old, new, contract, said):
    install().edit(file, old, new)
    with pytest.raises((AssertionError, trueink.Error), match=said):
        {case.id: case for case in contract_cases("acme")}[contract].check()


def test_no_tasks_is_a_failure():
    (case,) = contract_cases("not_installed")
    with pytest.raises(trueink.UsageError, match="not_installed"):
        case.check()


def test_a_drawing_that_is_accepted_fails_the_check_for_refusal(install):
    install()
    with pytest.raises(AssertionError, match="the engine accepted it"):
        check_refused(f"acme/{GAP}", import_module("acme.tanks.scene").draw)


@pytest.mark.parametrize("module", ["trueink.authoring", "trueink.authoring.charts", "trueink.authoring.graphs"])
def test_the_manual_describes_every_name_for_authors(module):
    page = (Path(__file__).parents[2] / "docs" / "authoring.md").read_text(encoding="utf-8")
    section = page.split(f"\n## `{module}`\n")[1].split("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (.*?) \| ", section, re.MULTILINE))
    described = set(re.findall(r"`(\w+)[`(]", first_cells))
    assert described == set(import_module(module).__all__)
