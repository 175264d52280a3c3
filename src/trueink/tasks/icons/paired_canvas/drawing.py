"""Draws the two panels side by side."""

from dataclasses import replace

from trueink.authoring import WIDE, Box, Element, Look, Outline, Picture, Point, group, mix, path
from trueink.kit.cards import panel
from trueink.tasks.icons.icon import icon
from trueink.tasks.icons.paired_canvas.content import PANEL, Icon, Pair

STYLES = ("cards", "frames", "windows")
_FILLS = {"cards": "flat", "frames": "graded", "windows": "two_tone"}
_CAPTIONS = (("Before", "After"), ("Original", "Copy"), ("First version", "Second version"))
MIRROR_NOTE = "(mirrored)"
_LEFTS, _TOP = (12, 680), 48


def draw(pair: Pair, look: Look) -> Picture:
    before, after = look.stream("captions").choice(_CAPTIONS)
    sides = [("left", pair.left, before, False), ("right", pair.right, after, pair.mirrored)]
    elements = []
    for x, (side, icons, caption, mirrored) in zip(_LEFTS, sides, strict=True):
        box = Box(x, _TOP, x + PANEL.width, _TOP + PANEL.height)
        elements += _panel(look, box, f"{caption} {MIRROR_NOTE}" if mirrored else caption, side)
        elements += [_icon(look, each, box, f"{side}-{n}", mirrored=mirrored) for n, each in enumerate(icons)]
    return look.page(WIDE, elements)


def _panel(look: Look, box: Box, caption: str, side: str) -> list[Element]:
    theme, style, y = look.theme, look.choices["style"], _TOP - 21
    ink, ground = theme.ink, [panel(look, box, theme.card, 16)]
    trim = []
    if style == "frames":
        ground = [path(Outline.rect(box), theme.panel, theme.ink, 5)]
        trim = [path(Outline.rect(box.grown(-6)), None, theme.line, 1)]
    if style == "windows":
        ink, ground = theme.on_accent, [path(Outline.rect(box), theme.panel, theme.accent, 2)]
        buttons = Outline.join(Outline.ellipse((box.x0 + 22 * n, y), 6) for n in (1, 2, 3))
        bar = path(Outline.rect(Box(box.x0, 8, box.x1, box.y0)), theme.accent, theme.accent, 2)
        trim = [bar, path(buttons, mix(theme.accent, theme.on_accent, 0.6))]
    words = look.text(caption, (box.centre[0], y), 15, "caption", ink, id=f"caption-{side.upper()}")
    return [group(ground, id=f"panel-{side.upper()}"), *trim, words]


def posed(outline: Outline, about: Point, turn: int, *, mirrored: bool) -> Outline:
    """Turned about a point, and then perhaps mirrored from left to right."""
    centred = Outline(outline.ops, outline.xy - about)
    return centred.placed(about, (-1, 1), -turn) if mirrored else centred.placed(about, 1, turn)


def _icon(look: Look, each: Icon, box: Box, id: str, *, mirrored: bool) -> Element:
    at = (box.x1 - each.x if mirrored else box.x0 + each.x, box.y0 + each.y)
    fill, tilt = _FILLS[look.choices["style"]], each.turn % 90
    tilted = icon(each.shape, each.color, at, each.size, fill, look.theme, id, tilt, turn=each.turn)
    if each.turn == tilt and not mirrored:
        return tilted
    # All layers at once cost little more than one.
    whole = Outline.join(layer.outline for layer in tilted.children)
    points, layers = posed(whole, at, each.turn - tilt, mirrored=mirrored).rounded().xy, []
    for layer in tilted.children:
        count = len(layer.outline.xy)
        layers.append(Element(outline=Outline(layer.outline.ops, points[:count]), paint=layer.paint))
        points = points[count:]
    return replace(tilted, children=tuple(layers))
