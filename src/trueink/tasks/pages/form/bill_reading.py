"""Reads an invoice and its order: a figure by its row and header, and a correction by its arrow."""

from trueink.authoring import Ink, Mark, Misread, Reading, sole
from trueink.picture import Box, Point
from trueink.tasks.pages.form import pen
from trueink.tasks.pages.form.bill_page import INVOICE, ORDER
from trueink.tasks.pages.form.content import Bill, Line, Note

_LEVEL_WITH = 6


def read(ink: Ink) -> Reading:
    titles = [title.text for title in ink.all("title")]
    if titles not in ([INVOICE], [ORDER, INVOICE]):
        raise Misread(f"the sheets are headed {titles}")
    # The order's last header is its price, and the invoice begins to the right of it.
    split = next(header for header in ink.all("header") if header.text == "Price").box.x1 + 8 if titles[1:] else 0
    places: dict[str, Mark] = {}
    order = _lines(ink, ink.box._replace(x1=split), "ordered", places)
    lines = _lines(ink, ink.box._replace(x0=split), "billed", places)
    handwritten = places["amount-0"].fact("role") == pen.HANDWRITING
    return Reading(Bill(ink.all("issuer")[-1].text, lines, order, handwritten), places)


def _level(marks: list[Mark], y: float) -> list[Mark]:
    return [mark for mark in marks if abs(mark.centre[1] - y) < _LEVEL_WITH]


def _cents(cell: Mark) -> int:
    return round(100 * float(cell.text.replace(",", "")))


def _lines(ink: Ink, sheet: Box, name: str, places: dict[str, Mark]) -> tuple[Line, ...]:
    items, headers, cells, strikes, checks, arrows, notes = (
        [mark for mark in ink.all(family) if sheet.contains(mark.box)]
        for family in ("item", "header", "cell", "strike", "check", "arrow", "note")
    )
    items.sort(key=lambda item: item.centre[1])
    leads: list[tuple[Point, Point]] = [pen.read_arrow(arrow) for arrow in arrows]
    lines = []
    for row, item in enumerate(items):
        y = item.centre[1]
        level = _level(cells, y)
        under = {h.text: sole((c for c in level if abs(c.box.x1 - h.box.x1) < 3), f"{h.text} cell") for h in headers}
        tips = [tip for dot, tip in leads if abs(dot[1] - y) < _LEVEL_WITH]
        beside = [each for each in _level(notes, y) if each.box.x1 < under["Qty"].box.x0]
        if len(tips) + len(beside) != pen.is_struck(under["Qty"], strikes):
            raise Misread(f"the line {item.text!r} needs one correction if its quantity is struck out, and else none")
        note, places[f"{name}-{row}"] = None, under["Qty"]
        for written in beside:
            note, places[f"{name}-{row}"] = Note(int(written.text)), written
        for _, tip_y in tips:
            places[f"{name}-{row}"] = written = sole(_level(notes, tip_y), "note at an arrow's head")
            note = Note(int(written.text), items.index(sole(_level(items, tip_y), "line level with a note")))
        discount, amount = int(under["Disc."].text[:-1]) if "Disc." in under else 0, None
        if "Amount" in under:
            places[f"amount-{row}"], places[f"line-{row}"], amount = under["Amount"], item, _cents(under["Amount"])
        mark = "".join(map(pen.read_mark, _level(checks, y)))
        lines.append(Line(item.text, int(under["Qty"].text), _cents(under["Price"]), discount, amount, note, mark))
    return tuple(lines)
