import math
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise, product
from operator import and_

import pytest
import shapely
from support.faults import altered, with_drawing

import trueink
from trueink.engine.registry import find, select
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import GenerationError, Reject
from trueink.kit.look import LARGE
from trueink.kit.rng import Rng
from trueink.picture import Box, geometry
from trueink.picture.reader import read_svg
from trueink.tasks.icons.named_field.content import Field, Icon, Region, below_header
from trueink.tasks.icons.named_field.dealing import deal
from trueink.tasks.icons.named_field.distance_rank import RANKS
from trueink.tasks.icons.names import LOOK_ALIKES

DISTANCE = "reference_distance_rank_label"
COUNTING = [entry.name for entry in select("named_field") if entry.name != DISTANCE]


def picture_of(*rows, region=None):
    """Icons along one line, each given as its colour, shape, x and perhaps a letter."""
    icons = tuple(Icon((x, 100), shape, color, *letter) for color, shape, x, *letter in rows)
    return Field(LARGE, icons, region and Region(region, is_oval=False))


def puzzle(task, seed, level, **pins):
    return next(puzzles(checked_request(task, seed, level, pins), Counter()))


def lettered(picture):
    return {icon.facts["label"]: icon for icon in picture.find("icon") if "label" in icon.facts}


def the(picture, color, shape):
    (icon,) = picture.find("icon", color=color, shape=shape)
    return icon


def made(task, seed, level=3, **pins):
    sample = trueink.generate(task, seed, level, pins)
    record = sample.record()
    return read_svg(sample.svg), record, record["trace"]["query_spec"]["operands"]


def by_distance(picture, reference):
    return sorted((math.dist(icon.centre, reference.centre), letter) for letter, icon in lettered(picture).items())


LETTERED = [("green", "fish", 300 + 100 * place, letter) for place, letter in enumerate("CAFBED")]
SHELF = [
    *(("red", "star", 100), ("red", "star", 200), ("blue", "star", 300)),
    *(("red", "key", 500), ("red", "bell", 600), ("green", "key", 800), ("green", "moon", 1000)),
]
RED_STAR = {"shape": "star", "color": "red"}
REFERENCES = {"near_color": "red", "near_shape": "bell", "far_color": "green", "far_shape": "moon"}
SWAPPED = {"near_color": "green", "near_shape": "moon", "far_color": "red", "far_shape": "bell"}


@pytest.mark.parametrize(("rank", "letter"), [(1, "C"), (2, "A"), (6, "D")])
def test_ranks_are_measured_from_the_icon_with_both_the_colour_and_the_shape(rank, letter):
    picture = picture_of(("blue", "star", 900), ("red", "key", 1000), ("red", "star", 100), *LETTERED)
    solution = find(DISTANCE).task.solve(picture, **RED_STAR, rank=rank)
    assert solution.answer == picture.find()[solution.witnesses["selected_candidate"]].label == letter
    assert solution.witnesses["reference_icon"] == "icon-2"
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
        ("closer_to_reference_count", {"shape": "star", **REFERENCES}, [0, 1, 2]),
        ("closer_to_reference_count", {"shape": "star", **REFERENCES, **SWAPPED}, []),
        ("closer_to_reference_count", {"shape": "key", **REFERENCES}, None),
        ("counterfactual_attribute_count", {"shape": "moon", "old_shape": "key"}, [3, 5, 6]),
        ("counterfactual_total_count", {"shape": "star"}, [3, 4, 5, 6]),
    ],
)
def test_counting_solvers_on_a_shelf_of_icons(task, operands, counted):
    picture = picture_of(*SHELF, region=Box(400, 20, 700, 180))
    if counted is None:
        with pytest.raises(Reject, match="about as near"):
            find(task).task.solve(picture, **operands)
    else:
        solution = find(task).task.solve(picture, **operands)
        assert solution.answer == len(counted)
        assert solution.witnesses == [f"icon-{n}" for n in counted]


def test_an_icon_on_the_edge_of_the_region_is_rejected():
    picture = picture_of(*SHELF, region=Box(400, 20, 790, 180))
    with pytest.raises(Reject, match="edge"):
        find("scoped_attribute_count").task.solve(picture, shape="key", side="inside")


