import hashlib
import tomllib

import pytest

import trueink
from trueink.engine import registry
from trueink.engine.entry import Entry
from trueink.engine.registry import find
from trueink.engine.suites import SUITES
from trueink.resources import TEMPLATES

CORE = SUITES["suite:core"]
SCOPED = "task_icons__named_field__scoped_attribute_count"


@pytest.fixture
def with_later_tasks(monkeypatch):
    """Tasks that repeat a released name, end as one does, or repeat each other's."""
    names = ("scoped_attribute_count", "and_count", "far_light_source_label", "brand_new_value")
    later = [Entry("pages", scene, name, "questions") for scene in ("sheet", "slide") for name in names]
    entries = {**registry._entries(), **{entry.id: entry for entry in later}}
    monkeypatch.setattr(registry, "_entries", lambda: entries)


def test_the_core_suite_is_the_25_tasks_of_the_first_release():
    assert trueink.list_tasks("suite:core") == list(CORE)
    assert hashlib.sha256("\n".join(CORE).encode()).hexdigest()[:16] == "6a5da6e940784006"


def test_the_broad_suite_is_frozen_at_287_tasks_in_11_domains():
    broad = trueink.list_tasks("suite:broad")
    assert (len(broad), len({id.split("__")[0] for id in broad})) == (287, 11)
    assert hashlib.sha256("\n".join(broad).encode()).hexdigest()[:16] == "28b4d8632fa71f55"


@pytest.mark.parametrize("name", ["benchmark", "training", "easy_to_hard"])
def test_a_released_starter_keeps_its_tasks(name):
    recipe = tomllib.loads((TEMPLATES / "recipes" / f"{name}.toml").read_text())
    assert {entry["task"] for entry in recipe["tasks"]} == {"suite:core"}


def test_every_tail_that_named_a_released_task_still_names_it(with_later_tasks):
    for id in CORE:
        for tail in (id[start:] for start in range(len(id))):
            if sum(other.endswith(tail) for other in CORE) == 1:
                assert find(tail).id == id
    assert find("scoped_attribute_count").id == SCOPED


def test_a_repeated_name_is_told_apart_by_its_scene(with_later_tasks):
    assert find("sheet/scoped_attribute_count").id == "task_pages__sheet__scoped_attribute_count"
    assert find("icons/named_field/scoped_attribute_count").id == SCOPED
    with pytest.raises(trueink.UsageError, match="could be: sheet/brand_new_value, slide/brand_new_value"):
        find("brand_new_value")
    for wrong in ("heet/and_count", "icons/sheet/and_count"):
        with pytest.raises(trueink.UsageError, match="Did you mean 'sheet/and_count'"):
            find(wrong)


def test_tasks_are_selected_by_id_tail_path_domain_scene_glob_or_suite():
    shadows = [task for task in CORE if "__shadow_cause__" in task]
    for selectors in (
        "shadow_cause",
        "physics/shadow_cause",
        "physics__shadow*",
        "shadow_cause/*",
        [*shadows, "lamp_count"],
    ):
        assert trueink.list_tasks(selectors) == shadows
    assert set(shadows) <= set(trueink.list_tasks("physics"))
    assert trueink.list_tasks("*") == trueink.list_tasks(select=None) == sorted(registry._entries())


@pytest.mark.parametrize(
    ("selectors", "message"),
    [
        ("phisics", "Did you mean 'physics'"),
        ("zz*", "No task matches"),
        ([], "No task was named"),
        ("suite:cor", "Did you mean 'suite:core'"),
        (7, "named by a string"),
    ],
)
def test_a_wrong_selector(selectors, message):
    with pytest.raises(trueink.UsageError, match=message):
        trueink.list_tasks(selectors)
