"""Buildings, painted "wall", "trim", "roof", "accent" and "glass". Some windows GLOW.

`fronts` names the sides that face a street, such as "-y +x". The others are party walls.
"""

from functools import cache
from itertools import product

from trueink.tasks.three_d.models import GLOW, Model
from trueink.tasks.three_d.solids import Solid, Span, bars, box, disc, loft, prism, rect, spans
from trueink.tasks.three_d.street.vehicles import DARK, STEEL, WHITE

DEPTH = 9
_DEEP = (-DEPTH / 2, DEPTH / 2)
_GROUND_FLOOR, _STOREY = 3.9, 2.8


def _fronts(width: float, fronts: str) -> dict[str, Span]:
    return {side: (-width / 2, width / 2) if side == "-y" else _DEEP for side in fronts.split()}


def _inset(span: Span, margin: float) -> Span:
    return span[0] + margin, span[1] - margin


def _glazed(wall: Solid, side: str, openings: list[tuple[Span, Span]], frame: float = 0.11) -> Solid:
    """Framed windows of two panes each."""
    panes = [[rect(half, up) for half in spans(across, 2, 0.07)] for across, up in openings]
    return (
        wall.painted(side, "trim", *(rect(_inset(across, -frame), _inset(up, -frame)) for across, up in openings))
        .painted(side, "glass", *(pane for at, pair in enumerate(panes) if at * 3 % 7 > 2 for pane in pair))
        .painted(side, GLOW, *(pane for at, pair in enumerate(panes) if at * 3 % 7 <= 2 for pane in pair))
    )


def _awning(side: str, along: Span, wall: float) -> Solid:
    """A striped canopy on the wall that stands `wall` from the middle."""
    sign = int(side[0] + "1")
    near, far = sign * wall, sign * (wall + 1)
    canopy = prism("x" if side == "-y" else "y", along, [(near, 2.4), (far, 2.4), (far, 2.6), (near, 3.05)], "accent")
    stripes = spans(along, 2 * round(along[1] - along[0]) + 1, 0)[1::2]
    tops = [rect(stripe, (near, far)) if side == "-y" else rect((near, far), stripe) for stripe in stripes]
    return canopy.painted("+z", WHITE, *tops).painted(side, WHITE, *(rect(stripe, (2.4, 2.6)) for stripe in stripes))


def _flat_roof(width: float, height: float) -> Solid:
    across = (-width / 2, width / 2)
    cornice = box(across, (_DEEP[0] - 0.25, _DEEP[1]), (height, height + 0.4), "trim")
    cornice = cornice.painted("+z", "roof", rect(_inset(across, 0.3), _inset(_DEEP, 0.25)))
    skylight = [rect(x, (-1.85, -0.15)) for x in spans((0.65, 2.45), 2, 0.12)]
    return cornice.painted("+z", STEEL, rect((0.5, 2.6), (-2, 0))).painted("+z", "glass", *skylight)


@cache
def shop(width: float, floors: int, fronts: str) -> Model:
    """A storefront under an awning and a signboard, with flats above."""
    height = _GROUND_FLOOR + (floors - 1) * _STOREY + 0.2
    walls, awnings = box((-width / 2, width / 2), _DEEP, (0, height), "wall"), []
    for side, span in _fronts(width, fronts).items():
        bays = spans(_inset(span, 0.85), round((span[1] - span[0]) / 2.4), 0.95)
        sills = [4.55 + up * _STOREY for up in range(floors - 1)]
        door, *windows = spans(_inset(span, 0.55), len(bays) + 1, 0.14)
        walls = (
            walls.painted(side, DARK, rect(_inset(span, 0.35), (0, 3.05)))
            .painted(side, "accent", rect(door, (0, 2.4)), rect(_inset(span, 0.35), (3.14, 3.8)))
            .painted(side, "trim", *(rect(x, (3.36, 3.58)) for x in spans((-1.5, 1.5), 3, 0.2)))
        )
        walls = _glazed(walls, side, [(bay, (z, z + 1.55)) for z in sills for bay in bays])
        walls = walls.painted(side, GLOW, rect(_inset(door, 0.2), (0.8, 2.2)), *(rect(x, (0.55, 2.4)) for x in windows))
        awnings.append(_awning(side, _inset(span, 0.35), DEPTH / 2 if side == "-y" else width / 2))
    return Model(walls, *awnings, _flat_roof(width, height))