@pytest.mark.parametrize("query", RANKS)
@pytest.mark.parametrize("level", range(1, 6))
def test_the_distance_contract(query, level):
    for seed in range(2):
        picture, record, named = made(DISTANCE, seed, level, query_id=query)
        trace, rank = record["trace"], RANKS[query]
        reference = the(picture, named["color"], named["shape"])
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
    ranked = by_distance(picture, the(picture, named["color"], named["shape"]))
    assert all(far - near >= 48 for (near, _), (far, _) in pairwise(ranked))


def test_a_label_is_plainly_nearest_its_own_icon_and_outside_its_box():
    for seed in range(10):
        picture, _, _ = made(DISTANCE, seed, 5)
        for letter, own in lettered(picture).items():
            label = picture[f"label-{letter}"]
            gaps = {icon: shapely.box(*icon.box).distance(shapely.box(*label.box)) for icon in picture.find("icon")}
            assert 0 < 4 * gaps.pop(own) < min(gaps.values())
            assert min(picture.find("icon"), key=lambda icon: math.dist(icon.centre, label.centre)) is own


@pytest.mark.parametrize("task", COUNTING)
def test_every_count_fits_the_smallest_and_the_largest_total(task):
    counts, totals = (find(task).axes[name].allowed for name in ("target_count", "icon_count"))
    for count, total in [*product(counts[:11], [totals[0]]), *product((0, counts[-1]), [totals[-1]])]:
        found = puzzle(task, count, 3, target_count=count, icon_count=total)
        needed = count + (task == "multi_attribute_xor_count")
        assert found.solution.answer == count
        assert len(found.seen.icons) == max(total, needed) + 2 * ("near_shape" in found.operands)
        names = {*found.operands.values(), *(name for icon in found.seen.icons for name in (icon.shape, icon.color))}
        assert all(len(family & names) <= 1 for family in LOOK_ALIKES)


def test_a_small_pinned_total_holds_at_the_highest_level():
    for seed, task in enumerate(COUNTING):
        found = puzzle(task, seed, 5, icon_count=10)
        assert len(found.seen.icons) == 10 + 2 * ("near_shape" in found.operands)


def counted_by_sets(task, picture, named):
    """Another route to each count: the algebra of sets on the stored SVG, with Shapely for places."""
    every, shape = set(picture.find("icon")), set(picture.find("icon", shape=named["shape"]))
    if "side" in named:
        area = geometry.regions([picture["region"].outline])[0]
        inside = {icon for icon in every if area.contains(shapely.box(*icon.box))}
        return shape & inside if named["side"] == "inside" else shape - inside
    if "near_shape" in named:
        ends = [the(picture, named[f"{end}_color"], named[f"{end}_shape"]) for end in ("near", "far")]
        nearest = shapely.STRtree([shapely.Point(end.centre) for end in ends]).nearest
        return {icon for icon in shape if nearest(shapely.Point(icon.centre)) == 0}
    if "old_shape" in named:
        return shape | set(picture.find("icon", shape=named["old_shape"]))
    if "color" not in named:
        return every - shape if task == "counterfactual_total_count" else shape
    color = set(picture.find("icon", color=named["color"]))
    if "wanted" in named:
        return shape - color if named["wanted"] == "shape" else color - shape
    rules = {"and": shape & color, "or": shape | color, "xor": shape ^ color, "complement": every - shape - color}
    return rules[task.split("_")[2]]


@pytest.mark.parametrize("task", COUNTING)
def test_a_second_route_counts_the_same_icons_and_none_overlap(task):
    for level, query in zip((2, 5), find(task).query_ids * 2, strict=False):
        picture, record, named = made(task, level, level, query_id=query)
        counted, found = counted_by_sets(task, picture, named), picture.find("icon")
        assert record["answer_gt"]["value"] == len(counted)
        assert set(record["witness_ids"]) == {icon.id for icon in counted}
        assert not any(a.box.overlaps(b.box) for a, b in combinations(found, 2))
        assert all(below_header(picture.box).contains(icon.box) for icon in found)


@pytest.mark.parametrize("region_shape", ["box", "oval", "band"])
def test_no_icon_comes_near_the_edge_of_the_region(region_shape):
    for seed in range(2):
        picture, _, _ = made("scoped_attribute_count", seed, 5, region_shape=region_shape)
        edge = picture["region"].geometry.boundary
        assert min(edge.distance(shapely.box(*icon.box)) for icon in picture.find("icon")) >= 10


