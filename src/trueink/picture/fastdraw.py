"""CairoSVG's surface with a short cut for our own subset. The pixels are those of stock `svg2png`.

This is the only module that uses private names of CairoSVG and cairocffi; pyproject.toml pins both.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any
from xml.etree import ElementTree

import numpy as np
from cairocffi import LINE_CAP_ROUND, LINE_JOIN_ROUND, cairo, ffi
from cairosvg.colors import color
from cairosvg.defs import draw_gradient
from cairosvg.parser import Tree
from cairosvg.surface import PNGSurface

from trueink.picture.document import SVG, Document, NotPlain, document_of
from trueink.picture.geometry import commands

_CAIRO_COMMAND = np.zeros(128, dtype=np.int32)
_CAIRO_COMMAND[[ord("M"), ord("L"), ord("C"), ord("Z")]] = 0, 1, 2, 3
_rgba = lru_cache(maxsize=4096)(color)


class _Node(dict[str, str]):
    """The little of CairoSVG's node that its surface and gradients read."""

    url = None

    def __init__(self, tag: str, attributes: Mapping[str, str], children: Iterable[ElementTree.Element] = ()) -> None:
        super().__init__(attributes)
        self.tag = tag.removeprefix(SVG)
        self.children = [_Node(child.tag, child.attrib) for child in children]


def _cairo_paths(document: Document) -> tuple[Any, list[int]]:
    """All outlines as one array of cairo_path_data_t, and the slot at which each ends."""
    letters, counts = commands(document.outline.ops)
    ends = (counts + 1).cumsum()
    headers = ends - counts - 1
    slots = np.empty(ends[-1], dtype=complex)
    is_point = np.ones(len(slots), dtype=bool)
    is_point[headers] = False
    slots[is_point] = np.ascontiguousarray(document.outline.xy).view(complex).ravel()
    fields = slots.view(np.int32)
    fields[4 * headers], fields[4 * headers + 1] = _CAIRO_COMMAND[letters], counts + 1
    return ffi.from_buffer("cairo_path_data_t[]", slots), ends[np.cumsum(document.commands) - 1].tolist()


class _PlainSurface(PNGSurface):  # type: ignore[misc]
    def __init__(self, document: Document, **size: int) -> None:
        self._document = document
        super().__init__(_Node("svg", document.root), None, 96, **size)

    def draw(self, _root: _Node) -> None:
        self.gradients |= {f"url(#{g.get('id')})": _Node(g.tag, g.attrib, g) for g in self._document.gradients}
        slots, ends = _cairo_paths(self._document)
        self.context.set_line_join(LINE_JOIN_ROUND)
        self.context.set_line_cap(LINE_CAP_ROUND)
        context, outline = self.context._pointer, ffi.new("cairo_path_t *")
        for path, start, end in zip(self._document.paths, [0, *ends], ends, strict=False):
            outline.data, outline.num_data = slots + start, end - start
            cairo.cairo_new_path(context)
            cairo.cairo_append_path(context, outline)
            if (fill := path.get("fill", "black")) != "none":
                self._set_source(fill, path.get("fill-opacity", "1"))
                cairo.cairo_fill_preserve(context)
            if "stroke" in path:
                width = path.get("stroke-width", "1")
                if not path.get("stroke-linejoin") == path.get("stroke-linecap") == "round":
                    raise NotPlain
                self._set_source(path["stroke"], path.get("stroke-opacity", "1"))
                cairo.cairo_set_line_width(context, float(width))
                cairo.cairo_stroke(context)
        self.context._check_status()

    def _set_source(self, paint: str, opacity: str) -> None:
        if paint.startswith("#"):
            cairo.cairo_set_source_rgba(self.context._pointer, *_rgba(paint, float(opacity)))
        elif paint in self.gradients:
            draw_gradient(self, None, paint, float(opacity))
        else:
            raise NotPlain


def draw(svg: str, width: int, height: int) -> Any:
    """A cairo image surface with the SVG drawn on it."""
    size = {"output_width": width, "output_height": height}
    try:
        return _PlainSurface(document_of(svg), **size).cairo
    except (NotPlain, ValueError):  # ValueError: a number with a unit
        return PNGSurface(Tree(bytestring=svg.encode(), unsafe=False), None, 96, **size).cairo
