"""A panel of everyday icons in named colours, scattered under a header. Some may be lettered, or in a marked region."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from trueink.kit import cards, icons
from trueink.legacy.vocabulary import Axis, Question, Rng, Style, TaskParams, only
from trueink.picture import Box, Element, Outline, Picture, mix, path

VERSION = 1
SMALLEST_PX, LARGEST_PX = 62, 88
SPACING_PX = LARGEST_PX + 14
_TITLES = ("Icon field", "Icon board", "Assorted icons", "Icon collection", "Scattered icons", "Icon sheet")
_MARGIN_PX, _HEADER_PX, _BADGE_PX = 20, 50, 14


class FieldParams(TaskParams):
    header_style: Annotated[str, Axis("How the panel's header is set.", ("band", "tint", "rule"))]


class Item(NamedTuple):
    """An icon to draw. Its `label`, if it has one, goes just below it."""

    shape: str
    color: str
    spot: complex
    label: str | None = None


def field(canvas: Box) -> Box:
    """The panel below its header."""
    return canvas.grown(-_MARGIN_PX)._replace(y0=_MARGIN_PX + _HEADER_PX)


def centres(canvas: Box) -> Box:
    """Where an icon's centre may lie."""
    return field(canvas).grown(-LARGEST_PX / 2 - 12)


def question(
    rng: Rng,
    style: Style,
    params: FieldParams,
    canvas: Box,
    items: Sequence[Item],
    operands: Mapping[str, Any],
    region: Outline | None = None,
) -> Question:
    """The picture of these icons, numbered in random order, each of which must be in full view and well outlined."""
    theme, drawn = style.theme, []
    for number, (shape, color, spot, label) in enumerate(rng.shuffled(items)):
        size, fill = style.rng.uniform(SMALLEST_PX, LARGEST_PX), style.rng.choice(icons.FILLS)
        drawn.append(icons.icon(shape, color, (spot.real, spot.imag), size, fill, theme, f"icon-{number}", label=label))
    labels = [
        cards.badge(style, letter, (icon.centre[0], icon.box.y1 + _BADGE_PX + 4), _BADGE_PX, id=f"label-{letter}")
        for letter, icon in _by_letter(drawn).items()
    ]
    marked = [path(region, mix(theme.panel, theme.line, 0.18), theme.accent, 4, id="region")] if region else []
    picture = style.page(canvas, [*_panel(style, params.header_style, canvas), *marked, *drawn, *labels])
    ids = [icon.id for icon in drawn]
    return Question(picture, operands, candidates=ids, contrast=dict.fromkeys(ids, 3))


def _panel(style: Style, header_style: str, canvas: Box) -> list[Element]:
    theme, box, title = style.theme, canvas.grown(-_MARGIN_PX), style.rng.choice(_TITLES)
    header = box._replace(y1=field(canvas).y0)
    middle = header.centre[1] + 3
    if header_style == "rule":
        rule = Box(header.x0 + 22, header.y1, header.x1 - 22, header.y1 + 2)
        words = style.text(title, (rule.x0, middle), 17, "panel_header", align="left", id="header")
        return [cards.panel(style, box), path(Outline.rect(rule), theme.accent), words]
    fill, ink = (theme.accent, theme.on_accent) if header_style == "band" else (theme.tints[0], theme.ink)
    words = style.text(title, (header.centre[0], middle), 17, "panel_header", ink, id="header")
    return [cards.panel(style, box), path(Outline.rect(header.grown(-7)._replace(y1=header.y1), 7), fill), words]


def _by_letter(found: Sequence[Element]) -> dict[str, Element]:
    return dict(sorted((icon.facts["label"], icon) for icon in found if "label" in icon.facts))


def lettered(picture: Picture) -> dict[str, Element]:
    return _by_letter(picture.find("icon"))


def named(picture: Picture, color: str, shape: str) -> Element:
    return only(picture.find("icon", color=color, shape=shape), "icon of the named colour and shape")
