"""How many tiles are congruent to a model."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from itertools import islice

from trueink.protocol.vocabulary import Integer, Operands, Rng, Shortcut, Solution, Step, Task, only, require
from trueink.tasks.geometry.graph_paper.content import Kind, Sheet, place
from trueink.tasks.geometry.graph_paper.lattices import LATTICES, Lattice, shoelace
from trueink.tasks.geometry.graph_paper.scene import Params, scene
from trueink.tasks.geometry.graph_paper.tiles import GALLERIES, Tile, measures, spoiled, tiles, variants

LEVELS = (GALLERIES[2]._replace(corners=4), GALLERIES[2]._replace(corners=6), *GALLERIES[2:])
TILES = (5, 8, 11, 19, 29)
COUNTS = (range(1, 4), range(1, 5), range(1, 6), range(2, 10), range(3, 14))
_FAMILY, _VARIANTS_TRIED = 5, 16


def form(lattice: Lattice, tile: Tile) -> tuple[tuple[int, ...], ...]:
    """Equal for two tiles just if they are congruent: the least reading of their measures, either way round."""
    forwards = measures(lattice, tile)
    first = min(forwards)
    ways = (forwards, forwards[::-1])
    return tuple(min(way[at:] + way[:at] for way in ways for at, each in enumerate(way) if each == first))


def _area(lattice: Lattice, tile: Tile) -> int:
    return abs(sum(shoelace(tile)))


def _family(rng: Rng, lattice: Lattice, corners: int, level: int) -> list[Tile]:
    """Tiles that are not congruent. From level 3 they differ by a step or two, and some have the same area."""
    source = tiles(rng, lattice, corners)
    if level < 3:
        family = list(islice(source, _FAMILY))
    else:
        base = next(source)
        near = list(islice(variants(rng, lattice, base), _VARIANTS_TRIED))
        family = [base, *sorted(near, key=lambda tile: _area(lattice, tile) != _area(lattice, base))][:_FAMILY]
        require(len({_area(lattice, tile) for tile in family}) <= 3, "their areas tell the tiles apart")
    require(len({form(lattice, tile) for tile in family}) == _FAMILY, "two tiles are congruent by chance")
    return rng.shuffled(family)


def propose(rng: Rng, params: Params, count: int) -> tuple[Sheet, Operands]:
    """Two rivals have as many copies as the model might have had, so it is seldom the commonest tile."""
    gallery, lattice = LEVELS[params.level - 1], LATTICES[params.ruling]
    model, rival, other_rival, *rest = _family(rng, lattice, gallery.corners, params.level)
    fewer, more = sorted(rng.choices(COUNTS[params.level - 1], k=2))
    copies = [model] * count + [rival] * more + [other_rival] * fewer + rng.choices(rest, k=gallery.size)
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
        Shortcut("turn but never flip", lambda sheet: len(_alike(sheet, _unflipped_form))),
        Shortcut("the commonest tile, whatever the model", _commonest),
    ),
)
