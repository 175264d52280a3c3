"""Road vehicles at life size. Each faces along x, and takes its colour from the paint "body"."""

from functools import cache

from trueink.tasks.three_d.models import Model
from trueink.tasks.three_d.solids import Level, Solid, bars, box, disc, hoop, prism, rect, slab, spans

GLASS, TYRE, STEEL, WHITE, DARK = "#27405a", "#1c1e24", "#c3c9d1", "#f6f6f2", "#33373f"
SIDES = "-y +y"


def _wheels(half: float, radius: float, *axles: float) -> list[Solid]:
    """Wheels just outside a body that reaches `half` to each side."""
    return [
        prism("y", (side * half, side * (half + 0.09)), disc((x, radius * 0.975), radius, 14), TYRE)
        .flat()
        .painted("+y" if side > 0 else "-y", STEEL, disc((x, radius * 0.975), radius * 0.55, 10))
        for x in axles
        for side in (-1, 1)
    ]


def _hull(length: float, half: float, floor: float, top: float, nose: float = 0.2) -> Solid:
    """The lower body, with its bumpers, grille and lights."""
    end, belt = length / 2, top - 0.17
    levels = (floor, -end, end, half), (belt, -end, end, half), (top, 0.08 - end, end - nose, half - 0.06)
    lights = [rect((side * (half - 0.17), side * (half - 0.52)), (belt - 0.21, belt - 0.02)) for side in (-1, 1)]
    return (
        slab("body", *levels, bevel=0.14)
        .painted("-x +x", DARK, rect((0.14 - half, half - 0.14), (floor, floor + 0.17)))
        .painted("+x", DARK, rect((0.6 - half, half - 0.6), (belt - 0.21, belt - 0.04)))
        .painted("+x", "#fff6cf", *lights)
        .painted("-x", "#a3121c", *lights)
        .painted("-x", WHITE, rect((-0.22, 0.22), (belt - 0.27, belt - 0.12)))
    )


def _cabin(low: Level, high: Level, *pillars: float, rear: bool = True) -> Solid:
    """An upper body with glass all round, or without `rear` only ahead of the first pillar."""
    sill, top = ([a + (b - a) * share for a, b in zip(low, high, strict=True)] for share in (0.1, 0.86))
    below, above = ([level[1] + 0.1, *pillars, level[2] - 0.04] for level in (sill, top))
    panes = [
        [(a + 0.05, sill[0]), (b - 0.05, sill[0]), (d - 0.05, top[0]), (c + 0.05, top[0])]
        for a, b, c, d in zip(below, below[1:], above, above[1:], strict=False)
    ]
    screen = [(side * (level[3] - 0.09), level[0]) for side, level in ((-1, sill), (1, sill), (1, top), (-1, top))]
    cabin = slab("body", low, high).painted(SIDES, GLASS, *panes[0 if rear else 1 :])
    return cabin.painted("-x +x" if rear else "+x", GLASS, screen)


def _saloon() -> tuple[Solid, ...]:
    cabin = _cabin((0.92, -1.55, 1.05, 0.8), (1.48, -0.95, 0.3, 0.66), -0.3)
    return _hull(4.4, 0.86, 0.22, 0.92, nose=0.35), cabin, *_wheels(0.86, 0.35, -1.35, 1.35)


@cache
def car() -> Model:
    return Model(*_saloon())


@cache
def taxi() -> Model:
    hull, *rest = _saloon()
    checks = [rect(x, (0.47 + at % 2 * 0.13, 0.6 + at % 2 * 0.13)) for at, x in enumerate(spans((-0.9, 0.9), 11, 0))]
    sign = slab(WHITE, (1.48, -0.72, 0.08, 0.3), (1.76, -0.64, 0, 0.22))
    sign = sign.painted(SIDES, TYRE, rect((-0.58, -0.06), (1.56, 1.68)))
    sign = sign.painted("-x +x", TYRE, rect((-0.17, 0.17), (1.56, 1.68)))
    return Model(hull.painted(SIDES, TYRE, *checks), sign, *rest)


@cache
def van() -> Model:
    upper = _cabin((1.2, -2.42, 1.85, 0.9), (2.15, -2.36, 0.95, 0.82), 0.1, rear=False)
    upper = upper.painted("-x", GLASS, *(rect(y, (1.45, 1.95)) for y in spans((-0.7, 0.7), 2, 0.12)))
    upper = upper.painted(SIDES, GLASS, *(rect(x, (1.3, 2.01)) for x in spans((-2.15, 0.02), 2, 0.14)))
    hull = _hull(5, 0.96, 0.26, 1.2, nose=0.3).painted(SIDES, DARK, rect((-2.3, 2.3), (0.52, 0.62)))
    return Model(hull, upper, *_wheels(0.96, 0.38, -1.5, 1.6))


