"""Stationery in three looks: the sheet, its letterhead, its stamp and its signature line."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from trueink.authoring import Look, Rng
from trueink.kit.palettes import standing_out
from trueink.kit.words import labels
from trueink.picture import Box, Element, Outline, Point, mix, path
from trueink.tasks.pages.form.content import vocabulary
from trueink.tasks.pages.form.pen import written

STYLES = ("modern", "classic", "carbon")
HEAD, FOOT, SMALL_PRINT = 104, 58, 10
_DATE_STYLES = ("%d/%m/%Y", "%Y-%m-%d", "%m/%d/%Y", "%d.%m.%Y")
_ROOMY = 560


def on_paper(look: Look) -> Look:
    """The look with dark ink on a pale sheet, its `card`, whatever the desk's colour."""
    theme = look.theme
    paper = {"modern": "#ffffff", "classic": "#fffcf2", "carbon": mix(theme.accent, "#ffffff", 0.93)}[style_of(look)]
    accent = standing_out(theme.accent, paper, 6)
    desk = theme.page if theme.dark else mix(theme.page, theme.shadow, 0.14)
    theme = replace(theme, page=desk, card=paper, panel=mix(paper, accent, 0.08), ink="#1f2328", line="#70757c")
    return replace(look, theme=replace(theme, accent=accent, on_accent=paper))


def style_of(look: Look) -> str:
    return str(look.choices["style"])


def inside(sheet: Box) -> Box:
    """What the margins and the letterhead leave."""
    return Box(sheet.x0 + 26, sheet.y0 + HEAD + 14, sheet.x1 - 26, sheet.y1 - 14)


def address(rng: Rng) -> tuple[str, str]:
    return f"{rng.randint(2, 98)} {rng.choice(vocabulary()['streets'])}", rng.choice(labels("towns").names)


def dated(look: Look, days_later: int = 0) -> str:
    rng = look.stream("date")
    return (date(2025, 1, 6) + timedelta(rng.randrange(700) + days_later)).strftime(rng.choice(_DATE_STYLES))


def letterhead(look: Look, sheet: Box, title: str, issuer: str, number: int = 0) -> Iterator[Element]:
    """The sheet numbered `number` on the desk, with its head. A later sheet bears a later date."""
    theme, style, rng = look.theme, style_of(look), look.stream("letterhead", number)
    left, top, right = inside(sheet).x0, sheet.y0, inside(sheet).x1
    roomy, middle = sheet.width > _ROOMY, sheet.centre[0]
    reference, day, where = f"No. {rng.randint(10200, 98999)}", dated(look, 9 * number), ", ".join(address(rng))
    ids = {"title": f"title-{number}", "issuer": f"issuer-{number}"}

    def put(words: str, at: Point, size: float, align: str, fill: str = "", role: str = "letterhead") -> Element:
        return look.text(words, at, size, role, fill, align=align, id=ids.get(role, ""))

    yield path(Outline.rect(sheet).placed((3, 4)), mix(theme.page, theme.shadow, 0.35))
    yield path(Outline.rect(sheet), theme.card)
    if style == "classic":
        yield put(issuer, (middle, top + 27), 18 if roomy else 15, "centre", theme.accent, "issuer")
        yield put(where, (middle, top + 52), SMALL_PRINT, "centre")
        yield path(Outline.line([[(left, top + y), (right, top + y)] for y in (66.5, 69.5)]), stroke=theme.accent)
        yield put(title, (middle, top + 90), 16 if roomy else 11, "centre", role="title")
        yield put(reference, (left, top + 90), SMALL_PRINT, "left")
        yield put(day, (right, top + 90), SMALL_PRINT, "right")
        return
    ink = theme.on_accent if style == "modern" else theme.accent
    if style == "modern":
        yield path(Outline.rect(sheet._replace(y1=top + HEAD)), theme.accent)
    else:
        holes = [(x, y) for x in (sheet.x0 + 11, sheet.x1 - 11) for y in range(int(top) + 20, int(sheet.y1) - 8, 38)]
        yield path(Outline.join(Outline.ellipse(hole, 4.5) for hole in holes), theme.page)
        yield path(Outline.rect(Box(left, top + 12, right, top + HEAD), 6), stroke=ink, width=2)
        left, right, top = left + 12, right - 12, top + 5
    if roomy:
        yield path(Outline.rect(Box(left, top + 24, left + 56, top + 80), 28 if style == "carbon" else 12), ink)
        initials = "".join(word[0] for word in issuer.split()[:2])
        yield put(initials, (left + 28, top + 52), 17, "centre", theme.accent if style == "modern" else theme.card)
        left += 72
    yield put(title, (left, top + 30), 21 if roomy else 15, "left", ink, "title")
    yield put(issuer, (left, top + 61), 12 if roomy else 11, "left", ink, "issuer")
    yield put(where, (left, top + 82), SMALL_PRINT, "left", ink)
    yield put(reference, (right, top + 30), 13 if roomy else SMALL_PRINT, "right", ink)
    yield put(day, (right, top + 82), SMALL_PRINT, "right", ink)


def stamp(look: Look, at: Point) -> Iterator[Element]:
    rng = look.stream("stamp")
    words, color = rng.choice(("RECEIVED", "COPY", "ENTERED", "FILED")), rng.choice(("#b3261e", "#6a3aa0", "#1d6b45"))
    turn, width = rng.uniform(-7, 7), look.font.width(words, 14) + 22
    yield look.text(words, at, 14, "stamp", color, turn=turn)
    yield path(Outline.rect(Box.around((0, 0), width, 32), 4).placed(at, turn=turn), stroke=color, width=2.2)


def signed(look: Look, room: Box) -> Iterator[Element]:
    """A form's foot: a signature, a date and the office's stamp."""
    rng, y = look.stream("signature"), room.y1 - 20
    name = f"{rng.choice('ABCDEJKLMRST')}. {rng.choice(vocabulary()['surnames'])}"
    for x, caption, words in ((room.x0, "Signed", name), (room.x0 + 290, "Date", dated(look, 3))):
        yield look.text(caption, (x, y + 4), 11, "small print", align="left")
        yield path(Outline.line([(x + 62, y + 14.5), (x + 250, y + 14.5)]), stroke=look.theme.line)
        yield written(look, words, (x + 76, y - 2), 14, align="left")
    yield from stamp(look, (room.x1 - 90, y - 2))
