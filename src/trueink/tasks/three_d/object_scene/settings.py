"""The rooms that a floor lies in. All four walls of a room are alike, so that none tells where a camera stands."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from trueink.tasks.three_d.models import GLOW, Model
from trueink.tasks.three_d.object_scene.content import WALL, WALL_HEIGHT
from trueink.tasks.three_d.solids import Solid, Span, ball, bars, box, disc, lathe, rect, spans

_WOOD, _LEAF = "#b98a5a", "#6fb85c"


class Setting(NamedTuple):
    """`wall` gets its two ends along y and its bays. It and the props face along x. Props stand between the bays."""

    wall: Callable[[Span, list[Span]], list[Solid]]
    props: tuple[Callable[[], Model], ...]
    border: str
    tiles: tuple[str, str]
    grout: str
    base: str


def _plain_wall(ends: Span, height: float, paint: str) -> Solid:
    return box((-WALL, 0), ends, (0, height), paint)


def _gallery_wall(ends: Span, bays: list[Span]) -> list[Solid]:
    wall = _plain_wall(ends, WALL_HEIGHT, "#f1e9dc").painted("+x", "#b7c7c0", rect(ends, (0, 0.42)))
    wall = wall.painted("+x", "#fbf8f1", rect(ends, (0.42, 0.47)), rect(ends, (0, 0.09)), rect(ends, (1.5, 1.6)))
    for index, (left, right) in enumerate(bays):
        sky, land = (("#bfe0ee", "#86b58a"), ("#f6cfa4", "#b98a9a"), ("#dcd6f0", "#7fa3c4"))[index % 3]
        a, b = left + 0.12, right - 0.12
        wall = wall.painted("+x", "#b08d4e", rect((left, right), (0.64, 1.36)))
        wall = wall.painted("+x", "#fdfbf5", rect((left + 0.05, right - 0.05), (0.69, 1.31)))
        wall = wall.painted("+x", sky, rect((a, b), (0.75, 1.25)))
        wall = wall.painted("+x", "#fff6d6", disc((b - 0.18, 1.12), 0.07))
        hills = [
            (a, 0.75),
            (b, 0.75),
            (b, 0.88),
            (0.3 * a + 0.7 * b, 0.98),
            ((a + b) / 2, 0.9),
            (a + 0.2, 1.1),
            (a, 0.9),
        ]
        wall = wall.painted("+x", land, hills)
    return [wall]


def _courtyard_wall(ends: Span, bays: list[Span]) -> list[Solid]:
    courses = spans((0.02, 1.4), 8, 0.025)
    rows = [spans((ends[0] + 0.2 * (n % 2), ends[1] - 0.2 * (n % 2)), 16 - n % 2, 0.03) for n in range(8)]
    bricks = [rect(along, up) for row, up in zip(rows, courses, strict=True) for along in row]
    wall = _plain_wall(ends, 1.42, "#efd3b4").painted("+x", "#dfa583", *bricks)
    for paint, inset in (("#f7eedd", 0.0), ("#cfe8f2", 0.09)):
        for left, right in bays:
            middle, half = (left + right) / 2, 0.46 - inset
            arch = [
                *disc((middle, 0.82), half, 9, (0, 180)),
                (middle - half, 0.25 + inset),
                (middle + half, 0.25 + inset),
            ]
            wall = wall.painted("+x", paint, arch)
    hedges = [disc(((left + right) / 2, 0.34), 0.37, 7, (0, 180)) for left, right in bays]
    return [wall.painted("+x", "#93c57d", *hedges), box((-WALL, 0.05), ends, (1.42, 1.52), "#f7eedd")]


def _workshop_wall(ends: Span, bays: list[Span]) -> list[Solid]:
    wall = _plain_wall(ends, WALL_HEIGHT, "#d3dce6").painted("+x", "#f2c94c", rect(ends, (0, 0.16)))
    stripes = [[(a, 0), (b - 0.1, 0), (b, 0.16), (a + 0.1, 0.16)] for a, b in spans(ends, 24, 0.1)]
    wall = wall.painted("+x", "#737b8a", *stripes).painted(
        "+x", "#a3b2c4", *bars(0.06, (ends[0], 1.48), (ends[1], 1.48))
    )
    wall = wall.painted("+x", "#8496ad", *(rect(bay, (0.58, 1.32)) for bay in bays))
    panes = [
        rect(across, up)
        for a, b in bays
        for across in spans((a + 0.05, b - 0.05), 3, 0.04)
        for up in spans((0.63, 1.27), 2, 0.04)
    ]
    return [wall.painted("+x", GLOW, *panes)]


@cache
def _bench() -> Model:
    legs = [box((-0.13, 0.13), (y - 0.03, y + 0.03), (0, 0.2), "#7d8290") for y in (-0.34, 0.34)]
    return Model(*legs, box((-0.17, 0.17), (-0.45, 0.45), (0.2, 0.27), _WOOD))


@cache
def _palm() -> Model:
    pot = lathe(["#e9e4da", "#cfc7b8"], (0, 0.1), (0.26, 0.16), (0.3, 0.16), sides=8)
    return Model(pot, ball(_LEAF, (0, 0, 0.62), 0.2, 0.32))


@cache
def _tree() -> Model:
    tub = box((-0.16, 0.16), (-0.16, 0.16), (0, 0.24), "#f7eedd").painted(
        "+z", "#9a7a58", rect((-0.12, 0.12), (-0.12, 0.12))
    )
    return Model(tub, box((-0.03, 0.03), (-0.03, 0.03), (0.24, 0.6), "#9a7a58"), ball(_LEAF, (0, 0, 0.9), 0.28, 0.3))


@cache
def _flowers() -> Model:
    bed = box((-0.13, 0.13), (-0.42, 0.42), (0.14, 0.22), _LEAF)
    blooms = [disc((0.05 * (-1) ** n, -0.33 + 0.11 * n), 0.04, 6) for n in range(7)]
    bed = bed.painted("+z", "#ffd1e3", *blooms[::2]).painted("+z", "#fff3b0", *blooms[1::2])
    return Model(box((-0.16, 0.16), (-0.45, 0.45), (0, 0.14), _WOOD), bed)


@cache
def _lockers() -> Model:
    doors = spans((-0.23, 0.23), 2, 0.03)
    chest = box((-0.15, 0.13), (-0.26, 0.26), (0, 1.0), "#8fb0b8").painted(
        "+x", "#b4d0d4", *(rect(d, (0.06, 0.95)) for d in doors)
    )
    return Model(
        chest.painted(
            "+x", "#6d8b94", *(rect((a + 0.04, b - 0.04), (z, z + 0.02)) for a, b in doors for z in (0.78, 0.84))
        )
    )


@cache
def _workbench() -> Model:
    drawers = [rect(across, up) for across in spans((-0.38, 0.38), 2, 0.04) for up in spans((0.05, 0.37), 3, 0.03)]
    chest = box((-0.15, 0.14), (-0.42, 0.42), (0, 0.4), "#8994a6").painted("+x", "#b9c2d0", *drawers)
    return Model(chest, box((-0.17, 0.18), (-0.47, 0.47), (0.4, 0.46), "#d9b27c"))


SETTINGS = {
    "gallery": Setting(_gallery_wall, (_palm, _bench), "#c9a273", ("#f3efe7", "#cfc9bf"), "#8d867b", "#8c7358"),
    "courtyard": Setting(_courtyard_wall, (_tree, _flowers), "#9ccb7c", ("#efdcbc", "#e0c39a"), "#96795a", "#94795c"),
    "workshop": Setting(
        _workshop_wall, (_lockers, _workbench), "#a9b3c0", ("#e2e8ee", "#d0d9e2"), "#66748a", "#66748a"
    ),
}


def bays(reach: float) -> list[Span]:
    """The stretches of a wall that hold a picture, an arch or a window."""
    return spans((0.6 - reach, reach - 0.6), round(reach), 0.7)


@cache
def wall_model(setting: str, reach: float) -> Model:
    return Model(*SETTINGS[setting].wall((-reach - WALL, reach), bays(reach)))
