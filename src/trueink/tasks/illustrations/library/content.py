"""A bookcase as plain data, in pixels, and the small changes that make its twins."""

from collections.abc import Iterator
from typing import NamedTuple

from trueink.authoring import Rng, only
from trueink.picture import Box

COLORS = ("red", "blue", "green", "yellow", "white")
BANDS, STRIPES = range(5), range(4)
BOOK = "book"
LYING = 90


class Trim(NamedTuple):
    """What tells one item from another of its kind. On pottery, the bands are called stripes."""

    color: str
    bands: int
    dot: bool = False


class Item(NamedTuple):
    """A book or a pot. `x` and `y` are its centre, to half a pixel, and its size is that before it is turned."""

    x: float
    y: float
    kind: str
    wide: int
    tall: int
    turn: int
    trim: Trim
    title: str = ""

    @property
    def place(self) -> str:
        return f"item-{int(self.x)}-{int(self.y)}"


class Section(NamedTuple):
    """The space above one shelf. Its items run from left to right."""

    name: str
    box: Box
    items: tuple[Item, ...]

    @property
    def books(self) -> list[Item]:
        return [item for item in self.items if item.kind == BOOK]

    @property
    def plate(self) -> str:
        return f"plate-{self.name.replace(' of ', '-').replace(' ', '-')}"


class Bookcase(NamedTuple):
    """Its sections are in reading order. `options` are the words on the cards below it, from A."""

    sections: tuple[Section, ...]
    options: tuple[str, ...] = ()

    @property
    def items(self) -> list[Item]:
        return [item for section in self.sections for item in section.items]

    def section(self, name: str) -> Section:
        return only((section for section in self.sections if section.name == name), "section of that name")

    def shelves(self, name: str) -> list[Section]:
        """The section of that name or, where it fills several shelves, its numbered parts in order."""
        return [each for each in self.sections if each.name.startswith(f"{name} ")] or [self.section(name)]

    def books(self, name: str) -> list[Item]:
        return [book for shelf in self.shelves(name) for book in shelf.books]

    def with_item(self, old: Item, *new: Item) -> "Bookcase":
        """With `old` replaced or, given nothing in its place, taken away."""
        sections = (
            section._replace(items=tuple(sorted({*section.items, *new} - {old}))) if old in section.items else section
            for section in self.sections
        )
        return self._replace(sections=tuple(sections))


def places(items: list[Item]) -> list[str]:
    return [item.place for item in items]


def with_a_book_changed(case: Bookcase, rng: Rng, section: str = "") -> Iterator[Bookcase]:
    """One book has another colour or other bands, or else is gone. No book that bears another is taken away."""
    shelves = case.shelves(section) if section else case.sections
    for book, shelf in rng.shuffled((one, each) for each in shelves for one in each.books):
        color = rng.choice([color for color in COLORS if color != book.trim.color])
        bands = rng.choice([bands for bands in BANDS if abs(bands - book.trim.bands) == 1])
        yield case.with_item(book, book._replace(trim=book.trim._replace(color=color)))
        yield case.with_item(book, book._replace(trim=book.trim._replace(bands=bands)))
        index = shelf.items.index(book)
        if not book.turn and all(near.turn in (0, LYING) for near in shelf.items[max(0, index - 1) : index + 2]):
            yield case.with_item(book)
