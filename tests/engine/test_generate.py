import gc
import json
import pickle

import numpy as np
import pytest

import trueink
from trueink.picture import Picture
from trueink.records.reframe import worked_solution

TASK = "light_source_label"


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
        ({"twin": "restiled"}, "Did you mean 'restyled'"),
        ({"params": {"level": 2}}, "Unknown parameter 'level'"),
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


def test_a_picture_is_freed_without_the_garbage_collector():
    def pictures():
        return sum(type(each) is Picture for each in gc.get_objects())

    gc.disable()
    try:
        before = pictures()
        trueink.generate("light_source_label", 5)
        assert pictures() == before
    finally:
        gc.enable()
