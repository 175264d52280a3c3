"""Which letter is on top once the folded cube has been rolled along a path."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from trueink.authoring import Letter, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.kit.cubes import cross, reverse
from trueink.tasks.puzzles.cube_net.content import LETTERS, Net, Page, folding_step
from trueink.tasks.puzzles.cube_net.folding import STEPS, Frame, Square, beside, facing, folded
from trueink.tasks.puzzles.cube_net.scene import SCENE, Params, letter_features
from trueink.tasks.puzzles.cube_net.sheets import FACES, random_sheet

# By level: the board's side, and the rolls.
SIZES = ((4, 1), (5, 3), (7, 9), (14, 64), (20, 260))
# From this level, the path may cross itself. Going straight on and crossing are then so many times as likely.
_CROSSING_FROM, _FAVOUR = 4, 2
COMPASS = ("north", "east", "south", "west")
# From level 3, how often the answer starts at the east or the west. Only those two change if the net is folded
# inside out, so this share keeps both that mistake and a guess between the two well under a half.
_FLANK_SHARE = 0.6


def _random_path(rng: Rng, side: int, rolls: int, *, crossing: bool) -> tuple[Square, ...]:
    """It meets a square twice only to cross itself there, and backs out of dead ends."""
    path = [(rng.randrange(side), rng.randrange(side))]
    met = set(path)
    while len(path) <= rolls:
        free = []
        for heading in range(4):
            move = [beside(path[-1], heading)]
            while crossing and _runs_across(path, move[-1], heading):
                move.append(beside(move[-1], heading))
            if move[-1] not in met and 0 <= min(move[-1]) <= max(move[-1]) < side and len(path + move) <= rolls + 1:
                straight_on = len(path) > 1 and beside(path[-2], heading) == path[-1]
                free += [move] * (_FAVOUR if crossing and (straight_on or len(move) > 1) else 1)
        if free:
            path += rng.choice(free)
            met.add(path[-1])
        else:
            path.pop()
            require(path, "the path is boxed in")
            while path.count(path[-1]) > 1:
                path.pop()
    return tuple(path)


def _runs_across(path: Sequence[Square], square: Square, heading: int) -> bool:
    """Whether the path goes straight through the square, at right angles to the heading."""
    if square not in path[1:-1]:
        return False
    index = path.index(square)
    return {path[index - 1], path[index + 1]} == {beside(square, heading - 1), beside(square, (heading + 1) % 4)}


def _headings(page: Page) -> list[int]:
    return [STEPS.index((b[0] - a[0], b[1] - a[1])) for a, b in pairwise(page.path)]


def _poses(page: Page, headings: Sequence[int]) -> list[Frame]:
    """At the start and after each roll, the sides of the folded net that face up, north and east."""
    (net,) = page.nets
    top = folded(net.squares)[square := net.letters[page.ringed]]
    north = top.towards(net.pointers[square])
    # A roll brings up the side that faced away from it.
    return list(
        accumulate(headings, lambda pose, k: pose.across(k + 2), initial=Frame(top.out, north, cross(north, top.out)))
    )


def _letters(page: Page, pose: Frame) -> list[str]:
    (net,) = page.nets
    return [net.letter_on(facing(folded(net.squares), way)) for way in pose]


def propose(rng: Rng, params: Params, answer: str) -> tuple[Page, Operands]:
    side, rolls = SIZES[params.level - 1]
    shape, on_a_flank = random_sheet(rng, FACES).squares, rng.chance(_FLANK_SHARE)
    letters = dict(zip(LETTERS, rng.shuffled(shape), strict=True))
    net = Net(shape, letters, pointers={letters["A"]: rng.randrange(4)})
    crossing = params.level >= _CROSSING_FROM
    while True:
        page = Page((net,), "A", path=_random_path(rng, side, rolls, crossing=crossing), board=side, tilt=params.tilt)
        first, *_, last = _poses(page, _headings(page))
        if params.level < 3 or (last.out in (first.right, reverse(first.right))) == on_a_flank:
            break
    # The last face on top takes the answer's letter, and the others are lettered afresh.
    top = facing(folded(shape), last.out)
    others = rng.shuffled(square for square in shape if square != top)
    net = replace(net, letters={letter: top if letter == answer else others.pop() for letter in LETTERS})
    return replace(page, nets=(net,), ringed=net.letter_on(letters["A"])), {"crossings": "some" if crossing else "none"}


def solve(page: Page) -> Solution:
    (net,), headings = page.nets, _headings(page)
    first, *later = (
        dict(zip(("top", "north", "east"), _letters(page, pose), strict=True)) for pose in _poses(page, headings)
    )
    stops = [f"stop-{number + 1}" for number in range(len(headings))]
    steps = [folding_step(net, 1, net.letters[page.ringed]), Step("set_down", **first)]
    steps += [
        Step("roll", way=COMPASS[k], stop=stop, **pose) for k, stop, pose in zip(headings, stops, later, strict=True)
    ]
    options = {letter: f"letter-1-{letter}" for letter in LETTERS}
    return Solution(later[-1]["top"], stops, steps, {"tops": [pose["top"] for pose in later]}, options=options)


def _with_another_start(page: Page, rng: Rng) -> Iterator[Page]:
    """The pointer turns, or else it moves to another square with the ring."""
    (net,) = page.nets
    for letter in (page.ringed, *rng.shuffled(LETTERS)):
        for heading in rng.shuffled(range(4)):
            yield replace(page, nets=(replace(net, pointers={net.letters[letter]: heading}),), ringed=letter)


def _with_rolls(name: str, change: Callable[[list[int]], Sequence[int]]) -> Shortcut:
    return Shortcut(name, lambda page: _letters(page, _poses(page, change(_headings(page)))[-1])[0])


def _inside_out(page: Page) -> str:
    first, *_, last = _poses(page, _headings(page))
    swapped = last.out in (first.right, reverse(first.right))
    return _letters(page, last._replace(out=reverse(last.out)) if swapped else last)[0]


def _pointer_ignored(page: Page) -> str:
    (net,) = page.nets
    return str(solve(replace(page, nets=(replace(net, pointers=dict.fromkeys(net.pointers, 0)),))).answer)


ROLLED_CUBE_TOP_LABEL = Task(
    SCENE,
    "Which letter is on top after the folded cube is rolled along the path?",
    solve,
    answer=Letter(LETTERS),
    annotation="point_sequence",
    propose=propose,
    edits=_with_another_start,
    shortcuts=(
        _with_rolls("the last roll left out", lambda headings: headings[:-1]),
        _with_rolls("the first roll left out", lambda headings: headings[1:]),
        _with_rolls("only the last three rolls", lambda headings: headings[-3:]),
        _with_rolls(
            "straight to the end, north or south first", lambda headings: sorted(headings, key=lambda k: k % 2)
        ),
        _with_rolls("each roll the wrong way", lambda headings: [k + 2 for k in headings]),
        Shortcut("the net folded inside out", _inside_out),
        Shortcut("the pointer ignored", _pointer_ignored),
    ),
    features=letter_features,
)
