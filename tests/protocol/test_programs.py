"""Programs over a small table of sales, whose answers can be checked by eye."""

import pytest

from trueink.errors import Reject
from trueink.protocol.programs import Above, Among, Arg, Below, Cases, Differs, Has, Row, Rows
from trueink.protocol.solution import Step
from trueink.wording.bundles import common
from trueink.wording.slots import fill

SALES = {
    "North": {"tea": 4, "rice": 9, "salt": 1},
    "South": {"tea": 7, "rice": 2, "salt": 8},
    "West": {"tea": 6, "rice": 5, "salt": 5},
}


def rows(sales):
    return [
        Row(f"{shop} {good}", (f"{shop}-{good}",), {"shop": shop, "good": good, "sold": sold, "claim": min(sold, 8)})
        for shop, goods in sales.items()
        for good, sold in goods.items()
    ]


CELLS = Rows(rows, "cell")
TEA, RICE, NORTH = Has("good", "tea"), Has("good", "rice"), Has("shop", "North")
TOTALS = CELLS.where(Among("good", Arg("goods"))).sum_by("shop", "sold")
GAPS = CELLS.subtract_by("shop", "sold", TEA, RICE)


def worded(value):
    if isinstance(value, list):
        return [worded(each) for each in value]
    if not isinstance(value, Step):
        return value
    values = {name: worded(each) for name, each in value.values.items()}
    return fill(common().steps[value.key], values, lambda form, place: f"<{place}>")


def guesses(program, **operands):
    return {shortcut.name: shortcut.guess(SALES, **operands) for shortcut in program.weakened()}


@pytest.mark.parametrize(
    ("condition", "count"),
    [
        (TEA, 3),
        (~TEA, 6),
        (TEA & NORTH, 1),
        (TEA | NORTH, 5),
        (TEA ^ NORTH, 4),
        (TEA & ~NORTH, 2),
        (Has("shop"), 3),
        (Has("good", "figs"), 0),
        (Among("good", ["tea", "salt"]), 6),
        (Above("sold", 5), 4),
        (Below("sold", 5), 3),
        (Differs("sold", "claim"), 1),
    ],
)
def test_a_count_marks_what_it_counts_and_all_its_forms_run(condition, count):
    program = CELLS.where(condition).count()
    solution = program(SALES, shop="West")
    assert solution.answer == len(solution.witnesses) == count
    assert worded(solution.steps)[-1].endswith(f"That makes {count}.")
    assert len(guesses(program, shop="West")) == len(program.weakened()), "two weakened forms share a name"


def test_a_ranked_total_is_worked_out_step_by_step():
    program = TOTALS.pick("total", Arg("query_id"), Arg("rank")).label("shop")
    solution = program(SALES, goods=["tea", "rice"], query_id="largest", rank=2)
    assert (solution.answer, solution.witnesses) == ("West", ["West-tea", "West-rice"])
    assert solution.options == {shop: f"{shop}-tea" for shop in SALES}
    assert CELLS.where(TEA).pick("sold").label("shop", written=True)(SALES).options == {shop: shop for shop in SALES}
    sentences = worded(solution.steps)
    assert sentences[:4] + sentences[-2:] == [
        "Look for each cell whose good is one of tea and rice.",
        "North tea, at <North-tea>, reads 4.",
        "North rice, at <North-rice>, reads 9.",
        "The total for North is 4 + 9 = 13.",
        "From the largest total, the order begins North (13), West (11), South (9).",
        "The second largest is West, at <West-tea> and <West-rice>.",
    ]


def test_differences_keep_their_sign_and_their_pair():
    solution = GAPS.pick("difference", "smallest").value("difference").marking("tea", "rice")(SALES, unit="kg")
    assert (solution.answer, solution.unit, solution.options) == (-5, "kg", [-5, 1, 5])
    assert solution.witnesses == {"tea": "North-tea", "rice": "North-rice"}
    assert "The difference for North is 4 - 9 = -5." in worded(solution.steps)
    assert GAPS.where(Above("difference", 0)).count().marking_firsts()(SALES).witnesses == ["South-tea", "West-tea"]


