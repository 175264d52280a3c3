from itertools import pairwise

import numpy as np
import pytest
from support.pictures import on_white, square

import trueink
from trueink.errors import Reject
from trueink.picture import Outline, Picture, path
from trueink.picture.reader import read_svg
from trueink.tasks.three_d.street import (
    distance_order_label,
    intersection_nearest_label,
    lane_ahead_object_label,
    same_road_arm_reference_label,
)
from trueink.tasks.three_d.street.scene import reading
from trueink.tasks.three_d.street.scene.casting import KINDS
from trueink.tasks.three_d.street.scene.plan import ARMS, HEADINGS, VIEW

TASKS = [task for task in trueink.list_tasks() if "__street__" in task]
LAYOUTS = ["four_way", *(f"t_missing_{arm}" for arm in ARMS)]


def on_plan(points, **options):
    """A metre is 10 px across the image but only 4 px up it, and the junction is at (200, 150)."""
    return path(Outline.polygon(np.array(points) * (10, -4) + (200, 150)), "#000000", **options)


def patch(x, y, half=1, **options):
    return on_plan([(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)], **options)


def small_street(offered, *marks, **places):
    elements = [patch(0, 0, 4, id="junction")]
    for index, (kind, at) in enumerate(places.items()):
        elements += [patch(*at, id=f"footprint-{index}"), patch(*at, id=f"object-{index}", kind=kind, name=kind)]
    elements += [square(0, 0, 9, 9, id=f"option-{k}", label=k, text=t) for k, t in zip("ABCD", offered, strict=False)]
    return Picture(400, 300, on_white(*elements, *marks).elements, {"ground-to-image": "10 0 200 0 -4 150 0 0 1"})


def test_the_nearest_is_taken_along_the_ground_not_in_pixels():
    solution = intersection_nearest_label.solve(
        small_street(["bus", "van", "car"], car=(2, 13), van=(8, 2), bus=(-15, 2))
    )
    assert (solution.answer, solution.witnesses.id) == ("B", "object-1")
    assert solution.findings["near_to_far_labels"] == ["B", "C", "A"]


@pytest.mark.parametrize(("near", "far"), [(10, 11.9), (5, 6.4)])
def test_a_close_runner_up_is_rejected(near, far):
    with pytest.raises(Reject):
        intersection_nearest_label.solve(small_street(["van", "car"], car=(0, far), van=(near, 0)))


def test_the_order_runs_from_near_to_far():
    orders = ["car, van, bus", "van, car, bus"]
    solution = distance_order_label.solve(small_street(orders, car=(2, 12), van=(8, 2), bus=(-17, 2)))
    assert (solution.answer, [one.id for one in solution.witnesses]) == ("B", ["object-1", "object-0", "object-2"])
    with pytest.raises(Reject):
        distance_order_label.solve(small_street(orders, car=(2, 12), van=(8, 2), bus=(-13, 2)))


def test_next_ahead_skips_the_other_lane_and_what_is_behind_or_beyond():
    places = {"car": (-8, -2), "taxi": (-5, 2), "bus": (-14, -2), "van": (7, -2), "truck": (15, -2)}

    def arrow(way):
        return on_plan([(-8 + way, -2), (-8 - way, -1.5), (-8 - way, -2.5)], id="arrow")

    assert (
        lane_ahead_object_label.solve(small_street(["taxi", "bus", "truck", "van"], arrow(1), **places)).answer == "D"
    )
    assert (
        lane_ahead_object_label.solve(small_street(["taxi", "bus", "truck", "van"], arrow(-1), **places)).answer == "B"
    )
    with pytest.raises(Reject):
        lane_ahead_object_label.solve(small_street(["taxi", "van"], arrow(-1), **places))


def test_an_arm_ends_at_the_junction_and_includes_both_sidewalks():
    places, ring = {"cone": (8, 5), "taxi": (2, 7), "bus": (-9, 2), "van": (18, -2)}, patch(8, 5, 2, id="marker")
    assert same_road_arm_reference_label.solve(small_street(["taxi", "bus", "van"], ring, **places)).answer == "C"
    for unfair in ({"bus": (12, 2)}, {"taxi": (-5, 5.5)}):
        with pytest.raises(Reject):
            same_road_arm_reference_label.solve(small_street(["taxi", "bus", "van"], ring, **places | unfair))


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_serves_every_task_and_its_missing_arm_stays_empty(task, layout):
    for level, pitch in ((1, 25.0), (5, 35.0)):
        picture = read_svg(
            trueink.generate(task, level, level, {"intersection_layout": layout, "camera_pitch_deg": pitch}).svg
        )
        objects = reading.objects(picture)
        assert len({seen.name for seen in objects}) == len(objects)
        assert not {one.facts["kind"] for one in picture.find("context")} & set(KINDS)
        assert all(card.box.y0 > VIEW.y1 for card in picture.find("option"))
        distant = [seen for seen in objects if abs(seen.ground).max() > 7.3]
        assert not any(layout.endswith(ARMS[(HEADINGS @ seen.ground).argmax()]) for seen in distant)


def test_the_contracted_task_keeps_its_margins_and_its_trace():
    kinds, junctions = set(), []
    for seed in range(25):
        record = trueink.generate("intersection_nearest_label", seed, seed % 5 + 1).record()
        trace, boxes = record["trace"]["execution_trace"], record["trace"]["render_map"]["item_bboxes_px"]
        distances = [trace["candidate_distances"][letter] for letter in trace["near_to_far_labels"]]
        assert len(distances) == 4 and all(a <= b for a, b in pairwise(distances))
        assert distances[1] >= max(1.2 * distances[0], distances[0] + 1.5)
        assert trace["near_to_far_labels"][0] == record["answer_gt"]["value"]
        assert boxes[trace["selected_object_id"]] == record["annotation_gt"]["value"]
        assert {"junction", "context-0", "option-D", "object-3", "footprint-3"} <= set(boxes)
        assert 25 <= trace["camera_pose"]["pitch_deg"] <= 35
        assert {"projection_frame", "full_bleed_floor_bounds", "option_bboxes", "projected_object_bboxes"} <= set(trace)
        kinds |= {name.split(" ", 1)[1] for name in trace["option_descriptors"].values()}
        junctions.append(trace["intersection_center"]["pixel"])
    assert len(kinds) >= 12
    assert (np.ptp(junctions, axis=0) > (350, 180)).all()
