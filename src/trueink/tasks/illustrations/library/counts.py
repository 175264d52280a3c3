"""How many books a section holds: all of them, or those that meet some conditions."""

from itertools import groupby
from typing import Any

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.illustrations.library.content import LYING, Bookcase, Item, Trim, places, with_a_book_changed
from trueink.tasks.illustrations.library.filters import ask_filter, careless, filter_of, found_shelf, sifting, stocker
from trueink.tasks.illustrations.library.scene import SCENE, Params
from trueink.tasks.illustrations.library.stocking import ALL_TRIMS, CASES, Manner, bookcase, case_for_one_section

COUNTS = (range(3, 9), range(8, 16), range(16, 31), range(26, 45), range(40, 63))
MANNERS = (Manner(24), Manner(17, 1, 1), Manner(14, 1, 2), Manner(13, 2, 2), Manner(12, 2, 3))
RULES = ("color", "bands", "both", "all", "all")
PASSING = (range(1, 5), range(2, 7), range(4, 12), range(11, 25), range(40, 66))
SHELVED = (range(6, 10), range(10, 15), range(22, 31), range(43, 51), range(135, 151))
# Spines are thicker where their bands must be counted.
SIFTED_MANNERS = (Manner(24), Manner(19, 1, 1), Manner(19, 1, 2), Manner(19, 2, 3), Manner(15, 1, 2))
# How often a book has the colour of the one before it.
ALIKE = 0.4
# From level 3, how often a section is refused unless a leaning or lying book meets the conditions.
TURNED_ONE_PASSES = 0.5


def propose_books(rng: Rng, params: Params, count: int) -> tuple[Bookcase, Operands]:
    level = params.level - 1

    def stock(asked: bool) -> list[Trim]:
        trims = rng.choices(ALL_TRIMS, k=count if asked else rng.choice(COUNTS[level]))
        for index in range(1, len(trims)):
            if level and rng.chance(ALIKE):
                trims[index] = trims[index]._replace(color=trims[index - 1].color)
        return trims

    case, section = bookcase(rng, CASES[level], MANNERS[level], stock)
    return case, {"section": section}


def _groups(books: list[Item]) -> list[list[Item]]:
    """The piles, each from its top, and the rows of standing books between them."""
    groups: list[list[Item]] = []
    for book in books:
        last = groups[-1][-1] if groups else None
        if last and (last.turn == LYING) == (book.turn == LYING) and book.x - last.x < 62:
            groups[-1].append(book)
        else:
            groups.append([book])
    return [sorted(group, key=lambda book: book.y) if group[0].turn == LYING else group for group in groups]


def count_books(case: Bookcase, section: str) -> Solution:
    books = case.books(section)
    groups = _groups(books)
    steps = [found_shelf(case.section(section))]
    steps += [Step("pile" if g[0].turn == LYING else "row", books=places(g), count=len(g)) for g in groups]
    if len(groups) > 1:
        steps.append(Step("total", terms=" + ".join(str(len(group)) for group in groups), count=len(books)))
    return Solution(len(books), places(books), steps)


def _filled(case: Bookcase, section: str) -> int:
    return sum(book.wide for book in case.books(section))


def _by_the_middle_spine(case: Bookcase, section: str) -> int:
    widths = sorted(book.wide for book in case.books(section))
    return round(sum(widths) / widths[len(widths) // 2])


def _runs_of_color(case: Bookcase, section: str) -> int:
    return len(list(groupby(book.trim.color for book in case.books(section))))


def _runs_of_height(case: Bookcase, section: str) -> int:
    return len(list(groupby(book.tall for book in case.books(section))))


def _shelf_features(case: Bookcase, section: str, **_: Any) -> list[float]:
    shelf = case.shelves(section)[0]
    lying = any(book.turn == LYING for book in shelf.books)
    return [_filled(case, section), shelf.box.width, shelf.box.y0, len(shelf.items) - len(shelf.books), lying]


BOOKS_IN_SECTION_COUNT = Task(
    SCENE,
    "How many books are in a named section?",
    count_books,
    answer=Integer(levels=COUNTS),
    annotation="bbox_set",
    propose=propose_books,
    edits=with_a_book_changed,
    shortcuts=(
        Shortcut("the filled width as a count", lambda case, section: _filled(case, section) // 20),
        Shortcut("the filled width over a middling spine", _by_the_middle_spine),
        Shortcut("neighbours of one colour as one book", _runs_of_color),
        Shortcut("neighbours of one height as one book", _runs_of_height),
        Shortcut("the mean of all sections", lambda case: len(case.items) // len(case.sections)),
    ),
    features=_shelf_features,
)


def propose_filtered(rng: Rng, params: Params, count: int) -> tuple[Bookcase, Operands]:
    """Every section is stocked for the same conditions, and its total owes nothing to how many pass."""
    level = params.level - 1
    operands = ask_filter(rng, RULES[level])
    stock = stocker(rng, filter_of(operands))
    manner = SIFTED_MANNERS[level]
    case, section = case_for_one_section(
        rng,
        params.level,
        manner,
        lambda asked: stock(rng.choice(SHELVED[level]), count if asked else rng.choice(PASSING[level])),
    )
    if manner.leaning > 1 and rng.chance(TURNED_ONE_PASSES):
        require(any(book.turn for book in filter_of(operands).among(case.books(section))), "all that pass stand")
    return case, {"section": section, **operands}


def count_filtered(case: Bookcase, section: str, **operands: Any) -> Solution:
    books, wanted = case.books(section), filter_of(operands)
    passing = places(wanted.among(books))
    listed = [Step("passing", books=passing)] if passing else []
    return Solution(len(passing), passing, [*map(found_shelf, case.shelves(section)), *sifting(books, wanted), *listed])


def _upright_only(case: Bookcase, section: str, **operands: Any) -> int:
    return sum(not book.turn for book in filter_of(operands).among(case.books(section)))


FILTERED_BOOK_IN_SECTION_COUNT = Task(
    SCENE,
    "How many books in a named section have a given colour, number of bands and dot?",
    count_filtered,
    answer=Integer(levels=PASSING),
    annotation="bbox_set",
    propose=propose_filtered,
    edits=with_a_book_changed,
    shortcuts=(
        *careless(lambda case, wanted, operands: len(wanted.among(case.books(operands["section"])))),
        Shortcut("leaning and lying books left out", _upright_only),
        Shortcut("the filled width as a count", lambda case, section: _filled(case, section) // 20),
        Shortcut(
            "the mean of all sections",
            lambda case, **operands: len(filter_of(operands).among(case.items)) // len(case.sections),
        ),
    ),
    features=_shelf_features,
)
