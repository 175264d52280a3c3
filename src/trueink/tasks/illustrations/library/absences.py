"""Which of the pots that the cards describe is nowhere on the shelves."""

from collections.abc import Callable, Iterator
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

from trueink.authoring import Letter, Operands, Rng, Shortcut, Solution, Step, Task, least, only, require
from trueink.tasks.illustrations.library.content import COLORS, STRIPES, Bookcase, Item, Section, Trim, places
from trueink.tasks.illustrations.library.pottery import POTS
from trueink.tasks.illustrations.library.scene import SCENE, Params
from trueink.tasks.illustrations.library.stocking import arranged, pot, spaces

LETTERS = ("ABCD", "ABCD", "ABCDEF", "ABCDEFGH", "ABCDEFGH")
# By level: the case's width and rows, a row's height, the pots on it, and their scale.
DISPLAYS = (
    (640, 2, 200, 5, 1.6),
    (680, 3, 180, 7, 1.4),
    (800, 4, 150, 11, 1.2),
    (920, 5, 130, 16, 1),
    (1030, 6, 114, 19, 0.95),
)
_STRIPE_WORDS = ("no stripe", "1 stripe", "2 stripes", "3 stripes")


class Ware(NamedTuple):
    kind: str
    color: str
    stripes: int

    @property
    def words(self) -> str:
        return f"{self.color} {self.kind}, {_STRIPE_WORDS[self.stripes]}"

    def differences(self, other: "Ware") -> int:
        return (self.kind != other.kind) + (self.color != other.color) + (self.stripes != other.stripes)


WARES = {ware.words: ware for ware in map(Ware._make, product(POTS, COLORS, STRIPES))}


def _ware(item: Item) -> Ware:
    return Ware(item.kind, item.trim.color, item.trim.bands)


def _options(case: Bookcase) -> dict[str, Ware]:
    return {letter: WARES[words] for letter, words in zip(ascii_uppercase, case.options, strict=False)}


def _near_miss(rng: Rng, ware: Ware, options: list[Ware]) -> Ware:
    """A pot that is no option, and differs from this one in one respect."""
    while True:
        kind, color, stripes = rng.choice(list(POTS)), rng.choice(COLORS), rng.choice(STRIPES)
        changed = rng.choice((ware._replace(kind=kind), ware._replace(color=color), ware._replace(stripes=stripes)))
        if changed not in options:
            return changed


def propose(rng: Rng, params: Params, letter: str) -> tuple[Bookcase, Operands]:
    """Every option has one pot and many near misses. Last, the answer's own pot becomes one more near miss."""
    width, rows, pitch, across, scale = DISPLAYS[params.level - 1]
    options = rng.sample(list(WARES.values()), len(LETTERS[params.level - 1]))
    wares = options + [_near_miss(rng, rng.choice(options), options) for _ in range(rows * across - len(options))]
    absent = ascii_uppercase.index(letter)
    wares[absent] = _near_miss(rng, options[absent], options)
    spare_kinds = {ware.kind for ware in wares if ware not in options}
    require(all(option.kind in spare_kinds for option in options), "an option's kind has no other pot")
    units = [pot(ware.kind, Trim(ware.color, ware.stripes), scale) for ware in rng.shuffled(wares)]
    units.sort(key=lambda unit: unit[0])  # Dealt out by width, every shelf is about as full.
    sections = [
        Section("", box, arranged(rng, rng.shuffled(units[row::rows]), box, evenly=True))
        for row, box in zip(rng.shuffled(range(rows)), spaces(rng, width, rows, 1, pitch), strict=True)
    ]
    return Bookcase(tuple(sections), tuple(option.words for option in options)), {}


def solve(case: Bookcase) -> Solution:
    options, stocked = _options(case), [(_ware(item), item) for item in case.items]
    found = {letter: [item for ware, item in stocked if ware == option] for letter, option in options.items()}
    require(all(len(items) <= 1 for items in found.values()), "an option is on the shelves twice")
    absent = only((letter for letter, items in found.items() if not items), "absent option")
    present = {letter: items[0] for letter, items in found.items() if items}
    steps = [Step("present", letter=key, words=options[key].words, pot=item.place) for key, item in present.items()]
    alike = places([item for ware, item in stocked if ware[:2] == options[absent][:2]])
    steps.append(Step("other_stripes" if alike else "no_such", letter=absent, pots=alike, **options[absent]._asdict()))
    return Solution(absent, places(list(present.values())), steps, options={key: f"option-{key}" for key in options})


def edits(case: Bookcase, rng: Rng) -> Iterator[Bookcase]:
    """One pot becomes the absent one, and another option's pot gets other stripes."""
    options, stocked = list(_options(case).values()), {_ware(item): item for item in case.items}
    absent = only((option for option in options if option not in stocked), "absent option")
    for ware in sorted(rng.shuffled(stocked), key=absent.differences):
        if ware.kind == absent.kind and ware not in options:
            old = stocked[ware]
            restocked = case.with_item(old, old._replace(trim=Trim(absent.color, absent.stripes)))
            for option, stripes in rng.shuffled(product(options, STRIPES)):
                if option != absent and stripes != option.stripes:
                    yield restocked.with_item(
                        stocked[option], stocked[option]._replace(trim=Trim(option.color, stripes))
                    )


def _fewest(alike: Callable[[Ware, Ware], bool]) -> Callable[[Bookcase], set[str]]:
    def guess(case: Bookcase) -> set[str]:
        wares = [_ware(item) for item in case.items]
        return least({key: sum(alike(ware, option) for ware in wares) for key, option in _options(case).items()})

    return guess


def _features(case: Bookcase) -> dict[str, list[float]]:
    options = _options(case)
    return {
        letter: [
            *(list(POTS).index(ware.kind), COLORS.index(ware.color), ware.stripes),
            *(sum(other[field] == ware[field] for other in options.values()) for field in range(3)),
        ]
        for letter, ware in options.items()
    }


ABSENT_ITEM_LABEL = Task(
    SCENE,
    "Which of the described pots is nowhere on the shelves?",
    solve,
    answer=Letter(levels=LETTERS),
    annotation="bbox_set",
    propose=propose,
    edits=edits,
    shortcuts=(
        Shortcut("the stripes left out", _fewest(lambda ware, option: ware[:2] == option[:2])),
        Shortcut("the kind left out", _fewest(lambda ware, option: ware[1:] == option[1:])),
        Shortcut("the colour left out", _fewest(lambda ware, option: ware[::2] == option[::2])),
        Shortcut("the rarest kind", _fewest(lambda ware, option: ware.kind == option.kind)),
        Shortcut("the most near misses", _fewest(lambda ware, option: ware.differences(option) != 1)),
    ),
    features=_features,
)
