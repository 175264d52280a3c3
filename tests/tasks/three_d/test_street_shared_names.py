"""Levels 4 and 5 of the order and the arm, where an option must say which of several objects of one name it means."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from support.faults import with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import GenerationError, Reject
from trueink.kit.rng import Rng
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.street import arms, distances, phrasing, tallies
from trueink.tasks.three_d.street.actors import KINDS, Actor
from trueink.tasks.three_d.street.content import Street, near_to_far, shown
from trueink.tasks.three_d.street.plan import CAPTION, VIEW

ORDER, _, _, ARM = trueink.list_tasks("street")
CAMERA = Camera((0, 0), 45, 30, 30, 1500, VIEW.centre)


def red_street(places, options, **cues):
    placed = tuple(Actor(kind, "red", at) for kind in places for at in places[kind])
    return shown(Street(CAMERA, (0, 1, 2, 3), placed, options, **cues))


def seen(task, seed, level):
    return next(puzzles(checked_request(task, seed, level, {}), Counter())).seen


def test_under_the_caption_a_name_stands_for_the_second_nearest():
    places = {"car": [(-6, 2), (2, 14), (18, 2)], "van": [(8, 2), (-11, 2), (2, -25)]}
    orders = (("red car", "red van"), ("red van", "red car"))
    view = red_street(places, orders, second_nearest=True)
    solution = distances.solve_order(view)
    assert solution.answer == "B"
    assert solution.witnesses == [view.id(Actor("van", "red", (-11, 2))), view.id(Actor("car", "red", (2, 14)))]
    with pytest.raises(Reject, match="two of a name"):
        distances.solve_order(red_street(places | {"car": [(2, 14), (-6, 2), (15, 2)]}, orders, second_nearest=True))


def test_the_odd_one_out_may_have_more_or_fewer():
    places = {
        "van": [(9, 2), (-9, 2), (2, -9)],
        "barrier": [(9, 5), (12, -5), (-9, 5), (5, -9)],
        "bicycle": [(15, 5), (5, -15)],
    }
    cues = {"options": (("red van",),) * 2, "ringed": "red mailbox", "counted": ("red barrier", "red bicycle")}
    assert [arms.solve(red_street(places | {"mailbox": [(x, 5)]}, **cues)).answer for x in (20, -20)] == ["A", "B"]
    for unfair in ([(15, 5), (18, 5), (5, -15)], [(15, 5), (5, -5.5)]):
        with pytest.raises(Reject):
            arms.solve(red_street(places | {"mailbox": [(20, 5)], "bicycle": unfair}, **cues))


@pytest.mark.parametrize(("level", "each"), [(4, 2), (5, 3)])
def test_namesakes_stand_outside_their_pair_and_clear_of_the_caption(level, each):
    for seed in range(3):
        view = seen(ORDER, seed, level)
        assert max(box.y1 for box in view.boxes) < CAPTION.y0
        ranked = [[actor.distance for actor in near_to_far(view.actors, name)] for name in view.options[0]]
        assert [len(own) for own in ranked] == [each] * 4
        for pair in (ranked[:2], ranked[2:]):
            assert all(1.2 * max(near) <= min(far) for near, far in pairwise(zip(*pair, strict=True)))


@pytest.mark.parametrize(("level", "numbers"), [(4, {0, 1}), (5, {1, 2})])
def test_a_second_arm_leaves_two_options(level, numbers):
    for seed in range(3):
        view = seen(ARM, seed, level)
        counts = [[len(view.on_arm_of(actor, name)) for name in view.counted] for actor in view.offered.values()]
        assert {count for row in counts for count in row} == numbers
        for one, other in pairwise([*counts, counts[0]]):
            assert sum(ours != theirs for ours, theirs in zip(one, other, strict=True)) == 2


def test_one_arm_alone_does_not_say_in_which_name_it_is_odd():
    counted, rng = [Actor(kind, "red") for kind in ("car", "van", "barrier")], Rng(0)
    plans = [tallies.planned(rng, 5, counted, (0, 1, 2)) for _ in range(800)]
    for arm in range(3):
        patterns = Counter(tuple(plan[actor, arm] for actor in counted) for plan in plans)
        assert len(patterns) == 8 and max(patterns.values()) < 140


def test_a_card_gives_back_its_names():
    for kind in KINDS:
        names = [f"red {kind}", f"blue {kind}"]
        assert phrasing.names_in_odd_one_out(phrasing.odd_one_out(*names)) == names
    assert phrasing.odd_one_out("red van", "blue mailbox")[-1] == "blue mailboxes"


@pytest.mark.parametrize(
    ("task", "cue", "wrong"),
    [(ORDER, "second_nearest", lambda _: False), (ARM, "counted", lambda names: names[::-1])],
)
def test_a_wrong_description_is_refused(monkeypatch, task, cue, wrong):
    def misdrawn(draw, street, look):
        return draw(replace(street, **{cue: wrong(getattr(street, cue))}), look)

    with_drawing(monkeypatch, task, misdrawn)
    with pytest.raises(GenerationError, match=f"does not show its content: .*{cue}"):
        trueink.generate(task, 1, 4)
