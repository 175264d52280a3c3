"""Draws a diary as a calendar with a column for each person in each day, and reads it back."""

from collections.abc import Iterator, Sequence

from trueink.authoring import LARGE, SMALL, WIDE, Ink, Look, Mark, Misread, Reading, Spot, sole
from trueink.kit.palettes import ink_on
from trueink.kit.scales import LinearScale
from trueink.picture import Box, Element, Outline, Picture, group, mix, path
from trueink.tasks.pages.schedule.content import Booking, Diary, booking_at, vocabulary
from trueink.tasks.pages.schedule.styles import STRONG_RULE, TITLE, colors, edge_of, heading, rules, shade, style_of

_HOURS, _HEADERS, _DAY_GAP = 56, 62, 8
# With more people than this, a colour stands for a kind of booking, and says nothing of whose it is.
_MOST_COLORED = 6


def draw(diary: Diary, look: Look) -> Picture:
    people, rng = len(diary.people), look.stream("margins")
    columns = len(diary.days) * people
    canvas = SMALL if columns <= 8 else WIDE if diary.slots <= 20 else LARGE
    left, top = rng.randint(2, 14), TITLE + _HEADERS + rng.randint(0, 12)
    width = int(canvas.x1 - 6 - left - _HOURS - _DAY_GAP * len(diary.days)) // columns
    slot = int(canvas.y1 - 14 - top) // diary.slots
    xs = [left + _HOURS + 0.5 + column * width + column // people * _DAY_GAP for column in range(columns)]
    chart = Box(xs[0], top + 0.5, xs[-1] + width, top + 0.5 + slot * diary.slots)
    hues = colors(look)

    elements = [*heading(look, canvas, diary.title, Box(chart.x0, top - _HEADERS, chart.x1, top))]
    elements.append(look.text(f"Week {rng.randint(2, 50)}", (chart.x1, 22), 13, "header", align="right"))
    elements += _grid(look, diary, chart, xs, width)
    for day, name in enumerate(diary.days):
        at = xs[day * people] + people * width / 2, top - _HEADERS + 15
        elements.append(look.text(name, at, 13, "header", id=f"weekday-{day}"))
        for person, initials in enumerate(diary.people):
            at = xs[day * people + person] + width / 2, top - 18
            color = hues[person] if people <= _MOST_COLORED else shade(look, 0.12)
            elements.append(
                path(Outline.rect(Box.around(at, min(width - 1, 44), 24), 2.5 * style_of(look).radius), color)
            )
            elements.append(
                look.text(initials, at, 10 if width < 44 else 12, "person", ink_on(color), id=f"person-{day}-{person}")
            )
    for booking in diary.bookings:
        x, y = xs[booking.day * people + booking.person], chart.y0
        box = Box(x + 3, y + booking.start * slot + 1, x + width - 3, y + booking.end * slot - 1)
        hue = booking.person if people <= _MOST_COLORED else look.stream("hue", *booking[:3]).randrange(4)
        elements.append(_block(look, diary, booking, box, hues[hue]))
    return look.page(canvas, elements, look.theme.card)


def _grid(look: Look, diary: Diary, chart: Box, xs: Sequence[float], width: int) -> Iterator[Element]:
    ys = [chart.y0 + slot * chart.height / diary.slots for slot in range(diary.slots + 1)]
    hours, people = ys[:: 60 // diary.step], len(diary.people)
    if style_of(look).striped:
        days = [chart._replace(x0=x, x1=x + people * width).corners for x in xs[::people]]
        yield path(Outline.polygon(days), shade(look, 0.04))
    else:
        yield path(rules(chart, list(xs), []), shade(look, 0.1))
    yield path(rules(chart, [], ys), shade(look, 0.14), id="grid")
    yield path(rules(chart._replace(x0=chart.x0 - 5), [], hours), shade(look, STRONG_RULE))
    yield path(
        rules(chart, [x + side for x in xs[::people] for side in (0, people * width)], []), shade(look, STRONG_RULE)
    )
    for hour, y in enumerate(hours, diary.opens):
        yield look.text(f"{hour:02}:00", (chart.x0 - 9, y), 11, "hour", align="right", id=f"hour-{hour}")


def _block(look: Look, diary: Diary, booking: Booking, box: Box, color: str) -> Element:
    """It bears a subject if one fits, but never a time."""
    fill = mix(look.theme.card, color, 0.3 if box.width > 70 else 0.55)
    parts = [path(Outline.rect(box, style_of(look).radius), fill, edge_of(look, color))]
    if box.width > 70:
        subject = look.stream("subject", *booking[:3]).choice(vocabulary()["diaries"][diary.title])
        if look.font.width(subject, 10) < box.width - 12:
            parts.append(look.text(subject, (box.x0 + 6, box.y0 + 13), 10, "subject", align="left"))
    return group(parts, id=booking_at(booking))


def read(ink: Ink) -> Reading:
    first, *_, last = sorted(ink.all("hour"), key=lambda label: label.centre[1])
    opens, closes = (int(label.text[:2]) for label in (first, last))
    grid, days, heads = ink.one("grid"), ink.all("weekday"), ink.all("person")
    slots, people = grid.outline.ops.count("M") - 1, len(heads) // len(days)
    scale = LinearScale((0, slots), (first.centre[1], last.centre[1]))
    names = tuple(head.text for head in heads[:people])
    if tuple(head.text for head in heads) != names * len(days):
        raise Misread("the days do not have the same columns")

    def boundary(y: float) -> int:
        if abs(scale(slot := round(scale.invert(y))) - y) > 2.5:
            raise Misread(f"an edge at y = {y:.0f} lies within a slot")
        return slot

    places: dict[str, Mark | Spot] = {}
    bookings, middles = [], {head: head.centre[0] for head in heads}
    for block in ink.all("booking"):
        x0, y0, x1, y1 = block.box
        column = heads.index(sole((head for head, x in middles.items() if x0 < x < x1), "header over a booking"))
        bookings.append(Booking(*divmod(column, people), boundary(y0), boundary(y1)))
        places[booking_at(bookings[-1])] = block
    for day, label in enumerate(days):
        for slot in range(slots + 1):
            places[f"time-{day}-{slot}"] = grid.at((label.centre[0], scale(slot)))
    step, weekdays = 60 * (closes - opens) // slots, tuple(day.text for day in days)
    return Reading(Diary(ink.one("title").text, weekdays, names, opens, step, slots, tuple(sorted(bookings))), places)
