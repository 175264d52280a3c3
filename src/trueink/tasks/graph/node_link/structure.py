"""Which option is the reference graph, with its nodes moved."""

from collections.abc import Callable, Iterator
from itertools import combinations, islice
from typing import NamedTuple

from trueink.authoring import (
    Letter,
    Operands,
    Reject,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    most,
    only,
    require,
)
from trueink.kit.graphs import fewest_steps
from trueink.tasks.graph.node_link.cards import CARDS_SCENE, REFERENCE, Cards, Shape, edges_of, rearranged, shape_of
from trueink.tasks.graph.node_link.sampling import StyleParams


class Level(NamedTuple):
    nodes: int
    edges: int


LEVELS = (Level(6, 6), Level(7, 9), Level(8, 13), Level(9, 16), Level(11, 22))
LETTERS = "ABCDE"
_FIRST_HARD_LEVEL, _MOST_TRIED = 3, 160


def _triangles_at(shape: Shape, node: int) -> int:
    return sum(len(shape[node] & shape[other]) for other in shape[node]) // 2


def _traits(shape: Shape) -> list[tuple[int, int]]:
    """Each node's degree, and the triangles that it lies in."""
    return [(len(others), _triangles_at(shape, node)) for node, others in enumerate(shape)]


def _triangles(shape: Shape) -> int:
    return sum(count for _, count in _traits(shape)) // 3


def _nodes_in_no_triangle(shape: Shape) -> int:
    return sum(not count for _, count in _traits(shape))


def _degrees(shape: Shape) -> list[int]:
    return sorted(map(len, shape))


def _any_shapes(rng: Rng, level: Level) -> Iterator[Shape]:
    while True:
        yield shape_of(level.nodes, rng.sample(list(combinations(range(level.nodes), 2)), level.edges))


def _shapes_of_equal_degrees(rng: Rng, level: Level) -> Iterator[Shape]:
    """Edges swap ends at random. The degrees are about even, so that they single out no node."""
    count = level.nodes
    edges = [(node, (node + 1) % count) for node in range(count)]
    edges += rng.sample([(node, (node + 2) % count) for node in range(count)], level.edges - count)
    while True:
        for _ in edges:
            first, second = rng.randrange(len(edges)), rng.randrange(len(edges))
            (a, b), (c, d) = edges[first], edges[second][:: rng.choice((1, -1))]
            if len({a, b, c, d}) == 4 and not any(edge in edges for edge in ((a, d), (d, a), (c, b), (b, c))):
                edges[first], edges[second] = (a, d), (c, b)
        yield shape_of(count, edges)


def propose(rng: Rng, params: StyleParams, letter: str) -> tuple[Cards, Operands]:
    """The options come first, all alike, and differ in their nodes' traits. The reference is a copy of one."""
    level = LEVELS[params.level - 1]
    shapes = (_shapes_of_equal_degrees if params.level >= _FIRST_HARD_LEVEL else _any_shapes)(rng, level)
    families: dict[object, dict[str, Shape]] = {}
    for shape in islice(shapes, 2, _MOST_TRIED):
        if len(fewest_steps(0, shape.__getitem__).distance) == level.nodes:
            traits = sorted(_traits(shape))
            triangles = [count for _, count in traits]
            kind = (sum(triangles), triangles.count(0)) if params.level >= _FIRST_HARD_LEVEL else ()
            family = families.setdefault(kind, {})
            family[str(traits)] = shape
            if len(family) == len(LETTERS):
                cards = dict(zip(LETTERS, rng.shuffled(family.values()), strict=True))
                cards[REFERENCE] = cards[letter]
                return {title: rearranged(each, rng) for title, each in cards.items()}, {}
    raise Reject("too few graphs are alike")


def _matching(first: Shape, second: Shape) -> list[int] | None:
    """For each node of the first, a node of the second, so that edges go to edges."""
    ours, theirs = _traits(first), _traits(second)

    def extended(so_far: list[int]) -> list[int] | None:
        node = len(so_far)
        if node == len(first):
            return so_far
        for image in range(len(second)):
            if theirs[image] == ours[node] and image not in so_far:
                fits = all((other in first[node]) == (to in second[image]) for other, to in enumerate(so_far))
                if fits and (whole := extended([*so_far, image])):
                    return whole
        return None

    return extended([]) if sorted(ours) == sorted(theirs) else None


def _options(cards: Cards) -> dict[str, Shape]:
    return {title: cards[title] for title in sorted(cards) if title != REFERENCE}


def same_structure(cards: Cards) -> Solution:
    matchings = {letter: _matching(cards[REFERENCE], shape) for letter, shape in _options(cards).items()}
    letter, matching = only(((each, found) for each, found in matchings.items() if found), "matching option")
    require(cards[letter] != cards[REFERENCE], "the copy has the same layout")
    steps = [Step("traits")]
    for title in (REFERENCE, *matchings):
        steps.append(Step("card", title=title, traits=[f"{d}/{t}" for d, t in sorted(_traits(cards[title]))]))
    pairs = [Step("pair", one=f"node-{REFERENCE}-{n}", other=f"node-{letter}-{m}") for n, m in enumerate(matching)]
    steps.append(Step("matches", letter=letter, pairs=pairs))
    return Solution(letter, f"option-{letter}", steps, options={each: f"option-{each}" for each in matchings})


def _crossings(shape: Shape) -> int:
    return sum(a < c < b < d for (a, b), (c, d) in combinations(edges_of(shape), 2))


def _agreeing_in(measure: Callable[[Shape], object]) -> Callable[[Cards], set[str]]:
    return lambda cards: {key for key, shape in _options(cards).items() if measure(shape) == measure(cards[REFERENCE])}


def _most_edges_in_the_same_place(cards: Cards) -> set[str]:
    drawn = set(edges_of(cards[REFERENCE]))
    return most({letter: len(drawn.intersection(edges_of(shape))) for letter, shape in _options(cards).items()})


def _as_tangled(cards: Cards) -> set[str]:
    crossings = _crossings(cards[REFERENCE])
    return most({letter: -abs(_crossings(shape) - crossings) for letter, shape in _options(cards).items()})


SAME_STRUCTURE_LABEL = Task(
    CARDS_SCENE,
    "Which option is the reference graph with its nodes moved?",
    same_structure,
    answer=Letter(LETTERS),
    annotation="bbox",
    propose=propose,
    shortcuts=(
        Shortcut("matching degrees only", _agreeing_in(_degrees)),
        Shortcut("as many triangles", _agreeing_in(_triangles)),
        Shortcut("as many nodes in no triangle", _agreeing_in(_nodes_in_no_triangle)),
        Shortcut("matching the busiest node only", _agreeing_in(lambda shape: max(_traits(shape)))),
        Shortcut("most edges in the same place", _most_edges_in_the_same_place),
        Shortcut("as many crossings", _as_tangled),
    ),
    features=lambda cards: {
        letter: [_triangles(shape), _crossings(shape), max(map(len, shape))]
        for letter, shape in _options(cards).items()
    },
)
