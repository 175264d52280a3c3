"""How many tiles are congruent to a model."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice

import shapely

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, only, require
from trueink.tasks.geometry.graph_paper.content import Kind, Sheet, place
from trueink.tasks.geometry.graph_paper.lattices import LATTICES, Lattice, shoelace
from trueink.tasks.geometry.graph_paper.scene import Params, scene
from trueink.tasks.geometry.graph_paper.tiles import (
    GALLERIES,
    Tile,
    measures,
    spoiled,
    tiles,
    variants,
    with_two_sides_swapped,
)

LEVELS = (GALLERIES[2]._replace(corners=4), GALLERIES[2]._replace(corners=6), *GALLERIES[2:])
TILES = (5, 8, 11, 29, 62)
COUNTS = (range(1, 4), range(1, 5), range(1, 6), range(3, 14), range(7, 21))
_FAMILY = 5


def form(lattice: Lattice, tile: Tile) -> tuple[tuple[int, ...], ...]:
    """Equal for two tiles just if they are congruent: the least reading of their measures, either way round."""
    forwards = measures(lattice, tile)
    first = min(forwards)
    ways = (forwards, forwards[::-1])
    return tuple(min(way[at:] + way[:at] for way in ways for at, each in enumerate(way) if each == first))


def _area(lattice: Lattice, tile: Tile) -> int:
    return abs(sum(shoelace(tile)))


def _hull(lattice: Lattice, tile: Tile) -> Hashable:
    ring = shapely.get_coordinates(shapely.convex_hull(shapely.linestrings(tile))).astype(int).tolist()
    return form(lattice, tuple((right, up) for right, up in ring[:-1]))


def _require_distinct(lattice: Lattice, family: Sequence[Tile]) -> None:
    require(len({form(lattice, tile) for tile in family}) == len(family), "two tiles are congruent by chance")


def _among_strangers(rng: Rng, lattice: Lattice, level: int, count: int) -> tuple[Tile, list[Tile]]:
    """A model and its rivals. Two have as many copies as it might have had, so it is seldom the commonest tile."""
    gallery = LEVELS[level - 1]
    family = list(islice(tiles(rng, lattice, gallery.corners), _FAMILY))
    _require_distinct(lattice, family)
    model, rival, other_rival, *rest = rng.shuffled(family)
    fewer, more = sorted(rng.choices(COUNTS[level - 1], k=2))
    return model, [rival] * more + [other_rival] * fewer + rng.choices(rest, k=gallery.size)


def _with_many_more(rng: Rng, lattice: Lattice, model: Tile, rivals: Sequence[Tile]) -> list[Tile]:
    """Two rivals have as many copies as the model might have had. The rest stray at any corner, so all need a look."""
    _require_distinct(lattice, [model, *rivals])
    common = [rival for rival in rng.sample(rivals, 2) for _ in range(rng.choice(COUNTS[-1]))]
    return [*common, *rivals, *rng.choices(list(variants(rng, lattice, model)), k=TILES[-1])]


def _among_near_misses(rng: Rng, lattice: Lattice, level: int, count: int) -> tuple[Tile, list[Tile]]:
    """A model and its rivals, of which one has its sides, one its hull and one its area.

    They share the other slots in any proportion, so no one measure tells how many copies the model has.
    """
    model = next(tiles(rng, lattice, LEVELS[level - 1].corners))
    rivals = list(islice(with_two_sides_swapped(lattice, model), 1))
    require(rivals, "no rival has the model's sides")
    near = variants(rng, lattice, model)
    for trait in (_hull, _area):
        wanted = trait(lattice, model)
        rivals += islice((tile for tile in near if trait(lattice, tile) == wanted), 1)
    require(len(rivals) == 3, "no rival has the model's hull, or none its area")
    if level == len(LEVELS):
        return model, _with_many_more(rng, lattice, model, rivals)
    rivals += islice(near, level - 3)
    _require_distinct(lattice, [model, *rivals])
    # An urn that gains a copy of whatever is drawn makes every proportion as likely as another.
    urn = list(rivals)
    for _ in range(TILES[level - 1] - count):
        urn.append(rng.choice(urn))
    return model, urn[len(rivals) :]


def propose(rng: Rng, params: Params, count: int) -> tuple[Sheet, Operands]:
    gallery, lattice = LEVELS[params.level - 1], LATTICES[params.ruling]
    model, rivals = (_among_strangers if params.level < 3 else _among_near_misses)(rng, lattice, params.level, count)
    copies = [model] * count + rivals
    laid: dict[int, tuple[Tile, Kind]] = {0: (model, "model")}
    for slot, tile in zip(rng.sample(range(1, gallery.size), TILES[params.level - 1]), copies, strict=False):
        turns, mirrored = rng.randrange(lattice.turns), params.level > 1 and rng.chance(0.5)
        laid[slot] = tuple(lattice.moved(corner, turns, mirrored) for corner in tile), "tile"
    return gallery.sheet(params.ruling, laid), {}


def _model(sheet: Sheet) -> Tile:
    return only((corners for corners, kind in sheet.shapes if kind == "model"), "model")


def _alike(sheet: Sheet, trait: Callable[[Lattice, Tile], Hashable]) -> list[Tile]:
    lattice = sheet.paper.lattice
    wanted = trait(lattice, _model(sheet))
    return [corners for corners, kind in sheet.shapes if kind == "tile" and trait(lattice, corners) == wanted]


def _squared_sides(lattice: Lattice, tile: Tile) -> tuple[int, ...]:
    return tuple(side for (side,) in measures(lattice, tile)[1::2])


def count_congruent(sheet: Sheet) -> Solution:
    lattice, model, same = sheet.paper.lattice, _model(sheet), _alike(sheet, form)
    steps = [
        Step(f"squared_{sheet.paper.ruling}"),
        Step("model", tile=place("tile", model[0]), sides=_squared_sides(lattice, model)),
    ]
    for tile in (corners for corners, kind in sheet.shapes if kind == "tile"):
        verdict = "congruent" if tile in same else "differs"
        steps.append(Step(verdict, tile=place("tile", tile[0]), sides=_squared_sides(lattice, tile)))
    steps.append(Step("total", count=len(same)))
    return Solution(len(same), [place("tile", tile[0]) for tile in same], steps, {"tiles": len(sheet.shapes) - 1})


def _box(lattice: Lattice, tile: Tile) -> Hashable:
    return frozenset(round(max(along) - min(along), 3) for along in zip(*map(lattice.xy, tile), strict=True))


def _sides_in_any_order(lattice: Lattice, tile: Tile) -> Hashable:
    return tuple(sorted(_squared_sides(lattice, tile)))


def _unflipped_form(lattice: Lattice, tile: Tile) -> Hashable:
    way = measures(lattice, tile if sum(shoelace(tile)) > 0 else tile[::-1])
    return tuple(min(way[at:] + way[:at] for at in range(0, len(way), 2)))


def _commonest(sheet: Sheet) -> int:
    return max(Counter(form(sheet.paper.lattice, tile) for tile, kind in sheet.shapes if kind == "tile").values())


def _with_a_copy_spoiled(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    same = _alike(sheet, form)
    return spoiled(sheet, rng, rng.shuffled(shape for shape in sheet.shapes if shape.corners in same))


CONGRUENT_SHAPE_COUNT = Task(
    scene(),
    "How many of the tiles are congruent to the coloured one?",
    count_congruent,
    answer=Integer(levels=COUNTS),
    annotation="bbox_set",
    propose=propose,
    edits=_with_a_copy_spoiled,
    shortcuts=(
        Shortcut("the size of its box", lambda sheet: len(_alike(sheet, _box))),
        Shortcut("its area", lambda sheet: len(_alike(sheet, _area))),
        Shortcut("its convex hull", lambda sheet: len(_alike(sheet, _hull))),
        Shortcut("the lengths of its sides, in any order", lambda sheet: len(_alike(sheet, _sides_in_any_order))),
        Shortcut("turn but never flip", lambda sheet: len(_alike(sheet, _unflipped_form))),
        Shortcut("the commonest tile, whatever the model", _commonest),
    ),
)
