"""Reads a bookcase back: each item's kind, size and pose from its outline, and its trim from its paint."""

import math

import numpy as np

from trueink.authoring import Ink, Mark, Misread, Reading, sole
from trueink.picture import Box, contrast
from trueink.picture.outline import bearing
from trueink.tasks.illustrations.library.content import BOOK, Bookcase, Item, Section, Trim
from trueink.tasks.illustrations.library.drawing import INSET
from trueink.tasks.illustrations.library.pottery import POTS, shape_of
from trueink.tasks.illustrations.library.styles import TONES

_COLOR_OF = {tone: color for color, tones in TONES.items() for tone in tones}


def _pot_kind(body: Mark) -> str:
    box = body.outline.hull_box
    unit = (body.outline.xy - box.centre) / (box.width, box.height)
    for kind in POTS:
        known = shape_of(kind).body
        if known.ops == body.outline.ops and np.abs(known.xy - unit).max() < 0.01:
            return kind
    raise Misread(f"{body} is neither a book nor a known pot")


def _trim(body: Mark, marks: list[Mark]) -> Trim:
    fill = str(body.paint.fill)
    if fill not in _COLOR_OF:
        raise Misread(f"{body} has no named colour")
    plain = [mark for mark in marks if body.box.contains(mark.box) and contrast(str(mark.paint.fill), fill) >= 3]
    shapes = [mark.outline.ops for mark in plain if not mark.text]
    return Trim(_COLOR_OF[fill], sum(ops.count("MLLLZ") for ops in shapes), "MCCCCZ" in shapes)


def _item(mark: Mark) -> Item:
    body, *marks = mark.paths
    if body.outline.ops == "MLLLZ":
        first, second, third, _ = body.outline.xy.tolist()
        kind, wide, tall = BOOK, math.dist(first, second), math.dist(second, third)
        turn = round(bearing(second, third) - 90)
    else:
        kind, wide, tall, turn = _pot_kind(body), body.outline.hull_box.width, body.outline.hull_box.height, 0
    x, y = (round(2 * value) / 2 for value in body.centre)
    return Item(x, y, kind, round(wide + 2 * INSET), round(tall + 2 * INSET), turn, _trim(body, marks), mark.text)


def read(ink: Ink) -> Reading:
    items = [(_item(mark), mark) for mark in ink.all("item")]
    places, plates, sections = {item.place: mark for item, mark in items}, ink.all("plate"), []
    for box in sorted((mark.box for mark in ink.all("section")), key=lambda box: (box.y0, box.x0)):
        held = sorted(item for item, _ in items if box.x0 < item.x < box.x1 and box.y0 < item.y < box.y1)
        section = Section("", box, tuple(held))
        if plates:
            board = Box(box.x0, box.y1, box.x1, box.y1 + 24)
            plate = sole((plate for plate in plates if board.contains(plate.box)), "plate under a section")
            section = section._replace(name=plate.text.capitalize())
            places[section.plate] = plate
        sections.append(section)
    if sum(len(section.items) for section in sections) != len(items):
        raise Misread("an item stands in no section")
    options = sorted((card.text.split(" ", 1), card) for card in ink.all("option"))
    places |= {f"option-{letter}": card for (letter, _), card in options}
    return Reading(Bookcase(tuple(sections), tuple(words for (_, words), _ in options)), places)
