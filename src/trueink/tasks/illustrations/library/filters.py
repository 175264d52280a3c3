"""Conditions on a book's colour, bands and dot, and shelves on which many books nearly meet them."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

from trueink.authoring import Operands, Rng, Shortcut, Step
from trueink.tasks.illustrations.library.content import COLORS, Bookcase, Item, Section, Trim, places
from trueink.tasks.illustrations.library.stocking import ALL_TRIMS

# By rule, the words that its prompt must explain.
_TERMS = {"any": "none", "color": "none", "bands": "bands", "both": "bands", "with_dot": "dots", "without_dot": "dots"}


class Filter(NamedTuple):
    """None stands for no condition."""

    colors: tuple[str, ...] | None = None
    bands: tuple[int, ...] | None = None
    dots: tuple[bool, ...] | None = None

    def faults(self, trim: Trim) -> int:
        return sum(allowed is not None and value not in allowed for allowed, value in zip(self, trim, strict=True))

    def among(self, books: Iterable[Item]) -> list[Item]:
        return [book for book in books if not self.faults(book.trim)]


def ask_filter(rng: Rng, rule: str) -> dict[str, Any]:
    """The operands of a rule. The rule `all` asks for a dot, or for none."""
    color, other = rng.sample(COLORS, 2)
    rule = rng.choice(("with_dot", "without_dot")) if rule == "all" else rule
    return {"rule": rule, "color": color, "other": other, "bands": rng.choice((2, 3)), "terms": _TERMS[rule]}


def filter_of(operands: Operands) -> Filter:
    either, bands = (operands["color"], operands["other"]), (operands["bands"],)
    return {
        "any": Filter(),
        "color": Filter(either[:1]),
        "bands": Filter(None, bands),
        "both": Filter(either, bands),
        "with_dot": Filter(either, bands, (True,)),
        "without_dot": Filter(either, bands, (False,)),
    }[operands["rule"]]


@cache
def _pools(wanted: Filter) -> list[list[Trim]]:
    """The trims that pass; for each condition, those that fail it alone; and all that fail."""
    failing = [trim for trim in ALL_TRIMS if wanted.faults(trim)]
    near = [[trim for trim in failing if not wanted._replace(**{name: None}).faults(trim)] for name in Filter._fields]
    return [pool for pool in ([trim for trim in ALL_TRIMS if trim not in failing], *near, failing) if pool]


def stocker(rng: Rng, wanted: Filter) -> Callable[[int, int], list[Trim]]:
    """Gives so many books in all, of which so many pass. Most of the others fail just one condition, each as often."""
    passing, *failing = _pools(wanted)

    def stock(total: int, count: int) -> list[Trim]:
        others = [rng.choice(pool) for pool in rng.choices(failing or [passing], k=total - count)]
        return rng.shuffled(rng.choices(passing, k=count) + others)

    return stock


def sifting(books: list[Item], wanted: Filter) -> list[Step]:
    """The steps that narrow the books down, one condition at a time."""
    steps = []
    if wanted.colors:
        books = Filter(wanted.colors).among(books)
        steps.append(Step("by_color", colors=wanted.colors, count=len(books)))
    if wanted.bands:
        books = Filter(None, wanted.bands).among(books)
        steps.append(Step("by_bands", bands=wanted.bands[0], count=len(books)))
    if wanted.dots:
        steps.append(Step("with_dot" if wanted.dots[0] else "without_dot", count=len(wanted.among(books))))
    return steps


def found_shelf(shelf: Section) -> Step:
    first, *_, last = places(shelf.books)
    return Step("section", name=shelf.name.upper(), plate=shelf.plate, first=first, last=last)


def careless(answer: Callable[[Bookcase, Filter, Operands], Any]) -> list[Shortcut]:
    """The ways to get a filter wrong. A condition that the prompt lacks cannot be, so it gives no guess."""

    def shortcut(name: str, change: Callable[[Filter], Filter]) -> Shortcut:
        def guess(case: Bookcase, **operands: Any) -> Any:
            wanted = filter_of(operands)
            return None if change(wanted) == wanted else answer(case, change(wanted), operands)

        return Shortcut(name, guess)

    return [
        shortcut("every book, with no condition", lambda _: Filter()),
        shortcut("the colour left out", lambda wanted: wanted._replace(colors=None)),
        shortcut("the first colour only", lambda wanted: wanted._replace(colors=wanted.colors and wanted.colors[:1])),
        shortcut("the bands left out", lambda wanted: wanted._replace(bands=None)),
        shortcut("the dot left out", lambda wanted: wanted._replace(dots=None)),
        shortcut("one band more taken too", lambda w: w._replace(bands=w.bands and (*w.bands, w.bands[0] + 1))),
    ]
