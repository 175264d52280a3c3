"""Three tasks that hand a letter on from net to net: to the opposite face, across an edge, or to a corner's partner.

Each net shuffles the six letters one to one. So no net can be skipped, and the last ones alone tell nothing.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import combinations, product
from typing import NamedTuple

from trueink.authoring import Letter, Operands, Rng, Shortcut, Solution, Step, Task, only, require
from trueink.kit.cubes import FRONT, Cell, reverse
from trueink.tasks.puzzles.cube_net.content import LETTERS, SIDES, Net, Page, folding_step, square_name
from trueink.tasks.puzzles.cube_net.folding import Square, beside, corners, facing, folded
from trueink.tasks.puzzles.cube_net.scene import SCENE, Params, letter_features
from trueink.tasks.puzzles.cube_net.sheets import FACES, Sheet, overlap, random_sheet

# By level: the nets, and the squares of each.
NET_COUNTS, SQUARES = (1, 2, 4, 6, 6), (6, 6, 6, 11, 18)
# From level 3, how often a net is drawn again if its step needs no folding.
_REDRAWN_SHARE = 0.8
Hop = Callable[[Net, str], str]


class Relay(NamedTuple):
    """How a net is lettered, where it sends a letter, and the steps that show this for the net of a number.

    `is_plain` tells whether the step from a letter can be read off the flat paper.
    """

    lettered: Callable[[Rng, Sheet], Net]
    hop: Hop
    explain: Callable[[Net, int, str], list[Step]]
    is_plain: Callable[[Net, str], bool] = lambda net, letter: False
    squares: Sequence[int] = SQUARES

    def propose(self, rng: Rng, params: Params, answer: str) -> tuple[Page, Operands]:
        count, squares = NET_COUNTS[params.level - 1], self.squares[params.level - 1]
        nets: list[Net] = []
        letter = answer
        while len(nets) < count:
            net = self.lettered(rng, random_sheet(rng, squares))
            source = next(each for each in LETTERS if self.hop(net, each) == letter)
            is_easy = self.is_plain(net, source) or _near_on_a_strip(net, source, letter)
            # The last net is taken as it comes, or the answer's place in it would be a clue.
            if not (nets and params.level > 2 and is_easy and rng.chance(_REDRAWN_SHARE)):
                nets.insert(0, net)
                letter = source
        amount = "many" if count > 1 else "one"
        return Page(tuple(nets), letter, tilt=params.tilt), {"relay": amount, "reached": amount, **overlap(squares)}

    def solve(self, page: Page) -> Solution:
        letter, steps, reached = page.ringed, [], []
        for number, net in enumerate(page.nets, 1):
            steps += [Step("enter", number=number, letter=letter)] * (len(page.nets) > 1)
            steps += self.explain(net, number, letter)
            reached.append(letter := self.hop(net, letter))
        witnesses = [f"letter-{number}-{each}" for number, each in enumerate(reached, 1)]
        options = {each: f"letter-{len(page.nets)}-{each}" for each in LETTERS}
        return Solution(letter, witnesses, steps, {"letters_reached": reached}, options=options)

    def task(self, question: str, mistakes: Mapping[str, Hop]) -> Task:
        def with_hop(name: str, hop: Hop) -> Shortcut:
            return Shortcut(name, lambda page: _through(page.nets, page.ringed, hop))

        def with_nets(name: str, part: slice) -> Shortcut:
            return Shortcut(name, lambda page: _through(page.nets[part], page.ringed, self.hop))

        shortcuts = (
            *(with_hop(name, hop) for name, hop in mistakes.items()),
            with_nets("the first net left out", slice(1, None)),
            with_nets("the last net left out", slice(-1)),
            with_nets("only the last net", slice(-1, None)),
        )
        return Task(
            SCENE,
            question,
            self.solve,
            answer=Letter(LETTERS),
            annotation="point_sequence",
            propose=self.propose,
            shortcuts=shortcuts,
            features=letter_features,
        )


def _through(nets: Sequence[Net], letter: str, hop: Hop) -> str:
    return reduce(lambda at, net: hop(net, at), nets, letter)


def _near_on_a_strip(net: Net, letter: str, other: str) -> bool:
    at = net.letters or net.corner_letters
    return len(net.squares) > FACES and math.dist(at[letter], at[other]) < 3


def _on_squares(rng: Rng, sheet: Sheet) -> Net:
    return Net(sheet.squares, dict(zip(LETTERS, rng.shuffled(sheet.faces), strict=True)))


def _opposite(net: Net, letter: str) -> str:
    return net.letter_on(facing(net.faces(net.letters[letter]), reverse(FRONT)))


def _explain_opposite(net: Net, number: int, letter: str) -> list[Step]:
    return [folding_step(net, number, net.letters[letter]), Step("opposite", letter=_opposite(net, letter))]


def _farthest(net: Net, letter: str) -> str:
    return max(LETTERS, key=lambda other: math.dist(net.letters[other], net.letters[letter]))


def _about_two_away(net: Net, letter: str) -> str:
    at = net.letters
    return min(LETTERS.replace(letter, ""), key=lambda other: abs(math.dist(at[other], at[letter]) - 2))


def _paired_by_distance(net: Net, letter: str) -> str:
    """The squares pair off, those nearest to two apart first. This is right on all eleven nets of six squares."""
    return _pairs(net.letters, lambda a, b: (False, abs(math.dist(a, b) - 2)))[letter]


def _pairs(places: Mapping[str, Square], cost: Callable[[Square, Square], tuple[bool, float]]) -> dict[str, str]:
    """Each letter's partner, if the cheapest pairs are taken first."""
    pairs = combinations(sorted(places, key=places.__getitem__), 2)
    partners: dict[str, str] = {}
    for a, b in sorted(pairs, key=lambda pair: cost(places[pair[0]], places[pair[1]])):
        if a not in partners and b not in partners:
            partners |= {a: b, b: a}
    return partners


