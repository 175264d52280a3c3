import dataclasses
import json
import pickle

import numpy as np
import pytest

import trueink
from trueink.engine import registry
from trueink.errors import Reject
from trueink.legacy.task import Solution
from trueink.records.reframe import worked_solution
from trueink.tasks.physics.shadow_cause import light_source_label as shadow

TASK = "light_source_label"


@pytest.fixture
def patch(monkeypatch):
    return lambda **changes: monkeypatch.setattr(shadow, "TASK", dataclasses.replace(shadow.TASK, **changes))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"task": "light_sorce_label"}, "Did you mean 'light_source_label'"),
        ({"task": "label"}, "ambiguous"),
        ({"task": None}, "named by a string"),
        ({"seed": -1}, "seed must be a whole number from 0"),
        ({"seed": 2**53}, "seed must"),
        ({"seed": 1.5}, "seed must"),
        ({"seed": True}, "seed must"),
        ({"level": 6}, "level must be a whole number from 1 to 5"),
        ({"level": "3"}, "level must"),
        ({"params": ["theme"]}, "must map"),
        ({"params": {"shadow_directon": "north"}}, "Did you mean 'shadow_direction'"),
        ({"params": {"shadow_direction": "North"}}, r"Did you mean 'north'\? Allowed: east, "),
        ({"params": {"shadow_direction": 3}}, "shadow_direction must be a string"),
        ({"params": {"object_scale": "1"}}, "object_scale must be a number, not '1'. Allowed: 0.8 to 1"),
        ({"params": {"object_scale": True}}, "must be a number"),
        ({"params": {"object_scale": float("nan")}}, "cannot be nan"),
        ({"params": {"query_id": "double"}}, "Allowed: single"),
    ],
)
def test_a_mistake_is_named_with_what_is_allowed(arguments, message):
    with pytest.raises(trueink.UsageError, match=message):
        trueink.generate(**{"task": TASK, **arguments})


def test_numpy_values_count_as_plain_ones():
    plain = trueink.generate("lit_lamp_count", 5, 2, {"target_count": 3, "theme": "sky"})
    assert (
        trueink.generate(
            "lit_lamp_count", np.int64(5), np.int8(2), {"theme": np.str_("sky"), "target_count": np.int64(3)}
        )
        == plain
    )


def test_tasks_are_selected_by_id_tail_domain_scene_or_glob():
    physics = [task for task in trueink.list_tasks() if task.startswith("task_physics__")]
    for selectors in ("physics", "shadow_cause", "physics__*", [*physics, TASK]):
        assert [entry.id for entry in registry.select(selectors)] == physics
    for selectors, message in (
        ("phisics", "Did you mean 'physics'"),
        ("zz*", "No task matches"),
        ([], "No task was named"),
    ):
        with pytest.raises(trueink.UsageError, match=message):
            registry.select(selectors)


def test_a_rejection_is_retried_with_new_content_and_the_same_parameters(patch):
    seen = []

    def build(rng, params, style):
        seen.append((rng.random(), params))
        if len(seen) < 4:
            raise Reject("too plain")
        return shadow.build(rng, params, style)

    patch(build=build)
    assert trueink.generate(TASK).record()["trace"]["render_spec"]["rejections"]["too plain"] == 3
    assert [len(set(column)) for column in zip(*seen, strict=True)] == [len(seen), 1]


def test_when_attempts_run_out_the_error_names_task_seed_and_commonest_reason(patch):
    def build(rng, params, style):
        raise Reject("it is rare" if rng.chance(0.1) else "it is common")

    patch(build=build)
    with pytest.raises(trueink.GenerationError, match=rf"{TASK}, seed 9, .* because it is common"):
        trueink.generate(TASK, 9)


def test_no_other_exception_is_retried(patch):
    patch(build=lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        trueink.generate(TASK)


def test_a_solver_that_disagrees_with_the_builder_raises(patch):
    patch(solve=lambda picture: Solution("A", picture["lamp-A"]))
    with pytest.raises(trueink.GenerationError, match="aimed at 'B', but the solver found 'A'"):
        trueink.generate(TASK, params={"correct_option_letter": "B"})


def test_a_sample_pickles_shows_itself_and_keeps_its_record_to_itself():
    sample = trueink.generate(TASK, 3)
    sample.record()["trace"].clear()
    copy = pickle.loads(pickle.dumps(sample))
    assert (copy.record(), copy.png()) == (trueink.generate(TASK, 3).record(), sample.png())
    assert '<img src="data:image/png;base64,' in sample._repr_html_()
    assert repr(sample) == f"<Sample task_physics__shadow_cause__{TASK} seed=3 level=3>"


def test_scale_and_frame_move_the_annotation_and_the_prompt_but_not_the_trace():
    sample = trueink.generate(TASK, 3)
    base, large = sample.record(), sample.record(1.37)
    x0, y0, x1, y1 = box = base["annotation_gt"]["value"]
    assert sample.image(1.37).size == (large["width"], large["height"]) == (1534, 1228)
    assert large["annotation_gt"]["value"] == pytest.approx(np.multiply(box, (1534 / 1120, 1228 / 896) * 2), abs=0.006)
    assert "1534x1228" in large["prompt_variants"]["answer_and_annotation"]
    flipped = sample.record(2, "unit1000_yx")
    assert flipped["annotation_gt"]["value"] == [round(v) for v in (y0 / 0.896, x0 / 1.12, y1 / 0.896, x1 / 1.12)]
    assert "[y_min, x_min, y_max, x_max]" in flipped["prompt_variants"]["answer_and_annotation"]
    assert json.dumps(flipped["annotation_gt"]["value"]) in worked_solution(flipped)
    assert sample.record(frame="percent")["annotation_gt"]["value"][0] == round(x0 / 11.2, 1)
    assert all(other[key] == base[key] for other in (large, flipped) for key in ("trace", "instance_id"))
    with pytest.raises(trueink.UsageError, match="Did you mean 'pixel'"):
        sample.record(frame="pixels")


def test_a_points_radius_grows_with_the_image():
    sample = trueink.generate("missing_code_symbol_label", params={"missing_ring": "outer"})
    small, large = (sample.record(scale)["reward_contract"]["point_radius"] for scale in (1, 4))
    assert (small, large) == pytest.approx((16, 64), abs=1)
