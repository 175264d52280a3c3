"""Which cube a net folds into. All cards show the same three faces, and differ in handedness or a mark's turn."""

import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from itertools import combinations, permutations, product

from trueink.authoring import Letter, Operands, Reject, Rng, Shortcut, Solution, Step, Task, most, only
from trueink.kit.cubes import AXES, DIRECTIONS, FRONT, RIGHT, TURNS, UP, Cell, Turn, cross, reverse, turned
from trueink.tasks.puzzles.cube_net.content import SIDES, CubeView, Net, Page, folding_step
from trueink.tasks.puzzles.cube_net.folding import Square, facing, folded
from trueink.tasks.puzzles.cube_net.marks import MARKS
from trueink.tasks.puzzles.cube_net.scene import SCENE, Params
from trueink.tasks.puzzles.cube_net.sheets import Sheet, overlap, random_sheet

OPTIONS = Letter(levels=("ABCD", "ABCD", "ABCDEFGH", "ABCDEFGH", "ABCDEFGH"))
# By level: how many of the three edges between the faces shown are still joined in the net, as choices.
JOINED = ((2,), (2,), (0, 0, 1), (0,), (0,))
# By level, the squares of the net.
SQUARES = (6, 6, 6, 18, 40)
_SPINS: tuple[Turn, ...] = (AXES, (RIGHT, UP, FRONT), (UP, FRONT, RIGHT))
_MIRROR = RIGHT, FRONT, UP


def _moved(cube: CubeView, turn: Turn) -> CubeView:
    """Spun about the near corner, or mirrored in a plane through it."""
    return tuple((cube[axis][0], turned(cube[axis][1], turn)) for axis in map(turn.index, AXES))


def _ways(rng: Rng, level: int) -> list[list[Cell]]:
    """For each of the three faces, the ways that its mark points on the cards."""
    varied = rng.sample(range(3), 1 if level == 2 else 2)
    ways = [rng.sample([way for way in DIRECTIONS if not way[axis]], 1 + (axis in varied)) for axis in range(3)]
    if level > 2:
        # Two marks that point at or away from each other look the same in a mirror, so no two faces settle the card.
        for axis, other in permutations(varied):
            ways[axis] = [AXES[other], reverse(AXES[other])]
    return ways


def _candidates(rng: Rng, level: int) -> list[CubeView]:
    """Every mix of two turns for one or two marks and, from level 2, of both hands."""
    faces = [[(mark, way) for way in ways] for mark, ways in zip(rng.sample(MARKS, 3), _ways(rng, level), strict=True)]
    cubes: list[CubeView] = list(product(*faces))
    cubes += [_moved(cube, _MIRROR) for cube in cubes if level > 1]
    return [_moved(cube, rng.choice(_SPINS if level > 2 else _SPINS[:1])) for cube in rng.shuffled(cubes)]


def _printed(sheet: Sheet, cube: CubeView, turn: Turn) -> dict[Square, tuple[str, int]]:
    """The marks of three squares, with which the net folds into the cube after this turn."""
    every = folded(sheet.squares)
    frames, marks = {square: every[square] for square in sheet.faces}, {}
    for out, (mark, way) in zip(turn, cube, strict=True):
        square = facing(frames, out)
        marks[square] = mark, next(k for k in range(4) if frames[square].towards(k) == turned(way, turn))
    return marks


def propose(rng: Rng, params: Params, letter: str) -> tuple[Page, Operands]:
    cubes = dict(zip(OPTIONS.at(params.level), _candidates(rng, params.level), strict=True))
    sheet, joined = random_sheet(rng, SQUARES[params.level - 1]), rng.choice(JOINED[params.level - 1])
    # At level 1, the front square is upright on the cube as it is on the paper.
    uprights = [(frame.out, frame.right, frame.up) for frame in folded(sheet.squares).values()]
    for turn in rng.shuffled(uprights if params.level == 1 else TURNS):
        marks = _printed(sheet, cubes[letter], turn)
        if sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in combinations(marks, 2)) == joined:
            unused = iter(rng.shuffled(mark for mark in MARKS if mark not in dict(marks.values())))
            marks |= {square: (next(unused), rng.randrange(4)) for square in sheet.faces if square not in marks}
            return Page((Net(sheet.squares, marks=marks),), cubes=cubes, tilt=params.tilt), overlap(len(sheet.squares))
    raise Reject("no three faces of this net are joined so")


def _faces(net: Net, front: Square | None = None) -> dict[Cell, tuple[str, Cell]]:
    """By the way that it faces, each side's mark and the way that the mark points."""
    frames = folded(net.squares, front)
    return {frames[square].out: (mark, frames[square].towards(k)) for square, (mark, k) in net.marks.items()}


def _views(net: Net) -> set[CubeView]:
    """All 24 views of the folded cube."""
    faces = _faces(net)
    return {tuple((faces[out][0], _along(faces[out][1], turn)) for out in turn) for turn in TURNS}


def _along(way: Cell, axes: Turn) -> Cell:
    x, y, z = (sum(a * b for a, b in zip(way, axis, strict=True)) for axis in axes)
    return x, y, z


