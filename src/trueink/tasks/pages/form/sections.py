"""The frame that forms and checklists share: headed sections in two columns, and captions that may be starred."""

from collections.abc import Sequence

from trueink.authoring import SMALL, SQUARE, TALL, Ink, Look, Mark, Misread
from trueink.kit import cards
from trueink.picture import Box, Element, Outline, Point, path
from trueink.tasks.pages.form.content import Check, Field, vocabulary
from trueink.tasks.pages.form.paper import FOOT, inside, letterhead, signed, style_of

HEADING = 26
_STAR = " *"


def framed(
    look: Look, title: str, rows: Sequence[Field | Check], gutter: float, least_pitch: int, under_heading: int = 0
) -> tuple[Box, list[Element], list[Box]]:
    """The smallest canvas that holds the rows, its stationery and headings, and a slot for each row."""
    theme, style = look.theme, style_of(look)
    names = list(dict.fromkeys(row.section for row in rows))
    each, above = len(rows) // len(names), HEADING + 4 + under_heading
    needed = len(names) // 2 * (above + each * least_pitch)
    canvas = next((c for c in (SMALL, SQUARE) if inside(c.grown(-14)).height - FOOT >= needed), TALL)
    room, issuer = inside(canvas.grown(-14)), look.stream("customer").choice(vocabulary()["customers"])
    elements = [*letterhead(look, canvas.grown(-14), title, issuer), *signed(look, room)]
    height, width = (room.height - FOOT + 10) // (len(names) // 2), (room.width - gutter) // 2
    slots = []
    for index, name in enumerate(names):
        x, y = room.x1 - width if index % 2 else room.x0, room.y0 + index // 2 * height
        bar = Box(x, y, x + width, y + HEADING)
        if style == "classic":
            elements.append(path(Outline.line(bar.corners[2:]), stroke=theme.accent, width=1.6))
        else:
            fill, radius = (theme.panel, 5) if style == "modern" else (theme.accent, 0)
            elements.append(path(Outline.rect(bar, radius), fill))
        ink, at = theme.on_accent if style == "carbon" else theme.accent, (x + 8, y + HEADING / 2 - 1)
        elements.append(look.text(name, at, 12, "section", ink, align="left", id=f"section-{index}"))
        pitch = (height - above - 6) // each
        slots += cards.slots(Box(x, y + above, x + width, y + above + pitch * each), 1, each, 0)
    return canvas, elements, slots


def caption(look: Look, row: Field | Check, index: int, at: Point, size: float) -> Element:
    return look.text(row.caption + _STAR * row.starred, at, size, "caption", align="left", id=f"caption-{index}")


def same_column(ink: Ink, one: Mark, other: Mark) -> bool:
    return (one.centre[0] < ink.box.centre[0]) == (other.centre[0] < ink.box.centre[0])


def read_captions(ink: Ink) -> list[tuple[Mark, tuple[str, str, bool]]]:
    """Each caption with its section, its words and whether it is starred, section by section."""
    found = ink.all("section")
    headings = sorted(found, key=lambda mark: sum(other.box.y1 < mark.box.y0 for other in found))
    under: dict[Mark, list[Mark]] = {heading: [] for heading in headings}
    for mark in sorted(ink.all("caption"), key=lambda mark: mark.centre[1]):
        above = [each for each in headings if same_column(ink, each, mark) and each.centre[1] < mark.centre[1]]
        if not above:
            raise Misread(f"{mark} is under no heading")
        under[above[-1]].append(mark)
    return [
        (mark, (heading.text, mark.text.removesuffix(_STAR), mark.text.endswith(_STAR)))
        for heading, marks in under.items()
        for mark in marks
    ]
