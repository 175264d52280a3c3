import math
from collections import Counter
from itertools import combinations, pairwise

import pytest
import shapely

import trueink
from trueink.engine.registry import find, select
from trueink.errors import Reject
from trueink.kit import icons
from trueink.kit.rng import Rng
from trueink.kit.themes import load_theme
from trueink.picture import Box, Outline, Picture, path
from trueink.picture.reader import read_svg
from trueink.protocol.params import draw_params
from trueink.tasks.icons.named_field import scene
from trueink.tasks.icons.named_field._counting import deal
from trueink.tasks.icons.named_field.reference_distance_rank_label import RANKS

DISTANCE = "reference_distance_rank_label"
COUNTING = [entry.name for entry in select("named_field") if entry.name != DISTANCE]


def picture_of(*rows, under=()):
    """Icons along one line, each given as its colour, shape, x and perhaps a letter."""
    drawn = [
        icons.icon(shape, color, (x, 100), 60, "flat", load_theme("snow"), f"icon-{n}", label=next(iter(letter), None))
        for n, (color, shape, x, *letter) in enumerate(rows)
    ]
    return Picture(1120, 200, (*under, *drawn))


def made(task, seed, level=3, **pins):
    sample = trueink.generate(task, seed, level, pins)
    record = sample.record()
    return read_svg(sample.svg), record, record["trace"]["query_spec"]["operands"]


def by_distance(picture, reference):
    return sorted(
        (math.dist(icon.centre, reference.centre), letter) for letter, icon in scene.lettered(picture).items()
    )


LETTERED = [("green", "fish", 300 + 100 * place, letter) for place, letter in enumerate("CAFBED")]
SHELF = [
    *(("red", "star", 100), ("red", "star", 200), ("blue", "star", 300)),
    *(("red", "key", 500), ("red", "bell", 600), ("green", "key", 800), ("green", "moon", 1000)),
]
RED_STAR = {"shape": "star", "color": "red"}
REFERENCES = {"near_color": "red", "near_shape": "bell", "far_color": "blue", "far_shape": "star"}


@pytest.mark.parametrize(("rank", "letter"), [(1, "C"), (2, "A"), (6, "D")])
def test_ranks_are_measured_from_the_icon_with_both_the_colour_and_the_shape(rank, letter):
    picture = picture_of(("blue", "star", 900), ("red", "key", 1000), ("red", "star", 100), *LETTERED)
    solution = find(DISTANCE).task.solve(picture, **RED_STAR, rank=rank)
    assert solution.answer == solution.witnesses["selected_candidate"].facts["label"] == letter
    assert solution.witnesses["reference_icon"].id == "icon-2"
    assert solution.findings["sorted_candidate_labels_by_distance"] == list("CAFBED")
    assert solution.entities["icon-4"] == {"distance_to_reference_px": 300, "distance_rank": 2}


@pytest.mark.parametrize(
    ("stars", "reason"), [([], "exactly one"), ([100, 1000], "exactly one"), ([552], "ranks are too close")]
)
def test_a_missing_doubled_or_equidistant_reference_is_rejected(stars, reason):
    with pytest.raises(Reject, match=reason):
        find(DISTANCE).task.solve(picture_of(*(("red", "star", x) for x in stars), *LETTERED), **RED_STAR, rank=1)


@pytest.mark.parametrize(
    ("task", "operands", "counted"),
    [
        ("single_attribute_membership_count", {"shape": "star"}, [0, 1, 2]),
        ("single_attribute_membership_count", {"shape": "fish"}, []),
        ("multi_attribute_and_count", RED_STAR, [0, 1]),
        ("multi_attribute_or_count", RED_STAR, [0, 1, 2, 3, 4]),
        ("multi_attribute_xor_count", RED_STAR, [2, 3, 4]),
        ("multi_attribute_complement_count", RED_STAR, [5, 6]),
        ("multi_attribute_exclusion_count", {**RED_STAR, "wanted": "shape"}, [2]),
        ("multi_attribute_exclusion_count", {**RED_STAR, "wanted": "color"}, [3, 4]),
        ("scoped_attribute_count", {"shape": "key", "side": "inside"}, [3]),
        ("scoped_attribute_count", {"shape": "key", "side": "outside"}, [5]),
        ("closer_to_reference_count", {"shape": "key", **REFERENCES}, [3, 5]),
        ("closer_to_reference_count", {"shape": "key", **REFERENCES, "far_color": "green", "far_shape": "moon"}, None),
        ("counterfactual_attribute_count", {"shape": "moon", "old_shape": "key"}, [3, 5, 6]),
        ("counterfactual_total_count", {"shape": "star"}, [3, 4, 5, 6]),
    ],
)
def test_counting_solvers_on_a_shelf_of_icons(task, operands, counted):
    picture = picture_of(*SHELF, under=[path(Outline.rect(Box(400, 20, 700, 180)), "#eeeeee", id="region")])
    if counted is None:
        with pytest.raises(Reject, match="about as near"):
            find(task).task.solve(picture, **operands)
    else:
        solution = find(task).task.solve(picture, **operands)
        assert solution.answer == len(counted)
        assert [icon.id for icon in solution.witnesses] == [f"icon-{n}" for n in counted]


def test_an_icon_on_the_edge_of_the_region_is_rejected():
    picture = picture_of(*SHELF, under=[path(Outline.rect(Box(400, 20, 790, 180)), "#eeeeee", id="region")])
    with pytest.raises(Reject, match="edge"):
        find("scoped_attribute_count").task.solve(picture, shape="key", side="inside")


