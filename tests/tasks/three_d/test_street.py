import math
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise, product
from statistics import median

import numpy as np
import pytest
from support.faults import altered, with_drawing
from support.rays import pixels_of

import trueink
from trueink.engine.drawing import first_fair_drawing
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.engine.twins import NoTwin
from trueink.errors import GenerationError, Reject
from trueink.kit.rng import Rng
from trueink.picture import Outline, Picture, path
from trueink.picture.paint import channels
from trueink.picture.reader import read_svg
from trueink.records.reframe import worked_solution
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.models import Light
from trueink.tasks.three_d.street import actors, arms, casting, distances, drawing, lanes, queues, reading
from trueink.tasks.three_d.street.actors import KINDS, PAINTS, VEHICLES, Actor
from trueink.tasks.three_d.street.content import Street, shown
from trueink.tasks.three_d.street.plan import ARMS, VIEW, along_and_left

ORDER, NEAREST, LANE, ARM = TASKS = trueink.list_tasks("street")
LAYOUTS = ["four_way", *(f"t_missing_{arm}" for arm in ARMS)]
CAMERA = Camera((0, 0), 45, 30, 30, 1500, VIEW.centre)


def small_street(offered, marked="", turn=0, **places):
    """Everything is red, and a card with several kinds is a list."""
    placed = tuple(Actor(kind, "red", at, turn) for kind, at in places.items())
    options = tuple(tuple(f"red {kind}" for kind in card.split()) for card in offered)
    return shown(Street(CAMERA, (0, 1, 2, 3), placed, options, f"red {marked}", f"red {marked}"))


def test_the_nearest_is_taken_along_the_ground_not_in_pixels():
    solution = distances.solve_nearest(small_street(["bus", "van", "car"], car=(2, 13), van=(8, 2), bus=(-15, 2)))
    assert (solution.answer, solution.witnesses) == ("B", "object-2")
    assert solution.findings["near_to_far_labels"] == ["B", "C", "A"]


@pytest.mark.parametrize(("rival", "near", "far"), [("mailbox", 10, 11.9), ("mailbox", 5, 6.4), ("bus", 7, 10)])
def test_a_close_runner_up_is_rejected(rival, near, far):
    with pytest.raises(Reject):
        distances.solve_nearest(small_street(["van", rival], van=(near, 0), **{rival: (0, far)}))


def test_the_order_runs_from_near_to_far_and_skips_what_is_not_listed():
    orders = ["car van bus", "van car bus"]
    solution = distances.solve_order(small_street(orders, car=(2, 12), van=(8, 2), bus=(-17, 2), taxi=(2, -6)))
    assert (solution.answer, solution.witnesses) == ("B", ["object-3", "object-1", "object-0"])
    with pytest.raises(Reject):
        distances.solve_order(small_street(orders, car=(2, 12), van=(8, 2), bus=(-13, 2)))


def test_next_ahead_skips_the_other_lane_and_what_is_behind_or_beyond():
    places = {"car": (-8, -2), "taxi": (-5, 2), "bus": (-14, -2), "van": (7, -2), "bicycle": (15, -2)}
    offered = ["taxi", "bus", "bicycle", "van"]
    assert [lanes.solve(small_street(offered, "car", turn, **places)).answer for turn in (0, 2)] == ["D", "B"]
    for unfair, turn in ((["taxi", "van"], 2), (["taxi", "bicycle"], 0)):
        with pytest.raises(Reject):
            lanes.solve(small_street(unfair, "car", turn, **places))


def test_of_several_vehicles_of_one_name_the_witness_is_the_next_ahead():
    places = {"van": [(-20, -2), (-5, 2), (7, -2), (22, -2)], "taxi": [(-14, -2), (15, -2)], "car": [(-8, -2)]}
    placed = tuple(Actor(kind, "red", at) for kind in places for at in places[kind])
    view = shown(Street(CAMERA, (0, 1, 2, 3), placed, (("red taxi",), ("red van",)), "red car"))
    solution = lanes.solve(view)
    assert (solution.answer, solution.witnesses) == ("B", view.id(Actor("van", "red", (7, -2))))
    assert solution.findings["distances_ahead"] == {"B": 15, "A": 23}
    assert solution.findings["candidate_ground_positions"] == {"A": [15, -2], "B": [7, -2]}
    assert shown(Street(CAMERA, (0, 1, 2, 3), placed[::-1], view.options, "red car")) == view


