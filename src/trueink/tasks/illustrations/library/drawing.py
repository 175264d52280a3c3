"""Draws the books, the pots, the plates and the option cards."""

from functools import cache
from string import ascii_uppercase

from trueink.authoring import LARGE, Look
from trueink.kit import cards
from trueink.picture import Box, Element, Outline, Picture, group, path
from trueink.tasks.illustrations.library import rooms
from trueink.tasks.illustrations.library.content import BOOK, Bookcase, Item, Section
from trueink.tasks.illustrations.library.pottery import shape_of
from trueink.tasks.illustrations.library.styles import OUTLINE, STYLES, TONES, ink_on

# An outline lies this far inside its item's size, so that the strokes of neighbours meet and do not overlap.
INSET = 0.8
_SQUARE = Outline.rect(Box(-0.5, -0.5, 0.5, 0.5))
_SHADE, _GLEAM = Outline.rect(Box(0.28, -0.5, 0.5, 0.5)), Outline.rect(Box(-0.4, -0.49, -0.26, 0.49))
_POINTER = Outline.polygon([(0, -4), (4.5, 4), (-4.5, 4)])
# A band's thickness, which is also the gap to the next; and the room that bands and a dot take at a spine's ends.
_BAND, _HEAD, _FOOT = 6, 56, 24


@cache
def _bands(count: int) -> Outline:
    """Across a spine of width 1, from its top down."""
    return Outline.polygon([Box(-0.5, top, 0.5, top + _BAND).corners for top in range(8, _HEAD, 2 * _BAND)[:count]])


def _stretched(outline: Outline, item: Item) -> Outline:
    return outline.placed((item.x, item.y), (item.wide - 2 * INSET, item.tall - 2 * INSET), item.turn)


def _spine_marks(look: Look, book: Item, fill: str) -> list[Element]:
    centre, marks = (book.x, book.y), []
    across = book.wide - 6.5  # Marks stop short of the outline, lest they merge with it.
    if book.trim.bands:
        bands = _bands(book.trim.bands).placed((0, -book.tall / 2), (across, 1))
        marks.append(path(bands.placed(centre, 1, book.turn), ink_on(fill)))
    if book.trim.dot:
        dot = Outline.ellipse((0, (book.tall - _FOOT) / 2), min(5.5, across / 2))
        marks.append(path(dot.placed(centre, 1, book.turn), ink_on(fill)))
    if book.title:
        size = max(10, min(13, book.wide - 9, (book.tall - _HEAD - _FOOT) / look.font.width(book.title, 1)))
        middle = (book.x, book.y + (_HEAD - _FOOT) / 2)
        marks.append(look.text(book.title, middle, round(size, 1), "title", ink_on(fill), turn=90))
    return marks


def _item(look: Look, item: Item) -> Element:
    fill = TONES[item.trim.color][(item.wide + item.tall) % 3]
    if item.kind == BOOK:
        body, marks = _SQUARE, _spine_marks(look, item, fill)
    else:
        shape, count = shape_of(item.kind), item.trim.bands
        body, marks = shape.body, [path(_stretched(shape.stripes[count - 1], item), ink_on(fill))] if count else []
    return group([path(_stretched(body, item), fill, OUTLINE, 1.3), *marks], id=item.place, kind=item.kind)


def _sheen(items: list[Item]) -> Element:
    """Light from the left, which rounds every spine and pot."""
    shades = [_stretched(_SHADE if item.kind == BOOK else shape_of(item.kind).shade, item) for item in items]
    gleams = [_stretched(_GLEAM if item.kind == BOOK else shape_of(item.kind).gleam, item) for item in items]
    parts = [path(Outline.join(shades), OUTLINE, opacity=0.17), path(Outline.join(gleams), "#ffffff", opacity=0.2)]
    return group(parts, id="sheen")


def _plate(look: Look, section: Section) -> Element:
    at = (section.box.centre[0], section.box.y1 + 12.5)
    card = Box.around(at, look.font.width(section.name.upper(), 11) + 48, 19)
    pointers = [_POINTER.placed((x, at[1])) for x in (card.x0 + 11, card.x1 - 11)]
    words = look.text(section.name.upper(), at, 11, "plate", OUTLINE)
    plate = path(Outline.rect(card, 3), STYLES[look.choices["style"]].plate)
    return group([plate, path(Outline.join(pointers), OUTLINE), words], id=section.plate)


def draw(case: Bookcase, look: Look) -> Picture:
    inside = Box.enclosing(section.box for section in case.sections)
    elements = rooms.room(look, inside, rug=not case.options)
    for number, section in enumerate(case.sections):
        elements += rooms.recess(STYLES[look.choices["style"]], section.box, f"section-{number}")
        elements += [_plate(look, section)] if section.name else []
    elements += [*(_item(look, item) for item in case.items), _sheen(case.items)]
    if case.options:
        slots = cards.slots(Box(14, 802, LARGE.width - 14, 890), (len(case.options) + 1) // 2, 2, 8)
        words = dict(zip(ascii_uppercase, case.options, strict=False))
        elements += cards.text_options(look, words, slots[: len(words)], 14)
    return look.page(LARGE, elements, rooms.wall_color(look))