@pytest.mark.parametrize("query", RANKS)
@pytest.mark.parametrize("level", range(1, 6))
def test_the_distance_contract(query, level):
    for seed in range(4):
        picture, record, named = made(DISTANCE, seed, level, query_id=query)
        trace, rank = record["trace"], RANKS[query]
        reference = scene.named(picture, named["color"], named["shape"])
        distances, order = zip(*by_distance(picture, reference), strict=True)
        gaps = [far - near for near, far in pairwise(distances)]
        others = [icon for icon in picture.find("icon") if "label" not in icon.facts and icon is not reference]
        assert sorted(order) == list("ABCDEF") and 4 <= len(others) <= 8 and "label" not in reference.facts
        assert min(gaps) >= 24 and (level > 3 or min(gaps[max(0, rank - 2) : rank]) >= 44)
        assert record["answer_gt"] == {"type": "option_letter", "value": order[rank - 1]}
        assert trace["execution_trace"]["sorted_candidate_labels_by_distance"] == list(order)
        assert set(trace["projected_annotation"]["bbox_map"]) == {"reference_icon", "selected_candidate"}
        assert set(trace["render_spec"]["style"]["text_legibility"]) == {"panel_header", "candidate_label"}
        ranks = {e["label"]: e["distance_rank"] for e in trace["scene_ir"]["entities"] if "label" in e}
        assert ranks == {letter: place for place, letter in enumerate(order, 1)}
        answers = {icon: by_distance(picture, icon)[rank - 1][1] for icon in [reference, *others]}
        assert len(set(answers.values())) == min(6, len(answers))
        for look in ("color", "shape") if level > 1 else ():
            twins = [answers[icon] for icon in others if icon.facts[look] == named[look]]
            assert twins and order[rank - 1] not in twins


@pytest.mark.parametrize("query", RANKS)
def test_the_widest_margin_holds_in_the_fullest_picture(query):
    picture, _, named = made(DISTANCE, 0, 1, query_id=query, distance_rank_margin_px=48, other_icon_count=8)
    ranked = by_distance(picture, scene.named(picture, named["color"], named["shape"]))
    assert all(far - near >= 48 for (near, _), (far, _) in pairwise(ranked))


def test_a_label_is_plainly_nearest_its_own_icon_and_outside_its_box():
    for seed in range(40):
        picture, _, _ = made(DISTANCE, seed, 5)
        for letter, own in scene.lettered(picture).items():
            label = picture[f"label-{letter}"]
            gaps = {icon: shapely.box(*icon.box).distance(shapely.box(*label.box)) for icon in picture.find("icon")}
            assert 0 < 4 * gaps.pop(own) < min(gaps.values())
            assert min(picture.find("icon"), key=lambda icon: math.dist(icon.centre, label.centre)) is own


@pytest.mark.parametrize("task", COUNTING)
def test_every_count_fits_the_smallest_and_the_largest_total(task):
    entry = find(task)
    totals = entry.axes["icon_count"].allowed
    for count in entry.answers:
        for total in (totals[0], totals[-1]):
            picture, record, named = made(task, count, target_count=count, icon_count=total)
            found = picture.find("icon")
            assert record["answer_gt"]["value"] == len(record["annotation_gt"]["value"]) == count
            assert len(found) == total + 2 * ("near_shape" in named)
            assert not any(a.box.overlaps(b.box) for a, b in combinations(found, 2))
            assert all(scene.field(picture.box).contains(icon.box) for icon in found)
            names = {*named.values(), *(icon.facts[look] for icon in found for look in ("shape", "color"))}
            assert all(len(family & names) <= 1 for family in icons.LOOK_ALIKES)


@pytest.mark.parametrize("region_shape", ["box", "oval", "band"])
def test_no_icon_comes_near_the_edge_of_the_region(region_shape):
    for seed in range(5):
        picture, _, _ = made("scoped_attribute_count", seed, 5, region_shape=region_shape)
        edge = picture["region"].geometry.boundary
        assert min(edge.distance(shapely.box(*icon.box)) for icon in picture.find("icon")) >= 10


@pytest.mark.parametrize(("level", "margin"), [(1, 140), (5, 60)])
def test_every_icon_is_plainly_nearer_one_reference(level, margin):
    for seed in range(5):
        picture, _, named = made("closer_to_reference_count", seed, level)
        near, far = (scene.named(picture, named[f"{end}_color"], named[f"{end}_shape"]) for end in ("near", "far"))
        for icon in picture.find("icon"):
            assert abs(math.dist(icon.centre, near.centre) - math.dist(icon.centre, far.centre)) >= margin


def test_the_hand_is_the_same_whatever_the_answer_and_neither_half_gives_it():
    entry, kinds = find("multi_attribute_and_count"), [(shape, color) for shape in "abcde" for color in "wxyz"]
    unmoved = 0
    for seed in range(30):
        hands = set()
        for count in entry.answers:
            params = draw_params(entry.params, entry.id, seed, 3, {"target_count": count})
            hand, asked = deal(Rng(seed), params, lambda shape, color: shape and color, kinds, kinds)
            traits = Counter(trait for kind in hand for trait in kind)
            assert hand.count(asked) == count < min(traits[trait] for trait in asked)
            hands.add(tuple(hand))
        unmoved += len(hands) == 1
    assert unmoved >= 24