@cache
def office(width: float, floors: int, fronts: str) -> Model:
    """Ribbons of glass over a lobby."""
    height = _GROUND_FLOOR + (floors - 1) * _STOREY
    walls = box((-width / 2, width / 2), _DEEP, (0, height), "wall")
    bands = [(0.25, 2.8), *((3.95 + up * _STOREY, 6.05 + up * _STOREY) for up in range(floors - 1))]
    for side, span in _fronts(width, fronts).items():
        walls = _glazed(walls, side, list(product(spans(_inset(span, 0.45), 3, 0.07), bands)), 0.07)
        walls = walls.painted(side, "accent", rect(span, (3.05, 3.65)))
    return Model(walls, _flat_roof(width, height))


@cache
def station(width: float, floors: int, fronts: str) -> Model:
    """A hall under a barrel roof, with arched doors and a clock."""
    half, eaves = width / 2, 3 + floors * 0.7
    walls = box((-half, half), _DEEP, (0, eaves), "wall")
    for side, span in _fronts(width, fronts).items():
        middles = [(a + b) / 2 for a, b in spans(_inset(span, 0.4), round((span[1] - span[0]) / 3), 0)]
        for paint, radius in (("trim", 1.15), (GLOW, 0.95)):
            arches = [[(x + radius, 0), *disc((x, 2.3), radius, 9, (0, 180)), (x - radius, 0)] for x in middles]
            walls = walls.painted(side, paint, *arches)
        mullions = [bar for x in middles for bar in bars(0.09, (x, 0), (x, 3.25))]
        mullions += [bar for x in middles for bar in bars(0.09, (x - 1, 2.3), (x + 1, 2.3))]
        walls = walls.painted(side, DARK, *mullions).painted(side, "accent", rect(span, (eaves - 0.6, eaves - 0.15)))
    curve, clock = [(x, eaves + z * 2.9 / half) for x, z in disc((0, 0), half, 11, (0, 180))], (0, eaves + 1.3)
    vault = (
        prism("y", (_DEEP[0] - 0.4, _DEEP[1]), curve, "#5f9f97")
        .painted("-y", "trim", [(x * 0.93, eaves + 0.15 + (z - eaves) * 0.84) for x, z in curve])
        .painted("-y", DARK, disc(clock, 1, 18))
        .painted("-y", WHITE, disc(clock, 0.86, 18))
        .painted("-y", DARK, *bars(0.11, (0, eaves + 2), clock, (0.45, eaves + 1.05)))
    )
    return Model(walls, vault)


@cache
def house(width: float, floors: int, fronts: str) -> Model:
    """A house with a gable to the street if it has two floors, and a hipped roof if it has one."""
    half, deep, eaves = width / 2 - 0.9, 3.4, 0.4 + 2.6 * floors
    door, *bays = spans((0.75 - half, half - 0.75), 3, 0.75)[:: -1 if width % 2 else 1]
    upstairs = [(3.6, 4.85)] * (floors - 1)
    walls = box((-half, half), (-deep, deep), (0, eaves), "wall")
    walls = _glazed(walls, fronts.removeprefix("-y"), list(product(spans((-2.3, 2.3), 2, 2), [(1, 2.25), *upstairs])))
    walls = walls.painted("-y", "trim", rect(_inset(door, -0.11), (0, 2.36)))
    walls = _glazed(walls, "-y", [(bay, (1, 2.25)) for bay in bays] + [(x, z) for x in (door, *bays) for z in upstairs])
    walls = walls.painted("-y", "accent", rect(door, (0.15, 2.25)))
    step = box(_inset(door, -0.3), (-deep - 0.7, -deep), (0, 0.15), "trim").flat()
    x, y, ridge = half + 0.4, deep + 0.4, eaves + 2.3
    if floors == 1:
        rings = [[(*xy, z) for xy in rect((-a, a), (-b, b))] for z, a, b in ((eaves, x, y), (ridge, 0.9, 0.08))]
        return Model(walls, step, loft(rings, "roof"))
    roof = prism("y", (-y, y), [(-x, eaves), (x, eaves), (0, ridge)], "roof")
    for paint, margin in (("trim", 0.35), ("wall", 0.8)):
        roof = roof.painted("-y", paint, [(margin - x, eaves), (x - margin, eaves), (0, ridge - 2.3 * margin / x)])
    return Model(walls, step, roof.painted("-y", "glass", disc((0, eaves + 0.8), 0.36)))
