"""CairoSVG's surface with a short cut for our own subset. The pixels are those of stock `svg2png`.

This is the only module that uses private names of CairoSVG and cairocffi; pyproject.toml pins both.
"""

from functools import lru_cache
from typing import Any
from xml.etree import ElementTree

import numpy as np
from cairocffi import LINE_CAP_ROUND, LINE_JOIN_ROUND, cairo, ffi
from cairosvg.colors import color
from cairosvg.defs import draw_gradient
from cairosvg.parser import Tree
from cairosvg.surface import PNGSurface

from trueink.picture import pathdata
from trueink.picture.geometry import commands

_SVG = "{http://www.w3.org/2000/svg}"
_PATH = f"{_SVG}path"
_GRADIENT = {"gradientUnits"}
_STROKE = {"stroke", "stroke-width", "stroke-opacity", "stroke-linejoin", "stroke-linecap"}
# What each tag may have besides an id and data attributes. None of it is inherited, so no cascade is needed.
_PLAIN = {
    f"{_SVG}svg": {"width", "height", "viewBox", "preserveAspectRatio", "baseProfile", "version"},
    f"{_SVG}defs": set(),
    f"{_SVG}g": set(),
    _PATH: {"d", "fill", "fill-opacity"} | _STROKE,
    f"{_SVG}linearGradient": _GRADIENT | {"x1", "y1", "x2", "y2"},
    f"{_SVG}radialGradient": _GRADIENT | {"cx", "cy", "r"},
    f"{_SVG}stop": {"offset", "stop-color", "stop-opacity"},
}
_CAIRO_COMMAND = np.zeros(128, dtype=np.int32)
_CAIRO_COMMAND[[ord("M"), ord("L"), ord("C"), ord("Z")]] = 0, 1, 2, 3
_rgba = lru_cache(maxsize=4096)(color)


class _NotPlain(Exception):
    """The document has something that only stock CairoSVG draws."""


class _Node(dict[str, str]):
    """The little of CairoSVG's node that its surface and gradients read."""

    url = None

    def __init__(self, element: ElementTree.Element, *, deep: bool = True) -> None:
        super().__init__(element.attrib)
        self.element, self.tag = element, element.tag.removeprefix(_SVG)
        self.children = [_Node(child) for child in element] if deep else []


@lru_cache(maxsize=512)
def _is_plain(tag: str, *names: str) -> bool:
    return tag in _PLAIN and all(n in _PLAIN[tag] or n == "id" or n.startswith("data-") for n in names)


def _cairo_paths(paths: list[dict[str, str]]) -> tuple[Any, list[int]]:
    """All outlines as one array of cairo_path_data_t, and the slot at which each ends."""
    parsed = pathdata.parse([path.get("d", "") for path in paths])
    if parsed is None:
        raise _NotPlain
    letters, counts = commands(parsed[1].ops)
    ends = (counts + 1).cumsum()
    headers = ends - counts - 1
    slots = np.empty(ends[-1], dtype=complex)
    is_point = np.ones(len(slots), dtype=bool)
    is_point[headers] = False
    slots[is_point] = parsed[1].xy.view(complex).ravel()
    fields = slots.view(np.int32)
    fields[4 * headers], fields[4 * headers + 1] = _CAIRO_COMMAND[letters], counts + 1
    last_commands = np.cumsum([len(ops) for ops in parsed[0]]) - 1
    return ffi.from_buffer("cairo_path_data_t[]", slots), ends[last_commands].tolist()


class _PlainSurface(PNGSurface):  # type: ignore[misc]
    def draw(self, root: _Node) -> None:
        if not all(_is_plain(element.tag, *element.attrib) for element in root.element.iter()):
            raise _NotPlain
        self._paint(self._paths_in(root.element))

    def _paths_in(self, parent: ElementTree.Element) -> list[dict[str, str]]:
        """The attributes of each path, in paint order. Gradients are noted on the way."""
        paths = []
        for element in parent:
            if element.tag == _PATH and not len(element):
                paths.append(element.attrib)
            elif element.tag == f"{_SVG}g":
                paths += self._paths_in(element)
            elif element.tag == f"{_SVG}defs" and all(c.get("gradientUnits") == "userSpaceOnUse" for c in element):
                self.gradients |= {f"url(#{gradient.get('id')})": _Node(gradient) for gradient in element}
            else:
                raise _NotPlain
        return paths

    def _paint(self, paths: list[dict[str, str]]) -> None:
        slots, ends = _cairo_paths(paths)
        self.context.set_line_join(LINE_JOIN_ROUND)
        self.context.set_line_cap(LINE_CAP_ROUND)
        context, outline = self.context._pointer, ffi.new("cairo_path_t *")
        for path, start, end in zip(paths, [0, *ends], ends, strict=False):
            outline.data, outline.num_data = slots + start, end - start
            cairo.cairo_new_path(context)
            cairo.cairo_append_path(context, outline)
            if (fill := path.get("fill", "black")) != "none":
                self._set_source(fill, path.get("fill-opacity", "1"))
                cairo.cairo_fill_preserve(context)
            if "stroke" in path:
                width = path.get("stroke-width", "1")
                if not path.get("stroke-linejoin") == path.get("stroke-linecap") == "round":
                    raise _NotPlain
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
            raise _NotPlain


def draw(svg: str, width: int, height: int) -> Any:
    """A cairo image surface with the SVG drawn on it."""
    size = {"output_width": width, "output_height": height}
    # Only CairoSVG's guarded parser may see a DOCTYPE.
    if "<!" not in svg:
        try:
            return _PlainSurface(_Node(ElementTree.fromstring(svg), deep=False), None, 96, **size).cairo
        except (_NotPlain, ValueError):  # ValueError: a number with a unit
            pass
    return PNGSurface(Tree(bytestring=svg.encode(), unsafe=False), None, 96, **size).cairo
