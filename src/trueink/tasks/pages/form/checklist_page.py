"""Draws a checklist, and reads it back."""

from trueink.authoring import Ink, Look, Misread, Reading, sole
from trueink.picture import Box, Outline, Picture, group, mix, path
from trueink.tasks.pages.form import pen, sections
from trueink.tasks.pages.form.content import Check, Checklist
from trueink.tasks.pages.form.paper import style_of

_CAPTIONS, _OPTIONS, _REACH = 156, 22, 10


def draw(checklist: Checklist, look: Look) -> Picture:
    theme, style, count = look.theme, style_of(look), len(checklist.options)
    canvas, frame, slots = sections.framed(look, checklist.title, checklist.rows, 28, 30, _OPTIONS)
    radius, edge = {"modern": (4, theme.line), "classic": (0, theme.ink), "carbon": (0, theme.accent)}[style]
    rules = Outline.line([[(slot.x0, slot.y1 + 0.5), (slot.x1, slot.y1 + 0.5)] for slot in slots])
    frame.append(path(rules, stroke=mix(theme.card, theme.accent, 0.25)))
    blank, texts, marked, section = [], [], [], ""
    for index, (row, slot) in enumerate(zip(checklist.rows, slots, strict=True)):
        xs = [round(slot.x0 + _CAPTIONS + (n + 0.5) * (slot.width - _CAPTIONS) / count) + 0.5 for n in range(count)]
        y = round(slot.centre[1]) + 0.5
        if row.section != section:
            section = row.section
            for n, (x, option) in enumerate(zip(xs, checklist.options, strict=True)):
                texts.append(look.text(option, (x, slot.y0 - 10), 10, "option", id=f"option-{index}-{n}"))
        texts.append(sections.caption(look, row, index, (slot.x0 + 8, y), 12 if slot.height >= 30 else 11))
        for n, (x, kind) in enumerate(zip(xs, row.marks, strict=True)):
            square = Outline.rect(Box.around((x, y), 2 * _REACH, 2 * _REACH), radius)
            if kind:
                parts = [path(square, "#ffffff", edge), pen.marked(look, kind, (x, y), _REACH)]
                marked.append(group(parts, id=f"tickbox-{index}-{n}"))
            else:
                blank.append(square)
    blanks = path(Outline.join(blank), "#ffffff", edge, id="blanks")
    return look.page(canvas, [*frame, blanks, *texts, *marked])


def read(ink: Ink) -> Reading:
    headers, boxes = ink.all("option"), ink.all("tickbox")
    options, rows, places = None, [], {}
    for index, (caption, named) in enumerate(sections.read_captions(ink)):
        y = caption.centre[1]
        above = [each for each in headers if each.centre[1] < y and sections.same_column(ink, each, caption)]
        lowest = max((each.box.y0 for each in above), default=0)
        columns = [each for each in above if each.box.y1 > lowest]
        names = tuple(column.text for column in columns)
        if names != (options := options or names):
            raise Misread("the sections' options differ")
        marks = [""] * len(columns)
        for box in boxes:
            if abs(box.centre[1] - y) < _REACH and sections.same_column(ink, box, caption):
                over = sole((each for each in columns if abs(each.centre[0] - box.centre[0]) < _REACH), "option")
                marks[columns.index(over)] = pen.read_mark(box.paths[-1])
                places[f"tickbox-{index}-{columns.index(over)}"] = box
        if index == 0:
            places |= {f"option-0-{n}": column for n, column in enumerate(columns)}
        places[f"caption-{index}"] = caption
        rows.append(Check(*named, tuple(marks)))
    return Reading(Checklist(ink.one("title").text, options or (), tuple(rows)), places)
