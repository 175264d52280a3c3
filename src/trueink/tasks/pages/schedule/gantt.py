"""Draws a plan as a Gantt chart, and reads it back."""

from collections.abc import Iterator, Sequence
from functools import partial

from trueink.authoring import LARGE, SMALL, WIDE, Ink, Look, Misread, Reading, sole
from trueink.kit.connectors import Pen, Port, Router, connectors, read_connectors, touched
from trueink.kit.fills import FillKey
from trueink.kit.legends import Legend, read_legend
from trueink.kit.palettes import standing_out
from trueink.kit.scales import LinearScale
from trueink.kit.sway import Sway, check_curves_apart, uneven_wave
from trueink.picture import Box, Element, Outline, Picture, path
from trueink.tasks.pages.schedule.content import Job, Plan
from trueink.tasks.pages.schedule.styles import STRONG_RULE, TITLE, colors, edge_of, heading, rules, shade, style_of

# Arrows run on tracks. A bar covers two of them, so each of its ends has room for two arrows.
_TRACK, _BAR, _HEADERS = 8, 18, 48
# In a chart of more rows than this, arrows step sideways within a stride of tracks, and sway to either side.
_MOST_UNWOVEN, _STRIDE, _SWAY_PX = 16, 26, 15


def draw(plan: Plan, look: Look) -> Picture:
    rows, rng = len(plan.jobs), look.stream("margins")
    canvas = LARGE if rows > 16 else WIDE if rows > 10 or plan.days > 32 else SMALL
    left, top = rng.randint(14, 26), TITLE + _HEADERS + rng.randint(2, 14)
    room = int(canvas.y1 - 10 - top) // rows
    pitch = min(128, room // _TRACK * _TRACK if plan.links else room)
    size = 13 if pitch >= 32 else 11
    x0 = left + round(max(look.font.width(job.name, size) for job in plan.jobs)) + 24.5
    day = (canvas.x1 - 14 - x0) / plan.days
    chart = Box(x0, top + 0.5, x0 + round(day * plan.days), top + 0.5 + pitch * rows)
    ys = [chart.y0 + (row + 0.5) * pitch for row in range(rows)]
    height = _BAR if pitch < 48 else _BAR + 6
    boxes = [
        Box(x0 + round(job.start * day), y - height / 2, x0 + round(job.end * day), y + height / 2)
        for job, y in zip(plan.jobs, ys, strict=True)
    ]

    teams = dict(zip(sorted({job.team for job in plan.jobs}), colors(look), strict=False))

    def bar(color: str, box: Box, id: str) -> Element:
        return path(Outline.rect(box, style_of(look).radius), color, edge_of(look, color), id=id)

    legend = Legend(look, {team: partial(bar, color) for team, color in teams.items()}, most_width=520)
    elements = [
        *heading(look, canvas, plan.title, Box(left, top - _HEADERS, chart.x1, top)),
        *legend.draw((chart.x1 - legend.size[0], 13)),
        *_grid(look, plan, chart, left),
        *_axis(look, plan, chart, left),
        *_arrows(look, plan, chart, boxes),
    ]
    for row, (job, box, y) in enumerate(zip(plan.jobs, boxes, ys, strict=True)):
        elements.append(look.text(job.name, (left + 8, y), size, "job", align="left", id=f"name-{row}"))
        elements.append(bar(teams[job.team], box, f"bar-{row}"))
    return look.page(canvas, elements, look.theme.card)


def _week(plan: Plan) -> int:
    """Weekends are left out of a chart that shades no days."""
    return 7 if plan.days_off else 5


def _grid(look: Look, plan: Plan, chart: Box, left: float) -> Iterator[Element]:
    day, pitch, table = chart.width / plan.days, chart.height / len(plan.jobs), chart._replace(x0=left)
    xs, ys = (
        [chart.x0 + round(n * day) for n in range(plan.days + 1)],
        [chart.y0 + n * pitch for n in range(len(plan.jobs) + 1)],
    )
    if style_of(look).striped:
        yield path(Outline.polygon([table._replace(y0=y, y1=y + pitch).corners for y in ys[:-1:2]]), shade(look, 0.05))
    off = standing_out(shade(look, 0.1), shade(look, 0.05), 1.55)
    for number in plan.days_off:
        column = chart._replace(x0=xs[number - 1] + 0.5, x1=xs[number] - 0.5)
        yield path(Outline.rect(column), off, id=f"closed-{number}")
    if not style_of(look).striped:
        yield path(rules(table, [], ys), shade(look, 0.14))
    yield path(rules(chart, xs, []), shade(look, 0.14), id="grid")
    yield path(rules(chart, xs[:: _week(plan)], []), shade(look, STRONG_RULE))


def _axis(look: Look, plan: Plan, chart: Box, left: float) -> Iterator[Element]:
    """Each number stands over the middle of its day, with a tick under it where not every day has one."""
    day, week = chart.width / plan.days, _week(plan)
    numbered = range(1, plan.days + 1, 1 if day >= 23 else 2)
    yield look.text("Task", (left + 8, chart.y0 - 15), 11, "header", align="left")
    yield look.text("Day", (chart.x0 - 10, chart.y0 - 15), 10, "header", shade(look, 0.8), align="right")
    for number in numbered:
        at = chart.x0 + (number - 0.5) * day, chart.y0 - 15
        yield look.text(str(number), at, 10, "day", shade(look, 0.85), id=f"day-{number}")
    if numbered.step > 1:
        ticks = [chart.x0 + (number - 0.5) * day for number in numbered]
        yield path(rules(chart._replace(y0=chart.y0 - 6, y1=chart.y0 - 1), ticks, []), shade(look, 0.6))
    for number in range(plan.days // week):
        words = f"{'Week' if day * week > 90 else 'Wk'} {number + 1}"
        yield look.text(words, (chart.x0 + (number + 0.5) * week * day, chart.y0 - 36), 10, "header")


def _arrows(look: Look, plan: Plan, chart: Box, boxes: Sequence[Box]) -> list[Element]:
    if not plan.links:
        return []
    first_track = chart.y0 + (boxes[0].centre[1] + _TRACK / 2 - chart.y0) % _TRACK
    pen = Pen(shade(look, 0.85), 1.5, head=7, corner=style_of(look).radius, jump=style_of(look).jump)
    stride, sway = int(chart.width), Sway()
    if woven := len(boxes) > _MOST_UNWOVEN:
        # They cross too often for a hop at each crossing.
        pen, stride = pen._replace(corner=4, jump=0), _STRIDE
        sway = Sway(uneven_wave(look.stream("sway"), chart.y0, chart.y1, _SWAY_PX))
        chart = chart._replace(x1=chart.x1 - _SWAY_PX)
    router = Router(Box(chart.x0 + 4, first_track, chart.x1, chart.y1), _TRACK, stride)
    for box in boxes:
        router.block(sway.source_of(Box(box.x0 - 12, box.y0 - 2, box.x1 + 6, box.y1 + 2)))

    def ports(x: float, row: int, heading: int) -> list[Port]:
        ys = (boxes[row].centre[1] + side * _TRACK / 2 for side in (-1, 1))
        return [Port((x - float(sway.across(y)), y), heading) for y in ys]

    links = look.stream("routing").shuffled(plan.links)
    routes = router.route_all([(ports(boxes[a].x1, a, 0), ports(boxes[b].x0, b, 180)) for a, b in links])
    arrows = connectors(routes, pen, [f"link-{first}-{second}" for first, second in links])
    return [sway.bent(arrow) for arrow in arrows] if woven else arrows


def read(ink: Ink) -> Reading:
    first, *_, last = ink.all("day")
    scale = LinearScale((int(first.text) - 0.5, int(last.text) - 0.5), (first.centre[0], last.centre[0]))

    def boundary(x: float) -> int:
        if abs(scale(day := round(scale.invert(x))) - x) > 2:
            raise Misread(f"an edge at x = {x:.0f} lies within a day")
        return day

    names, unsorted = sorted(ink.all("name"), key=lambda name: name.centre[1]), ink.all("bar")
    bars = [sole((bar for bar in unsorted if bar.box.y0 < name.centre[1] < bar.box.y1), "bar") for name in names]
    key = FillKey({team: entry.swatch for team, entry in read_legend(ink).items()})
    jobs = [
        Job(name.text, key.series_of(bar), boundary(bar.box.x0), boundary(bar.box.x1))
        for name, bar in zip(names, bars, strict=True)
    ]
    check_curves_apart(ink.all("link"))
    ends = [end.centre for link in read_connectors(ink.all("link")) for end in link]
    rows = touched(ends, bars) if ends else []
    links = tuple(sorted(zip(rows[::2], rows[1::2], strict=True)))
    days_off = tuple(boundary(column.box.x1) for column in ink.all("closed"))
    plan = Plan(ink.one("title").text, boundary(ink.one("grid").box.x1), tuple(jobs), links, days_off)
    return Reading(plan, {f"bar-{row}": bar for row, bar in enumerate(bars)})
