"""The looks of a room. Each thing is layers of outlines about the origin, on a cell that is 1 wide."""

from typing import NamedTuple

from trueink.picture import Box, Outline


class Layer(NamedTuple):
    """`width` is in cells too."""

    outline: Outline
    fill: str | None
    stroke: str | None = None
    width: float = 0.03


class Skin(NamedTuple):
    """`wall` and `ice` fill a cell, and `masonry` and `glints` decorate them."""

    floor: str
    joints: str
    wall: str
    masonry: list[Layer]
    ice: str
    glints: str
    goal: str
    box: list[Layer]
    player: list[Layer]


def _rect(x0: float, y0: float, x1: float, y1: float, radius: float = 0) -> Outline:
    return Outline.rect(Box(x0, y0, x1, y1), radius)


def square(half: float, radius: float = 0) -> Outline:
    return _rect(-half, -half, half, half, radius)


def _pair(outline: Outline) -> Outline:
    """The outline and its mirror image."""
    return outline + outline.placed(scale=(-1, 1))


_CROSS = _pair(Outline.line([(-0.23, -0.23), (0.23, 0.23)]))
_EYES = _pair(Outline.ellipse((0.075, -0.09), 0.028))
_BRICKS = _rect(-0.47, -0.47, 0.47, -0.03) + _pair(_rect(0.03, 0.03, 0.47, 0.47))

SKINS = {
    "warehouse": Skin(
        floor="#efe5cf",
        joints="#c4b595",
        wall="#5f3126",
        masonry=[Layer(_BRICKS, "#9a4a36")],
        ice="#70bbe9",
        glints="#e6f6ff",
        goal="#0d6b35",
        box=[
            Layer(square(0.33), "#e0a552", "#4a2c10", 0.035),
            Layer(square(0.23), "#b97a30", "#6b4218", 0.02),
            Layer(_CROSS, None, "#e8b468", 0.075),
        ],
        player=[
            Layer(_rect(-0.29, 0.05, 0.29, 0.38, 0.13), "#1f4fa8", "#14213d"),
            Layer(_pair(_rect(0.09, 0.08, 0.16, 0.36)), "#ff9a2e"),
            Layer(Outline.ellipse((0, -0.1), 0.2), "#f6c9a0", "#14213d"),
            Layer(Outline.loop(Outline.arc((0, -0.17), 0.22, 180, 360)), "#ffd21f", "#14213d"),
            Layer(Outline.line([(-0.27, -0.17), (0.27, -0.17)]), None, "#14213d", 0.04),
            Layer(_EYES.placed((0, 0.02)), "#14213d"),
        ],
    ),
    "book": Skin(
        floor="#ffffff",
        joints="#b4b8bf",
        wall="#33363d",
        masonry=[
            Layer(
                Outline.line([[(-0.4, 0), (0, -0.4)], [(-0.4, 0.4), (0.4, -0.4)], [(0, 0.4), (0.4, 0)]]),
                None,
                "#666b75",
            )
        ],
        ice="#93c9ee",
        glints="#ffffff",
        goal="#c2201a",
        box=[Layer(square(0.32), "#f3dfae", "#1d1f24", 0.05), Layer(_CROSS.placed(scale=1.35), None, "#1d1f24")],
        player=[
            Layer(Outline.ellipse((0, 0), 0.37), "#4a2a94"),
            Layer(Outline.ellipse((0, -0.12), 0.115), "#ffffff"),
            Layer(Outline.loop(Outline.arc((0, 0.22), 0.2, 180, 360)), "#ffffff"),
        ],
    ),
    "station": Skin(
        floor="#222326",
        joints="#55585f",
        wall="#8891a2",
        masonry=[
            Layer(square(0.44), "#adb5c3"),
            Layer(_pair(_rect(0.28, -0.36, 0.36, -0.28) + _rect(0.28, 0.28, 0.36, 0.36)), "#636b7b"),
        ],
        ice="#2470a3",
        glints="#8fd3f7",
        goal="#9dff7a",
        box=[
            Layer(square(0.32, 0.07), "#f08a24", "#ffd9a8"),
            Layer(_pair(_rect(0.12, -0.3, 0.2, 0.3)), "#8f4409"),
            Layer(_rect(-0.07, -0.05, 0.07, 0.05), "#ffe9c9"),
        ],
        player=[
            Layer(_rect(-0.28, -0.25, 0.28, 0.1, 0.1) + _rect(-0.19, 0.13, 0.19, 0.34, 0.05), "#f4f7fb"),
            Layer(_pair(_rect(0.22, 0.16, 0.32, 0.39, 0.04)) + Outline.ellipse((0, -0.33), 0.055), "#ff5fa2"),
            Layer(_rect(-0.2, -0.17, 0.2, 0.01, 0.06), "#18202e"),
            Layer(_EYES.placed((0, 0.05), 1.45), "#5ff2ff"),
        ],
    ),
}