def _in_line_with_its_opposite(net: Net, letter: str) -> bool:
    return math.dist(net.letters[letter], net.letters[_opposite(net, letter)]) == 2


@lru_cache(maxsize=256)
def _one_to_one(sheet: Sheet) -> list[tuple[int, ...]]:
    """The squares' headings with which no two point at the same face, if at least four point off the net's edge."""
    frames = folded(sheet.squares)
    ways = [[frames[square].towards(heading) for heading in range(4)] for square in sheet.faces]
    return [
        headings
        for headings, faces in zip(product(range(4), repeat=6), product(*ways), strict=True)
        if len(set(faces)) == 6
        and sum(beside(*each) not in frames for each in zip(sheet.faces, headings, strict=True)) >= 4
    ]


def _with_pointers(rng: Rng, sheet: Sheet) -> Net:
    require(bool(_one_to_one(sheet)), "too few pointers can point at a cut edge")
    pointers = dict(zip(sheet.faces, rng.choice(_one_to_one(sheet)), strict=True))
    return Net(sheet.squares, _on_squares(rng, sheet).letters, pointers=pointers)


def _pointed_at(net: Net, letter: str) -> str:
    frames = net.faces(square := net.letters[letter])
    return net.letter_on(facing(frames, frames[square].towards(net.pointers[square])))


def _explain_pointer(net: Net, number: int, letter: str) -> list[Step]:
    square = net.letters[letter]
    side = SIDES[folded(net.squares, square)[square].towards(net.pointers[square])]
    return [folding_step(net, number, square), Step("pointed_at", side=side, letter=_pointed_at(net, letter))]


def _nearest_the_pointer(net: Net, letter: str) -> str:
    ahead = beside(net.letters[letter], net.pointers[net.letters[letter]])
    return min(LETTERS.replace(letter, ""), key=lambda other: math.dist(net.letters[other], ahead))


