"""How many lines of mirror symmetry some tiles have in all."""

from collections.abc import Iterator
from functools import lru_cache

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.picture import Point
from trueink.tasks.geometry.graph_paper.content import Sheet, place
from trueink.tasks.geometry.graph_paper.lattices import LATTICES, Lattice
from trueink.tasks.geometry.graph_paper.scene import Params, scene
from trueink.tasks.geometry.graph_paper.tiles import GALLERIES, Motion, Tile, measures, spoiled, tiles, variants
from trueink.tasks.geometry.plane import between

COUNTS = (range(1, 5), range(2, 9), range(4, 15), range(12, 32), range(36, 70))
# How many axes a symmetric tile has, each as often as it is listed.
AXES = {"square": (1, 1, 1, 2, 2, 4), "triangular": (1, 1, 1, 2, 2, 3)}
_SHARE_OF_PINWHEELS = 0.3


@lru_cache(maxsize=64)
def axes(lattice: Lattice, tile: Tile) -> list[tuple[Point, Point]]:
    """Where each axis meets the outline: at a corner or mid-side from which the measures read alike both ways."""
    around, count = measures(lattice, tile), len(tile)

    def point(at: int) -> Point:
        return between(tile[at // 2 % count], tile[(at + 1) // 2 % count])

    return [
        (point(at), point(at + count))
        for at in range(count)
        if around[at - 1] == around[at + 1] and all(around[at - n] == around[at + n] for n in range(2, count))
    ]


def _group(rng: Rng, lattice: Lattice, order: int, *, mirrored: bool) -> tuple[Motion, ...]:
    """So many turns and, if it is `mirrored`, as many reflections."""
    turns, tilt = range(0, lattice.turns, lattice.turns // order), rng.randrange(lattice.turns // order)
    return (*((turn, False) for turn in turns), *((turn + tilt, True) for turn in turns if mirrored))


def _candidates(rng: Rng, params: Params, count: int) -> Iterator[Tile]:
    """Tiles that should have so many axes. One with none is a pinwheel or, from level 3, a step from symmetric."""
    lattice, corners = LATTICES[params.ruling], GALLERIES[params.level - 1].corners
    order = count or rng.choice(AXES[params.ruling])
    is_pinwheel = not count and (params.level < 3 or rng.chance(_SHARE_OF_PINWHEELS))
    for tile in tiles(rng, lattice, corners, _group(rng, lattice, order, mirrored=not is_pinwheel)):
        yield from [tile] if count or is_pinwheel else variants(rng, lattice, tile)


def propose(rng: Rng, params: Params, total: int) -> tuple[Sheet, Operands]:
    gallery, lattice = GALLERIES[params.level - 1], LATTICES[params.ruling]
    counts: list[int] = []
    while sum(counts) < total:
        counts.append(rng.choice([count for count in AXES[params.ruling] if sum(counts) + count <= total]))
    require(len(counts) <= gallery.size, "there are too few tiles for so many axes")
    laid = [
        next(tile for tile in _candidates(rng, params, count) if len(axes(lattice, tile)) == count)
        for count in rng.shuffled(counts + [0] * (gallery.size - len(counts)))
    ]
    return gallery.sheet(params.ruling, {slot: (tile, "tile") for slot, tile in enumerate(laid)}), {}


def _all_axes(sheet: Sheet) -> list[list[tuple[Point, Point]]]:
    return [axes(sheet.paper.lattice, tile) for tile, _ in sheet.shapes]


def count_axes(sheet: Sheet) -> Solution:
    steps = [Step("fold")]
    found: list[tuple[str, str]] = []
    for (tile, _), its in zip(sheet.shapes, _all_axes(sheet), strict=True):
        ends = [(place("end", start), place("end", end)) for start, end in its]
        found += ends
        lines = [Step("axis", start=start, end=end) for start, end in ends]
        steps.append(Step("axes" if its else "no_axis", tile=place("tile", tile[0]), lines=lines))
    return Solution(len(found), found, [*steps, Step("total", count=len(found))], {"tiles": len(sheet.shapes)})


def _ends(sheet: Sheet) -> dict[str, Point]:
    return {place("end", end): end for its in _all_axes(sheet) for axis in its for end in axis}


def _upright_or_level(sheet: Sheet) -> int:
    ends = [map(sheet.paper.lattice.xy, axis) for its in _all_axes(sheet) for axis in its]
    return sum(x0 == x1 or y0 == y1 for (x0, y0), (x1, y1) in ends)


def _nearly_symmetric_too(sheet: Sheet) -> int:
    """The axes of those who forgive one corner, which upsets five measures."""
    arounds = [measures(sheet.paper.lattice, tile) for tile, _ in sheet.shapes]
    return sum(
        sum(around[at - n] != around[at + n] for n in range(1, len(around) // 2)) <= 5
        for around in arounds
        for at in range(len(around) // 2)
    )


def _with_a_symmetry_spoiled(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    return spoiled(
        sheet, rng, rng.shuffled(shape for shape in sheet.shapes if axes(sheet.paper.lattice, shape.corners))
    )


SYMMETRY_AXIS_COUNT = Task(
    scene(_ends),
    "How many lines of symmetry do the tiles have in all?",
    count_axes,
    answer=Integer(levels=COUNTS),
    annotation="segment_set",
    propose=propose,
    edits=_with_a_symmetry_spoiled,
    shortcuts=(
        Shortcut("only upright and level axes", _upright_or_level),
        Shortcut("one axis for each symmetric tile", lambda sheet: sum(map(bool, _all_axes(sheet)))),
        Shortcut("overlook a corner that is a step out", _nearly_symmetric_too),
    ),
)
