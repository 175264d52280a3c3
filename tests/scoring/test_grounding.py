import json
import math
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.scoring_records import BOX, make_record

from trueink import score

FAR = [600, 0, 700, 100]
HALF = [100, 200, 300, 300]
LINE = [[0, 0], [200, 100]]


def graded(kind, truth, annotation):
    reply = json.dumps({"answer": "B", "annotation": annotation})
    return score(reply, make_record(kind, truth))["annotation"]


@pytest.mark.parametrize(
    ("kind", "truth", "annotation", "expected"),
    [
        ("bbox", BOX, HALF, 0.5),
        ("bbox", BOX, [300, 400, 100, 200], 1),
        ("bbox", BOX, [100, 200, 300, 1e300], 2 / 3),
        ("bbox", BOX, [BOX, FAR], 0),
        ("bbox", BOX, [BOX[:2], BOX[2:]], 1),
        ("bbox", BOX, [str(number) for number in BOX], 1),
        ("bbox", BOX, str(BOX), 1),
        ("bbox", BOX, "<box>(100,200),(300,400)</box>", 1),
        ("bbox", BOX, {"xmin": 100, "ymin": 200, "xmax": 300, "ymax": 400}, 1),
        ("bbox", BOX, [True, 200, 300, 400], 0),
        ("bbox", BOX, [0.1, 0.4, 0.3, 0.8], 0),
        ("point", [50, 50], [62, 66], 0.5),
        ("point", [50, 50], [90, 50], 1 / 16),
        ("point", [50, 50], [1e300, 1e308], 0),
        ("point", [50, 50], [40, 40, 60, 60], 0),
        ("point", [50, 50], [{"point_2d": [50, 50], "label": "dot"}], 1),
        ("segment", LINE, LINE[::-1], 1),
        ("segment", LINE, [200, 120, 0, 0], 0.75),
        ("segment", LINE, [{"point": end} for end in LINE], 1),
        ("segment_set", [LINE], LINE, 1),
        ("bbox_set", [BOX, FAR], [FAR, HALF], 0.75),
        ("bbox_set", [BOX], [BOX, BOX, [1], "no"], 0.25),
        ("bbox_set", [BOX], BOX, 1),
        ("bbox_set", [BOX], [FAR] * 4999 + [BOX], 1 / 5000),
        ("bbox_set", [], [], 1),
        ("bbox_set", [], [BOX], 0),
        ("bbox_set", [], None, 0),
        ("bbox_set", [BOX], [], 0),
        ("bbox_sequence", [BOX, FAR], [FAR, BOX], 0),
        ("bbox_sequence", [BOX, FAR], [[1], FAR, FAR, FAR], 0.25),
        ("bbox_map", {"a": BOX, "b": FAR}, {"a": BOX, "c": FAR}, 1 / 3),
        ("bbox_map", {"a": BOX, "b": FAR}, [BOX, FAR], 0),
        ("bbox_map", {"red_car": BOX}, {"Red car": {"bbox_2d": BOX}}, 1),
        ("bbox_map", {"box": BOX, "label": FAR}, {"box": BOX, "label": FAR}, 1),
        ("bbox_map", {"a": BOX, "b": FAR}, [{"box_2d": FAR, "label": "b"}, {"box_2d": BOX, "label": "a"}], 1),
        ("bbox_set_map", {"a": [BOX, FAR], "b": []}, {"a": [FAR], "b": []}, 0.75),
        ("bbox_set_map", {"a": [BOX], "b": []}, {"a": [BOX]}, 0.5),
    ],
)
def test_rules(kind, truth, annotation, expected):
    assert graded(kind, truth, annotation) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("kind", "frame", "truth", "marks"),
    [
        ("bbox", "pixel", BOX, '```json\n[{"bbox_2d": [100, 200, 300, 400], "label": "lamp"}]\n```'),
        ("bbox", "pixel", BOX, "Bounding box: [100, 200, 300, 400]"),
        ("bbox", "unit1000", BOX, "<|box_start|>(100,200),(300,400)<|box_end|>"),
        ("bbox", "unit1000", BOX, "<box>[[1,2,3,4]]</box> is off, I meant <box>[[100,200,300,400]]</box>"),
        ("bbox", "unit1000_yx", BOX, '{"box_2d": [100, 200, 300, 400]}'),
        ("bbox_set", "unit1000", [BOX, FAR], f"<ref>cars</ref><box>[{FAR}, {BOX}]</box>"),
        ("bbox_set", "pixel", [], "Annotation: []"),
        ("bbox_map", "unit1000", {"a": BOX, "b": FAR}, f"<ref>b</ref><box>[{FAR}]</box><ref>a</ref><box>[{BOX}]</box>"),
        ("bbox_map", "pixel", {"car": BOX, "bus": FAR}, f"**Car**: {BOX}\nbus: {FAR}"),
        ("point", "percent", [10.5, 20], '<point x="10.5" y="20.0" alt="lamp">lamp</point>'),
        ("point", "unit1000", [900, 40], '<points coords="1 1 900 040">it</points>'),
        ("point_set", "unit1000", [[1, 2], [500, 600]], '<points coords="1 1 500 600 2 001 002"/>'),
        ("point_map", "unit1000", {"a": [10, 20], "b": [700, 800]},
         '<points coords="1 1 700 800">b</points> and <points coords="1 1 010 020">a</points>'),
        ("point_sequence", "unit1000", [[9 * n, 500] for n in range(60)],
         '<points coords="1 ' + " ".join(f"{n + 1} {9 * n} 500" for n in range(60)) + '">path</points>'),
        ("bbox", "unit1000", BOX, "<|begin_of_box|>[[100,200,300,400]]<|end_of_box|>"),
        ("bbox", "unit1000", BOX, "<|begin_of_box|>100,200,300,400<|end_of_box|>"),
        ("bbox", "unit1000", BOX, "<|begin_of_box|><100,200,300,400><|end_of_box|>"),
        ("bbox_set", "unit1000", [BOX, FAR], "<100, 200, 300, 400>, <600,0,700,100>"),
        ("point", "unit1000_yx", [20, 700], '{"x": 700, "y": 20}'),
        ("point_set", "percent", [[1, 2], [50, 60]], '<points x1="50" y1="60" x2="1" y2="2" alt="a">a</points>'),
        ("point_map", "percent", {"outer_ring": [1, 2]}, '<point x="1" y="2" alt="outer ring">it</point>'),
        ("segment", "percent", [[1, 2], [50, 60]], '<point x="1" y="2">a</point> <point x="50" y="60">b</point>'),
    ],
)  # fmt: skip
def test_native_shapes_beside_the_answer(kind, frame, truth, marks):
    record = make_record(kind, truth, frame=frame)
    for reply in (f"The answer is B.\n{marks}", f"{marks}\nAnswer: B", f'{marks}\n{{"answer": "B"}}'):
        assert score(reply, record)["score"] == 1, reply


