"""Draws an invoice, alone or beside its order."""

from collections.abc import Iterator, Sequence

from trueink.authoring import LARGE, SMALL, SQUARE, TALL, WIDE, Look, require
from trueink.kit.words import labels
from trueink.picture import Box, Element, Outline, Picture, mix, path
from trueink.tasks.pages.form import pen
from trueink.tasks.pages.form.content import Bill, Line, vocabulary
from trueink.tasks.pages.form.paper import SMALL_PRINT, address, dated, inside, letterhead, stamp, style_of

INVOICE, ORDER = "Invoice", "Purchase order"
# By header, a column's width in capital heights. The description takes the rest.
_WIDTHS = {"Qty": 4.2, "Price": 6.4, "Disc.": 5.0, "Amount": 8.0}
_PARTIES, _HEADER, _TOTALS, _MARKS = 80, 30, 108, 26
_BESIDE_BRAID, _QUANTITY_AND_NOTE = 60, 6.6


def money(cents: int) -> str:
    return f"{cents / 100:,.2f}"


def draw(bill: Bill, look: Look) -> Picture:
    rows, customer = len(bill.lines), look.stream("customer").choice(vocabulary()["customers"])
    if bill.order:
        canvas = WIDE if rows <= 7 else LARGE
        split = 376 if bill.in_margin else canvas.width * 0.42
        desk = canvas.grown(-12)
        sheets = [desk._replace(x1=round(split)), desk._replace(x0=round(split) + 14)]
    else:
        canvas = SMALL if rows <= 7 else SQUARE if rows <= 14 else TALL
        inset = look.stream("sheet").randint(6, 26)
        sheets = [Box(inset, 14, canvas.x1 - inset, canvas.y1 - 14)]
    # Tables begin at many heights, so that no place on the page is worth marking blindly.
    drop = look.stream("drop").randint(0, min(40, 440 // rows))
    elements = [*letterhead(look, sheets[-1], INVOICE, bill.seller, 1)]
    elements += _parties(look, inside(sheets[-1]), {"Bill to": customer, "Deliver to": "Goods inward"})
    elements += _table(look, inside(sheets[-1]), bill.lines, 1, drop, bill.handwritten)
    if bill.order:
        elements += letterhead(look, sheets[0], ORDER, customer)
        elements += _parties(look, inside(sheets[0]), {"Supplier": bill.seller})
        elements += _table(look, inside(sheets[0]), bill.order, 0, drop, handwritten=False)
    return look.page(canvas, elements)


def _parties(look: Look, room: Box, parties: dict[str, str]) -> Iterator[Element]:
    blocks = {role: (name, ", ".join(address(look.stream("address", role)))) for role, name in parties.items()}
    if len(parties) > 1:
        rng = look.stream("terms")
        blocks["Terms"] = (f"Due {dated(look, 39)}", f"Depot: {rng.choice(labels('towns').names)}")
    for column, (role, lines) in enumerate(blocks.items()):
        x = room.x0 + column * room.width * 0.37
        yield look.text(role.upper(), (x, room.y0 + 10), SMALL_PRINT, "parties", look.theme.accent, align="left")
        for row, words in enumerate(lines):
            yield look.text(words, (x, room.y0 + 32 + 20 * row), 11, "parties", align="left")


def _cells(line: Line, headers: Sequence[str]) -> dict[str, str]:
    cells = {"Qty": str(line.printed), "Price": money(line.price), "Disc.": f"{line.discount}%"}
    cells["Amount"] = money(line.amount or 0)
    return {header: cells[header] for header in headers}


def _table(look: Look, room: Box, lines: Sequence[Line], sheet: int, drop: int, handwritten: bool) -> Iterator[Element]:
    theme, style = look.theme, style_of(look)
    stages, top = (
        max(len(line.note.route) - 1 if line.note and line.note.route else 0 for line in lines),
        room.y0 + _PARTIES + drop + _HEADER,
    )
    pitch = min(48 if stages else 60, int((room.y1 - _TOTALS - top) / len(lines)))
    margin = max(160, _BESIDE_BRAID + stages * max(pen.STAGE, pitch * 0.6)) if stages else 0
    left = room.x0 + _MARKS * any(line.mark for line in lines)
    body = Box(left, top, room.x1 - margin, top + pitch * len(lines))
    wanted = {"Disc.": any(line.discount for line in lines), "Amount": lines[0].amount is not None}
    headers = [header for header in _WIDTHS if wanted.get(header, True)]
    widths = _WIDTHS | ({"Qty": _QUANTITY_AND_NOTE} if not stages and any(line.note for line in lines) else {})
    needed = max(look.font.width(line.item, 1) for line in lines) + sum(widths[header] for header in headers)
    size = int(min(14, (body.width - 16) / needed, (pitch / 2 - 2.7) / 0.9))
    require(size >= SMALL_PRINT, "the table does not fit")
    stretch = min(1.5, (body.width - 16) / needed / size) * size
    rights = {
        name: body.x1 - stretch * sum(map(widths.__getitem__, headers[n + 1 :])) for n, name in enumerate(headers)
    }

    yield from _ruling(look, body, pitch, [rights[name] - stretch * widths[name] for name in headers])
    ink, y = theme.on_accent if style == "modern" else theme.accent, top - _HEADER / 2
    small = min(size, 12)
    yield look.text("Description", (left + 8, y), small, "header", ink, align="left")
    for n, (name, x) in enumerate(rights.items()):
        yield look.text(name, (x - 8, y), small, "header", ink, align="right", id=f"header-{sheet}-{n}")
    for row, line in enumerate(lines):
        y = top + (row + 0.5) * pitch
        yield look.text(line.item, (left + 8, y), size, "item", align="left", id=f"item-{sheet}-{row}")
        for n, (name, words) in enumerate(_cells(line, headers).items()):
            at, id = (rights[name] - 8, y), f"cell-{sheet}-{row}-{n}"
            if name == "Amount" and handwritten:
                yield pen.written(look, words, at, size, align="right", id=id)
                continue
            yield (cell := look.text(words, at, size, "figure", align="right", id=id))
            if name == "Qty" and line.note:
                yield pen.strike(look, cell, f"strike-{row}")
                if not stages:
                    beside = at[0] - 2 * size - 10, y
                    yield pen.written(look, str(line.quantity), beside, size + 1, align="right", id=f"note-{row}")
        if line.mark:
            yield pen.marked(look, line.mark, (room.x0 + 10, y), 11, f"check-{row}")
    if stages:
        yield from _corrections(look, body, room.x1, lines)
    yield from _totals(look, room, body, lines, handwritten)


def _ruling(look: Look, body: Box, pitch: int, dividers: Sequence[float]) -> Iterator[Element]:
    theme, style = look.theme, style_of(look)
    header, ys = body._replace(y0=body.y0 - _HEADER, y1=body.y0), range(int(body.y0), int(body.y1), pitch)
    faint = mix(theme.card, theme.accent, 0.35)

    def rules(heights: Sequence[float]) -> Outline:
        return Outline.line([[(body.x0, y + 0.5), (body.x1, y + 0.5)] for y in heights])

    if style == "modern":
        yield path(Outline.rect(header, 4), theme.accent)
        yield path(Outline.polygon([Box(body.x0, y, body.x1, y + pitch).corners for y in ys[1::2]]), theme.panel)
        yield path(rules([body.y1]), stroke=faint)
        return
    yield path(rules(ys[1:]), stroke=faint)
    yield path(rules([header.y0, body.y0, body.y1]), stroke=theme.accent, width=1.4)
    if style == "carbon":
        uprights = [[(round(x) + 0.5, header.y0), (round(x) + 0.5, body.y1)] for x in (body.x0, *dividers, body.x1)]
        yield path(Outline.line(uprights), stroke=theme.accent)


def _corrections(look: Look, body: Box, right: float, lines: Sequence[Line]) -> Iterator[Element]:
    pitch, tip = body.height / len(lines), right - 26
    at = (body.x1 + right) / 2, body.y0 - _HEADER / 2
    yield look.text("Counted on arrival", at, SMALL_PRINT, "header", look.theme.accent)
    for row, line in enumerate(lines):
        if note := line.note:
            stage = (right - body.x1 - _BESIDE_BRAID) / (len(note.route) - 1)
            woven = [(body.x1 + 18 + n * stage, body.y0 + (track + 0.5) * pitch) for n, track in enumerate(note.route)]
            start, end = woven[0][1], woven[-1][1]
            yield pen.arrow(look, [(body.x1 + 7, start), *woven, (tip, end)], f"arrow-{row}")
            yield pen.written(look, str(note.quantity), (tip + 7, end), 14, align="left", id=f"note-{row}")


def _totals(look: Look, room: Box, body: Box, lines: Sequence[Line], handwritten: bool) -> Iterator[Element]:
    rng, currency = look.stream("totals"), look.stream("currency").choice("$€£")
    subtotal, rate = sum(line.amount or line.cost(line.printed) for line in lines), rng.choice((5, 8, 10, 20))
    tax = round(subtotal * rate / 100)
    sums = {"Subtotal": subtotal, f"Tax {rate}%": tax, f"Total ({currency})": subtotal + tax}
    for row, (name, cents) in enumerate(sums.items()):
        y, at = body.y1 + 20 + 23 * row, body.x1 - 8
        yield look.text(name, (at - 200, y), 11, "totals", look.theme.accent if row == 2 else "", align="left")
        if handwritten:
            yield pen.written(look, money(cents), (at, y), 12, align="right")
        else:
            yield look.text(money(cents), (at, y), 13 if row == 2 else 11, "totals", align="right")
    is_order = lines[0].amount is None
    closing = "Please quote our order number." if is_order else "Payment within 30 days. Thank you for your order."
    yield look.text(closing, (room.x0, room.y1 - 8), SMALL_PRINT, "small print", look.theme.accent, align="left")
    if not is_order:
        yield from stamp(look, (room.x0 + 84, body.y1 + 44))
