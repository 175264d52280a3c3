"""Icons, checkboxes, switches and buttons, each with its reader."""

import numpy as np

from trueink.authoring import Look
from trueink.errors import Misread
from trueink.kit.markers import marker
from trueink.picture import Box, Element, Mark, Outline, Point, group, mix, path

BUTTON = 22
# Strokes, which reach about 1 from the origin.
ICONS = {
    "star": marker("star", (0, 0.08), 0.75),
    "padlock": Outline.rect(Box(-0.8, -0.15, 0.8, 1))
    + Outline.arc((0, -0.5), 0.5, 180, 360)
    + Outline.line([[(x, -0.5), (x, -0.15)] for x in (-0.5, 0.5)]),
    "eye": Outline.loop(Outline.arc((0, 0.55), 1.27, 205, 335), Outline.arc((0, -0.55), 1.27, 25, 155))
    + Outline.ellipse((0, 0), 0.22),
    "flag": Outline.line([(-0.7, 1), (-0.7, -1), (0.9, -1), (0.45, -0.42), (0.9, 0.15), (-0.7, 0.15)]),
    "bell": Outline.loop(
        Outline.arc((0, -0.35), 0.62, 180, 360), Outline.line([(0.62, 0.2), (0.95, 0.6), (-0.95, 0.6), (-0.62, 0.2)])
    )
    + Outline.line([(-0.2, 1), (0.2, 1)]),
}
_TICK = Outline.line([(-4, 0.2), (-1.2, 3.2), (4.2, -3.2)])
_ROUNDNESS = {"desktop": 0.0, "studio": 1.0, "web": 0.55}
STYLES = tuple(_ROUNDNESS)


def rounded(look: Look, box: Box, radius: float) -> Outline:
    """A box with corners of this radius in the roundest style, and less in the others."""
    return Outline.rect(box, radius * _ROUNDNESS[look.choices["style"]])


def shade(look: Look, share: float) -> str:
    return mix(look.theme.card, look.theme.ink, share)


def checkbox(look: Look, at: Point, ticked: bool, id: str) -> Element:
    theme, square = look.theme, rounded(look, Box.around(at, 16, 16), 4)
    if not ticked:
        return path(square, theme.card, shade(look, 0.65), 1.4, id=id)
    plain = look.choices["style"] == "desktop"
    fill, edge, ink = (
        (theme.card, shade(look, 0.65), theme.ink) if plain else (theme.accent, theme.accent, theme.on_accent)
    )
    return group([path(square, fill, edge, 1.4), path(_TICK.placed(at), stroke=ink, width=2)], id=id)


def is_ticked(mark: Mark) -> bool:
    return len(mark.paths) > 1


def switch(look: Look, at: Point, on: bool, id: str) -> Element:
    theme, grey = look.theme, shade(look, 0.65)
    radius = 0 if look.choices["style"] == "desktop" else 7.9
    track = path(Outline.rect(Box.around(at, 30, 16), radius), *((theme.accent,) * 2 if on else (theme.card, grey)))
    knob = Outline.rect(Box.around((at[0] + (7 if on else -7), at[1]), 10, 10), radius * 0.62)
    return group([track, path(knob, theme.on_accent if on else grey)], id=id)


def is_on(mark: Mark) -> bool:
    track, knob = mark.paths
    return knob.centre[0] > track.centre[0]


def button(look: Look, at: Point, icon: str, lit: bool, id: str) -> Element:
    theme, plate = look.theme, rounded(look, Box.around(at, BUTTON - 1, BUTTON - 1), 6)
    behind = path(plate, theme.accent, theme.accent) if lit else path(plate, stroke=shade(look, 0.3))
    glyph = path(ICONS[icon].placed(at, 6.6), stroke=theme.on_accent if lit else shade(look, 0.8), width=1.5)
    return group([behind, glyph], id=id)


def read_button(mark: Mark) -> tuple[str, bool]:
    """Its icon, and whether it is lit."""
    plate, glyph = mark.paths
    for icon, model in ICONS.items():
        if model.ops == glyph.outline.ops and np.abs(model.xy * 6.6 + plate.centre - glyph.outline.xy).max() < 0.5:
            return icon, plate.paint.fill is not None
    raise Misread(f"{mark} has no known icon")
