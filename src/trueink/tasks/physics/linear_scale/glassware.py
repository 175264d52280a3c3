"""Draws measuring cylinders and burettes, from the middle of the tube's bottom."""

import numpy as np

from trueink.picture import Box, Element, Gradient, Outline, mix, path
from trueink.picture.outline import polar
from trueink.tasks.physics.linear_scale.content import Vessel
from trueink.tasks.physics.linear_scale.parts import Frame, tick_length

# The height of a scale's top at most, and of the tube.
SCALE_PX, TUBE_PX = 490, 528
MENISCUS_PX = 13
_HALF, _GLASS, _WALL, _INK = 58, "#f3f8fa", "#6f8794", "#14202b"
_FEET = {
    "slab": ((-70, 0), (70, 0), (70, 14), (-70, 14)),
    "flared": ((-56, 0), (56, 0), (62, 12), (75, 20), (-75, 20), (-62, 12)),
    "hexagon": ((-58, -4), (58, -4), (75, 10), (42, 24), (-42, 24), (-75, 10)),
}


def vessel(frame: Frame, name: str, content: Vessel) -> list[Element]:
    """A cylinder holds one numeral's worth below its first tick, so that its scale starts from the bottom."""
    scale, material = content.scale, frame.material
    is_burette = scale.step < 0

    def height(tick: float) -> float:
        return -(tick + scale.parts) * scale.pitch

    def shaded(colour: str) -> Gradient:
        edge = mix(colour, _WALL, 0.25)
        return Gradient.of((*frame.at(-_HALF, 0), *frame.at(_HALF, 0)), edge, colour, colour, colour, edge)

    bottom = [(-_HALF, -34), (-7, 0), (7, 0), (_HALF, -34)] if is_burette else [(-_HALF, 0), (_HALF, 0)]
    lip = [(_HALF, -TUBE_PX), (-_HALF - (0 if is_burette else 12), -TUBE_PX), (-_HALF, 14 - TUBE_PX)]
    across = np.linspace(1, -1, 21)
    surface = np.column_stack([across * (_HALF - 1), height(content.level) - MENISCUS_PX * np.abs(across) ** 3])
    parts = (
        _tap(frame) if is_burette else [path(frame.placed(Outline.polygon(_FEET[material.foot])), material.trim, _WALL)]
    )
    parts.append(path(frame.placed(Outline.polygon([*bottom, *lip])), shaded(_GLASS), _WALL, 2.4))
    parts.append(path(frame.placed(Outline.polygon([*bottom, *surface])), shaded(material.liquid)))
    if content.stone:
        rng = frame.look.stream("stone", name)
        corners = np.array([polar((0, 0), rng.uniform(0.8, 1), 40 * n + 10) for n in range(9)]) * (40, 17) + (0, -18)
        parts.append(path(frame.placed(Outline.polygon(corners)), "#6a625a", "#3c3732", 1.5, id=f"stone-{name}"))
    # Every tick reaches the middle, where the meniscus is read.
    reach = [tick_length(tick, scale.parts, 50) for tick in range(scale.last + 1)]
    ticks = [[(-length, height(tick)), (0, height(tick))] for tick, length in enumerate(reach)]
    parts.append(frame.lines(ticks, 1.3, _INK, f"ticks-{name}"))
    for tick in range(0, scale.last + 1, scale.parts):
        parts.append(frame.text(f"{scale.value_of(tick):g}", 29, height(tick), 13, _INK, f"numeral-{name}-{tick}"))
    parts.append(frame.text("mL", 0, 17 - TUBE_PX, 13, _INK))
    return [*parts, path(frame.placed(Outline.line(surface)), None, "#1663b5", 1.8, id=f"meniscus-{name}")]


def _tap(frame: Frame) -> list[Element]:
    jet = path(frame.placed(Outline.polygon([(-7, 0), (7, 0), (2, 30), (-2, 30)])), _GLASS, _WALL, 1.5)
    trim = frame.material.trim
    return [jet, frame.block(Box(-16, 4, 22, 15), trim, corner=3), frame.block(Box(22, -4, 29, 23), trim, corner=3)]
