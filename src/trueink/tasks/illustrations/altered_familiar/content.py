"""The exhibits as plain data, and what everyone remembers of each."""

from collections.abc import Iterator
from string import ascii_uppercase
from typing import NamedTuple, TypeVar

from trueink.authoring import Rng, only


class Familiar(NamedTuple):
    caption: str
    parts: str
    usual: int


THINGS = {
    "starfish": Familiar("Starfish", "arms", 5),
    "beetle": Familiar("Beetle", "legs", 6),
    "spider": Familiar("Spider", "legs", 8),
    "octopus": Familiar("Octopus", "arms", 8),
    "liberia": Familiar("Flag of Liberia", "stripes", 11),
    "europe": Familiar("Flag of Europe", "stars", 12),
    "india": Familiar("Flag of India", "spokes", 24),
    "states": Familiar("Flag of the United States", "stars", 50),
    "piano": Familiar("Piano keyboard", "white keys", 52),
}
BOARDS = {
    "chess": Familiar("Chessboard", "squares", 8),
    "reversi": Familiar("Reversi board", "squares", 8),
    "draughts": Familiar("International draughts board", "squares", 10),
    "crossword": Familiar("Crossword grid", "squares", 15),
    "gomoku": Familiar("Gomoku board", "points", 15),
    "go": Familiar("Go board", "points", 19),
}
# How many times each specimen repeats round its centre. Each repeat is its own mirror image too.
FOLDS = {"butterfly": 1, "ladybird": 1, "starfish": 5, "snowflake": 6, "flower": 8}

# A hundredth of a specimen's radius from its centre, and whole degrees clockwise from its head.
Polar = tuple[int, int]


class Thing(NamedTuple):
    kind: str
    parts: int


class Board(NamedTuple):
    """Its rows and columns are of squares or, where stones stand on the crossings, of points."""

    kind: str
    rows: int
    columns: int


class Card(NamedTuple):
    rank: int
    pips: int


class Line(NamedTuple):
    """`reaches` are how far the ornament at each end goes beyond the line, or back along it if negative."""

    length: int
    turn: int
    reaches: tuple[int, int]


class Specimen(NamedTuple):
    kind: str
    marks: frozenset[Polar]

    def completed(self) -> "Specimen":
        return self._replace(marks=frozenset(image for mark in self.marks for image in images(self.kind, mark)))

    @property
    def gaps(self) -> frozenset[Polar]:
        return self.completed().marks - self.marks


class Notice(NamedTuple):
    """An option in words, which says that nothing is amiss."""

    words: str


Exhibit = Thing | Board | Card | Line | Specimen | Notice
# In reading order, which is that of the letters where there are any.
Display = tuple[Exhibit, ...]
E = TypeVar("E", bound=Exhibit)


def images(kind: str, mark: Polar) -> set[Polar]:
    radius, angle = mark
    return {(radius, (turn + side * angle) % 360) for turn in range(0, 360, 360 // FOLDS[kind]) for side in (1, -1)}


def lettered(display: Display, kind: type[E]) -> dict[str, E]:
    return {letter: each for letter, each in zip(ascii_uppercase, display, strict=False) if isinstance(each, kind)}


def options(display: Display) -> dict[str, str]:
    return {letter: f"option-{letter}" for letter in ascii_uppercase[: len(display)]}


def notice_letter(display: Display) -> str:
    return only(lettered(display, Notice), "notice")


def replaced(display: Display, index: int, exhibit: Exhibit) -> Display:
    return (*display[:index], exhibit, *display[index + 1 :])


def with_one_more_or_fewer(display: Display, rng: Rng) -> Iterator[Display]:
    """One exhibit gains or loses a part, a row, a column or a pip."""
    for index in rng.shuffled(range(len(display))):
        for step in rng.shuffled((1, -1)):
            match each := display[index]:
                case Thing() if each.parts + step >= 3:
                    yield replaced(display, index, each._replace(parts=each.parts + step))
                case Board():
                    yield replaced(display, index, each._replace(rows=each.rows + step))
                    yield replaced(display, index, each._replace(columns=each.columns + step))
                case Card() if 2 <= each.pips + step <= 10 and abs(each.pips + step - each.rank) <= 2:
                    yield replaced(display, index, each._replace(pips=each.pips + step))
