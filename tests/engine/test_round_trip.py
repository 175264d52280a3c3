"""The engine's rules, shown on the toy scene: searching, retrying, reading back, and twins."""

from dataclasses import replace

import pytest
from support.faults import altered

import trueink
from trueink.authoring import Reading, Solution, Step
from trueink.engine.generate import content_id_of
from trueink.errors import Reject, require
from trueink.picture import Outline, path
from trueink.picture.reader import read_svg
from trueink.records.annotation import annotation_from
from trueink.records.reframe import worked_solution


def drawn_wrongly(toy, change):
    toy.scene_changes["draw"] = lambda content, look: altered(toy.draw(content, look), lambda e: change(e, look))


def rejections(sample):
    return sample.record()["trace"]["render_spec"]["rejections"]


def test_a_rejection_of_content_is_retried_with_the_same_parameters(toy):
    seen = []

    def propose(rng, params, aim):
        seen.append((rng.random(), params, aim))
        require(len(seen) > 3, "too plain")
        return toy.propose(rng, params, aim)

    toy.task_changes["propose"] = propose
    assert rejections(trueink.generate(toy.id)) == {"too plain": 3}
    assert [len(set(column)) for column in zip(*seen, strict=True)] == [4, 1, 1]


def test_a_rejection_of_the_look_keeps_the_content(toy):
    plain, seen = trueink.generate(toy.id).record(), []

    def draw(content, look):
        seen.append((content, look.stream("anything").random()))
        require(len(seen) > 3, "too faint")
        return toy.draw(content, look)

    toy.scene_changes["draw"] = draw
    assert trueink.generate(toy.id).record()["content_id"] == plain["content_id"] == content_id_of(toy.id, 0, 3)
    assert [len(set(column)) for column in zip(*seen, strict=True)] == [1, 4]


def test_when_attempts_run_out_the_error_names_task_seed_and_commonest_reason(toy):
    def propose(rng, params, aim):
        raise Reject("it is rare" if rng.chance(0.1) else "it is common")

    toy.task_changes["propose"] = propose
    with pytest.raises(trueink.GenerationError, match=rf"{toy.id}, seed 9, .* because it is common"):
        trueink.generate(toy.id, 9)


def test_an_answer_that_is_never_the_one_aimed_at_is_an_error(toy):
    toy.solve = lambda seen: Solution("A", "disc-A")
    with pytest.raises(trueink.GenerationError, match="not the one aimed at, 'B'"):
        trueink.generate(toy.id, params={"answer": "B"})


def test_no_other_exception_is_retried(toy):
    toy.disc = lambda *_: 1 / 0
    with pytest.raises(ZeroDivisionError):
        trueink.generate(toy.id)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (
            lambda e, look: None if e.id == "dot" else e,
            r"content.discs\[\d\].dotted should be True, but reads as False",
        ),
        (lambda e, look: replace(e, id={"disc-A": "disc-B", "disc-B": "disc-A"}.get(e.id, e.id)), "another element"),
        (lambda e, look: path(e.outline, e.paint.fill, id=e.id, text="A") if e.id == "label-A" else e, "reads as ''"),
        (lambda e, look: path(e.outline, look.theme.card, id=e.id) if e.id == "dot" else e, "family dot is too faint"),
    ],
    ids=["missing ink", "an id on the wrong element", "a restated fact", "invisible ink"],
)
def test_a_picture_that_does_not_show_its_content_is_refused(toy, change, said):
    drawn_wrongly(toy, change)
    for seed in range(3):
        with pytest.raises(trueink.GenerationError, match=said):
            trueink.generate(toy.id, seed)


def test_a_readers_rejection_is_never_retried(toy):
    toy.scene_changes["read"] = lambda ink: require(False, "it is unclear")
    with pytest.raises(trueink.GenerationError, match="does not show its content: it is unclear"):
        trueink.generate(toy.id)


