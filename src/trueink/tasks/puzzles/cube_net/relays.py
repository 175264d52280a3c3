"""Three tasks that hand a letter on from net to net: to the opposite face, across an edge, or to a corner's partner.

Each net shuffles the six letters one to one. So no net can be skipped, and the last ones alone tell nothing.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, reduce
from itertools import product
from typing import NamedTuple

from trueink.kit.cubes import FRONT, Cell, reverse
from trueink.protocol.vocabulary import Letter, Operands, Rng, Shortcut, Solution, Step, Task, only
from trueink.tasks.puzzles.cube_net.content import LETTERS, SIDES, Net, Page, folding_step, square_name
from trueink.tasks.puzzles.cube_net.folding import Square, beside, corners, facing, folded, random_net
from trueink.tasks.puzzles.cube_net.scene import SCENE, Params, letter_features

NET_COUNTS = (1, 2, 4, 6, 9)
Hop = Callable[[Net, str], str]
Shape = tuple[Square, ...]


class Relay(NamedTuple):
    """How a net is lettered, where it sends a letter, and the steps that show this for the net of a number."""

    lettered: Callable[[Rng, Shape], Net]
    hop: Hop
    explain: Callable[[Net, int, str], list[Step]]

    def propose(self, rng: Rng, params: Params, answer: str) -> tuple[Page, Operands]:
        count = NET_COUNTS[params.level - 1]
        nets = tuple(self.lettered(rng, random_net(rng, wide=count > 6)) for _ in range(count))
        start = next(letter for letter in LETTERS if _through(nets, letter, self.hop) == answer)
        return Page(nets, start, tilt=params.tilt), {"relay": "many" if count > 1 else "one"}

    def solve(self, page: Page) -> Solution:
        letter, steps, reached = page.ringed, [], []
        for number, net in enumerate(page.nets, 1):
            steps += [Step("enter", number=number, letter=letter)] * (len(page.nets) > 1)
            steps += self.explain(net, number, letter)
            reached.append(letter := self.hop(net, letter))
        witnesses = [f"letter-{number}-{each}" for number, each in enumerate(reached, 1)]
        options = {each: f"letter-{len(page.nets)}-{each}" for each in LETTERS}
        return Solution(letter, witnesses, steps, {"letters_reached": reached}, options=options)

    def task(self, question: str, mistake: str, mistaken_hop: Hop) -> Task:
        def with_nets(name: str, part: slice) -> Shortcut:
            return Shortcut(name, lambda page: _through(page.nets[part], page.ringed, self.hop))

        shortcuts = (
            Shortcut(mistake, lambda page: _through(page.nets, page.ringed, mistaken_hop)),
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


def _on_squares(rng: Rng, shape: Shape) -> Net:
    return Net(shape, dict(zip(LETTERS, rng.shuffled(shape), strict=True)))


def _opposite(net: Net, letter: str) -> str:
    return net.letter_on(facing(folded(net.squares, net.letters[letter]), reverse(FRONT)))


def _explain_opposite(net: Net, number: int, letter: str) -> list[Step]:
    return [folding_step(net, number, net.letters[letter]), Step("opposite", letter=_opposite(net, letter))]


def _farthest(net: Net, letter: str) -> str:
    return max(LETTERS, key=lambda other: math.dist(net.letters[other], net.letters[letter]))


@cache
def _one_to_one(shape: Shape) -> list[tuple[int, ...]]:
    """The squares' headings with which no two point at the same face, if at least four point off the net's edge."""
    frames = folded(shape)
    ways = [[frames[square].towards(heading) for heading in range(4)] for square in shape]
    return [
        headings
        for headings, faces in zip(product(range(4), repeat=6), product(*ways), strict=True)
        if len(set(faces)) == 6 and sum(beside(*each) not in shape for each in zip(shape, headings, strict=True)) >= 4
    ]


def _with_pointers(rng: Rng, shape: Shape) -> Net:
    pointers = dict(zip(shape, rng.choice(_one_to_one(shape)), strict=True))
    return Net(shape, _on_squares(rng, shape).letters, pointers=pointers)


def _pointed_at(net: Net, letter: str) -> str:
    frames = folded(net.squares, square := net.letters[letter])
    return net.letter_on(facing(frames, frames[square].towards(net.pointers[square])))


def _explain_pointer(net: Net, number: int, letter: str) -> list[Step]:
    square = net.letters[letter]
    side = SIDES[folded(net.squares, square)[square].towards(net.pointers[square])]
    return [folding_step(net, number, square), Step("pointed_at", side=side, letter=_pointed_at(net, letter))]


def _nearest_the_pointer(net: Net, letter: str) -> str:
    ahead = beside(net.letters[letter], net.pointers[net.letters[letter]])
    return min(LETTERS.replace(letter, ""), key=lambda other: math.dist(net.letters[other], ahead))


def _on_corners(rng: Rng, shape: Shape) -> Net:
    """Three corners of the cube each get two of the letters."""
    meeting: defaultdict[Cell, list[Square]] = defaultdict(list)
    for place, corner in corners(folded(shape)).items():
        meeting[corner].append(place)
    groups = rng.sample([places for places in meeting.values() if len(places) > 1], len(LETTERS) // 2)
    lettered = rng.shuffled(place for places in groups for place in rng.sample(places, 2))
    return Net(shape, corner_letters=dict(zip(LETTERS, lettered, strict=True)))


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


OPPOSITE_FACE_LABEL = Relay(_on_squares, _opposite, _explain_opposite).task(
    "Which letter is reached by going to the opposite face in each net in turn?", "the farthest square", _farthest
)
MARKED_EDGE_NEIGHBOR_FACE_LABEL = Relay(_with_pointers, _pointed_at, _explain_pointer).task(
    "Which letter is reached by crossing the marked edge in each net in turn?",
    "the square nearest to where the pointer points",
    _nearest_the_pointer,
)
MEETING_CORNER_LABEL = Relay(_on_corners, _partner, _explain_partner).task(
    "Which letter is reached by going to the corner that meets this one, in each net in turn?",
    "the nearest corner on the paper",
    _nearest_corner,
)
