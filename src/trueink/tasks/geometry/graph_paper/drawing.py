"""Draws a sheet: the ruling, the shapes on it, and lettered discs on top."""

from collections.abc import Iterator

import numpy as np

from trueink.authoring import LARGE, Look
from trueink.kit.arrows import arrowhead
from trueink.kit.palettes import standing_out
from trueink.picture import Box, Element, Outline, Picture, Point, group, path
from trueink.picture.outline import bearing
from trueink.tasks.geometry.graph_paper.content import OPEN_KINDS, Paper, Shape, Sheet
from trueink.tasks.geometry.styles import Style, style_of

_MIDDLE = (560, 444)
_RULING_CONTRAST = 1.6
_OPACITY = {"tile": 0.1, "model": 0.55}


def _ruled_box(paper: Paper) -> Box:
    width, height = paper.columns * paper.pitch, paper.rows * paper.pitch * paper.lattice.rise
    # Half-pixel centres keep the ruling crisp.
    left, bottom = round(_MIDDLE[0] - width / 2) + 0.5, round(_MIDDLE[1] + height / 2) + 0.5
    return Box(left, bottom - height, left + width, bottom)


def _pixel(paper: Paper, box: Box, node: Point) -> Point:
    x, y = paper.lattice.xy(node)
    return box.x0 + x * paper.pitch, box.y1 - y * paper.pitch


def _rules(paper: Paper) -> Iterator[tuple[Point, Point]]:
    """Each line of the ruling, from node to node."""
    columns, rows, skew = paper.columns, paper.rows, paper.lattice.skew
    yield from (((-skew * row / 2, row), (columns - skew * row / 2, row)) for row in range(rows + 1))
    if not skew:
        yield from (((column, 0), (column, rows)) for column in range(columns + 1))
        return
    for foot in range(1 - (rows + 1) // 2, columns):
        low, high = max(0, -2 * foot), min(rows, 2 * (columns - foot))
        yield (foot, low), (foot, high)
        yield (columns - foot - low, low), (columns - foot - high, high)


def _smooth(points: list[Point]) -> Outline:
    """Straight for half a side at each end, and between them a parabola round each corner."""
    corners = np.array(points)
    middles, inner = (corners[1:] + corners[:-1]) / 2, corners[1:-1]
    bends = np.stack([(middles[:-1] + 2 * inner) / 3, (middles[1:] + 2 * inner) / 3, middles[1:]], axis=1)
    return Outline(f"ML{'C' * len(inner)}L", np.concatenate([corners[:1], middles[:1], *bends, corners[-1:]]))


def _shape(shape: Shape, points: list[Point], style: Style, width: float) -> Element:
    id = f"shape-{round(points[0][0])}-{round(points[0][1])}"
    if shape.kind == "curve":
        return path(_smooth(points), stroke=style.line, width=width, id=id)
    outline = Outline.line(points) if shape.kind in OPEN_KINDS else Outline.polygon(points)
    if shape.kind in _OPACITY:
        return path(outline, style.mark, style.line, width, opacity=_OPACITY[shape.kind], id=id)
    return path(outline, stroke=style.line, width=width, id=id)


def draw(sheet: Sheet, look: Look) -> Picture:
    style, paper = style_of(LARGE, look), sheet.paper
    box, is_fine = _ruled_box(paper), paper.pitch < 40
    width = min(style.width, 2.4) if is_fine else style.width + 0.6
    faint = standing_out(style.ground, style.ground, _RULING_CONTRAST)
    rules = Outline.line([[_pixel(paper, box, end) for end in rule] for rule in _rules(paper)])
    elements = [*style.furniture, path(Outline.rect(box), style.ground, faint), path(rules, stroke=faint, id="ruling")]
    dots: list[Point] = []
    for number, shape in enumerate(sheet.shapes):
        points = [_pixel(paper, box, corner) for corner in shape.corners]
        elements.append(_shape(shape, points, style, width))
        if shape.kind in ("arrow", "curve"):
            head = arrowhead(points[-1], bearing(*points[-2:]), 17 if is_fine else 22, spread=0.4)
            elements.append(path(head, style.mark, id=f"head-{number}"))
            points.pop()
        dots += () if shape.kind in (*_OPACITY, "curve") else points
    if dots:
        dot = Outline.ellipse((0, 0), style.dot)
        elements.append(
            path(Outline(dot.ops * len(dots), (np.array(dots)[:, None] + dot.xy).reshape(-1, 2)), style.line)
        )
    for right, up in sheet.pegs:
        elements.append(path(Outline.ellipse(_pixel(paper, box, (right, up)), 9), style.mark, id=f"peg-{right}-{up}"))
    for letter, node in sheet.labels.items():
        at = _pixel(paper, box, node)
        disc = path(Outline.ellipse(at, 11.8 if is_fine else 14), style.mark)
        name = look.text(letter, at, 13 if is_fine else 15, "candidate_label", style.ground)
        elements.append(group([disc, name], id=f"label-{letter}"))
    return look.page(LARGE, [*elements, *(_numbers(paper, box, look, style) if sheet.numbered else ())])


def _numbers(paper: Paper, box: Box, look: Look, style: Style) -> Iterator[Element]:
    stride = 1 if paper.pitch >= 40 else 2
    for column in range(0, paper.columns + 1, stride):
        at = box.x0 + column * paper.pitch, box.y1 + 14
        yield look.text(str(column), at, 13, "tick label", style.name, id=f"across-{column}")
    for row in range(0, paper.rows + 1, stride):
        at = box.x0 - 10, box.y1 - row * paper.pitch
        yield look.text(str(row), at, 13, "tick label", style.name, align="right", id=f"up-{row}")
