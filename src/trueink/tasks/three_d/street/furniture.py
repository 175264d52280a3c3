"""What stands on a pavement or in a garden. The small things are enlarged, and take their colour from "body".

Each of those also has a dark part and a light one, so that it stands out on any pavement, in sun or shade.
"""

from functools import cache

from trueink.tasks.three_d.models import GLOW, Model
from trueink.tasks.three_d.solids import Solid, ball, bars, box, disc, hoop, lathe, prism, rect, slab, spans
from trueink.tasks.three_d.street.vehicles import DARK, SIDES, STEEL, TYRE, WHITE

ENLARGED = 1.5
# Darker than a tyre, since it lies in its own object's shadow.
RUBBER = "#060709"
WOOD, BARK, IRON, STONE = "#c08a52", "#7a5638", "#39424d", "#d9d5cb"


def _post(x: float, y: float, top: float, half: float = 0.05, paint: str = IRON) -> Solid:
    return box((x - half, x + half), (y - half, y + half), (0, top), paint).flat()


@cache
def traffic_cone() -> Model:
    profile = [(z, 0.26 - 0.21 * z - 0.02 * z * z) for z in (0.06, 0.32, 0.47, 0.6, 0.73, 0.95)]
    cone = lathe(["body", WHITE, "body", WHITE, "body"], *profile, sides=12)
    return Model(box((-0.33, 0.33), (-0.33, 0.33), (0, 0.06), RUBBER).flat(), cone, scale=ENLARGED)


@cache
def fire_hydrant() -> Model:
    outlets = [prism("x", (side * 0.15, side * 0.28), disc((0, 0.52), 0.085, 8), "body") for side in (-1, 1)]
    nuts = [box((side * 0.28, side * 0.33), (-0.04, 0.04), (0.48, 0.56), STEEL).flat() for side in (-1, 1)]
    pumper = prism("y", (-0.23, -0.15), disc((0, 0.46), 0.105, 10), "body").painted("-y", STEEL, disc((0, 0.46), 0.07))
    drums = [lathe("body", (a, r), (b, r)) for a, b, r in ((0.07, 0.68, 0.15), (0.68, 0.74, 0.21))]
    flange = lathe(RUBBER, (0, 0.23), (0.07, 0.23)).flat()
    dome = lathe("body", (0.74, 0.165), (0.84, 0.135), (0.91, 0.05))
    bolt = lathe(STEEL, (0.91, 0.04), (0.98, 0.04), sides=6).flat()
    return Model(flange, *drums, dome, bolt, *outlets, *nuts, pumper, scale=ENLARGED)


@cache
def trash_can() -> Model:
    tub = slab("body", (0.06, -0.23, 0.23, 0.23), (0.95, -0.31, 0.31, 0.3))
    icon = [(-0.085, 0.33), (0.085, 0.33), (0.115, 0.62), (-0.115, 0.62)], rect((-0.14, 0.14), (0.65, 0.69))
    tub = tub.painted("-y", WHITE, *icon, rect((-0.04, 0.04), (0.69, 0.73)))
    lid = slab(DARK, (0.95, -0.35, 0.35, 0.33), (1.01, -0.35, 0.35, 0.33), (1.08, -0.27, 0.27, 0.25))
    wheels = [prism("x", (side * 0.31, side * 0.37), disc((0.16, 0.13), 0.13), TYRE).flat() for side in (-1, 1)]
    return Model(tub, lid, box((-0.13, 0.13), (-0.03, 0.03), (1.08, 1.13), STEEL).flat(), *wheels, scale=ENLARGED)


@cache
def mailbox() -> Model:
    arch = [(0.19, 0.82), *disc((0, 1.06), 0.19, 7, (0, 180)), (-0.19, 0.82)]
    shell = prism("x", (-0.38, 0.38), arch, "body").painted("-y", WHITE, rect((-0.28, 0.04), (0.85, 1.05)))
    shell = shell.painted("-y", DARK, *bars(0.022, (-0.27, 1.035), (-0.12, 0.93), (0.03, 1.035)))
    flag = ("#e8262b", rect((0.14, 0.19), (0.92, 1.5)), rect((0.14, 0.4), (1.34, 1.5)))
    front = box((0.14, 0.4), (-0.21, -0.19), (0.92, 1.5), "").painted("-y", *flag)
    # In the same plane as the front, so that the flag has the same bounds from either side.
    back = box((0.14, 0.4), (-0.2101, -0.21), (0.92, 1.5), "").painted("+y", *flag)
    door = shell.painted("-x +x", STEEL, disc((0, 1.1), 0.04, 6))
    return Model(box((-0.06, 0.06), (-0.06, 0.06), (0, 0.82), BARK), door, front, back, scale=ENLARGED)