def test_the_car_has_listed_vehicles_on_either_side_and_traffic_keeps_to_one_side():
    sides, lengths = set(), set()
    for seed in range(10):
        level = 1 + seed % 5
        street = next(puzzles(checked_request(LANE, seed, level, {}), Counter())).content
        for each in (street, *islice(lanes.edits(street, Rng(0)), seed < 4)):
            assert {along_and_left(actor.turn, actor.at)[1] > 0 for actor in each.actors} == {street.keeps_left}
        view = shown(street)
        listed = [actor for actor in view.actors if (actor.name,) in view.options]
        leads = {actor: lanes.lead(view.named(view.arrowed), actor) or 0 for actor in listed}
        for sign in (1, -1):
            names = [actor.name for actor in listed if sign * leads[actor] > 0]
            assert len(names) == len(set(names))
            lengths.add((level >= 3, len(names)))
        sides.add(street.keeps_left)
    assert sides == {False, True}
    assert lengths == {(False, 1), (True, 2), (True, 3), (True, 4)}


@pytest.mark.parametrize("level", [3, 5])
def test_no_shortcut_wins_more_than_half_of_a_layouts_four_cases(level):
    """The cases are the car's two spots and two headings, which are chosen evenly and last."""
    params = next(puzzles(checked_request(LANE, 0, level, {}), Counter())).params
    camera, both = queues.laid_out(Rng(0), params)
    listed = [actor for queue in both for actor in queue.listed]
    options, wins, answers = tuple(sorted({(actor.name,) for actor in listed})), Counter(), []
    for queue, keeps_left in product(both, (False, True)):
        placed = tuple(actor.turned_round() if keeps_left else actor for actor in (queue.car, *listed))
        view = shown(Street(camera, params.arms, placed, options, "gray car"))
        answers.append(lanes.solve(view).answer)
        for shortcut in lanes.LANE_AHEAD_OBJECT_LABEL.shortcuts:
            guess = shortcut.guess(view)
            wins[shortcut.name] += (answers[-1] in guess) / len(guess) if guess else 1 / 4
    assert sorted(answers) == list("ABCD")
    assert wins["the front of the lane"] == 0
    # These two are held to a half on average only.
    del wins["the commonest of the names ahead"], wins["the rarest of the names ahead"]
    assert max(wins.values()) <= 2


def test_an_arm_ends_at_the_junction_and_includes_both_sidewalks():
    places, offered = {"mailbox": (8, 5), "taxi": (2, 7), "bus": (-9, 2), "van": (18, -2)}, ["taxi", "bus", "van"]
    assert arms.solve(small_street(offered, "mailbox", **places)).answer == "C"
    for unfair in ({"bus": (12, 2)}, {"taxi": (-5, 5.5)}):
        with pytest.raises(Reject):
            arms.solve(small_street(offered, "mailbox", **places | unfair))


def by_the_roots_homography(task, picture):
    """The answer and its objects, from facts in the SVG that the scene's reader never uses. Points are complex here."""
    inverse = np.linalg.inv(np.array(picture.facts["ground-to-image"].split(), dtype=float).reshape(3, 3))

    def corners(id):
        x, y, w = inverse @ np.insert(picture[id].paths[0].outline.xy, 2, 1, axis=1).T
        return (x + 1j * y) / w

    objects = picture.find("object")
    at = {one.id: corners(one.id.replace("object", "footprint")).mean() for one in objects}

    def named(name):
        return [one.id for one in objects if one.facts["name"] == name]

    def arm(z):
        return round(np.angle(z) / (math.pi / 2)) % 4

    def meant(text):
        """For each entry of a card, the objects that it may stand for."""
        if described := re.fullmatch(r"Of the 3 (.+), the one .* number of (.+)", text):
            three, counted = (named(re.sub("(?<=x)es$|s$", "", plural)) for plural in described.groups())
            counts = [sum(arm(at[id]) == arm(at[own]) for id in counted) for own in three]
            assert len(three) == 3
            return [[id for id, count in zip(three, counts, strict=True) if count != median(counts)]]
        if "caption" in picture.by_id:
            return [sorted(named(name), key=lambda id: abs(at[id]))[1:2] for name in text.split(", ")]
        return map(named, text.split(", "))

    choices = [
        (card.facts["label"], ids) for card in picture.find("option") for ids in product(*meant(card.facts["text"]))
    ]

    def cost(listed):
        if task == ORDER:
            return sum(abs(near) > abs(far) for near, far in pairwise(listed))
        if task == ARM:
            return len({arm(z) for z in (listed[0], corners("marker").mean())})
        if task == LANE:
            heading = corners("arrow")[0] - corners("arrow").mean()
            offset = (listed[0] - at[named("gray car")[0]]) / heading * abs(heading)
            return offset.real if offset.real > 0 and abs(offset.imag) < 1 else math.inf
        return abs(listed[0])

    return *min(choices, key=lambda choice: cost([at[id] for id in choice[1]])), at


