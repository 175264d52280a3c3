import json
import shutil
import sys

import pytest
from distributed import LocalCluster
from support.command import run
from support.inspected import saved, true_reply
from support.stored import built, contents

import trueink
from trueink.resources import FONTS

GAP, COUNT = TASKS = ["task_acme__tanks__level_gap_value", "task_acme__tanks__open_above_count"]
WORDING = "prompts/tanks/tanks_v1.json"


def test_its_tasks_carry_its_name_and_version_and_answer_to_every_kind_of_name(install):
    install()
    for selector in ("acme", "tanks", "acme/tanks", "acme/tanks/*", "task_acme__*", ["level_gap_value", COUNT]):
        assert trueink.list_tasks(selector) == TASKS
    record = trueink.generate("acme/tanks/level_gap_value", twin="counterfactual").record()
    assert (record["task"], record["domain"]) == (GAP, "acme")
    assert {"plugin": "acme-scenes", "plugin_version": "1.2"}.items() <= record["versions"].items()
    with pytest.raises(trueink.UsageError, match="Did you mean 'acme'"):
        trueink.list_tasks("acne")
    listed = run("list")
    assert "acme" not in listed.out and "`trueink list acme`" in listed.err


def test_it_changes_no_built_in_name_and_is_not_even_imported_for_one(install):
    names = [None, "*", "*_count", "suite:core", "maze", "maze/*", "nearest_exit_label", "maze/nearest_exit_label"]
    before = list(map(trueink.list_tasks, names))
    package = install()
    package.edit("tanks/__init__.py", "level_gap_value", "nearest_exit_label")
    package.edit("tanks/questions.py", "LEVEL_GAP_VALUE", "NEAREST_EXIT_LABEL")
    package.edit(WORDING, "level_gap_value", "nearest_exit_label")
    (package.source / "tanks").rename(package.source / "maze")
    (package.source / "prompts/tanks").rename(package.source / "prompts/maze")

    assert list(map(trueink.list_tasks, names)) == before
    assert "acme" not in sys.modules
    assert trueink.generate("acme/maze/nearest_exit_label").record()["domain"] == "acme"


def test_two_packages_with_the_same_names_are_told_apart_and_loaded_apart(install):
    install(), install("globex")
    assert trueink.list_tasks(GAP) == [GAP] and "globex" not in sys.modules
    with pytest.raises(trueink.UsageError, match="acme/tanks/level_gap_value, globex/tanks/level_gap_value"):
        trueink.generate("level_gap_value")


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("__init__.py", '"""Tasks', 'import not_there\n"""Tasks', "No module named 'not_there'"),
        ("__init__.py", '"""Tasks', 'raise SystemExit(3)\n"""Tasks', "SystemExit: 3"),
        ("tanks/scene.py", "FULL = 10", "FULL = 1 / 0", "scene.py, line 23"),
        ("tanks/scene.py", "FULL = 10", "FULL =", "SyntaxError"),
        ("tanks/questions.py", "LEVEL_GAP_VALUE =", "LEVEL_GAP_VALUE = 1, ", "must be a Task"),
        ("tanks/questions.py", "LEVEL_GAP_VALUE", "GAP", "LEVEL_GAP_VALUE"),
        ("tanks/__init__.py", "TASKS", "tasks", "declares no TASKS"),
        ("tanks/__init__.py", "level_gap_value", "maze__gap", "cannot be named 'maze__gap'"),
        (WORDING, "level_gap_value", "gap", "must word the task level_gap_value"),
        (WORDING, '"version": 1,', '"version": 1', "not valid JSON"),
    ],
)
def test_one_that_fails_to_load_gets_one_warning_and_breaks_nothing_else(install, caplog, file, old, new, cause):
    install("broken").edit(file, old, new)
    install()
    assert trueink.list_tasks("tanks") == TASKS
    assert run("list").status == 0
    refused = run("list", "broken/tanks")
    assert refused.status == 2 and "did not load" in refused.err
    (warning,) = caplog.messages
    assert "'broken' tasks of broken-scenes" in warning and cause in warning and "\n" not in warning


@pytest.mark.parametrize(
    ("domain", "cause"), [("charts", "built-in domain"), ("charts__table", "cannot be named"), ("acme", "claims")]
)
def test_it_cannot_take_another_domain(install, caplog, domain, cause):
    charts = trueink.list_tasks("charts")
    install(), install("thief", domain)
    assert run("list").status == 0
    (warning,) = caplog.messages
    assert "thief-scenes" in warning and cause in warning
    assert trueink.list_tasks("charts") == charts


