"""Each contract can fail."""

import re
from importlib import import_module
from pathlib import Path

import pytest

import trueink
from trueink.authoring import Ink, Look
from trueink.kit.themes import load_theme
from trueink.picture import load_font
from trueink.testing import check_refused, contract_cases

MANUAL = Path(__file__).parents[2] / "docs" / "authoring.md"
SCENE, QUESTIONS, WORDING = "tanks/scene.py", "tanks/questions.py", "prompts/tanks/tanks_v1.json"
GAP, COUNT = "tanks/level_gap_value", "tanks/open_above_count"
FAULTS = {
    "canvas": (SCENE, "page(SMALL,", "page(Box(0, 0, 900, 672),", f"{GAP}/records_and_twins", "would resize"),
    "wording": (WORDING, "reaches tick", "reaches  tick", f"{GAP}/records_and_twins", "the wording holds"),
    "twins": (SCENE, "edits=edits", "edits=lambda tanks, rng: []", f"{GAP}/records_and_twins", "counterfactual"),
    "levels": (SCENE, "(6, 8, 10,", "(6, 6, 10,", f"{GAP}/parameters_and_levels", "levels 1 and 2"),
    "operands": (WORDING, "{second}", "another", f"{GAP}/prompt_states_the_question", "that the prompt omits"),
    "slot": (WORDING, "{level}", "{height}", f"{GAP}/records_and_twins", "slot {height}, but is given only"),
    "field": (QUESTIONS, 'Above("level"', 'Above("levl"', f"{COUNT}/small_audit", "field 'levl'.*'level', 'valve'"),
    "operand": (QUESTIONS, 'Has("valve", "open")', 'Has("valve")', f"{COUNT}/small_audit", "operand 'valve'"),
    "comma": (QUESTIONS, '{name}",)', '{name}")', f"{COUNT}/small_audit", "with the comma"),
    "witnesses": (QUESTIONS, '"bbox_set"', '"bbox"', f"{GAP}/records_and_twins", "grouped as a bbox is"),
    "shortcuts": (QUESTIONS, "shortcuts=[", "shortcuts=[] and [", f"{GAP}/small_audit", "shortcuts"),
    "contrast": (SCENE, "theme.accent", '"#203050"', "tanks/looks", "faint.*It needs 3:1"),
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


def test_the_manuals_chart_reads_back():
    code = re.search(r'title="points.py"\n(.*?)```', MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    exec(code, example := {})
    look, values = Look(load_theme("snow"), load_font("go"), "plain", {}, ()), {"Lathe": 7, "Press": 12}
    assert example["values_in"](Ink(example["draw"](values, look))) == values


@pytest.mark.parametrize("module", ["trueink.authoring", "trueink.authoring.charts", "trueink.authoring.graphs"])
def test_the_manual_describes_every_name_for_authors(module):
    section = MANUAL.read_text(encoding="utf-8").split(f"\n## `{module}`\n")[1].split("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (.*?) \| ", section, re.MULTILINE))
    described = set(re.findall(r"`(\w+)[`(]", first_cells))
    assert described == set(import_module(module).__all__)