@pytest.mark.parametrize("task", TASKS)
def test_every_layout_serves_and_a_second_route_gives_the_same_answer(task):
    for seed, layout in enumerate(LAYOUTS):
        pins = {"intersection_layout": layout, "camera_pitch_deg": (25.0, 55.0)[seed % 2]}
        sample = trueink.generate(task, seed, 5 - seed, pins)
        picture, record = read_svg(sample.svg), sample.record()
        answer, ids, at = by_the_roots_homography(task, picture)
        assert answer == record["answer_gt"]["value"]
        boxes = [record["trace"]["render_map"]["item_bboxes_px"][id] for id in ids]
        assert record["annotation_gt"]["value"] == (boxes if task == ORDER else boxes[0])
        shares_names = task == LANE or (task != NEAREST and record["level"] >= 4)
        assert len({one.facts["name"] for one in picture.find("object")}) == len(at) or shares_names
        assert not {one.facts["kind"] for one in picture.find("context")} & set(KINDS)
        distant = [z for z in at.values() if max(abs(z.real), abs(z.imag)) > 7.3]
        assert not any(layout.endswith(ARMS[round(np.angle(z) / (math.pi / 2)) % 4]) for z in distant)
        assert " m " not in worked_solution(record)


def test_the_contracted_task_keeps_its_margins_and_its_trace():
    for level in range(1, 6):
        record = trueink.generate(NEAREST, level, level).record()
        trace, boxes = record["trace"]["execution_trace"], record["trace"]["render_map"]["item_bboxes_px"]
        metres = [trace["candidate_distances"][letter] for letter in trace["near_to_far_labels"]]
        assert len(metres) == 4 and metres == sorted(metres)
        assert metres[1] >= max(1.2 * metres[0], metres[0] + 1.5)
        answer = record["answer_gt"]["value"]
        assert trace["near_to_far_labels"][0] == answer
        assert boxes[trace["selected_object_id"]] == record["annotation_gt"]["value"]
        assert trace["projected_object_bboxes"][answer] == record["annotation_gt"]["value"]
        assert trace["option_bboxes"][answer] == pytest.approx(boxes[f"option-{answer}"], abs=0.011)
        for name in ("scene_variant", "intersection_layout"):
            assert trace[name] == record["trace"]["query_spec"]["params"][name]


@pytest.mark.parametrize("task", TASKS)
def test_a_counterfactual_moves_no_dressing_and_no_card(task):
    for seed in range(3):
        with suppress(NoTwin):
            twin = trueink.generate(task, seed, twin="counterfactual")
            break
    changed = twin.record()["trace"]["render_map"]["changed_ids"]
    assert {id.split("-")[0] for id in changed} <= {"object", "footprint", "shadows", "arrow", "marker"}
    assert sum(id.startswith("object") for id in changed) <= 2


def test_where_the_car_has_no_other_spot_it_trades_places_with_the_vehicle_ahead():
    twin = trueink.generate(LANE, 6699329705221576, 5, twin="counterfactual")
    changed = twin.record()["trace"]["render_map"]["changed_ids"]
    assert "arrow" in changed and sum(id.startswith("object") for id in changed) == 2


def with_actor(**changes):
    def wrong(draw, street, look):
        first, *rest = street.actors
        changed = first._replace(**{name: change(first) for name, change in changes.items()})
        return draw(replace(street, actors=(changed, *rest)), look)

    return wrong


def slid(id, offset):
    def slide(element):
        if element.id != id:
            return element
        moved = [replace(part, outline=part.outline.placed(offset)) for part in element.paths]
        return replace(element, children=tuple(moved)) if element.children else moved[0]

    return lambda draw, street, look: altered(draw(street, look), slide)


def with_street(change):
    return lambda draw, street, look: draw(replace(street, **change(street)), look)


def arrow_reversed(draw, street, look):
    def turn(element):
        if element.id != "arrow":
            return element
        return replace(element, outline=Outline(element.outline.ops, 2 * np.array(element.centre) - element.outline.xy))

    return altered(draw(street, look), turn)


