import json
from collections import Counter

import pytest

import trueink
from trueink.authoring import Between, Integer, Items, Letter, Number, Solution, Text


def answering(toy, answer, solve):
    """The toy, with content drawn blindly, so that only the search can spread the answers."""
    toy.solve = solve
    toy.task_changes = {"answer": answer, "propose": lambda rng, params, aim: toy.propose(rng, params, "A")}


@pytest.mark.parametrize(
    ("answer", "value", "contract", "right", "wrong"),
    [
        (Integer(among=50, unit="kg"), 35, {"chance": 0.02, "unit": "kg"}, "35 kg", 36),
        (Number([Between(0, 5)], tolerance=0.1), 2.5, {"chance": 0.04, "tolerance": 0.1, "unit": None}, 2.58, 2.62),
        (Text(among=8), "North Sea", {"chance": 0.125}, "north sea", "North"),
        (Items(among=2), ("B", "A"), {"chance": 0.5, "ordered": True}, ["B", "A"], ["A", "B"]),
        (Items(among=2, ordered=False), ("B", "A"), {"chance": 0.5, "ordered": False}, ["A", "B"], ["A"]),
    ],
)
def test_each_type_reaches_the_record_the_prompt_and_the_score(toy, answer, value, contract, right, wrong):
    answering(toy, answer, lambda seen: Solution(value, "disc-A"))
    record = trueink.generate(toy.id).record()
    assert record["reward_contract"] == {"choices": None, "point_radius": None, **contract}
    assert [trueink.score(json.dumps({"answer": given}), record)["answer"] for given in (right, wrong)] == [1, 0]
    prompt = record["prompt_variants"]["answer_only"]
    assert trueink.score(prompt[prompt.rindex("{") :], record, "answer_only")["format"] == 1


def test_strata_are_even_however_skewed_the_content_and_give_the_levels_chance(toy):
    answering(toy, Integer(levels=[[0, 5]] * 4 + [[0, range(5, 15)]]), lambda s: Solution(5 * (s.top > 80), "disc-A"))
    records = [trueink.generate(toy.id, seed).record() for seed in range(60)]
    assert min(Counter(record["answer_gt"]["value"] for record in records).values()) > 20
    assert [trueink.generate(toy.id, 0, level).record()["reward_contract"]["chance"] for level in (1, 5)] == [
        0.5,
        0.090909,
    ]


def test_a_free_answer_is_spread_over_its_options(toy):
    answering(toy, Text(), lambda seen: Solution("low" if seen.top > 80 else "high", "disc-A", options=["low", "high"]))
    records = [trueink.generate(toy.id, seed).record() for seed in range(60)]
    assert min(Counter(record["answer_gt"]["value"] for record in records).values()) > 20
    assert records[0]["reward_contract"]["chance"] == 0.5


def test_letters_offer_only_those_of_the_level():
    letters = Letter(levels=["AB", "ABC", "ABC", "ABCD", "ABCD"])
    assert letters.contract(Solution("A", ""), 2) == {"choices": ["A", "B", "C"], "chance": 0.333333}


def test_two_numbers_differ_only_if_no_reply_suits_both():
    number = Number(tolerance=0.1)
    assert [number.differ(Solution(1.0, ""), Solution(other, "")) for other in (1.15, 1.25)] == [False, True]


def test_an_answer_with_no_chance_is_refused():
    with pytest.raises(ValueError, match="needs strata"):
        Text().contract(Solution("word", ""), 3)
