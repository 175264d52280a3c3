"""Playing cards whose pips need not match their number, and their reader."""

from functools import cache

import shapely

from trueink.authoring import Look, Mark, Rng
from trueink.picture import Box, Element, Outline, Point, group, path
from trueink.tasks.illustrations.altered_familiar.content import Card
from trueink.tasks.illustrations.altered_familiar.shapes import DARK, curve, middles, strewn

# For each number of pips, its layouts: the pips in each outer column, and the heights of those between, from -1 to 1.
LAYOUTS: dict[int, tuple[tuple[int, tuple[float, ...]], ...]] = {
    2: ((0, (-1, 1)),),
    3: ((0, (-1, 0, 1)),),
    4: ((2, ()),),
    5: ((2, (0,)),),
    6: ((3, ()), (2, (-0.4, 0.4))),
    7: ((3, (-0.5,)), (3, (0.5,))),
    8: ((3, (-0.5, 0.5)), (4, ())),
    9: ((4, (0,)), (4, (-0.67,)), (4, (0.67,))),
    10: ((4, (-0.67, 0.67)), (4, (-0.67, 0)), (4, (0, 0.67))),
}


@cache
def _suits() -> list[tuple[Outline, str]]:
    """Each is about 2 tall, and in one piece."""
    heart = curve(
        (0, 1),
        (-0.3, 0.5),
        (-0.92, 0.1),
        (-0.92, -0.42),
        (-0.92, -1.05),
        (-0.15, -1.1),
        (0, -0.5),
        (0.15, -1.1),
        (0.92, -1.05),
        (0.92, -0.42),
        (0.92, 0.1),
        (0.3, 0.5),
        (0, 1),
    )
    stem = shapely.Polygon([(0, -0.1), (0.32, 1), (-0.32, 1)])
    lobes = [shapely.Point(at).buffer(0.45, 4) for at in ((0, -0.55), (-0.46, 0.16), (0.46, 0.16))]
    club = shapely.union_all([stem, *lobes, shapely.Point(0, 0).buffer(0.3, 2)])
    spade = shapely.union_all([stem, *lobes[1:], shapely.Polygon([(0, -1), (0.8, -0.13), (0, 0.3), (-0.8, -0.13)])])
    diamond = Outline.polygon([(0, -1), (0.75, 0), (0, 1), (-0.75, 0)])
    return [
        (heart, "#c4262e"),
        (diamond, "#c4262e"),
        (Outline.of_geometry(club), DARK),
        (Outline.of_geometry(spade), DARK),
    ]


def _in_columns(rng: Rng, pips: int) -> list[tuple[Point, int]]:
    """Each pip's place, in heights of the card from its middle, and its turn."""
    side, between = rng.choice(LAYOUTS[pips])
    spots = [(x, 2 * n / (side - 1) - 1) for x in (-1, 1) for n in range(side)] + [(0, y) for y in between]
    return [((0.185 * x, 0.065 + 0.315 * y), 180 * (y > 0.1)) for x, y in spots]


def _anywhere(rng: Rng, pips: int) -> list[tuple[Point, int]]:
    return [(at, 180 * (at[1] > 0.1)) for at in strewn(rng, Box(-0.265, -0.25, 0.265, 0.41), pips, 0.155)]


def draw_card(look: Look, slot: Box, card: Card, number: int, *, tidy: bool) -> list[Element]:
    rng = look.stream("card", number)
    (suit, color), turn = rng.choice(_suits()), rng.uniform(-5, 5)
    tall = min(0.88 * slot.height, 1.24 * slot.width, 270)
    slack = (slot.width - 0.8 * tall) / 2, (slot.height - 1.07 * tall) / 2
    centre = slot.centre[0] + rng.uniform(-slack[0], slack[0]), slot.centre[1] + rng.uniform(-slack[1], slack[1])
    spots = (_in_columns if tidy else _anywhere)(rng, card.pips)
    pips = Outline.join(suit.placed(at, 0.064, degrees) for at, degrees in spots)
    face = Outline.rect(Box(-0.355, -0.5, 0.355, 0.5), 0.05).placed(centre, tall, turn)
    (corner,) = Outline.line([(-0.235, -0.405)]).placed(centre, tall, turn).vertices
    parts = [
        path(face, "#fffdf6", "#b9b0a0", 1),
        path(pips.placed(centre, tall, turn), color, id=f"pips-{number}"),
        look.text(str(card.rank), corner, max(13.5, round(0.085 * tall, 1)), "rank", color, turn=turn),
    ]
    return [path(face.placed((2, 4)), "#000000", opacity=0.3), group(parts, id=f"card-{number}")]


def read_card(card: Mark) -> Card:
    """A pip counts only if it is on the card, and not on top of another."""
    spots = {(round(x), round(y)) for x, y in middles(card.one("pips").outline)}
    return Card(int(card.text), sum(card.paths[0].box.contains(Box(*spot, *spot)) for spot in spots))