@cache
def barrier() -> Model:
    def board(low: float) -> Solid:
        top, across = low + 0.24, spans((-0.72, 0.56), 4, 0.19)
        stripes = [[(a, low), (b, low), (b + 0.16, top), (a + 0.16, top)] for a, b in across]
        return box((-0.8, 0.8), (-0.08, -0.04), (low, top), "body").painted("-y", WHITE, *stripes)

    legs = [box((x - 0.04, x + 0.04), (-0.04, 0.04), (0.06, 1.05), DARK).flat() for x in (-0.6, 0.6)]
    feet = [box((x - 0.06, x + 0.06), (-0.28, 0.28), (0, 0.06), DARK).flat() for x in (-0.6, 0.6)]
    lamps = [prism("y", (-0.04, 0.04), disc((x, 1.14), 0.09, 10), "#ffc928").flat() for x in (-0.6, 0.6)]
    return Model(board(0.34), board(0.74), *legs, *feet, *lamps, scale=1.3)


@cache
def bicycle() -> Model:
    rear, front, crank, seat, head = (-0.54, 0.35), (0.54, 0.35), (-0.08, 0.31), (-0.23, 0.8), (0.37, 0.82)
    frame = bars(0.075, seat, rear, crank, seat, head, crank) + bars(0.07, front, (0.33, 1.02))
    saddle = bars(0.04, seat, (-0.27, 0.95)) + bars(0.07, (-0.42, 0.97), (-0.13, 0.95))
    sheet = (
        box((-0.9, 0.9), (-0.02, 0.02), (0, 1.04), "")
        .painted("-y", TYRE, hoop(rear, 0.35, 0.275), hoop(front, 0.35, 0.275))
        .painted("-y", "body", *frame)
        .painted("-y", TYRE, *saddle)
        .painted("-y", TYRE, disc(crank, 0.07, 8))
        .painted("-y", WHITE, disc((0.44, 0.9), 0.06, 8))
    )
    return Model(sheet, box((0.3, 0.36), (-0.27, 0.27), (1.04, 1.08), TYRE).flat(), scale=1.4)


@cache
def tree(scale: float = 1) -> Model:
    trunk = lathe(BARK, (0, 0.19), (1.9, 0.13), sides=5).flat()
    return Model(trunk, ball("leaves", (0, 0, 3.3), 1.6, 1.4, 8), scale=scale)


@cache
def conifer() -> Model:
    tiers = ((0.8, 1.4), (2.2, 0.65)), ((2.2, 1.05), (3.4, 0.4)), ((3.4, 0.72), (4.9, 0.02))
    return Model(_post(0, 0, 0.8, 0.14, BARK), *(lathe("#3f8a5a", *tier, sides=7) for tier in tiers))


@cache
def shrub() -> Model:
    return Model(ball("leaves", (0, 0, 0.45), 0.7, 0.45, 6))


@cache
def hedge() -> Model:
    return Model(slab("#5a9c4c", (0, -3.4, 3.4, 0.4), (0.65, -3.4, 3.4, 0.4), (0.8, -3.28, 3.28, 0.28)))


@cache
def flower_bed() -> Model:
    blooms = [disc((x, 0.24 * (-1) ** at), 0.13, 6) for at, (x, _) in enumerate(spans((-1.2, 1.5), 9, 0))]
    plants = box((-1.5, 1.5), (-0.5, 0.5), (0.35, 0.5), "#5a9c4c").flat()
    plants = plants.painted("+z", "#f2694f", *blooms[::3], *blooms[1::3])
    return Model(box((-1.7, 1.7), (-0.68, 0.68), (0, 0.35), STONE), plants.painted("+z", "#ffe27a", *blooms[2::3]))


@cache
def fence() -> Model:
    pales = [[(a, 0), (b, 0), (b, 0.8), ((a + b) / 2, 0.92), (a, 0.8)] for a, b in spans((-3.4, 3.4), 17, 0.22)]
    sheet = box((-3.4, 3.4), (-0.02, 0.02), (0, 0.92), "").painted(SIDES, WHITE, *pales)
    return Model(sheet.painted(SIDES, WHITE, *(rect((-3.4, 3.4), (z, z + 0.08)) for z in (0.22, 0.58))))


@cache
def bench() -> Model:
    legs = [box((x - 0.04, x + 0.04), (-0.24, 0.3), (0, 0.45), IRON).flat() for x in (-0.8, 0.8)]
    seat = box((-1, 1), (-0.3, 0.22), (0.45, 0.53), BARK).flat()
    back = box((-1, 1), (0.22, 0.3), (0.45, 1.02), BARK).flat()
    seat = seat.painted("+z", WOOD, *(rect((-1, 1), y) for y in spans((-0.3, 0.2), 2, 0.05)))
    return Model(*legs, seat, back.painted(SIDES, WOOD, *(rect((-1, 1), z) for z in spans((0.6, 1.02), 2, 0.05))))