def test_distance_is_measured_in_pixels():
    # In a 1000 × 500 image, 40 units down are 20 px: one radius.
    record = make_record("point", [100, 100], frame="unit1000_yx")
    assert score('{"answer": "B", "annotation": [140, 100]}', record)["annotation"] == 0.5


def test_a_draft_does_not_lend_its_box_but_a_restated_answer_keeps_it():
    draft = json.dumps({"answer": "B", "annotation": BOX})
    assert score(draft + '\nWait. {"answer": "B"}', make_record())["annotation"] == 0
    assert score(draft + "\nSo the answer is B, near (200, 300).", make_record())["score"] == 1


POINTS = st.lists(st.lists(st.integers(0, 60), min_size=2, max_size=2), min_size=1, max_size=4)


@settings(derandomize=True, deadline=None)
@given(POINTS, POINTS)
def test_sets_are_matched_optimally(truth, points):
    few, many = sorted((truth, points), key=len)
    best = max(
        sum(2 ** -((math.dist(a, b) / 20) ** 2) for a, b in zip(few, order, strict=False))
        for order in permutations(many)
    )
    assert graded("point_set", truth, points) == pytest.approx(best / len(many))


PATH = [[100 + 200 * step, 100] for step in range(5)]


@pytest.mark.parametrize(
    ("points", "by_position", "aligned"),
    [
        (PATH, 1, 1),
        (PATH[1:], 0, 4 / 5),
        (PATH[:2] + PATH[3:], 2 / 5, 4 / 5),
        ([[0, 400], *PATH], 0, 5 / 6),
        (PATH[::-1], 1 / 5, 1 / 5),
        ([PATH[0]] * 5, 1 / 5, 1 / 5),
        ([], 0, 0),
    ],
)
def test_an_aligned_path_loses_one_point_for_one_slip(points, by_position, aligned):
    reply = json.dumps({"answer": "B", "annotation": points})
    for match, expected in ((None, by_position), ("position", by_position), ("aligned", aligned)):
        record = make_record("point_sequence", PATH, contract={"sequence_match": match})
        assert score(reply, record)["annotation"] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("shift", [0, 15, 40, 100, 150, 199, 200, 400])
@pytest.mark.parametrize(("kind", "truth"), [("bbox", BOX), ("point", [50, 50]), ("segment", [0, 0, 200, 100])])
def test_passing_over_far_pairs_in_a_set_loses_no_credit(kind, truth, shift):
    mark = [value + shift * (index % 2 == 0) for index, value in enumerate(truth)]
    truth = LINE if kind == "segment" else truth
    assert graded(f"{kind}_set", [truth], [mark]) == pytest.approx(graded(kind, truth, mark), rel=0, abs=1e-18)
