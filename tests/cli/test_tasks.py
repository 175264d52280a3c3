import json
import subprocess
import sys

import pytest
from support.command import run

import trueink

TASK = "lit_lamp_count"


def test_list_names_every_task_and_describes_one():
    assert [line.split()[0] for line in run("list").out.splitlines()] == trueink.list_tasks()
    assert [task["task"] for task in json.loads(run("list", "--json").out)] == trueink.list_tasks()
    assert json.loads(run("list", TASK, "--json").out)["params"]["target_count"]["allowed"] == [0, 1, 2, 3, 4, 5]
    assert "allowed: 0 to 5" in run("list", TASK).out


def test_sample_writes_what_generate_gives(tmp_path):
    pins = ["--param", "target_count=2", "--param", "object_scale=0.9"]
    assert run("sample", TASK, "--seed", 7, "--level", 2, *pins, "--scale", 0.5, "--out", tmp_path / "é").status == 0
    sample = trueink.generate(TASK, 7, 2, {"target_count": 2, "object_scale": 0.9})
    assert (tmp_path / "é/sample.svg").read_text() == sample.svg
    assert (tmp_path / "é/sample.png").read_bytes() == sample.png(0.5)
    assert json.loads((tmp_path / "é/sample.json").read_text()) == sample.record(0.5)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lit_lamps_count"], "Did you mean 'lit_lamp_count'"),
        ([TASK, "--param", "target_count"], "KEY=VALUE"),
        ([TASK, "--param", "target_count=two"], "must be a whole number"),
        ([TASK, "--param", "target_count=9"], "Allowed: 0 to 5"),
        ([TASK, "--param", "theme=sky", "--param", "theme=mint"], "twice"),
        ([TASK, "--level", "0"], "from 1 to 5"),
        ([TASK, "--scale", "100"], "16,384"),
    ],
)
def test_a_wrong_call_exits_with_2_and_writes_nothing(tmp_path, arguments, message):
    result = run("sample", *arguments, "--out", tmp_path / "out")
    assert (result.status, result.out) == (2, "")
    assert message in result.err
    assert not (tmp_path / "out").exists()


def test_only_an_unedited_sample_is_replaced(tmp_path):
    run("sample", TASK, "--seed", 1, "--out", tmp_path)
    replaced = run("sample", TASK, "--seed", 2, "--out", tmp_path)
    assert replaced.status == 0
    assert "seed 1" in replaced.err
    (tmp_path / "sample.svg").write_text("my drawing")
    assert run("sample", TASK, "--out", tmp_path).status == 2
    assert run("sample", TASK, "--out", tmp_path / "sample.svg").status == 2
    assert (tmp_path / "sample.svg").read_text() == "my drawing"


def test_starting_up_loads_nothing_heavy_and_a_sample_loads_one_scene():
    script = (
        "import sys, trueink.cli.main; print(*sys.modules); trueink.generate('lit_lamp_count'); print(*sys.modules)"
    )
    before, after = (
        line.split() for line in subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    )
    assert not {"numpy", "pydantic", "shapely", "cairosvg", "pyarrow", "jinja2"} & set(before)
    in_scenes = [name.split(".")[2:] for name in after if name.startswith("trueink.tasks.") and name.count(".") > 3]
    assert {scene for _, scene, *_ in in_scenes} == {"shadow_cause"}


def test_listing_the_tasks_imports_none():
    script = "import sys; from trueink.cli.tasks import list_; list_(); sys.exit('numpy' in sys.modules)"
    lines = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert [line.split()[1:] for line in lines if TASK in line] == [["integer", "bbox_set"]]


def test_sample_writes_a_twin_and_list_takes_a_path(toy, tmp_path):
    assert run("sample", "discs/dotted_label", "--twin", "counterfactual", "--out", tmp_path).status == 0
    assert (tmp_path / "sample.svg").read_text() == trueink.generate(toy.id, twin="counterfactual").svg
    assert json.loads(run("list", "discs/dotted_label", "--json").out)["task"] == toy.id
