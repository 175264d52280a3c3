"""Builds a bookcase, and stands books and pots on its shelves."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from trueink.authoring import LARGE, Rng, require
from trueink.picture import Box
from trueink.tasks.illustrations.library.content import (
    BANDS,
    BOOK,
    COLORS,
    LYING,
    STRIPES,
    Bookcase,
    Item,
    Section,
    Trim,
)
from trueink.tasks.illustrations.library.pottery import POTS, shape_of
from trueink.tasks.illustrations.library.words import SUBJECTS, TITLES

BOARD, DIVIDER, LOWEST_SHELF = 24, 14, 752
# By level: the width inside the case, and its rows and bays.
CASES = ((600, 3, 2), (740, 3, 2), (720, 3, 1), (860, 3, 1), (1010, 3, 1))
# By level, for a question that sifts one section: its case, and how many of the shelves it fills.
_SECTION_CASES, _SPANS = (*CASES[:3], CASES[4], (1010, 3, 2)), (1, 1, 1, 1, 5)
# Books come in a few heights, so that two are either level or plainly not.
HEIGHTS = (144, 162, 180, 198)
THICKEST, PILE_WIDTH, ROOM_TO_LEAN = 42, 138, 36
ALL_TRIMS = [Trim(color, bands, dot) for color in COLORS for bands in BANDS for dot in (False, True)]

# Things that stand together: their width, and the items with x from their left edge and y from the shelf.
Unit = tuple[int, list[Item]]


class Manner(NamedTuple):
    """How books are shelved: the thinnest spine, and the most piles and leaning books in a section.

    Books with titles all stand upright.
    """

    thinnest: int
    piles: int = 0
    leaning: int = 0
    titled: bool = False


def spaces(rng: Rng, width: int, rows: int, bays: int, pitch: int = 0) -> list[Box]:
    """The sections of a case that stands anywhere along the wall, in reading order."""
    pitch = pitch or rng.randint(226, 234)
    left = rng.randint(36, int(LARGE.width) - 36 - width)
    boxes = []
    for floor in range(LOWEST_SHELF - (rows - 1) * pitch, LOWEST_SHELF + 1, pitch):
        split = left + width // 2 + rng.randint(-24, 10)
        spans = [(left, left + width)] if bays == 1 else [(left, split), (split + DIVIDER, left + width)]
        boxes += [Box(x0, floor - pitch + BOARD, x1, floor) for x0, x1 in spans]
    return boxes


def pot(kind: str, trim: Trim, scale: float) -> Unit:
    wide, tall = (round(side * scale) for side in shape_of(kind).size)
    return wide + 6, [Item(3 + wide / 2, -tall / 2, kind, wide, tall, 0, trim)]


def _pile(rng: Rng, trims: Sequence[Trim], thinnest: int) -> Unit:
    books, top = [], 0
    for trim, length in zip(trims, sorted((rng.randint(108, 132) for _ in trims), reverse=True), strict=True):
        thick = rng.randint(thinnest, thinnest + 7)
        books.append(Item(PILE_WIDTH // 2 + rng.randint(-3, 3), -top - thick / 2, BOOK, thick, length, LYING, trim))
        top += thick
    return PILE_WIDTH, books


def _upright(trim: Trim, thick: int, tall: int, turn: int, title: str) -> Unit:
    sine, cosine = abs(math.sin(math.radians(turn))), math.cos(math.radians(turn))
    width = math.ceil(tall * sine + thick * cosine) + bool(turn)
    return width, [Item(width / 2, -round(tall * cosine + thick * sine) / 2, BOOK, thick, tall, turn, trim, title)]


def _runs(rng: Rng, trims: Sequence[Trim], room: float, manner: Manner, titles: Iterator[str]) -> list[Unit]:
    """Runs of touching books that fill about `room`, however many they are. A run's last book may lean on the rest."""
    cuts = rng.sample(range(3, len(trims), 3), min(rng.randint(0, 3), (len(trims) - 1) // 3))
    spare = room - manner.thinnest * len(trims)
    ends = [*cuts, len(trims)] if len(trims) % 3 != 1 else cuts
    leaning = ends[: max(0, min(rng.randint(0, manner.leaning), int(spare // ROOM_TO_LEAN)))]
    weights = [rng.random() ** 2 for _ in trims]
    share = max(0, spare - ROOM_TO_LEAN * len(leaning)) / sum(weights)
    runs, books, x, tall = [], [], 0, HEIGHTS[0]
    for count, (trim, weight) in enumerate(zip(trims, weights, strict=True), 1):
        thick = min(THICKEST, manner.thinnest + int(weight * share))
        if count in leaning:
            tall, turn = rng.choice([each for each in HEIGHTS if each <= tall]), -rng.randint(6, 10)
        else:
            tall, turn = rng.choice(HEIGHTS), 0
        width, (book,) = _upright(trim, thick, tall, turn, next(titles) if manner.titled else "")
        books.append(book._replace(x=book.x + x))
        x += width
        if count in cuts or count == len(trims):
            runs.append((x, books))
            books, x = [], 0
    return runs


def arranged(rng: Rng, units: Sequence[Unit], box: Box, *, evenly: bool = False) -> tuple[Item, ...]:
    """The units along the shelf from either end, with the spare room shared out between them."""
    spare = box.width - 4 - sum(width for width, _ in units)
    require(spare >= 0, "a shelf is too full")
    weights = [rng.random() + evenly for _ in range(len(units) + 1)]
    weights[0] *= evenly
    share, mirrored, x, items = spare / sum(weights), rng.chance(0.5), 2, []
    for (width, members), weight in zip(units, weights, strict=False):
        x += int(weight * share)
        for item in members:
            across = box.x1 - x - item.x if mirrored else box.x0 + x + item.x
            turn = -item.turn if mirrored and item.turn != LYING else item.turn
            items.append(Item(across, box.y1 + item.y, item.kind, item.wide, item.tall, turn, item.trim, item.title))
        x += width
    return tuple(sorted(items))


def _shelved(rng: Rng, trims: list[Trim], box: Box, manner: Manner, titles: Iterator[str]) -> tuple[Item, ...]:
    room = max((box.width - 4) * rng.uniform(0.82, 1), min(box.width - 4, (manner.thinnest + 3) * len(trims)))
    units = []
    for _ in range(rng.randint(0, manner.piles)):
        size = rng.randint(3, 6)
        if len(trims) >= size + 3 and room - PILE_WIDTH >= (manner.thinnest + 2) * (len(trims) - size):
            units.append(_pile(rng, trims[:size], manner.thinnest))
            trims, room = trims[size:], room - PILE_WIDTH
    for _ in range(rng.randint(0, 2)):
        unit = pot(rng.choice(list(POTS)), Trim(rng.choice(COLORS), rng.choice(STRIPES)), 1.4)
        if room - unit[0] >= (manner.thinnest + 3) * len(trims):
            units.append(unit)
            room -= unit[0]
    return arranged(rng, rng.shuffled(units + _runs(rng, trims, room, manner, titles)), box)


def bookcase(
    rng: Rng, case: tuple[int, int, int], manner: Manner, stock: Callable[[bool], list[Trim]]
) -> tuple[Bookcase, str]:
    """A case, and the name of the section to ask about. `stock` gives a section's books, told if it is that one."""
    boxes, titles = spaces(rng, *case), iter(rng.shuffled(TITLES) if manner.titled else ())
    names = rng.sample(SUBJECTS, len(boxes))
    asked = rng.choice(names)
    sections = [
        Section(name, box, _shelved(rng, stock(name == asked), box, manner, titles))
        for name, box in zip(names, boxes, strict=True)
    ]
    return Bookcase(tuple(sections)), asked


def _shared_out(rng: Rng, trims: list[Trim], boxes: Sequence[Box], thinnest: int) -> list[list[Trim]]:
    """Unevenly, so that one shelf says little of the total."""
    sizes = [int(box.width - 4) // thinnest for box in boxes]
    require(sum(sizes) >= len(trims), "a section is too full")
    for index in rng.choices(range(len(boxes)), [rng.uniform(0.2, 1) for _ in boxes], k=sum(sizes) - len(trims)):
        sizes[index] -= 1
    return [trims[end - size : end] for size, end in zip(sizes, accumulate(sizes), strict=True)]


def case_for_one_section(
    rng: Rng, level: int, manner: Manner, stock: Callable[[bool], list[Trim]]
) -> tuple[Bookcase, str]:
    """As `bookcase`, but at level 5 the section fills all shelves but one, and its plates are numbered."""
    case, span = _SECTION_CASES[level - 1], _SPANS[level - 1]
    if span == 1:
        return bookcase(rng, case, manner, stock)
    boxes, titles = spaces(rng, *case), iter(rng.shuffled(TITLES) if manner.titled else ())
    (asked, other), odd_one = rng.sample(SUBJECTS, 2), rng.choice((0, span))
    names = [f"{asked} {number} of {span}" for number in range(1, span + 1)]
    stocks = _shared_out(rng, stock(True), boxes[:odd_one] + boxes[odd_one + 1 :], manner.thinnest)
    names.insert(odd_one, other)
    stocks.insert(odd_one, stock(False)[::span])
    sections = [
        Section(name, box, _shelved(rng, trims, box, manner, titles))
        for name, box, trims in zip(names, boxes, stocks, strict=True)
    ]
    return Bookcase(tuple(sections)), asked