@pytest.mark.parametrize(("level", "margin"), [(1, 140), (5, 50)])
def test_every_icon_is_plainly_nearer_one_reference(level, margin):
    for seed in range(2):
        picture, _, named = made("closer_to_reference_count", seed, level)
        near, far = (the(picture, named[f"{end}_color"], named[f"{end}_shape"]) for end in ("near", "far"))
        for icon in picture.find("icon"):
            assert abs(math.dist(icon.centre, near.centre) - math.dist(icon.centre, far.centre)) >= margin


def test_a_dealt_question_has_its_answer_and_neither_half_gives_it():
    kinds = list(product("abcde", "wxyz"))
    for seed, count in product(range(10), range(7)):
        hand, asked = deal(Rng(seed), kinds, kinds, and_, 19, count)
        traits = Counter(trait for kind in hand for trait in kind)
        assert len(hand) == 19
        assert hand.count(asked) == count < min(traits[trait] for trait in asked)


def test_a_dealt_crowd_has_its_answer_and_every_case():
    kinds = list(product("abcd", "xyz"))
    for seed, count in enumerate((1, 30, 277)):
        hand, (shape, color) = deal(Rng(seed), kinds, kinds, and_, 280, count)
        cases = Counter((kind[0] == shape, kind[1] == color) for kind in hand)
        assert (len(hand), cases[True, True], len(cases)) == (280, count, 4)


@pytest.mark.parametrize(
    ("task", "pins"),
    [("closer_to_reference_count", {"distance_margin_px": 140}), ("scoped_attribute_count", {"region_shape": "oval"})],
)
def test_the_highest_count_by_place_fits_any_total(task, pins):
    for total in (10, 200):
        found = puzzle(task, 0, 1, target_count=52, icon_count=total, **pins)
        assert found.solution.answer == 52
        assert len(found.seen.icons) == max(total, 52) + 2 * ("near_shape" in found.operands)


def test_every_exclusive_or_has_an_icon_with_both():
    task = "multi_attribute_xor_count"
    for seed in range(60):
        found = puzzle(task, seed, seed % 5 + 1)
        assert found.seen.find(**found.operands)
    with pytest.raises(Reject, match="but not both"):
        find(task).task.solve(picture_of(*SHELF), shape="moon", color="red")


def each_icon(change):
    return lambda draw, field, look: draw(replace(field, icons=tuple(map(change, field.icons))), look)


@pytest.mark.parametrize("task", [DISTANCE, *COUNTING])
def test_drawing_every_icon_as_a_red_star_is_refused(task, monkeypatch):
    with_drawing(monkeypatch, task, each_icon(lambda icon: icon._replace(shape="star", color="red")))
    with pytest.raises(GenerationError, match=r"does not show its content.*(star|red)"):
        trueink.generate(task, 0, 1)


def labels_traded(draw, field, look):
    """The badges A and B trade places, while the icons keep their `data-label`."""
    trade = {"A": "B", "B": "A"}
    traded = each_icon(lambda icon: icon._replace(label=trade.get(icon.label, icon.label)))(draw, field, look)
    return altered(draw(field, look), lambda part: traded[part.id] if part.id.startswith("label-") else part)


def without_an_icon(draw, field, look):
    return altered(draw(field, look), lambda part: None if part.id == "icon-3" else part)


def with_a_narrower_region(draw, field, look):
    box = field.region.box
    return draw(replace(field, region=field.region._replace(box=box._replace(x1=box.x1 - 150))), look)


@pytest.mark.parametrize(
    ("task", "wrong", "what"),
    [
        (DISTANCE, labels_traded, "label"),
        (DISTANCE, each_icon(lambda icon: icon._replace(at=(icon.at[0], icon.at[1] + 6))), r"\.at"),
        ("counterfactual_total_count", without_an_icon, "icons"),
        ("scoped_attribute_count", with_a_narrower_region, "region"),
    ],
)
def test_other_wrong_drawings_are_refused(task, wrong, what, monkeypatch):
    with_drawing(monkeypatch, task, wrong)
    with pytest.raises(GenerationError, match=f"does not show its content.*{what}"):
        trueink.generate(task, 0, 1)


@pytest.mark.parametrize(("task", "changed"), [("multi_attribute_or_count", 1), (DISTANCE, 2)])
def test_a_counterfactual_twin_changes_only_the_looks_of_an_icon_or_two(task, changed):
    twin = trueink.generate(task, 0, twin="counterfactual").record()
    assert len(twin["trace"]["render_map"]["changed_ids"]) == changed
