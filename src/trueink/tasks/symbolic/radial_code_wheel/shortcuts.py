"""Ways to answer without following all three rings."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import combinations

from trueink.kit.cards import options
from trueink.legacy.shortcuts import Case, Shortcuts, Strategy, extremes
from trueink.tasks.symbolic.radial_code_wheel.scene import RINGS, SYMBOLS, routes


@lru_cache(maxsize=1)
def _codes(case: Case) -> tuple[str, dict[str, str]]:
    """The true code, and the code behind each option."""
    code_of = {route.terminal.facts["text"]: code for code, route in routes(case.picture).items()}
    given = case.picture["output" if "output" in case.picture.by_id else "code"].facts["text"]
    offered = {letter: card.facts["text"] for letter, card in options(case.picture).items()}
    return code_of.get(given, given), {letter: code_of.get(words, words) for letter, words in offered.items()}


def _reading(read: tuple[int, ...], case: Case) -> list[str]:
    code, offered = _codes(case)
    return [letter for letter, other in offered.items() if all(other[ring] == code[ring] for ring in read)]


def _kin(case: Case) -> dict[str, list[float]]:
    """For each option, how many options share its symbol on each ring."""
    offered = _codes(case)[1]
    return {
        k: [sum(code[r] == other[r] for other in offered.values()) for r in range(3)] for k, code in offered.items()
    }


def _option_features(case: Case) -> dict[str, list[float]]:
    kin, shown = _kin(case), options(case.picture)
    return {
        letter: [
            *kin[letter],
            *map(ord, code + shown[letter].facts["text"]),
            *case.picture[f"terminal-{code}"].centre,
        ]
        for letter, code in _codes(case)[1].items()
    }


def _completions(case: Case) -> dict[str, list[float]]:
    """Where each completed code ends and how often it repeats a symbol, with the output withheld."""
    shown = case.picture["code"].facts["text"]
    return {
        symbol: [
            shown.index("?"),
            shown.count(symbol),
            *case.picture[f"terminal-{shown.replace('?', symbol)}"].centre,
        ]
        for symbol in SYMBOLS
    }


def _alphabetical(case: Case) -> list[str]:
    """Finds the output but reads no symbol, taking each ring to run A to D clockwise."""
    place = list(routes(case.picture)).index(_codes(case)[0])
    return [SYMBOLS[place // 4 ** (2 - case.picture["code"].facts["text"].index("?")) % 4]]


def _column(features: Callable[[Case], dict[str, list[float]]], columns: slice) -> Callable[[Case], dict[str, float]]:
    return lambda case: {answer: sum(row[columns]) for answer, row in features(case).items()}


_PARTIAL_READINGS = [
    Strategy(
        f"read only the {' and '.join(RINGS[ring] for ring in read)} ring",
        partial(_reading, read),
        ceiling=0.36 if len(read) == 1 else 0.52 if read == (0, 1) else 0.69,
        blind=False,
    )
    for read in (*combinations(range(3), 1), *combinations(range(3), 2))
]
_SIX_OPTIONS = Shortcuts(
    [*extremes("likeness to the other options", _column(_kin, slice(3))), *_PARTIAL_READINGS],
    _option_features,
    options,
)
SHORTCUTS = {
    "code_output_label": _SIX_OPTIONS,
    "output_code_match_label": _SIX_OPTIONS,
    "missing_code_symbol_label": Shortcuts(
        [
            *extremes("count among the shown symbols", _column(_completions, slice(1, 2))),
            Strategy("assume alphabetical order", _alphabetical, blind=False),
        ],
        _completions,
    ),
}
