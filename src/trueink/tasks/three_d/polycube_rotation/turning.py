"""Which card shows the reference after some quarter turns."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, reduce
from itertools import pairwise, permutations, product

from trueink.authoring import Operands, Reject, Rng, Shortcut, Solution, Step, Task, most, only, require
from trueink.kit.cubes import AXES, TURNS, Cell, Turn, reverse
from trueink.tasks.three_d.polycube_rotation import scene
from trueink.tasks.three_d.polycube_rotation.chains import Chain, Shape, arms_of, built, family, posed
from trueink.tasks.three_d.polycube_rotation.content import REFERENCE, Sheet, route
from trueink.tasks.three_d.polycube_rotation.drawing import SIDES
from trueink.tasks.three_d.polycube_rotation.sight import is_clear

# By level: the arms and the cubes. Arms are long, as a chain must be clear from eight sides.
SIZES = ((3, 8), (4, 9), (4, 11), (4, 12), (5, 14))
MOVE_COUNTS = (1, 2, 3, 4, 7)
_MOST_TRIES = 30
# Each axis kept or reversed. Half of these are turns, and half make mirror images.
_FLIPS = [(x, y, z) for x, y, z in product(*((axis, reverse(axis)) for axis in AXES))]


def _quarter_turn(start: int, end: int) -> Turn:
    x, y, z = ({start: AXES[end], end: reverse(AXES[start])}.get(axis, AXES[axis]) for axis in range(3))
    return x, y, z


MOVES = {f"{SIDES[start]} to {SIDES[end]}": _quarter_turn(start, end) for start, end in permutations(range(3), 2)}


def _after(chain: Chain, moves: Sequence[str]) -> Chain:
    return reduce(posed, map(MOVES.__getitem__, moves), chain)


def _opposite(move: str) -> str:
    return " ".join(reversed(move.split()))


def _before(chain: Chain, moves: Sequence[str]) -> Chain:
    return _after(chain, [_opposite(move) for move in reversed(moves)])


@cache
def _clear_however_flipped(shape: Shape, flips: tuple[Turn, ...]) -> list[Chain]:
    poses = [posed(built(shape), (x, y, z)) for x, y, z in permutations(AXES)]
    return [pose for pose in poses if all(is_clear(posed(pose, flip)) for flip in flips)]


def propose(rng: Rng, params: scene.Params, letter: str) -> tuple[Sheet, Operands]:
    """The cards are one pose with its axes reversed in every way, so they share their arms and their bounding box."""
    flips = tuple(flip for flip in _FLIPS if len(params.letters) == len(_FLIPS) or flip in TURNS)
    poses = _clear_however_flipped(rng.choice(family(rng, *SIZES[params.level - 1])), flips)
    require(poses, "some card would hide a seam")
    pose = rng.choice(poses)
    cards = {key: posed(pose, flip) for key, flip in zip(params.letters, rng.shuffled(flips), strict=True)}
    for _ in range(_MOST_TRIES):
        moves = rng.choices(list(MOVES), k=MOVE_COUNTS[params.level - 1])
        reference = _before(cards[letter], moves)
        changes_axis = all(b not in (a, _opposite(a)) for a, b in pairwise(moves))
        if changes_axis and reference != cards[letter] and is_clear(reference):
            numbered = [f"({number}) {move}" for number, move in enumerate(moves, 1)]
            operands = {"moves": moves, "numbered": numbered, "turns": "several" if len(moves) > 1 else "one"}
            return Sheet(reference, cards, keyed=True), operands
    raise Reject("no turns start from a clear pose")


def solve(sheet: Sheet, moves: Sequence[str]) -> Solution:
    chain = sheet.reference
    steps = [Step("start", end=f"end-{REFERENCE}", arms=route(chain))]
    for move in moves:
        chain = posed(chain, MOVES[move])
        steps.append(Step("moved", move=move, arms=route(chain)))
    letter = only((key for key, offered in sheet.cards.items() if set(offered) == set(chain)), "card in that pose")
    require(set(chain) != set(sheet.reference), "the turns cancel")
    options = {key: f"option-{key}" for key in sheet.cards}
    steps.append(Step("arrives", letter=letter, card=options[letter], end=f"end-{letter}"))
    return Solution(letter, options[letter], steps, options=options)


def _from_other_cards(sheet: Sheet, rng: Rng, moves: Sequence[str]) -> Iterator[Sheet]:
    for chain in rng.shuffled(sheet.cards.values()):
        yield replace(sheet, reference=_before(chain, moves))


def _ways(chain: Chain) -> list[Cell]:
    return [way for way, _ in arms_of(chain)]


def _likest(sheet: Sheet, ways: Sequence[Cell]) -> set[str]:
    return most(
        {key: sum(a == b for a, b in zip(_ways(chain), ways, strict=False)) for key, chain in sheet.cards.items()}
    )


def _with_moves(name: str, change: Callable[[Sequence[str]], Sequence[str]]) -> Shortcut:
    return Shortcut(name, lambda sheet, moves: _likest(sheet, _ways(_after(sheet.reference, change(moves)))))


def _with_arms(name: str, count: int) -> Shortcut:
    return Shortcut(name, lambda sheet, moves: _likest(sheet, _ways(_after(sheet.reference, moves))[:count]))


ROTATION_RESULT_LABEL = Task(
    scene.SCENE,
    "Which card shows a chain of cubes after the given quarter turns?",
    solve,
    answer=scene.OPTIONS,
    annotation="bbox",
    propose=propose,
    edits=_from_other_cards,
    identity=lambda sheet, moves: (sheet.reference, moves),
    shortcuts=(
        _with_moves("the first turn left out", lambda moves: moves[1:]),
        _with_moves("the last turn left out", lambda moves: moves[:-1]),
        _with_moves("the turns in reverse order", lambda moves: moves[::-1]),
        _with_moves("each turn the wrong way", lambda moves: list(map(_opposite, moves))),
        _with_arms("only the first arm", 1),
        _with_arms("only the first two arms", 2),
        scene.BY_OUTLINE,
    ),
    features=scene.card_features,
    version=2,
)