@cache
def pickup_truck() -> Model:
    hull = _hull(5.3, 0.94, 0.36, 1.05).painted("+z", "#6a707a", rect((-2.43, -0.2), (-0.76, 0.76)))
    walls = {way: box((-2.43, -0.2), (y * 0.76, y * 0.88), (1.05, 1.27), "body") for y, way in ((-1, "+y"), (1, "-y"))}
    bed = [wall.painted(inward, TYRE, rect((-2.43, -0.2), (1.05, 1.24))) for inward, wall in walls.items()]
    tailgate = box((-2.55, -2.43), (-0.88, 0.88), (1.05, 1.27), "body")
    tailgate = tailgate.painted("+x", TYRE, rect((-0.76, 0.76), (1.05, 1.24)))
    cab = _cabin((1.05, -0.2, 1.5, 0.87), (1.85, -0.12, 0.9, 0.74))
    return Model(hull, *bed, tailgate, cab, *_wheels(0.94, 0.44, -1.6, 1.7))


def _lorry() -> tuple[Solid, ...]:
    cab = _cabin((1.3, 1.4, 3.05, 1.0), (2.35, 1.4, 2.65, 0.92))
    return _hull(6.4, 1.08, 0.38, 1.3, nose=0.1), cab, *_wheels(1.08, 0.48, -1.9, 2.1)


@cache
def box_truck() -> Model:
    cargo = box((-3.2, 1.25), (-1.15, 1.15), (1.3, 3.2), "body").painted(SIDES, WHITE, rect((-2.9, 0.95), (1.9, 2.6)))
    cargo = cargo.painted("-x", STEEL, *(rect((-0.98, 0.98), z) for z in spans((1.38, 3.02), 5, 0.04)))
    return Model(cargo, *_lorry())


@cache
def fire_truck() -> Model:
    hull, *rest = _lorry()
    lockers = box((-3.1, 1.3), (-1.02, 1.02), (1.3, 2.35), "body").painted("-x", STEEL, rect((-0.7, 0.7), (1.4, 2.2)))
    shutters = [rect(x, z) for x in spans((-2.9, -0.1), 2, 0.2) for z in spans((1.4, 2.2), 4, 0.06)]
    lockers = lockers.painted(SIDES, STEEL, *shutters).painted(SIDES, "#ffd45e", hoop((0.6, 1.8), 0.42, 0.2))
    rungs = [bar for x, _ in spans((-2.95, 2.1), 11, 0) for bar in bars(0.11, (x, -0.42), (x, 0.42))]
    ladder = box((-3.1, 1.8), (-0.5, 0.5), (2.6, 2.62), "")
    ladder = ladder.painted("+z", WHITE, *rungs, *(rect((-3.1, 1.8), y) for y in spans((-0.5, 0.5), 2, 0.72)))
    mounts = [box(x, (-0.45, 0.45), (2.35, 2.6), DARK).flat() for x in ((-2.7, -2.2), (0.8, 1))]
    beacon = box((2.15, 2.45), (-0.7, 0.7), (2.35, 2.53), "#3a8cff")
    return Model(hull.painted(SIDES, WHITE, rect((-3, 3), (0.9, 1.08))), lockers, ladder, *mounts, beacon, *rest)


@cache
def bus() -> Model:
    levels = (1.25, -4.22, 4.22, 1.12), (2.65, -4.22, 4.22, 1.12), (2.88, -4.05, 4.0, 0.92)
    saloon = (
        slab("body", *levels, bevel=0.1)
        .painted(SIDES, GLASS, *(rect(x, (1.45, 2.45)) for x in spans((-3.95, 4), 7, 0.13)))
        .painted("+x", GLASS, rect((-0.98, 0.98), (1.3, 2.3)))
        .painted("-x", GLASS, rect((-0.85, 0.85), (1.7, 2.45)))
        .painted("+x", "#ffc94a", rect((-0.7, 0.7), (2.38, 2.58)))
    )
    hull = _hull(8.6, 1.18, 0.3, 1.25, nose=0.08).painted(SIDES, WHITE, rect((-4.1, 4.1), (0.84, 1.02)))
    vents = [box(x, (-0.6, 0.6), (2.88, 3.04), WHITE) for x in ((-2.9, -1.1), (1.4, 2.3))]
    return Model(hull, saloon, *vents, *_wheels(1.18, 0.5, -2.4, 2.6))
