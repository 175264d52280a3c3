"""Draws a filled form, and reads it back."""

from collections.abc import Iterator, Sequence

import numpy as np

from trueink.authoring import Ink, Look, Mark, Misread, Reading, require, sole
from trueink.picture import Box, Element, Outline, Picture, Point, group, path
from trueink.tasks.pages.form import pen, sections
from trueink.tasks.pages.form.content import Field, Form
from trueink.tasks.pages.form.paper import style_of
from trueink.tasks.pages.looms import loom

_INDENT, _FAN, _LOOM_GUTTER = 20, 26, 290
# Arrows end this far inside a box, and this far above or below its middle.
_INSIDE, _OFF_MIDDLE = 11, 6


def draw(form: Form, look: Look) -> Picture:
    stages = max(len(field.route) for field in form.fields) - 1
    is_loom = stages == 1
    gutter = _LOOM_GUTTER if is_loom else 2 * _FAN + pen.STAGE * max(stages, 8) if stages > 0 else 36
    canvas, elements, slots = sections.framed(look, form.title, form.fields, gutter, 56)
    boxes = []
    for index, (field, slot) in enumerate(zip(form.fields, slots, strict=True)):
        box, caption_at, entry_y = _arranged(look, slot)
        boxes.append(box)
        size = _caption_size(slot)
        elements += [_box(look, box, f"box-{index}"), sections.caption(look, field, index, caption_at, size)]
        elements += _writing(look, field, index, box, entry_y, min(15, int(slot.height / 4.2)))
    elements += _loom(look, form, boxes) if is_loom else _braid(look, form, boxes, Box.enclosing(slots))
    return look.page(canvas, elements)


def _caption_size(slot: Box) -> int:
    return 12 if slot.height >= 60 else 10


def _arranged(look: Look, slot: Box) -> tuple[Box, Point, float]:
    """The box, its caption's place and the height of its writing. A caption is above, below or inside its box."""
    x, y, height, size = slot.x0, slot.y0, min(slot.height, 72), _caption_size(slot)
    if style_of(look) == "carbon":
        return slot._replace(y1=y + height - 3), (x + _INDENT, y + 11), y + 7 + height / 2
    if style_of(look) == "modern":
        box = slot._replace(y0=y + size + 9, y1=y + height - 6)
        return box, (x + 2, y + 2 + size / 2), box.centre[1] - 1
    box = slot._replace(y0=y + 5, y1=y + height - size - 9)
    return box, (x + 2, box.y1 + 4 + size / 2), box.centre[1] - 1


def _box(look: Look, box: Box, id: str) -> Element:
    theme, style = look.theme, style_of(look)
    if style == "classic":
        line = path(Outline.line(box.corners[2:]), stroke=theme.ink)
        return group([path(Outline.rect(box), theme.panel), line], id=id)
    radius, edge = (5, theme.line) if style == "modern" else (0, theme.accent)
    return path(Outline.rect(box.grown(-0.5), radius), "#ffffff", edge, id=id)


def _writing(look: Look, field: Field, index: int, box: Box, y: float, largest: int) -> Iterator[Element]:
    widths = [pen.hand().width(words, 1) for words in field.writing]
    size = min(largest, int((box.width - 2 * _INDENT - 16) / max(sum(widths), 1)))
    require(size >= 11, "an entry does not fit its box")
    x = box.x0 + _INDENT + 4
    for words, width in zip(field.writing, widths, strict=True):
        stands = words == field.entry
        yield (written := pen.written(look, words, (x, y), size, align="left", id=f"entry-{index}-{int(stands)}"))
        if not stands:
            yield pen.strike(look, written, f"strike-{index}")
        x += width * size + 14


def _port_height(box: Box, track: int) -> float:
    return box.centre[1] + (_OFF_MIDDLE if track % 2 else -_OFF_MIDDLE)


def _loom(look: Look, form: Form, boxes: Sequence[Box]) -> Iterator[Element]:
    """Arrows whose routes have only two ends run up and down the gap between the columns, side by side."""
    left, right = min(box.x1 for box in boxes), max(box.x0 for box in boxes)

    def port(box: Box, track: int) -> Point:
        return left - _INSIDE if box.x1 == left else right + _INSIDE, _port_height(box, track)

    ends = {
        index: (port(boxes[index], field.route[0]), port(boxes[field.same_as], field.route[-1]))
        for index, field in enumerate(form.fields)
        if field.same_as is not None
    }
    pairs, row_pitch = [(min(pair), max(pair)) for pair in ends.values()], boxes[1].y0 - boxes[0].y0
    for (index, (start, end)), line in zip(ends.items(), loom(look.stream("loom"), pairs, row_pitch, 16), strict=True):
        yield pen.arrow_along(look, line if start < end else Outline(line.ops, line.xy[::-1]), f"arrow-{index}")


def _braid(look: Look, form: Form, boxes: Sequence[Box], area: Box) -> Iterator[Element]:
    """Arrows fan out from the boxes to even tracks, and weave across the gap between the columns."""
    left, right = min(box.x1 for box in boxes), max(box.x0 for box in boxes)

    def port(box: Box, track: int) -> list[Point]:
        edge, outward = (left, 1) if box.x1 == left else (right, -1)
        y = _port_height(box, track)
        return [(edge - outward * _INSIDE, y), (edge + outward * 2, y)]

    for index, field in enumerate(form.fields):
        if field.same_as is not None:
            xs = np.linspace(left + _FAN, right - _FAN, len(field.route)).tolist()
            ys = [area.y0 + (track + 0.5) * area.height / len(boxes) for track in field.route]
            woven = zip(xs if boxes[index].x1 == left else reversed(xs), ys, strict=True)
            leaving, arriving = port(boxes[index], field.route[0]), port(boxes[field.same_as], field.route[-1])
            yield pen.arrow(look, [*leaving, *woven, *reversed(arriving)], f"arrow-{index}")


def read(ink: Ink) -> Reading:
    captions, unclaimed = sections.read_captions(ink), ink.all("box")
    boxes = [_box_of(ink, mark, unclaimed) for mark, _ in captions]
    if len(set(boxes)) != len(unclaimed):
        raise Misread("captions and boxes do not pair off")

    def index_at(point: Point) -> int:
        return boxes.index(sole((box for box in boxes if box.box.contains(Box.around(point, 1, 1))), "box at a point"))

    links = {index_at(dot): index_at(tip) for dot, tip in map(pen.read_arrow, ink.all("arrow"))}
    entries, strikes = ink.all("entry"), ink.all("strike")
    fields = []
    places: dict[str, Mark] = {}
    for index, ((mark, named), box) in enumerate(zip(captions, boxes, strict=True)):
        within = [entry for entry in entries if box.box.contains(entry.box)]
        struck = [entry for entry in within if pen.is_struck(entry, strikes)]
        standing = [entry for entry in within if entry not in struck]
        places |= {f"caption-{index}": mark, f"box-{index}": box} | {f"value-{index}": entry for entry in standing}
        old, new = (" ".join(entry.text for entry in marks) for marks in (struck, standing))
        struck_last = any(one.box.x0 > other.box.x0 for one in struck for other in standing)
        fields.append(Field(*named, old, new, links.get(index), struck_last=struck_last))
    return Reading(Form(ink.one("title").text, tuple(fields)), places)


def _box_of(ink: Ink, caption: Mark, boxes: Sequence[Mark]) -> Mark:
    y = caption.centre[1]
    beside = [box for box in boxes if sections.same_column(ink, box, caption)]
    return min(beside, key=lambda box: max(box.box.y0 - y, y - box.box.y1))
