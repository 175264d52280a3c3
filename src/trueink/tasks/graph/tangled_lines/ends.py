"""Where one cable ends, and where they all do."""

import cmath
import math
from collections.abc import Callable
from string import ascii_uppercase

from trueink.authoring import Items, Letter, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.graph.tangled_lines.content import Cable, Traced, rejoined
from trueink.tasks.graph.tangled_lines.laying import CABLES, Params
from trueink.tasks.graph.tangled_lines.scene import SCENE, after_a_wrong_turn, following

# By level, how many cables are followed in a row. Each letter leads back to a number: A to 1, B to 2, and so on.
_HOPS = (1, 1, 1, 3, 5)
_Guess = Callable[[Traced, int], str]


def _number_behind(letter: str) -> int:
    return ascii_uppercase.index(letter) + 1


def _ask_a_chain(rng: Rng, seen: Traced, params: Params) -> Operands:
    hops = _HOPS[params.level - 1]
    return {"cable": rng.randint(1, len(seen.cables)), "hops": hops, "chain": "chained" if hops > 1 else "single"}


def far_end(seen: Traced, cable: int, hops: int) -> Solution:
    chain, steps = [cable], []
    for hop in range(hops):
        require(seen.cables[chain[-1]].passes, "the cable crosses nothing")
        letter = seen.cables[chain[-1]].letter
        steps.append(following(seen, chain[-1]))
        chain.append(_number_behind(letter))
        steps.append(Step("lettered" if hop == hops - 1 else "leads_back", letter=letter, cable=chain[-1]))
    require(hops == 1 or len(set(chain)) == len(chain), "the chain comes back to its start")
    options = dict(sorted((each.letter, f"end-{number}") for number, each in seen.cables.items()))
    witnesses = {"start": f"start-{cable}", "end": f"end-{chain[-2]}"}
    crossings = sum(len(seen.cables[each].passes) for each in chain[:-1])
    return Solution(letter, witnesses, steps, {"crossings": crossings}, options=options)


def _on_the_last_cable(guess: _Guess) -> Callable[[Traced, int, int], str]:
    """The cables before the last are followed rightly."""

    def guessed(seen: Traced, cable: int, hops: int) -> str:
        for _ in range(hops - 1):
            cable = _number_behind(seen.cables[cable].letter)
        return guess(seen, cable)

    return guessed


def _passed(seen: Traced, cable: Cable, share: float) -> complex:
    """The crossing that lies this share of the way along."""
    return complex(*(seen.crossings[cable.passes[int(share * len(cable.passes))][0]] if cable.passes else cable.at[1]))


def _nearest_to(seen: Traced, point: complex) -> str:
    return min(seen.cables.values(), key=lambda cable: abs(complex(*cable.at[1]) - point)).letter


def _nearest_end(seen: Traced, cable: int) -> str:
    return _nearest_to(seen, complex(*seen.cables[cable].at[0]))


def _by_first_heading(seen: Traced, cable: int) -> str:
    start = complex(*seen.cables[cable].at[0])
    heading = _passed(seen, seen.cables[cable], 0.1) - start
    return min(seen.cables.values(), key=lambda c: abs(cmath.phase((complex(*c.at[1]) - start) / heading))).letter


def _nearest_from_half_way(seen: Traced, cable: int) -> str:
    return _nearest_to(seen, _passed(seen, seen.cables[cable], 0.5))


def _by_a_wrong_turn(seen: Traced, cable: int) -> str:
    return seen.cables[after_a_wrong_turn(seen, cable)].letter


def _end_features(seen: Traced, cable: int) -> dict[str, list[float]]:
    start = seen.cables[cable].at[0]
    early = _passed(seen, seen.cables[cable], 0.1)
    return {
        each.letter: [*each.at[1], math.dist(start, each.at[1]), abs(complex(*each.at[1]) - early)]
        for each in sorted(seen.cables.values())
    }


_GUESSES: dict[str, _Guess] = {
    "the nearest end": _nearest_end,
    "the first heading": _by_first_heading,
    "the nearest end from half way": _nearest_from_half_way,
    "a wrong turn half way": _by_a_wrong_turn,
}

ENDPOINT_LABEL = Task(
    SCENE,
    "At which letter does a numbered cable, or a chain of them, end?",
    far_end,
    answer=Letter(levels=[ascii_uppercase[:count] for count in CABLES]),
    annotation="point_map",
    ask=_ask_a_chain,
    edits=rejoined,
    shortcuts=[Shortcut(name, _on_the_last_cable(guess)) for name, guess in _GUESSES.items()],
    features=_end_features,
)


def all_far_ends(seen: Traced) -> Solution:
    require(seen.crossings, "no cables cross")
    steps = [
        step
        for number, cable in seen.cables.items()
        for step in (following(seen, number, 1 + len(cable.passes) // 12), Step("lettered", letter=cable.letter))
    ]
    letters = tuple(cable.letter for cable in seen.cables.values())
    witnesses = {str(number): f"end-{number}" for number in seen.cables}
    return Solution(letters, witnesses, steps, {"crossings": len(seen.crossings)}, among=math.factorial(len(letters)))


def _for_each_cable(guess: _Guess) -> Callable[[Traced], tuple[str, ...]]:
    return lambda seen: tuple(guess(seen, cable) for cable in seen.cables)


ALL_ENDPOINTS_ORDER = Task(
    SCENE,
    "At which letter does each cable end, in the order of their numbers?",
    all_far_ends,
    answer=Items(),
    annotation="point_map",
    shortcuts=[Shortcut(name, _for_each_cable(guess)) for name, guess in _GUESSES.items()],
)
