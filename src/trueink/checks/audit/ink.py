"""How far annotations lie from the ink of their witnesses.

Only the SVG text and stock CairoSVG are used here, so a fault in our geometry or our quicker drawing cannot hide.
"""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from trueink.frames import FRAMES, parts
from trueink.picture import Box
from trueink.picture.ink import WITHIN
from trueink.records.reframe import reframed

SCALES = (1, 4)
_NUMBER = re.compile(r"-?[\d.]+")


def ink_errors(svg: str, record: Mapping[str, Any]) -> list[float]:
    """At each of SCALES, the worst distance from an annotation to its ink, in that raster's pixels."""
    kind, width, height = record["annotation_gt"]["type"], record["width"], record["height"]
    nodes = {node.get("id"): node for node in ElementTree.fromstring(svg).iter()}
    ids = parts(kind, record["witness_ids"])
    if not nodes.keys() >= set(ids):
        return [math.inf] * len(SCALES)
    named = record["trace"]["projected_annotation"]["anchors"]
    anchors = parts(kind, named) if named else [None] * len(ids)
    alone = {id: _alone(nodes[id], nodes, Box(0, 0, width, height)) for id in dict.fromkeys(ids)}
    worst = []
    for scale in SCALES:
        scaled = record if scale == 1 else reframed(record, (width * scale, height * scale), FRAMES["pixel"])
        inked = {id: _inked(document, window, scale) for id, (document, window) in alone.items()}
        marks = zip(parts(kind, scaled["annotation_gt"]["value"]), anchors, ids, strict=True)
        gaps = [_distance(mark, anchor, inked[id], alone[id][1], scale) for mark, anchor, id in marks]
        worst.append(max(gaps, default=0.0))
    return worst


def _alone(witness: ElementTree.Element, nodes: Mapping[Any, ElementTree.Element], canvas: Box) -> tuple[bytes, Box]:
    """An SVG of the witness alone, and the window of the canvas that it shows.

    The window owes nothing to the annotation. It holds every control point and stroke, and so all of the ink.
    """
    paths = [node for node in witness.iter() if "d" in node.attrib]
    xy = np.array(_NUMBER.findall(" ".join(path.attrib["d"] for path in paths)), dtype=float).reshape(-1, 2)
    margin = 2 + max(float(path.get("stroke-width", 0)) for path in paths)
    low = np.clip(np.floor(xy.min(axis=0) - margin), 0, (canvas.x1 - 1, canvas.y1 - 1))
    high = np.clip(np.ceil(xy.max(axis=0) + margin), 1, (canvas.x1, canvas.y1))
    window = Box(*low.tolist(), *high.tolist())
    root = ElementTree.Element("svg", viewBox=f"{window.x0} {window.y0} {window.width} {window.height}")
    fills = dict.fromkeys(path.get("fill", "") for path in paths)
    root.extend([*(nodes[fill[5:-1]] for fill in fills if fill.startswith("url(#")), witness])
    return ElementTree.tostring(root), window


def _inked(document: bytes, window: Box, scale: int) -> NDArray[np.bool_]:
    from cairosvg.parser import Tree
    from cairosvg.surface import PNGSurface

    width, height = int(window.width * scale), int(window.height * scale)
    # This is `svg2png` without the encoding.
    surface = PNGSurface(Tree(bytestring=document), None, 96, output_width=width, output_height=height).cairo
    surface.flush()
    return np.frombuffer(surface.get_data(), dtype=np.uint32).reshape(height, width).astype(bool)


def _distance(mark: Sequence[float], anchor: str | None, inked: NDArray[np.bool_], window: Box, scale: int) -> float:
    columns, rows = np.flatnonzero(inked.any(axis=0)), np.flatnonzero(inked.any(axis=1))
    if not len(rows):
        return math.inf
    within = np.reshape(mark, (-1, 2)) - (window.x0 * scale, window.y0 * scale)
    corners = np.array([(columns[0], rows[0]), (columns[-1] + 1, rows[-1] + 1)])
    if anchor is None:
        gap = np.abs(within - corners).max()
    elif anchor == "centre":
        gap = np.hypot(*(within[0] - corners.mean(axis=0)))
    elif shares := WITHIN.fullmatch(anchor):
        gap = np.abs(within[0] - corners[0] - np.array(shares.groups(), dtype=float) * (corners[1] - corners[0])).max()
    else:  # A vertex or an end must lie on the ink.
        gap = np.hypot(*np.maximum(np.abs(np.argwhere(inked)[:, ::-1] + 0.5 - within) - 0.5, 0).T).min()
    return round(float(gap), 3)