def test_a_number_may_be_misread_only_within_its_fields_tolerance_and_never_change_the_answer(toy):
    honest = toy.task.scene.read

    def read(ink):
        reading = honest(ink)
        return Reading(reading.seen._replace(top=reading.seen.top + 0.4), reading.places)

    toy.scene_changes |= {"read": read, "tolerances": {"top": 0.3, "radius": 9}}
    with pytest.raises(trueink.GenerationError, match=r"content\.top should be"):
        trueink.generate(toy.id)
    toy.scene_changes["tolerances"] = {"top": 0.5}
    assert trueink.generate(toy.id, params={"answer": "A"}).record()["witness_ids"] == "disc-A"
    toy.solve = lambda seen: Solution("B" if seen.top % 1 else "A", "disc-A")
    with pytest.raises(trueink.GenerationError, match="its answer is 'B', not 'A'"):
        trueink.generate(toy.id, params={"answer": "A"})


def test_a_point_with_no_ink_is_anchored_to_its_mark_and_scored_by_its_rivals(toy):
    honest = toy.task.scene.read

    def read(ink):
        reading = honest(ink)
        return Reading(
            reading.seen, {f"top-{n[-1]}": m.at((m.centre[0], m.box.y0 - 5)) for n, m in reading.places.items()}
        )

    toy.disc, toy.scene_changes["read"], toy.task_changes["annotation"] = lambda *_: (15, 2), read, "point"
    toy.solve = lambda seen: Solution("A", "top-A", [Step("dot", disc="top-A")])
    sample = trueink.generate(toy.id, params={"answer": "A"})
    record, picture = sample.record(), read_svg(sample.svg)
    x, y = picture["disc-A"].centre
    assert record["annotation_gt"]["value"] == annotation_from(picture, record) == [x, y - 21]
    assert record["reward_contract"]["point_radius"] == 30
    assert f"[{2 * x:.0f}, {2 * (y - 21):.0f}]" in worked_solution(sample.record(2))


def test_a_counterfactual_changes_one_tag_and_a_restyle_the_look(toy):
    for seed in range(10):
        original, other, restyled = (
            trueink.generate(toy.id, seed, twin=t) for t in (None, "counterfactual", "restyled")
        )
        one, two, three = (sample.record() for sample in (original, other, restyled))
        assert len(set(original.svg.splitlines()) ^ set(other.svg.splitlines())) == 2
        assert two["trace"]["render_map"]["changed_ids"] == ["dot"]
        assert one["answer_gt"] == three["answer_gt"] != two["answer_gt"]
        assert one["content_id"] == three["content_id"] != two["content_id"]
        assert one["trace"]["render_spec"]["style"]["theme"] != three["trace"]["render_spec"]["style"]["theme"]
        assert [record["twin"] for record in (one, two, three)] == [None, "counterfactual", "restyled"]
    assert one["pair_id"] != trueink.generate(toy.id, 0).record()["pair_id"]


def test_a_restyle_keeps_pins_and_says_when_nothing_is_left_to_change(toy):
    twin = trueink.generate(toy.id, params={"theme": "sky"}, twin="restyled").record()
    assert twin["trace"]["render_spec"]["style"]["theme"] == "sky"
    with pytest.raises(trueink.GenerationError, match="no restyled twin"):
        trueink.generate(toy.id, params={"theme": "sky", "font": "go", "dot_radius": 3}, twin="restyled")


def test_an_edit_that_fails_a_check_is_passed_over_and_none_at_all_is_an_error(toy):
    def draw(content, look):
        picture = toy.draw(content, look)
        dotted = next(disc.letter for disc in content.discs if disc.dotted)
        cover = [path(Outline.rect(picture["title"].box), "#808080")] if dotted in "BC" else []
        return replace(picture, elements=(*picture.elements, *cover))

    toy.scene_changes["draw"] = draw
    twins = [trueink.generate(toy.id, seed, params={"answer": "A"}, twin="counterfactual") for seed in range(5)]
    assert {twin.record()["answer_gt"]["value"] for twin in twins} == {"D"}
    toy.scene_changes["edits"] = lambda content, rng: [content]
    with pytest.raises(trueink.GenerationError, match="no counterfactual twin, because no small edit"):
        trueink.generate(toy.id, params={"answer": "A"}, twin="counterfactual")