def test_an_operand_is_named_or_found_and_each_case_has_its_own_weakened_forms():
    named, found = (
        start.where(RICE & Has("shop")).value("sold") for start in (CELLS, CELLS.where(TEA).pick("sold").take("shop"))
    )
    cases = Cases("how", {"named": named, "found": found})
    assert cases(SALES, how="named", shop="North").answer == 9
    assert (cases(SALES, how="found").answer, cases(SALES, how="found").witnesses) == (2, ["South-rice"])
    guessed = guesses(cases, how="found")
    assert guessed["found, step 2: take the next in rank"] == 5
    assert {guess for name, guess in guessed.items() if name.startswith("named")} == {None}


def test_ties_above_a_rank_may_be_allowed_but_never_a_tie_with_it():
    assert CELLS.pick("claim", rank=3, ties_above=True).value("claim")(SALES).answer == 7
    with pytest.raises(Reject, match="too close"):
        CELLS.pick("claim", rank=2, ties_above=True).value("claim")(SALES)


def test_a_mean_leaves_out_what_was_dropped_and_reads_each_row_once():
    solution = CELLS.where(TEA).drop("sold", "smallest").mean("sold")(SALES)
    assert (solution.answer, solution.witnesses) == (6.5, ["South-tea", "West-tea"])
    assert [step.key for step in solution.steps] == ["where", "read", "read", "read", "order", "drop", "mean"]
    assert worded(CELLS.where(TEA).mean("sold")(SALES).steps)[-1].endswith("17 / 3, which rounds to 5.7.")


@pytest.mark.parametrize(
    ("program", "reason"),
    [
        (CELLS.where(Has("shop", "West")).pick("sold", "smallest").label("good"), "too close"),
        (CELLS.where(TEA).pick("sold", margin=2).label("shop"), "too close"),
        (CELLS.pick("claim", rank=3).label("shop"), "too close"),
        (CELLS.where(TEA).pick("sold", rank=4).label("shop"), "too few"),
        (CELLS.where(Above("sold", 3, margin=2)).count(), "near the threshold"),
        (CELLS.where(~NORTH).pick("sold", "smallest", ties_above=True).label("shop"), "each neighbour"),
        (CELLS.where(TEA).take("shop").count(), "not exactly one shop"),
        (CELLS.where(TEA).value("sold"), "not exactly one cell"),
        (CELLS.where(Has("good", "figs")).mean("sold"), "nothing is left"),
        (CELLS.where(TEA).drop("sold", "smallest").mean("sold", digits=0), "rounded either way"),
        (CELLS.subtract_by("shop", "sold", TEA, ~TEA).count(), "more than one pair"),
    ],
)
def test_an_unfair_question_is_rejected_but_its_weakened_forms_still_guess(program, reason):
    with pytest.raises(Reject, match=reason):
        program(SALES)
    assert guesses(program)


def test_weakened_forms_make_the_mistakes_that_they_name():
    assert guesses(TOTALS.pick("total").label("shop"), goods=["tea", "rice"]) == {
        "step 1: drop the filter": "South",
        "step 1: forget the last good": "South",
        "step 2: take the largest part for the sum": "North",
        "step 2: take the first part for the sum": "South",
        "step 2: take the last part for the sum": "North",
        "step 3: skip the ranking": set(SALES),
        "step 3: take the next in rank": "West",
        "step 3: take the one before in rank": "South",
    }
    found = guesses(CELLS.mistaking("sold", "claim").where(RICE & NORTH).value("sold"))
    assert found["read the claim for the sold"] == 8
    assert found["step 1: take another good in the first half"] == 1
    assert found["step 1: only the first half of the and"] == {9, 2, 5}