def _near_or_farthest(net: Net, letter: str) -> str:
    """The square ahead of the pointer, or one across a notch from it, or else the farthest."""
    heading = net.pointers[net.letters[letter]]
    ahead = beside(net.letters[letter], heading)
    near = [at for at in (ahead, beside(ahead, (heading + 1) % 4), beside(ahead, heading - 1)) if at in net.pointers]
    return net.letter_on(near[0]) if near else _farthest(net, letter)


def _on_corners(rng: Rng, sheet: Sheet) -> Net:
    """Three corners of the cube each get two of the letters."""
    meeting: defaultdict[Cell, list[Square]] = defaultdict(list)
    for place, corner in corners(folded(sheet.squares)).items():
        meeting[corner].append(place)
    groups = rng.sample([places for places in meeting.values() if len(places) > 1], len(LETTERS) // 2)
    lettered = rng.shuffled(place for places in groups for place in rng.sample(places, 2))
    return Net(sheet.squares, corner_letters=dict(zip(LETTERS, lettered, strict=True)))


def _partner(net: Net, letter: str) -> str:
    goes_to, at = corners(folded(net.squares)), net.corner_letters
    return only((other for other in at if other != letter and goes_to[at[other]] == goes_to[at[letter]]), "partner")


def _holder(net: Net, letter: str) -> Square:
    """A square that has the lettered corner."""
    row, column = net.corner_letters[letter]
    return next(square for square in net.squares if {row - square[0], column - square[1]} <= {0, 1})


def _explain_partner(net: Net, number: int, letter: str) -> list[Step]:
    front, partner = _holder(net, letter), _partner(net, letter)
    frames, holder = folded(net.squares, front), _holder(net, partner)
    _, y, z = corners(frames)[net.corner_letters[letter]]
    corner = {"height": SIDES[0, 0, z], "side": SIDES[0, y, 0]}
    where = {
        "at": f"letter-{number}-{partner}",
        "square": square_name(number, holder),
        "face": SIDES[frames[holder].out],
    }
    return [folding_step(net, number, front), Step("partner", letter=letter, partner=partner, **corner, **where)]


def _nearest_corner(net: Net, letter: str) -> str:
    at = net.corner_letters
    return min(LETTERS.replace(letter, ""), key=lambda other: math.dist(at[other], at[letter]))


def _paired_off(net: Net, letter: str) -> str:
    """The corners pair off, nearest first. Two of one square, or an odd number of edges apart, come last."""

    def cost(a: Square, b: Square) -> tuple[bool, float]:
        across_a_square = abs(a[0] - b[0]) == abs(a[1] - b[1]) == 1 and (a[0], min(a[1], b[1])) in net.squares
        return bool(sum(a + b) % 2) or across_a_square, math.dist(a, b)

    return _pairs(net.corner_letters, cost)[letter]


def _pairs_off_rightly(net: Net, letter: str) -> bool:
    return _paired_off(net, letter) == _partner(net, letter)


# Strips begin a level sooner here, as distances on the paper tell the opposite faces of any net of six squares.
OPPOSITE_FACE_LABEL = Relay(
    _on_squares, _opposite, _explain_opposite, _in_line_with_its_opposite, (6, 6, 9, *SQUARES[3:])
).task(
    "Which letter is reached by going to the opposite face in each net in turn?",
    {
        "the farthest square": _farthest,
        "the square about two away": _about_two_away,
        "the squares paired off by their distances": _paired_by_distance,
    },
)
MARKED_EDGE_NEIGHBOR_FACE_LABEL = Relay(_with_pointers, _pointed_at, _explain_pointer).task(
    "Which letter is reached by crossing the marked edge in each net in turn?",
    {
        "the square nearest to where the pointer points": _nearest_the_pointer,
        "the square across a notch, or else the farthest": _near_or_farthest,
    },
)
MEETING_CORNER_LABEL = Relay(_on_corners, _partner, _explain_partner, _pairs_off_rightly).task(
    "Which letter is reached by going to the corner that meets this one, in each net in turn?",
    {"the nearest corner on the paper": _nearest_corner, "the corners paired off on the paper": _paired_off},
)
