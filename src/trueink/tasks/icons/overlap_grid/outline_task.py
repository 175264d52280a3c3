"""How many outlines of one kind lie in a tangle."""

from collections.abc import Iterator

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.icons.overlap_grid.content import Tangle
from trueink.tasks.icons.overlap_grid.pieces import CORNERS, Shape, anywhere, scattered
from trueink.tasks.icons.overlap_grid.scene import SCENE, Params

OUTLINES = (6, 11, 20, 29, 38)
COUNTS = (range(1, 5), range(1, 6), range(2, 9), range(3, 12), range(5, 15))
RADII = ((90, 150), (80, 135), (66, 120), (64, 120), (62, 120))


def _shape(x: int, y: int, radius: int, kind: str, rng: Rng) -> Shape:
    return Shape(x, y, radius, kind, rng.randrange(360) if CORNERS[kind] else 0)


def propose(rng: Rng, params: Params, count: int) -> tuple[Tangle, Operands]:
    """The total is fixed, and the other kinds come in uneven shares. Circles stand out, so level 3 stops asking."""
    total = OUTLINES[params.level - 1]
    kind = rng.choice([kind for kind in CORNERS if kind != "circle" or params.level < 3])
    others = [other for other in CORNERS if other != kind]
    kinds = rng.shuffled([kind] * count + rng.choices(others, [rng.uniform(1, 3) for _ in others], k=total - count))

    def offer(placed: list[Shape]) -> Shape | None:
        radius = rng.randint(*RADII[params.level - 1])
        shape = _shape(*anywhere(rng, radius - 10), radius, kinds[len(placed)], rng)
        return shape if (not placed or shape.neighbours(placed)) and shape.fits(placed) else None

    return scattered(total, offer), {"kind": kind}


def reshaped(tangle: Tangle, rng: Rng) -> Iterator[Tangle]:
    """One outline becomes another kind."""
    for index in rng.shuffled(range(len(tangle))) * 3:
        old, others = tangle[index], tangle[:index] + tangle[index + 1 :]
        for kind in rng.shuffled(CORNERS):
            if (new := _shape(old.x, old.y, old.radius, kind, rng)).fits(others):
                yield tuple(sorted((*others, new)))


def count_kind(tangle: Tangle, kind: str) -> Solution:
    def named(wanted: str) -> list[str]:
        return [f"outline-{index}" for index, shape in enumerate(tangle) if shape.kind == wanted]

    others = [Step("tally", kind=other, count=len(named(other))) for other in CORNERS if other != kind]
    found = named(kind)
    require(found, "no outline is of that kind")
    last = Step("of_kind", kind=kind, shapes=found, count=len(found))
    return Solution(len(found), found, [Step("follow", others=others), last])


def _with_its_like(tangle: Tangle, kind: str) -> int:
    return sum(abs(CORNERS[shape.kind] - CORNERS[kind]) <= 1 for shape in tangle)


def _at_the_edge(tangle: Tangle, kind: str) -> int:
    return sum(shape.kind == kind and len(shape.neighbours(tangle)) <= 4 for shape in tangle)


OUTLINE_KIND_COUNT = Task(
    SCENE,
    "How many outlines of a given kind lie in the tangle?",
    count_kind,
    answer=Integer(levels=COUNTS),
    annotation="bbox_set",
    propose=propose,
    edits=reshaped,
    shortcuts=(
        Shortcut("shapes with a corner more or fewer counted too", _with_its_like),
        Shortcut("only the outlines that few others cross", _at_the_edge),
        Shortcut("the number of corners", lambda tangle, kind: (kind, sum(CORNERS[shape.kind] for shape in tangle))),
    ),
    features=lambda tangle, kind: [CORNERS[kind], sum(shape.radius for shape in tangle)],
)
