"""A sheet of numbered figures, with or without a reference."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from trueink.authoring import Rng, most
from trueink.tasks.icons.lookalike_grid.rings import settled, swapped, turns, typicality


@dataclass(frozen=True)
class Sheet:
    """Settled rings, numbered from 1. How each is turned belongs to the look. `shadow` is about the reference."""

    figures: tuple[str, ...]
    reference: str = ""
    shadow: bool = False

    @classmethod
    def of(cls, figures: Iterable[str], reference: str = "", *, shadow: bool = False) -> "Sheet":
        return cls(tuple(map(settled, figures)), reference and settled(reference), shadow)

    @property
    def numbered(self) -> dict[str, str]:
        return {str(number): ring for number, ring in enumerate(self.figures, 1)}

    @property
    def options(self) -> dict[str, str]:
        return {number: f"figure-{number}" for number in self.numbered}

    def where(self, test: Callable[[str], bool]) -> list[str]:
        return [number for number, ring in self.numbered.items() if test(ring)]

    def having(self, number: str, ring: str) -> "Sheet":
        return replace(self, figures=tuple((self.numbered | {number: ring}).values()))


def identity(sheet: Sheet) -> tuple[list[str], str]:
    return sorted(sheet.figures), sheet.reference


def with_the_reference_changed(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    for at in rng.shuffled(range(len(sheet.reference))):
        yield replace(sheet, reference=swapped(sheet.reference, at))


def by_ink(sheet: Sheet) -> set[str]:
    """The figures with the rarest stock of tips, which is what ink area and a histogram of colours can tell."""
    stocks = {number: sorted(ring) for number, ring in sheet.numbered.items()}
    return most({number: -list(stocks.values()).count(stock) for number, stock in stocks.items()})


def most_typical(sheet: Sheet) -> set[str]:
    return most(dict(zip(sheet.numbered, typicality(sheet.figures), strict=True)))


def features(sheet: Sheet) -> dict[str, list[float]]:
    """What can be told of each figure with no other in view: its fills, and how often neighbours agree."""
    return {
        number: [
            sum(map(str.isupper, ring)),
            sum(turn[0].isupper() == turn[1].isupper() for turn in turns(ring)),
            sum(turn[0].lower() == turn[1].lower() for turn in turns(ring)),
        ]
        for number, ring in sheet.numbered.items()
    }