@cache
def street_lamp() -> Model:
    pole, cap = lathe(IRON, (0, 0.11), (3.7, 0.045), sides=4), lathe(IRON, (4.15, 0.33), (4.38, 0.04), sides=6)
    return Model(pole.flat(), lathe(GLOW, (3.7, 0.14), (4.15, 0.26), sides=6).flat(), cap.flat())


@cache
def traffic_light() -> Model:
    head = box((-0.26, 0.26), (-0.14, 0.14), (2.6, 3.85), "#23272e").flat()
    for z, color in ((3.6, "#7a2f2c"), (3.22, "#77622a"), (2.84, "#3df089")):
        head = head.painted("-y", color, disc((0, z), 0.16, 14))
    return Model(_post(0, 0, 2.6, 0.06), head)


@cache
def street_sign(warning: bool) -> Model:
    """A yellow diamond with an exclamation mark, or a blue disc with an arrow."""
    if warning:
        plate = prism("y", (-0.02, 0.02), [(0, 2.1), (0.55, 2.65), (0, 3.2), (-0.55, 2.65)], "#f7cb2d").flat()
        plate = plate.painted("-y", TYRE, rect((-0.06, 0.06), (2.56, 2.96)), rect((-0.06, 0.06), (2.35, 2.47)))
    else:
        plate = prism("y", (-0.02, 0.02), disc((0, 2.55), 0.45, 16), "#2668c9").flat()
        head = [(-0.2, 2.58), (0.2, 2.58), (0, 2.86)]
        plate = plate.painted("-y", WHITE, rect((-0.06, 0.06), (2.25, 2.6))).painted("-y", WHITE, head)
    return Model(_post(0, 0, 2.1, 0.04, "#79828c"), plate)


@cache
def shelter() -> Model:
    panes = [rect(x, (0.3, 2.25)) for x in spans((-1.9, 1.9), 4, 0.1)]
    wall = box((-2, 2), (0.55, 0.65), (0, 2.4), IRON).flat()
    wall = wall.painted(SIDES, "#a9d3e3", *panes[1:]).painted(SIDES, GLOW, panes[0])
    roof = prism("x", (-2.2, 2.2), [(-0.7, 2.4), (0.75, 2.4), (0.75, 2.5), (0, 2.68), (-0.7, 2.5)], "accent")
    seat = box((-0.8, 1.7), (0.1, 0.55), (0.45, 0.55), WOOD).flat()
    return Model(wall, roof, seat, _post(-1.95, -0.55, 2.4), _post(1.95, -0.55, 2.4))


@cache
def fountain() -> Model:
    basin = lathe(STONE, (0, 2), (0.45, 2), sides=16).painted("+z", "#62b6dc", disc((0, 0), 1.72, 16))
    bowl = lathe(STONE, (1, 0.25), (1.25, 0.8), sides=12).painted("+z", "#8fd2ee", disc((0, 0), 0.66))
    stem, jet = lathe(STONE, (0.45, 0.3), (1, 0.16), sides=6), lathe("#e6f7ff", (1.25, 0.16), (1.9, 0.03), sides=6)
    return Model(basin.painted("+z", "#b5e2f4", hoop((0, 0), 1.15, 1.05)), stem, bowl, jet.flat())


@cache
def cafe_table() -> Model:
    pole = box((-0.03, 0.03), (-0.03, 0.03), (0.8, 2), IRON).flat()
    stools = {x: lathe(IRON, (0, 0.18), (0.48, 0.22), at=(x, 0), sides=8).flat() for x in (-0.85, 0.85)}
    seats = [stool.painted("+z", WOOD, disc((x, 0), 0.22, 8)) for x, stool in stools.items()]
    top, parasol = lathe(WHITE, (0.74, 0.52), (0.8, 0.52)).flat(), lathe("accent", (2, 1.2), (2.55, 0.02), sides=8)
    return Model(_post(0, 0, 0.74), *seats, top, pole, parasol)


@cache
def pedestrian() -> Model:
    feet = (-0.11, 0.08), (0.11, -0.08)
    legs = [box((x - 0.08, x + 0.08), (y - 0.08, y + 0.08), (0, 0.85), "#34405c").flat() for x, y in feet]
    coat = slab("accent", (0.85, -0.21, 0.21, 0.14), (1.38, -0.25, 0.25, 0.15), (1.48, -0.16, 0.16, 0.1)).flat()
    arms = [box((side * 0.25, side * 0.34), (-0.05, 0.05), (0.8, 1.36), "accent").flat() for side in (-1, 1)]
    head = lathe("skin", (1.48, 0.08), (1.56, 0.13), (1.7, 0.135), sides=8).flat()
    return Model(*legs, coat, *arms, head, lathe("#3b2b24", (1.7, 0.14), (1.8, 0.08), sides=8).flat())
