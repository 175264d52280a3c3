"""A floor seen from high above, with one solid on it and six lamps on six of the eight compass directions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import shapely
from shapely.geometry.base import BaseGeometry

from trueink.kit.themes import NAMED_COLORS
from trueink.legacy.vocabulary import LARGE, Axis, Between, Rng, Style, TaskParams, only, require
from trueink.picture import Box, Element, Outline, Picture, Point, contrast, mix, path
from trueink.picture.outline import angle_between, bearing, polar
from trueink.tasks.physics.shadow_cause import _props
from trueink.tasks.physics.shadow_cause._optics import SIZES, Solid, seen

VERSION = 1
MIN_SHADOW_CONTRAST = 1.5
MAX_STRAY_DEG = 3
# Clockwise from the image's right: how far, in pixels, a lamp may stand that way. Each range keeps the lamp's
# bulb nearer its own direction than any other bulb is, and the lamp clear of the shadow that points at it.
_DISTANCES = {
    "east": (385, 470),
    "southeast": (365, 440),
    "south": (340, 372),
    "southwest": (365, 440),
    "west": (385, 470),
    "northwest": (315, 410),
    "north": (262, 296),
    "northeast": (315, 410),
}
COMPASS = tuple(_DISTANCES)
ShadowDirection = Annotated[str, Axis("Where the shadow points; north is up the image.", COMPASS)]


class FloorParams(TaskParams):
    object_shape: Annotated[str, Axis("The solid.", tuple(SIZES))]
    object_color: Annotated[str, Axis("The solid's colour.", tuple(NAMED_COLORS))]
    object_scale: Annotated[
        float, Axis("The solid's size, and so its shadow's.", Between(0.8, 1), levels=(1.0, 1.0, 0.96, 0.9, 0.82))
    ]
    shadow_contrast: Annotated[
        float, Axis("The shadow's contrast with the floor.", Between(1.7, 3), levels=(3.0, 2.7, 2.4, 2.0, 1.7))
    ]
    floor_pattern: Annotated[str, Axis("The floor's pattern.", ("plain", "tiles", "checker", "planks"))]
    floor_turn_deg: Annotated[
        float,
        Axis(
            "The pattern's turn. At 0 and 45 it guides the eye; between them it misleads.",
            Between(0, 90),
            levels=(0.0, (0.0, 45.0), Between(0, 90), Between(10, 35), Between(18, 27)),
        ),
    ]
    lamp_model: Annotated[str, Axis("What all the lamps look like.", ("globe", "lantern", "bulb"))]


@dataclass(frozen=True)
class Layout:
    """The solid and, by compass direction from it, each lamp's base and the shadow that the lamp would cast."""

    solid: Solid
    bases: Mapping[str, Point]
    shadows: Mapping[str, BaseGeometry]


def opposite(direction: str) -> str:
    return COMPASS[COMPASS.index(direction) - 4]


def random_layout(rng: Rng, params: FloorParams, including: Sequence[str] = ()) -> Layout:
    """Six lamps, every one of which would cast a fair shadow. Those `including` come first."""
    directions = [*including, *rng.sample([way for way in COMPASS if way not in including], 6 - len(including))]
    offsets = {way: polar((0, 0), rng.uniform(*_DISTANCES[way]), 45 * COMPASS.index(way)) for way in directions}
    spread = Box.enclosing(Box(*offset, *offset) for offset in offsets.values())
    x = rng.uniform(_props.FLOOR.x0 + 56 - spread.x0, _props.FLOOR.x1 - 56 - spread.x1)
    y = rng.uniform(168 - spread.y0, _props.FLOOR.y1 - 38 - spread.y1)
    solid = Solid(params.object_shape, params.object_scale, rng.choice((-1, 1)) * rng.uniform(4, 18), (x, y))
    bases = {way: (x + across, y + down) for way, (across, down) in offsets.items()}
    shadows = {way: solid.shadow(base) for way, base in bases.items()}
    lamps = shapely.multipolygons([shapely.box(x - 30, y - 156, x + 30, y + 26) for x, y in bases.values()])
    for way, shadow in shadows.items():
        require(not shadow.intersects(lamps), "a shadow would touch a lamp")
        require(_props.FLOOR.grown(-8).contains(Box(*shadow.bounds)), "a shadow would leave the floor")
        require(_stray(bases[way], solid.at, shadow) < MAX_STRAY_DEG - 0.2, "a shadow would stray from its line")
    return Layout(solid, bases, shadows)


def cast(style: Style, params: FloorParams, shadow: BaseGeometry, id: str) -> Element:
    """A shadow, just dark enough for the contrast that the parameters ask for."""
    floor, ink = style.theme.floor, style.theme.shadow
    opacity = next((n / 50 for n in range(50) if contrast(floor, mix(floor, ink, n / 50)) >= params.shadow_contrast), 1)
    return path(Outline.of_geometry(shadow), ink, opacity=opacity, id=id)


def draw(
    style: Style,
    params: FloorParams,
    layout: Layout,
    shadows: Iterable[Element],
    names: Mapping[str, str],
    lit: str = "",
) -> Picture:
    """`names` has each lamp's name and direction. Lamps bear their names, unless one is shown to be `lit`."""
    solid = layout.solid
    footprint = path(Outline.polygon(seen(solid.base, solid.at)), style.theme.shadow, opacity=0.3, id="footprint")
    lamps = [
        _props.lamp(style, params.lamp_model, name, layout.bases[way], lit=way == lit if lit else None)
        for name, way in sorted(names.items())
    ]
    floor = _props.floor(style, params.floor_pattern, params.floor_turn_deg)
    things = [footprint, _props.solid(solid, NAMED_COLORS[params.object_color]), *lamps]
    return style.page(
        LARGE,
        [*floor, *shadows, *things],
        fill=mix(style.theme.page, style.theme.floor, 0.6 if style.theme.dark else 0),
    )


def _stray(lamp_base: Point, solid: Point, shadow: BaseGeometry) -> float:
    """How many degrees a shadow lies off the line from a lamp's base through the solid."""
    middle = shadow.centroid
    return angle_between(bearing(lamp_base, solid), bearing(solid, (middle.x, middle.y)))


def casts(picture: Picture, lamp: Element, shadow: Element) -> bool:
    return _stray(picture[f"{lamp.id}-base"].centre, picture["footprint"].centre, shadow.geometry) <= MAX_STRAY_DEG


def source_of(picture: Picture, shadow: Element) -> Element:
    return only((lamp for lamp in picture.find("lamp") if casts(picture, lamp, shadow)), "lamp opposite the shadow")


def direction_of(picture: Picture, lamp: Element) -> str:
    """The compass direction from the solid to a lamp."""
    return COMPASS[round(bearing(picture["footprint"].centre, picture[f"{lamp.id}-base"].centre) / 45) % 8]


def source_findings(picture: Picture, lamp: Element) -> dict[str, Any]:
    direction = direction_of(picture, lamp)
    return {
        "object_id": "object",
        "object_shape": picture["object"].facts["shape"],
        "source_id": lamp.id,
        "source_direction": direction,
        "shadow_direction": opposite(direction),
    }
