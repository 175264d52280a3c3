"""The Sankey scene, and its reader. A ribbon joins the bars that its ends touch, and carries what the key says."""

from dataclasses import replace
from itertools import groupby
from typing import Annotated

import numpy as np

from trueink.authoring import Axis, Ink, Mark, Misread, Reading, Scene, Spot, TaskParams, sole
from trueink.tasks.charts.sankey.content import Sankey, edits, node_place, ribbon_place
from trueink.tasks.charts.sankey.drawing import STYLES, draw

_SLACK_PX = 0.6


class Params(TaskParams):
    style: Annotated[str, Axis("Where the diagram might have appeared.", STYLES, look=True)]


def read(ink: Ink) -> Reading:
    key = {int(piece.text): piece.outline.hull_box.height for piece in ink.all("key")}
    step, bars = min(key), {node: node.outline.hull_box for node in ink.all("node")}
    if any(abs(height - key[step] * amount / step) > _SLACK_PX for amount, height in key.items()):
        raise Misread("the key is not to one scale")

    def touched(x: float, y: float, half_width: float) -> str:
        reach = half_width - _SLACK_PX
        beside = (node for node, bar in bars.items() if min(abs(bar.x0 - x), abs(bar.x1 - x)) < _SLACK_PX)
        return sole(
            (n for n in beside if bars[n].y0 <= y - reach and y + reach <= bars[n].y1), "bar at a ribbon's end"
        ).text

    places: dict[str, Mark | Spot] = {node_place(node.text): node for node in bars}
    widths = {}
    for ribbon in ink.all("ribbon"):
        upper, lower = np.split(ribbon.outline.xy, 2)
        across, middle = np.hypot(*(upper - lower[::-1]).T), ((upper + lower[::-1]) / 2).tolist()
        width = round(across[0] / key[step])
        if abs(across - width * key[step]).max() > _SLACK_PX:
            raise Misread(f"{ribbon} does not keep to a width of the key")
        (x0, y0), (x1, y1) = middle[0], middle[-1]
        joined = touched(x0, y0, across[0] / 2), touched(x1, y1, across[0] / 2)
        widths[joined], places[ribbon_place(joined)] = width, ribbon.at((x1, y1))
    ordered = sorted(bars, key=lambda node: bars[node][:2])
    columns = tuple(tuple(node.text for node in nodes) for _, nodes in groupby(ordered, lambda node: bars[node].x0))
    unit = ink.one("unit").text.removeprefix("Flow in ")
    return Reading(Sankey(ink.one("title").text, unit, step, columns, widths), places)


SCENE = Scene(
    version=1,
    params=Params,
    draw=draw,
    read=read,
    edits=edits,
    shown=lambda sankey: replace(sankey, stages=(), spread=False),
    dense=True,
)
