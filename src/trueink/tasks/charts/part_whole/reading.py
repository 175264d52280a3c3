"""Reads a breakdown as a viewer does: a part's series from its colour, and its size from the ticks or the grid."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from trueink.authoring import Ink, Mark, Misread, Reading, Spot, sole
from trueink.kit.fills import FillKey
from trueink.kit.legends import read_legend
from trueink.picture.outline import bearing
from trueink.tasks.charts.dials import TICK_PX, read_dial
from trueink.tasks.charts.part_whole.content import Breakdown, Part, Whole


class SeenWhole(NamedTuple):
    whole: Whole
    label: Mark
    spots: Sequence[Spot]


def read(ink: Ink) -> Reading:
    keys, note = read_legend(ink), ink.one("note").text
    series = tuple(sorted(keys, key=lambda name: keys[name].swatch.centre[::-1]))
    key, cell = FillKey({name: each.swatch for name, each in keys.items()}), 0
    if scale := re.fullmatch(r"Each tick is ([\d.]+)% of its circle. Amounts are in (.+)\.", note):
        form, found = "pies", list(_pies(ink, key, series[0], float(scale[1])))
    elif scale := re.fullmatch(r"Each tick is (\d+) (.+)\.", note):
        form, found = "rings", list(_rings(ink, key, int(scale[1])))
    elif scale := re.fullmatch(r"Each cell is (\d+) (.+)\.", note):
        form, found = "treemap", list(_treemap(ink, key, cell := int(scale[1])))
    else:
        raise Misread(f"the note {note!r} gives no scale")
    chart = Breakdown("", scale[2], form, series, tuple(each.whole for each in found), cell)
    places: dict[str, Mark | Spot] = {name: each.label for name, each in keys.items()}
    for index, (whole, label, spots) in enumerate(found):
        places |= {whole.name: label, f"name-{index}": label}
        places |= {chart.part_id(index, part.series): spot for part, spot in zip(whole.parts, spots, strict=True)}
    return Reading(chart, places)


def _pies(ink: Ink, key: FillKey, first: str, percent: float) -> Iterator[SeenWhole]:
    slices, names, givens = ink.all("part"), ink.all("name"), ink.all("given")
    for dial in sorted(map(read_dial, ink.all("rim")), key=lambda each: (round(each.centre[1]), each.centre[0])):
        x, foot = dial.centre[0], dial.centre[1] + dial.radius + TICK_PX
        (label, *given) = (m for m in (*names, *givens) if abs(m.centre[0] - x) < 4 and 0 < m.centre[1] - foot < 45)
        own = [
            m
            for m in slices
            if dial.holds(m) and abs(m.centre[0] - x) < dial.radius > abs(m.centre[1] - dial.centre[1])
        ]
        laid = [(Part(key.series_of(mark), span.size), dial.middle(span, mark)) for span, mark in dial.tiling(own)]
        turn = next((index for index, (part, _) in enumerate(laid) if part.series == first), 0)
        parts, spots = zip(*laid[turn:], *laid[:turn], strict=True)
        named, _, amount = (given[0] if given else label).text.rpartition(": ")
        worth, rest = divmod(int(amount.replace(",", "")), dict(parts).get(named, 1) if given else dial.ticks)
        if rest or abs(percent * dial.ticks - 100) > 1e-6:
            raise Misread(f"the ticks of {label.text!r} do not fit its caption and the note")
        yield SeenWhole(Whole(label.text, worth, parts, named) if given else Whole(named, worth, parts), label, spots)


def _rings(ink: Ink, key: FillKey, worth: int) -> Iterator[SeenWhole]:
    dial = read_dial(ink.one("rim"))
    outer, names = dial.tiling(ink.all("part")), ink.all("name")
    for (start, size), _ in dial.tiling(ink.all("sector")):
        sweep = 360 * size / dial.ticks
        label = sole((n for n in names if (bearing(dial.centre, n.centre) - dial.angle(start)) % 360 < sweep), "name")
        own = [(span, mark) for span, mark in outer if start <= span.start < start + size]
        whole = Whole(label.text, worth, tuple(Part(key.series_of(mark), span.size) for span, mark in own))
        if whole.ticks != size:
            raise Misread(f"the parts of {label.text!r} do not fill its sector")
        yield SeenWhole(whole, label, [dial.middle(*each) for each in own])


def _treemap(ink: Ink, key: FillKey, cell: int) -> Iterator[SeenWhole]:
    ends = np.concatenate([grid.outline.xy for grid in ink.all("grid")])
    xs, ys = (sorted(set(values)) for values in ends.T.tolist())
    if np.ptp(np.diff(xs)) or np.ptp(np.diff(ys)):
        raise Misread("the treemap's cells are not all alike")
    tiles = {mark: mark.outline.hull_box for mark in ink.all("part")}
    if any({x0, x1} - set(xs) or {y0, y1} - set(ys) for x0, y0, x1, y1 in tiles.values()):
        raise Misread("a tile ends between gridlines")
    for label in ink.all("name"):
        own = {mark: box for mark, box in tiles.items() if box.x0 < label.centre[0] < box.x1}
        if len(widths := {xs.index(box.x1) - xs.index(box.x0) for box in own.values()}) != 1:
            raise Misread(f"the tiles of {label.text!r} make no column")
        parts = tuple(Part(key.series_of(mark), ys.index(box.y1) - ys.index(box.y0)) for mark, box in own.items())
        yield SeenWhole(Whole(label.text, cell * widths.pop(), parts), label, [mark.at(mark.centre) for mark in own])