def test_it_has_fonts_of_its_own(install):
    package = install()
    axis = 'font: Annotated[str, Axis("The font.", ("stencil", "go", "lost"), look=True)]'
    package.edit("tanks/scene.py", "class Params(TaskParams):", f"class Params(TaskParams):\n    {axis}")
    shutil.copytree(FONTS / "comic-neue", package.source / "fonts" / "stencil")
    own, ours = (trueink.generate(GAP, params={"font": font}) for font in ("stencil", "go"))
    assert own.svg != ours.svg and own.record()["trace"]["render_spec"]["style"]["font"] == "stencil"
    with pytest.raises(trueink.DataError, match=r"no font 'lost'.*acme/fonts/lost"):
        trueink.generate(GAP, params={"font": "lost"})


def test_wording_reads_as_it_is_really_saved(install):
    file = install().source / WORDING
    file.write_bytes(b"\xef\xbb\xbf\r\n" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert trueink.list_tasks("acme") == TASKS


def test_its_goldens_outlive_a_new_version_and_an_update_of_other_tasks(install, forget, tmp_path):
    package, where = install(), ("--dir", tmp_path / "golden")
    assert run("golden", "update", "--task", "acme", *where).status == 0
    stored = sorted((tmp_path / "golden").rglob("*"))
    for others in (("--task", GAP), ()):
        assert run("golden", "update", *others, *where).status == 0
    assert sorted((tmp_path / "golden").rglob("*")) == stored

    check = ("golden", "check", *where, "--report", tmp_path / "report")
    (package.metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: acme-scenes\nVersion: 2.0\n")
    forget()
    assert "6 of 6" in run(*check).out
    package.edit("tanks/scene.py", "PIXELS_A_UNIT = 18", "PIXELS_A_UNIT = 17")
    forget()
    assert "0 of 6" in run(*check).out

    shutil.rmtree(package.metadata)
    forget()
    assert run("golden", "update", *where).status == 1
    assert sorted((tmp_path / "golden").rglob("*")) == stored


def test_its_dataset_needs_no_package_and_imports_none(install, forget, tmp_path):
    package = install()
    data = built(tmp_path / "data", "--task", "acme", "--count", 2, "--workers", 1)
    package.edit("__init__.py", '"""Tasks', f'open({str(tmp_path / "imported")!r}, "w").close()\n"""Tasks')
    for turn in ("installed", "removed"):
        forget()
        rows = list(trueink.open_dataset(data))
        assert sorted(row.record(scale=2)["task"] for row in rows) == TASKS and rows[0].png(0.5)
        replies = saved(tmp_path, [(row.record(), true_reply(row.record())) for row in rows], turn)
        assert json.loads(run("score", data, replies, "--json").out)["overall"]["accuracy"] == 1
        assert run("validate", data, "--workers", 1).status == 0
        assert run("view", data, "--replies", replies, "--out", tmp_path / f"{turn}-site", "--workers", 1).status == 0
        for kind in ("sft", "coco"):
            assert run("export", data, "--format", kind, "--out", tmp_path / f"{turn}-{kind}").status == 0
        shutil.rmtree(package.metadata, ignore_errors=True)
    assert not (tmp_path / "imported").exists()


def test_a_cluster_makes_the_same_rows_and_a_worker_without_the_package_is_refused(install, tmp_path):
    package, build = install(), ("--task", "acme", "--count", 4, "--shard-size", 2)
    options = {"n_workers": 1, "local_directory": tmp_path / "dask", "dashboard_address": None}
    with LocalCluster(processes=True, host="127.0.0.1", **options) as cluster, cluster.get_client() as client:
        on_cluster = (*build, "--scheduler", cluster.scheduler_address)
        assert contents(built(tmp_path / "far", *on_cluster)) == contents(built(tmp_path / "near", *build))
        shutil.rmtree(package.metadata)
        client.run(exec, "from trueink.engine import plugins; plugins.installed.cache_clear()", {})
        refused = run("build", *on_cluster, "--out", tmp_path / "refused")
    assert refused.status == 1 and "the same packages of tasks" in refused.err
