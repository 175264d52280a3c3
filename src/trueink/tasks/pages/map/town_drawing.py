"""Draws a town as a web map, a visitors' map or a survey sheet."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from trueink.authoring import Look
from trueink.kit.arrows import arrowhead
from trueink.kit.palettes import ink_on
from trueink.kit.placement import uniforms
from trueink.kit.themes import load_theme
from trueink.picture import Box, Element, Outline, Picture, group, mix, path
from trueink.picture.outline import bearing, polar
from trueink.tasks.pages.map.town import FOOTER_PX, GOAL, START, Town, frame_of

_GREEN, _BLUE, _SAND = "#58b368", "#4a9fe0", "#e8b84a"
_ENDS = {START: "#1b64d1", GOAL: "#a8249b"}
_NAMES = ("Mill Lane", "High St", "Elm Road", "Kiln Row", "Abbey St", "Dock Rd", "Park Way", "Well St", "Fair Lane")
_NAMED_WIDTH_PX, _NAMED_STREETS = 20, 6
_PARKS, _PONDS = 0.09, 0.03


class _Paints(NamedTuple):
    """`blocks` are the colours that built-up blocks may take, and `houses` how many stand on each side of a street."""

    blocks: Sequence[str]
    houses: int
    house: str
    road: str
    kerb: str
    green: float


def _paints(look: Look) -> _Paints:
    theme, style = look.theme, look.choices["style"]

    def shade(share: float) -> str:
        return mix(theme.panel, theme.ink, share)

    if theme.dark:
        return _Paints([theme.page], 1, shade(0.04), shade(0.28), shade(0.28), 0.3)
    if style == "modern":
        return _Paints([shade(0.08)], 1, shade(0.15), theme.card, shade(0.36), 0.4)
    if style == "visitor":
        return _Paints(theme.tints, 0, "", theme.card, shade(0.4), 0.42)
    return _Paints([theme.panel], 3, shade(0.26), mix(theme.panel, _SAND, 0.3), shade(0.42), 0.18)


def draw_town(town: Town, page: Look) -> Picture:
    """Only a web map has a night mode. The others are printed on paper, whatever the page around them."""
    is_printed = page.theme.dark and page.choices["style"] != "modern"
    look = replace(page, theme=load_theme("paper")) if is_printed else page
    frame, paints, theme = frame_of(town.canvas), _paints(look), look.theme
    block = math.sqrt(frame.width * frame.height / len(town.junctions))
    width, lines = min(22, round(7 + 0.135 * block)), Outline.line(town.streets)
    elements = [
        *_ground(town, frame, width, paints, look),
        group([path(lines, None, paints.kerb, width + 3), path(lines, None, paints.road, width)], id="streets"),
        # The margin hides the round ends of the streets.
        path(Outline.polygon([frame.grown(24).corners, frame.corners[::-1]]), page.theme.page),
        path(Outline.rect(frame.grown(1)), None, page.theme.ink, 2, id="frame"),
    ]
    if town.cycle_paths:
        elements.append(path(Outline.line(sorted(town.cycle_paths)), None, theme.accent, width * 0.36, id="cycle"))
    elements += [*_arrows(town, width, look), *_street_names(town, width, look), *_footer(town, frame, page)]
    for label, node in sorted(town.places.items()):
        radius, fill = min(16, width * 0.85), _ENDS.get(label, theme.ink)
        discs = path(Outline.ellipse(node, radius + 1), theme.ink), path(Outline.ellipse(node, radius), fill)
        elements.append(
            group([*discs, look.text(label, node, radius * 0.95, "place", ink_on(fill))], id=f"place-{label}")
        )
    return page.page(town.canvas, elements)


def _blocks(town: Town, frame: Box) -> NDArray[Any]:
    ends = [node for node, others in town.neighbours.items() if len(others) == 1]
    rim = sorted({*ends, *frame.corners}, key=lambda point: bearing(frame.centre, point))
    lines = shapely.linestrings(np.array([*town.streets, *pairwise([*rim, rim[0]])], dtype=float))
    blocks = shapely.get_parts(shapely.polygonize(np.asarray(lines)))
    return np.asarray(blocks[np.lexsort(shapely.bounds(blocks).T)])


def _ground(town: Town, frame: Box, width: int, paints: _Paints, look: Look) -> Iterator[Element]:
    """Blocks, some of them parks and ponds, and houses along the streets."""
    rng, blocks = look.stream("ground"), _blocks(town, frame)
    yield path(Outline.rect(frame), paints.blocks[0])
    lots = uniforms(rng, len(blocks))
    is_open = lots < _PARKS + _PONDS
    tints = (lots * 997).astype(int) % len(paints.blocks)
    grounds = [(blocks[~is_open & (tints == at)], color) for at, color in enumerate(paints.blocks) if at]
    grounds.append((blocks[is_open], mix(look.theme.panel, _GREEN, paints.green)))
    ponds = shapely.buffer(shapely.buffer(blocks[lots < _PONDS], -1.3 * width), 0.5 * width, quad_segs=3)
    grounds.append((ponds[~shapely.is_empty(ponds)], mix(look.theme.panel, _BLUE, paints.green + 0.05)))
    yield from (path(Outline.of_geometry(shapes), color) for shapes, color in grounds if len(shapes))
    if not paints.houses:
        return
    ends = np.array(town.streets, dtype=float).view(complex)[..., 0]
    starts, stops = np.concatenate([ends, ends[:, ::-1]]).repeat(paints.houses, axis=0).T
    length, sizes = abs(stops - starts), uniforms(rng, len(starts), 3).T
    plot = np.maximum(length - width - 8, 0) / paints.houses
    first = width / 2 + 4 + plot * (np.arange(len(starts)) % paints.houses)
    last, front = first + plot * (0.6 + 0.3 * sizes[0]), np.full(len(starts), width / 2 + 4)
    back = front + width * (0.45 + 0.6 * sizes[1])
    shapes = np.array([first + 1j * front, last + 1j * front, last + 1j * back, first + 1j * back])
    houses = np.ascontiguousarray((starts + shapes * (stops - starts) / length).T).view(float).reshape(-1, 4, 2)
    in_frame = ((houses > frame[:2]) & (houses < frame[2:])).all(axis=(1, 2))
    built = in_frame & (sizes[2] < 0.8) & (plot > 6)
    built[shapely.STRtree(blocks[is_open]).query(shapely.points(houses.mean(axis=1)), "within")[0]] = False
    yield path(Outline.polygon(houses[built]), paints.house)


def _arrows(town: Town, width: int, look: Look) -> Iterator[Element]:
    shafts, heads = [], []
    for start, end in sorted(town.one_way):
        middle, heading = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), bearing(start, end)
        shafts.append([polar(middle, reach * width, heading) for reach in (-0.6, 0.6)])
        heads.append(arrowhead(shafts[-1][1], heading, 0.45 * width, closed=False, spread=0.65))
    if heads:
        yield path(Outline.line(shafts), None, look.theme.ink, 0.13 * width)
        yield path(Outline.join(heads), None, look.theme.ink, 0.13 * width, id="arrows")


def _street_names(town: Town, width: int, look: Look) -> Iterator[Element]:
    if width < _NAMED_WIDTH_PX:
        return
    rng, taken = look.stream("names"), {frozenset(each) for each in town.one_way | town.cycle_paths}
    long = [each for each in rng.shuffled(town.streets) if math.dist(*each) > 112]
    for (start, end), name in zip(long[:_NAMED_STREETS], rng.shuffled(_NAMES), strict=False):
        if frozenset((start, end)) not in taken:
            middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            yield look.text(name, middle, 10, "street", turn=bearing(start, end))


def _footer(town: Town, frame: Box, look: Look) -> Iterator[Element]:
    """The title, the scale bar and the north arrow."""
    theme, style, y = look.theme, look.choices["style"], frame.y1 + FOOTER_PX / 2
    size = min(21, int((frame.width - town.bar_px - 200) / look.font.width(town.title, 1)))
    yield look.text(town.title, (frame.x0, y), size, "title", align="left", id="title")
    left, quarter = frame.x1 - 150 - town.bar_px, town.bar_px / 4
    if style == "modern":
        bar = [path(Outline.line([(left, y + 12), (left + town.bar_px, y + 12)]), None, theme.ink, 2)]
        ticks = [[(left + at * quarter, y + 3), (left + at * quarter, y + 12)] for at in range(5)]
        bar.append(path(Outline.line(ticks), None, theme.ink, 2))
    else:
        bar = [path(Outline.rect(Box(left, y + 4, left + town.bar_px, y + 14)), theme.card, theme.ink, 1.2)]
        quarters = [Box(left + at * quarter, y + 4, left + (at + 1) * quarter, y + 14).corners for at in (0, 2)]
        bar.append(path(Outline.polygon(quarters), theme.ink))
    yield group(bar, id="scale")
    for at in range(5):
        words = f"{town.bar_metres * at // 4}{' m' * (at == 4)}"
        yield look.text(words, (left + at * quarter, y - 10), 11, "scale", id=f"distance-{at}")
    centre = frame.x1 - 48, y + 3
    tip, tail = polar(centre, 29, town.north), polar(centre, -29, town.north)
    if style == "visitor":
        rose = [polar(centre, 7 if at % 2 else 24, town.north + 45 * at) for at in range(8)]
        yield path(Outline.polygon(rose), theme.card, theme.line, 1.2)
    elif style == "modern":
        yield path(Outline.ellipse(centre, 29), theme.card, theme.line, 1.2)
    yield path(Outline.line([tail, centre]), None, theme.ink, 2)
    yield path(arrowhead(tip, town.north, 29, spread=0.24), theme.accent, id="needle")
    yield look.text("N", polar(centre, 41, town.north), 11, "compass")
