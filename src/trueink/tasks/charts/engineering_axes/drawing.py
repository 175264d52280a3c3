"""Draws plots side by side. Curves are labelled at their ends, and a family on its lines."""

from trueink.authoring import Look
from trueink.kit.axes import LABEL_SIZE
from trueink.kit.labels import Room
from trueink.picture import Box, Element, Outline, Picture, Point, group, path
from trueink.tasks.charts.engineering_axes.content import Plot, Sheet
from trueink.tasks.charts.styles import paper_of, style_of
from trueink.tasks.charts.xy_frames import Frame, draw_frame, framed
from trueink.tasks.charts.xy_pages import titled_page
from trueink.tasks.charts.xy_pens import hues

_END_GAP = 8


def draw(sheet: Sheet, look: Look) -> Picture:
    page, room = titled_page(look, sheet.canvas, sheet.title)
    width = room.width / len(sheet.plots)
    for number, plot in enumerate(sheet.plots):
        right = max([16, *(look.font.width(curve.name, LABEL_SIZE) + _END_GAP for curve in plot.curves)])
        left = room.x0 + number * width + (18 if number else 0)
        frame = framed(look, Box(left, room.y0 + 8, room.x0 + (number + 1) * width - right, room.y1), plot.x, plot.y)
        lines = _lines(look, plot, frame, number, sheet.alike)
        page.append(group([*draw_frame(look, frame, number), *lines], id=f"panel-{number}"))
    return look.page(sheet.canvas, page, paper_of(look))


def _colours(look: Look, plot: Plot, alike: bool) -> list[str]:
    """One for each trace. A journal prints a family in black, and a family under curves is black in any look."""
    inks = hues(look)
    if plot.curves and plot.family:
        return [inks[1]] * len(plot.curves) + [look.theme.ink] * len(plot.family)
    plain = alike or (plot.family and (style_of(look).engraved or len(plot.family) > len(inks)))
    return [inks[0 if plain else index % len(inks)] for index in range(len(plot.traces))]


def _lines(look: Look, plot: Plot, frame: Frame, number: int, alike: bool) -> list[Element]:
    points = [frame.pixels(list(zip(trace.xs, trace.ys, strict=True))) for trace in plot.traces]
    zone = frame.box._replace(x0=frame.pixels((plot.label_zone, 0))[0][0] + 8)
    lines, labels = [], []
    for index, (trace, colour) in enumerate(zip(plot.traces, _colours(look, plot, alike), strict=True)):
        where = f"{number}-{index}"
        lines.append(path(Outline.line(points[index]), stroke=colour, width=1.7 if alike else 2.2, id=f"curve-{where}"))
        if index < len(plot.curves):
            at = frame.box.x1 + _END_GAP, points[index][-1][1]
            labels.append(
                look.text(trace.name, at, LABEL_SIZE, "end label", colour, align="left", id=f"end_label-{where}")
            )
        elif trace.name:
            plate = _room_on_a_line(zone, points, index, (look.font.width(trace.name, LABEL_SIZE) + 8, LABEL_SIZE + 7))
            labels.append(path(Outline.rect(plate), paper_of(look)))
            labels.append(
                look.text(trace.name, plate.centre, LABEL_SIZE, "line label", colour, id=f"line_label-{where}")
            )
    return lines + labels


def _room_on_a_line(zone: Box, lines: list[list[Point]], index: int, extent: Point) -> Box:
    """It covers no other line, and is as near as it can be to the middle of the zone for labels."""
    room = Room(zone, gap=2)
    for other in lines[:index] + lines[index + 1 :]:
        room.block_line([point for point in other if point[0] > zone.x0 - 20])
    return room.place(extent, sorted(lines[index], key=lambda point: abs(point[0] - zone.centre[0])))
