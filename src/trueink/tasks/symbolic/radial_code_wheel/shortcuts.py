"""Ways to answer without following all three rings, or without counting along the rim."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations

from trueink.authoring import Shortcut, least, most
from trueink.tasks.symbolic.radial_code_wheel.content import RINGS, SYMBOLS, Wheel


def offered_codes(wheel: Wheel) -> dict[str, str]:
    """The code behind each answer."""
    if not wheel.options:
        return {symbol: wheel.code.replace("?", symbol) for symbol in SYMBOLS}
    code_of = {label: code for code, label in wheel.rim}
    return {letter: code_of.get(words, words) for letter, words in wheel.options}


def _kin(wheel: Wheel) -> dict[str, list[int]]:
    """For each answer, how many answers share its symbol on each ring."""
    offered = offered_codes(wheel)
    return {
        answer: [sum(code[ring] == other[ring] for other in offered.values()) for ring in range(len(RINGS))]
        for answer, code in offered.items()
    }


def features(wheel: Wheel) -> dict[str, list[float]]:
    kin, label_of = _kin(wheel), dict(wheel.rim)
    return {
        answer: [*kin[answer], *map(ord, code + label_of[code]), len(set(code)), wheel.codes.index(code)]
        for answer, code in offered_codes(wheel).items()
    }


def _reading_only(rings: tuple[int, ...], wheel: Wheel) -> set[str]:
    wanted = wheel.wanted_code
    return {answer for answer, code in offered_codes(wheel).items() if all(code[r] == wanted[r] for r in rings)}


def _by_place_in_parent(wheel: Wheel) -> str:
    """Finds the output but reads no symbol, taking each ring to run A to D clockwise."""
    labels_a_sector = 4 ** (2 - wheel.code.index("?"))
    return SYMBOLS[wheel.codes.index(wheel.wanted_code) // labels_a_sector % 4]


def _from_the_wrong_ring(wheel: Wheel) -> str:
    """Finds the output, and gives the outermost of its symbols that the card already shows."""
    return wheel.wanted_code[2] if wheel.code[2] != "?" else wheel.wanted_code[1]


def _ways_round(wheel: Wheel) -> dict[str, int]:
    """How many labels each answer lies from the card's, going the way that the card says."""
    start, way = wheel.labels.index(wheel.output), 1 if wheel.shift > 0 else -1
    return {k: way * (wheel.codes.index(code) - start) % len(wheel.rim) for k, code in offered_codes(wheel).items()}


def _nearest_to_the_card(wheel: Wheel) -> set[str] | None:
    return least({k: min(way, len(wheel.rim) - way) for k, way in _ways_round(wheel).items()}) if wheel.shift else None


def after_counting(wheel: Wheel, shift: int) -> set[str]:
    """The answers that lie nearest to where the counting from the card's label ends, with this shift."""
    end, size = replace(wheel, shift=shift).starts[-1] + shift, len(wheel.rim)
    ways = {answer: (wheel.codes.index(code) - end) % size for answer, code in offered_codes(wheel).items()}
    return least({answer: min(way, size - way) for answer, way in ways.items()})


def symbol_after_counting(wheel: Wheel, shift: int) -> str:
    """The symbol on the missing ring where this count from the card's label ends."""
    return replace(wheel, shift=shift).wanted_code[wheel.code.index("?")]


def _miscounting(guess: Callable[[Wheel, int], object], how: str = "") -> list[Shortcut]:
    def shortcut(name: str, miscount: Callable[[int], int]) -> Shortcut:
        return Shortcut(name + how, lambda wheel: guess(wheel, miscount(wheel.shift)) if wheel.shift else None)

    return [
        shortcut("always count clockwise", abs),
        shortcut("round the count to eights", lambda shift: 8 * round(shift / 8)),
    ]


def _with_one_count_fewer(wheel: Wheel) -> set[str] | None:
    return after_counting(replace(wheel, counts=wheel.counts - 1), wheel.shift) if wheel.counts > 1 else None


def _without_jumps(wheel: Wheel) -> set[str] | None:
    return after_counting(replace(wheel, counts=1), wheel.counts * wheel.shift) if wheel.counts > 1 else None


ON_OPTIONS = (
    Shortcut("ignore the code", lambda wheel: most({k: sum(kin) for k, kin in _kin(wheel).items()}), blind=True),
    *(Shortcut(f"the {ring} ring only", partial(_reading_only, (at,))) for at, ring in enumerate(RINGS)),
    *(
        Shortcut(f"the {RINGS[a]} and {RINGS[b]} rings", partial(_reading_only, (a, b)))
        for a, b in combinations(range(len(RINGS)), 2)
    ),
)
ON_A_MISSING_SYMBOL = (
    Shortcut("a symbol that the card shows", lambda wheel: set(wheel.code) - {"?"}, blind=True),
    Shortcut("assume alphabetical order", _by_place_in_parent),
    Shortcut("read the wrong ring", _from_the_wrong_ring),
    *_miscounting(symbol_after_counting, ", and read the ring there"),
)
WITHOUT_COUNTING = (
    Shortcut("the nearest to the card's label", _nearest_to_the_card),
    Shortcut("the first that the way meets", lambda wheel: least(_ways_round(wheel)) if wheel.shift else None),
    *_miscounting(after_counting),
    Shortcut("one count fewer", _with_one_count_fewer),
    Shortcut("no jumps between the counts", _without_jumps),
)
