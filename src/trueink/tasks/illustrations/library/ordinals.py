"""The title of the book at a given place in a section, counting only those that meet some conditions."""

from typing import Any

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task, Text, require
from trueink.tasks.illustrations.library.content import Bookcase, Item, places, with_a_book_changed
from trueink.tasks.illustrations.library.filters import (
    Filter,
    ask_filter,
    careless,
    filter_of,
    found_shelf,
    sifting,
    stocker,
)
from trueink.tasks.illustrations.library.scene import SCENE, Params
from trueink.tasks.illustrations.library.stocking import Manner, case_for_one_section

RULES = ("any", "color", "both", "all", "all")
RANKS = (range(2, 5), range(2, 5), range(4, 8), range(10, 16), range(34, 46))
SHELVED = (range(5, 9), range(10, 14), range(20, 27), range(42, 48), range(104, 114))
MANNER = Manner(20, titled=True)


def propose(rng: Rng, params: Params, _: object) -> tuple[Bookcase, Operands]:
    level = params.level - 1
    operands, rank = ask_filter(rng, RULES[level]), rng.choice(RANKS[level])
    stock = stocker(rng, filter_of(operands))
    case, section = case_for_one_section(
        rng, params.level, MANNER, lambda _: stock(rng.choice(SHELVED[level]), rank + rng.randint(1, params.level + 1))
    )
    if len(case.shelves(section)) > 1:
        operands["terms"] = "dots_and_shelves"
    return case, {"section": section, "rank": rank, "end": rng.choice(("left", "right")), **operands}


def _from_the_end(case: Bookcase, wanted: Filter, operands: Operands) -> list[Item]:
    books = wanted.among(case.books(operands["section"]))
    return books if operands["end"] == "left" else books[::-1]


def solve(case: Bookcase, **operands: Any) -> Solution:
    wanted, books = filter_of(operands), case.books(operands["section"])
    counted = _from_the_end(case, wanted, operands)[: operands["rank"]]
    require(len(counted) == operands["rank"], "too few books meet the conditions")
    steps = [
        *map(found_shelf, case.shelves(operands["section"])),
        *sifting(books, wanted),
        Step("counted", end=operands["end"], books=places(counted), rank=len(counted), title=counted[-1].title),
    ]
    return Solution(counted[-1].title, counted[-1].place, steps, among=len(books))


def _title(case: Bookcase, wanted: Filter, operands: Operands) -> str | None:
    books = _from_the_end(case, wanted, operands)
    return books[operands["rank"] - 1].title if len(books) >= operands["rank"] else None


def _from_the_other_end(case: Bookcase, end: str, **operands: Any) -> str | None:
    return _title(case, filter_of(operands), operands | {"end": "left" if end == "right" else "right"})


def _from_the_far_end(case: Bookcase, back: int, operands: Operands) -> str:
    return _from_the_end(case, filter_of(operands), operands)[-back].title


def _by_proportion(case: Bookcase, **operands: Any) -> str:
    books = _from_the_end(case, Filter(), operands)
    rank: int = operands["rank"]
    return books[len(books) * rank // (rank + 4)].title


ORDINAL_ITEM_LABEL = Task(
    SCENE,
    "What is the title of the nth book in a section, among those that meet some conditions?",
    solve,
    answer=Text(shown_as="TITLE"),
    annotation="bbox",
    propose=propose,
    edits=with_a_book_changed,
    shortcuts=(
        *careless(_title),
        Shortcut("counted from the other end", _from_the_other_end),
        Shortcut("the last but one that passes", lambda case, **operands: _from_the_far_end(case, 2, operands)),
        Shortcut("the last but two that passes", lambda case, **operands: _from_the_far_end(case, 3, operands)),
        Shortcut("as far along the shelf as the rank suggests", _by_proportion),
    ),
)
