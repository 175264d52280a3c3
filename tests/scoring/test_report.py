import json
from itertools import combinations
from statistics import fmean

import numpy as np
import pytest
from support.scoring_records import BOX, make_record

from trueink.scoring.groups import Grouping
from trueink.scoring.intervals import paired, wilson
from trueink.scoring.report import report
from trueink.scoring.rules import Rules
from trueink.scoring.tries import Replies, Try


def test_report():
    rows = [("a", "lamps", 1), ("b", "lamps", 2), ("a", "lamps", 1), ("c", "wheel", 2)]
    records = (make_record(instance_id=name, task=task, level=level) for name, task, level in rows)
    tries = {"a": [Try(json.dumps({"answer": "B", "annotation": BOX}))], "b": [Try("C")], "z": [Try("B")]}
    result = report(records, Replies(tries, replaced={"a": [Try("C")]}), Rules())
    assert json.loads(json.dumps(result)) == result
    assert result["overall"] == {
        **dict.fromkeys(("accuracy", "grounding", "format_rate", "score"), 2 / 3),
        "count": 3,
        "missing": 1,
        "chance": 0.25,
        "parsed_rate": 1,
        "interval": list(wilson(2, 3)),
        "tries": 3,
        "right": 2,
        "wrong": 1,
        "unreadable": 0,
        "cut_off": 0,
        "pass_at": {"1": 2 / 3},
        "twins": {},
    }
    assert [group["accuracy"] for group in result["by_task"].values()] == [2 / 3, None]
    assert {level: group["accuracy"] for level, group in result["by_level"].items()} == {"1": 1, "2": 0}
    for key, name in {"missing": "c", "unknown": "z", "repeated": "a", "duplicate_rows": "a"}.items():
        assert result[key] == {"count": 1, "ids": [name]}


@pytest.mark.parametrize(("successes", "count", "confidence"), [(0, 9, 0.95), (7, 20, 0.99), (30, 30, 0.9)])
def test_wilson_agrees_with_scipy(successes, count, confidence):
    from scipy.stats import binomtest

    expected = binomtest(successes, count).proportion_ci(confidence, method="wilson")
    assert wilson(successes, count, confidence) == pytest.approx(tuple(expected))


def overall(*rows):
    """Each row is the keys of a record, and the texts of its tries."""
    records = [make_record(instance_id=str(number), **keys) for number, (keys, _) in enumerate(rows)]
    tries = {str(number): list(map(Try, texts)) for number, (_, texts) in enumerate(rows) if texts}
    return report(records, Replies(tries), Rules())["overall"]


def test_pass_at_k_is_the_share_of_all_choices_of_k_tries_that_hold_a_right_one():
    rows = ["BCCCC", "CCCCC", "CBBCB", "BC"]
    result = overall(*(({}, texts) for texts in rows))
    assert result["accuracy"] == pytest.approx((0.2 + 0 + 0.6 + 0.5) / 4)
    counted = {
        str(k): fmean(fmean("B" in some for some in combinations(texts, min(k, len(texts)))) for texts in rows)
        for k in range(1, 6)
    }
    assert result["pass_at"] == pytest.approx(counted)


def test_unreadable_and_cut_off_tries_are_not_wrong():
    tries = [Try("B"), Try("C"), Try("Who knows?"), Try(""), Try("<think>B"), Try("C", True), Try("Let me", True)]
    result = report([make_record()], Replies({"one": tries}), Rules())["overall"]
    assert [result[key] for key in ("right", "wrong", "unreadable", "cut_off")] == [1, 1, 2, 3]


def family(pair_id, original, counterfactual, restyled):
    """The twins come first. The counterfactual's answer is C, and the others' B."""
    changed = {"pair_id": pair_id, "twin": "counterfactual", "answer": ("option_letter", "C")}
    restyle = {"pair_id": pair_id, "twin": "restyled"}
    return [(changed, counterfactual), (restyle, restyled), ({"pair_id": pair_id, "twin": None}, original)]


def test_twins_are_scored_as_pairs():
    twins = overall(
        *family("sees", "B", "C", "B"),
        *family("blind", "B", "B", "D"),
        *family("steadily wrong", "D", "C", "D"),
        *family("unreadable", "?", "?", "?"),
        *family("no original", "", "C", "B"),
        *family("several tries", "BD", "BC", ""),
    )["twins"]
    figures = {kind: (each["pairs"], each["both_right"], each["same_answer"]) for kind, each in twins.items()}
    assert figures == {"counterfactual": (5, 1.25 / 5, 1.25 / 5), "restyled": (4, 1 / 4, 2 / 4)}


@pytest.mark.parametrize(
    ("answer", "contract", "texts", "same"),
    [
        (("number", 2.5), {"tolerance": 0.2}, ("2.4", "2.6"), 1),
        (("list", ["x", "y"]), {"ordered": False}, (["p", "q"], ["q", "p"]), 1),
        (("list", ["x", "y"]), {"ordered": True}, (["p", "q"], ["q", "p"]), 0),
    ],
)
def test_the_same_answer_is_what_the_record_counts_as_the_same(answer, contract, texts, same):
    keys = {"pair_id": "p", "answer": answer, "contract": contract}
    first, second = ([json.dumps({"answer": text})] for text in texts)
    assert overall((keys, first), (keys | {"twin": "restyled"}, second))["twins"]["restyled"]["same_answer"] == same


def test_groups_of_numbers_go_by_size_and_a_row_may_lack_the_parameter():
    records = [make_record(level=level) for level in (10, 2)]
    assert list(report(records, Replies({}), Rules())["by_level"]) == ["2", "10"]
    assert [Grouping(["lamps"]).labels(make_record(params=p))["lamps"] for p in ({"lamps": 4}, {})] == ["4", "(none)"]


@pytest.mark.parametrize("count", [20, 200])
@pytest.mark.parametrize(("worse", "better"), [(0.02, 0.02), (0.05, 0.25), (0.3, 0.3)])
def test_the_paired_interval_holds_the_true_difference_about_95_times_in_100(count, worse, better):
    draws = np.random.default_rng(0).multinomial(count, [worse, better, 1 - worse - better], size=2000).tolist()
    intervals = [paired(wins - losses, wins + losses, count) for losses, wins, _ in draws]
    covered = fmean(low <= better - worse <= high for low, high in intervals)
    assert covered > 0.935
    assert count == 20 or covered < 0.985
