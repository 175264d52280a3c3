"""Draws the panel, its header, its region, and its icons with their labels."""

from trueink.authoring import Look
from trueink.kit import cards
from trueink.picture import Box, Element, Outline, Picture, mix, path
from trueink.tasks.icons.icon import FILLS, icon
from trueink.tasks.icons.named_field.content import MARGIN_PX, Field, Region, below_header

_TITLES = ("Icon field", "Icon board", "Assorted icons", "Icon collection", "Scattered icons", "Icon sheet")
_BADGE_PX = 14


def draw(field: Field, look: Look) -> Picture:
    sizes, icons, labels = field.sizes, [], {}
    for id, (at, shape, color, label) in field.find().items():
        own = look.stream(id)
        size, fill = own.uniform(sizes.smallest, sizes.largest), own.choice(FILLS)
        icons.append(icon(shape, color, at, size, fill, look.theme, id, label=label))
        if label:
            below = at[0], icons[-1].box.y1 + _BADGE_PX + 4
            labels[label] = cards.badge(look, label, below, _BADGE_PX, id=f"label-{label}")
    marked = [_region(look, field.region)] if field.region else []
    return look.page(
        field.canvas, [*_panel(look, field.canvas), *marked, *icons, *map(labels.__getitem__, sorted(labels))]
    )


def _region(look: Look, region: Region) -> Element:
    box, theme = region.box, look.theme
    outline = Outline.ellipse(box.centre, box.width / 2, box.height / 2) if region.is_oval else Outline.rect(box, 22)
    return path(outline, mix(theme.panel, theme.line, 0.18), theme.accent, 4, id="region")


def _panel(look: Look, canvas: Box) -> list[Element]:
    theme, style, title = look.theme, look.choices["header_style"], look.stream("title").choice(_TITLES)
    box = canvas.grown(-MARGIN_PX)
    header = box._replace(y1=below_header(canvas).y0)
    middle = header.centre[1] + 3
    if style == "rule":
        rule = Box(header.x0 + 22, header.y1, header.x1 - 22, header.y1 + 2)
        words = look.text(title, (rule.x0, middle), 17, "panel_header", align="left", id="header")
        return [cards.panel(look, box), path(Outline.rect(rule), theme.accent), words]
    fill, ink = (theme.accent, theme.on_accent) if style == "band" else (theme.tints[0], theme.ink)
    words = look.text(title, (header.centre[0], middle), 17, "panel_header", ink, id="header")
    return [cards.panel(look, box), path(Outline.rect(header.grown(-7)._replace(y1=header.y1), 7), fill), words]