WRONG = {
    "an object elsewhere": (NEAREST, with_actor(at=lambda actor: (actor.at[0] * 0.95, actor.at[1] * 0.95)), "at"),
    "another colour": (NEAREST, with_actor(color=lambda actor: "gray"), "actors"),
    "a vehicle turned round": (LANE, with_actor(turn=lambda actor: (actor.turn + 2) % 4), "turn"),
    "an object off its footprint": (NEAREST, slid("object-0", (0, -4)), "footprint under"),
    "kerbs off the junction": (NEAREST, slid("kerb", (0, 12)), "kerbs"),
    "another camera": (
        NEAREST,
        with_street(lambda s: {"camera": replace(s.camera, pitch=s.camera.pitch + 1)}),
        "camera",
    ),
    "cards in another order": (ORDER, with_street(lambda street: {"options": street.options[::-1]}), "options"),
    "the ring on another object": (ARM, with_street(lambda street: {"ringed": street.options[0][0]}), "ringed"),
    "the arrow reversed": (LANE, arrow_reversed, "arrow"),
}


@pytest.mark.parametrize(("task", "wrong", "cause"), WRONG.values(), ids=WRONG)
def test_a_wrong_drawing_is_refused(monkeypatch, task, wrong, cause):
    with_drawing(monkeypatch, task, wrong)
    with pytest.raises(GenerationError, match=f"does not show its content: .*{cause}"):
        trueink.generate(task, 1, 1)


def test_the_roots_homography_is_not_believed(monkeypatch):
    true = trueink.generate(NEAREST, 1).record()
    with_drawing(monkeypatch, NEAREST, lambda draw, street, look: replace(draw(street, look), facts={}))
    assert trueink.generate(NEAREST, 1).record()["trace"]["execution_trace"] == true["trace"]["execution_trace"]


def photographed(actor):
    """The actor's element, and its pixels on black."""
    camera = Camera((0, 0), 30, 30, 30, 3600 / max(actor.length, 2.5), (80, 100))
    element = actors.drawn(actor, camera, (0.52, -0.36, 0.77), "object-0")
    return element, pixels_of(Picture(160, 160, (path(Outline.rect(VIEW), "#000000"), element)))


def test_certified_kinds_and_colours_are_those_of_the_pixels():
    shapes = set()
    for kind in KINDS:
        _, gray = photographed(Actor(kind, "gray"))
        for color in KINDS[kind].colors:
            element, image = photographed(Actor(kind, color))
            assert (element.facts["kind"], element.facts["color"]) == (kind, color)
            # Only the body's pixels change with the colour. Their commonest is the paint, in some depth of shade.
            body = image[(image != gray).any(axis=2)]
            ((commonest, _),) = Counter(map(tuple, body.tolist())).most_common(1)
            assert commonest in {channels(Light((0, 0, 1)).on(PAINTS[color], shade)) for shade in range(5)}
        shapes.add(image.any(axis=2).tobytes())
    assert len(shapes) == len(KINDS) >= 12


@pytest.mark.parametrize("kind", VEHICLES)
def test_the_certified_heading_is_where_the_headlights_are(kind):
    # The camera stands to the south-west, so it sees the fronts of those that face that way, and the others' backs.
    for turn, heading in enumerate(ARMS):
        element, _ = photographed(Actor(kind, "blue", turn=turn))
        fills = {part.paint.fill for part in element.paths}
        assert element.facts["heading"] == heading
        assert ("#fff6cf" in fills, "#a3121c" in fills) == (heading in ("west", "south"), heading in ("east", "north"))


def test_a_junction_too_small_to_fix_far_places_is_told():
    places = np.array([(along, 0) for along in range(-60, 60)])
    assert reading.is_precise(CAMERA, places)
    assert not reading.is_precise(replace(CAMERA, distance=300), places)


def test_a_bicycle_is_never_seen_edge_on():
    """On this seed one once was, and all but its saddle vanished."""
    assert trueink.generate("distance_order_label", 318474184848660, 5).record()["level"] == 5


def test_a_bicycle_is_refused_from_its_blank_side_and_passed_over_from_above():
    bicycles = [Actor("bicycle", "red", (5, CAMERA.eye[1] + north)) for north in (-3, 3, 30)]
    steep = replace(CAMERA, pitch=55, target=(0, CAMERA.eye[1] + 22))
    assert [casting.shows_plainly(steep, bicycle) for bicycle in bicycles] == [False, False, True]
    made = first_fair_drawing(checked_request(NEAREST, 1, 1, {}), Counter())
    with pytest.raises(Reject, match="from the north"):
        drawing.draw(replace(made.puzzle.content, camera=steep, actors=(bicycles[0],)), made.look)


def test_a_mailbox_seen_from_behind_shows_its_flag_and_reads_back():
    sample = trueink.generate("same_road_arm_reference_label", 1907751721043364, 5)
    assert 'data-name="blue mailbox"' in sample.svg