def _pointing(faces: dict[Cell, tuple[str, Cell]]) -> list[Step]:
    return [Step("points", part=Step(mark), face=SIDES[out], side=SIDES[way]) for out, (mark, way) in faces.items()]


def solve(page: Page) -> Solution:
    (net,), options = page.nets, {letter: f"option-{letter}" for letter in page.cubes}
    views = _views(net)
    letter = only((letter for letter, cube in page.cubes.items() if cube in views), "cube that the net makes")
    cube = page.cubes[letter]
    front = next(square for square, (mark, _) in net.marks.items() if mark == cube[0][0])
    shown = {out: face for out, face in _faces(net, front).items() if face[0] in dict(cube)}
    steps = [
        folding_step(net, 1, front),
        Step("marks", faces=_pointing(shown)),
        Step("turned", faces=_pointing(dict(zip(AXES, cube, strict=True))), letter=letter, card=options[letter]),
    ]
    return Solution(letter, options[letter], steps, {"marks_shown": list(dict(cube))}, options=options)


def _with_a_mark_turned(page: Page, rng: Rng) -> Iterator[Page]:
    (net,) = page.nets
    for square, heading in rng.shuffled(product(sorted(net.marks), range(4))):
        yield replace(page, nets=(replace(net, marks={**net.marks, square: (net.marks[square][0], heading)}),))


def _agreeing(name: str, trait: Callable[[CubeView], Hashable]) -> Shortcut:
    def guess(page: Page) -> set[str]:
        possible = set(map(trait, _views(page.nets[0])))
        return {letter for letter, cube in page.cubes.items() if trait(cube) in possible}

    return Shortcut(name, guess)


def _votes(page: Page) -> dict[str, list[float]]:
    """How many faces each card shares with the cards, by mark and way, by mark, and by way."""
    cubes = page.cubes.values()
    return {
        letter: [
            sum(a[part] == b[part] for other in cubes for a, b in zip(cube, other, strict=True))
            for part in (slice(2), slice(1), slice(1, 2))
        ]
        for letter, cube in page.cubes.items()
    }


def _as_on_the_paper(page: Page) -> set[str]:
    """Each mark is taken to stay upright as its square is folded."""
    headings, ups = dict(page.nets[0].marks.values()), (UP, UP, reverse(FRONT))

    def unturned(axis: int, mark: str, way: Cell) -> bool:
        up, right = ups[axis], cross(ups[axis], AXES[axis])
        return way == (up, right, reverse(up), reverse(right))[headings[mark]]

    return most({key: sum(unturned(axis, *face) for axis, face in enumerate(cube)) for key, cube in page.cubes.items()})


def _bearings(cube: CubeView) -> dict[tuple[str, str], int]:
    """For each two marks, the clockwise quarter turns from the second's face to the way that the first points."""
    found = {}
    for axis, other in permutations(range(3), 2):
        ahead, right = AXES[other], cross(AXES[other], AXES[axis])
        found[cube[axis][0], cube[other][0]] = (ahead, right, reverse(ahead), reverse(right)).index(cube[axis][1])
    return found


def _best_two_faces(page: Page) -> set[str]:
    """Only two marks are checked against each other: the two that rule out the most cards."""
    bearings = {letter: _bearings(cube) for letter, cube in page.cubes.items()}
    true = bearings[str(solve(page).answer)]
    left = [
        {letter for letter, card in bearings.items() if (card[a, b], card[b, a]) == (true[a, b], true[b, a])}
        for a, b in true
    ]
    return min(left, key=len)


def _bearings_on_the_paper(page: Page) -> set[str]:
    """Each mark is taken to point at the other faces as it points at their squares. Near squares count for more."""
    printed = {mark: (square, heading) for square, (mark, heading) in page.nets[0].marks.items()}

    def fit(mark: str, other: str, turns: int) -> float:
        (here, heading), (there, _) = printed[mark], printed[other]
        towards = math.atan2(there[1] - here[1], here[0] - there[0])
        return math.cos(towards + (turns - heading) * math.pi / 2) / math.dist(here, there) ** 2

    return most(
        {k: sum(fit(*pair, turns) for pair, turns in _bearings(cube).items()) for k, cube in page.cubes.items()}
    )


FOLDED_CUBE_LABEL = Task(
    SCENE,
    "Which cube, with marks that have a direction, does the net fold into?",
    solve,
    answer=OPTIONS,
    annotation="bbox",
    propose=propose,
    edits=_with_a_mark_turned,
    identity=lambda page: (page.nets, sorted(page.cubes.values())),
    shortcuts=(
        _agreeing("no two opposite faces together", lambda cube: frozenset(dict(cube))),
        _agreeing("the marks' turns ignored", lambda cube: tuple(dict(cube))),
        _agreeing("handedness ignored", lambda cube: frozenset((cube, _moved(cube, _MIRROR)))),
        Shortcut("the marks as upright as on the paper", _as_on_the_paper),
        Shortcut("only the best two faces", _best_two_faces),
        Shortcut("the marks' bearings on the flat paper", _bearings_on_the_paper),
        Shortcut("a vote among the cards", lambda page: most({k: v[0] for k, v in _votes(page).items()}), blind=True),
    ),
    features=_votes,
)
