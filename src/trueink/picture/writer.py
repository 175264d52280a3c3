"""A picture as SVG text, in the subset on which CairoSVG and browsers agree."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any
from xml.etree import ElementTree

import svgwrite
from svgwrite.container import Group
from svgwrite.path import Path

from trueink.picture import pathdata
from trueink.picture.document import Document, remember
from trueink.picture.element import Element, Picture
from trueink.picture.outline import Outline
from trueink.picture.paint import Gradient, Paint

_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;", "\n": "&#10;", "\t": "&#09;"}
)


def write_svg(picture: Picture) -> str:
    drawing = svgwrite.Drawing(size=(picture.width, picture.height), debug=False)
    drawing.update({"viewBox": f"0 0 {picture.width} {picture.height}", "preserveAspectRatio": "none"})
    drawing.update(_data(picture.facts))
    gradients: dict[Gradient, str] = {}
    outline = Outline.join([path.outline for path in picture.paths]).rounded()
    commands = [len(path.outline.ops) for path in picture.paths]
    _add(drawing, picture.elements, iter(pathdata.write(outline, commands)), gradients)
    for gradient, id in gradients.items():
        drawing.defs.add(_gradient_node(drawing, gradient, id))
    root = drawing.get_xml()
    svg = _as_text(root)
    if commands:
        paths = [path.attrib for path in root.iter("path")]
        remember(svg, Document(root.attrib, root.findall("defs/*"), paths, commands, outline))
    return svg


@lru_cache(maxsize=4096)
def _attribute(name: str, value: str) -> str:
    return f' {name}="{value.translate(_ESCAPES)}"'


def _as_text(node: ElementTree.Element) -> str:
    """What `ElementTree.tostring` gives, in half the time, and with a tag a line to keep diffs readable."""
    attributes = "".join([f' d="{value}"' if name == "d" else _attribute(name, value) for name, value in node.items()])
    if not len(node):
        return f"<{node.tag}{attributes} />\n"
    return f"<{node.tag}{attributes}>\n{''.join(map(_as_text, node))}</{node.tag}>\n"


def _add(parent: Any, elements: Iterable[Element], path_data: Iterator[str], gradients: dict[Gradient, str]) -> None:
    for element in elements:
        if element.children:
            node = Group(factory=parent)
            _add(node, element.children, path_data, gradients)
        else:
            node = Path(next(path_data), factory=parent)
            node.attribs.update(_paint_attributes(element.paint))
            if isinstance(fill := element.paint.fill, Gradient):
                node.attribs["fill"] = f"url(#{gradients.setdefault(fill, f'gradient-{len(gradients)}')})"
        if element.id:
            node.attribs["id"] = element.id
        if element.facts:
            node.attribs.update(_data(element.facts))
        parent.elements.append(node)


def _data(facts: Mapping[str, str]) -> dict[str, str]:
    return {f"data-{name}": value for name, value in facts.items()}


@lru_cache(maxsize=4096)
def _paint_attributes(paint: Paint) -> dict[str, str]:
    attributes = {"fill": paint.fill if isinstance(paint.fill, str) else "none"}
    if paint.stroke:
        attributes |= {"stroke": paint.stroke, "stroke-width": f"{paint.width:g}"}
        attributes |= {"stroke-linejoin": "round", "stroke-linecap": "round"}
    if paint.fill_opacity != 1:
        attributes["fill-opacity"] = f"{paint.fill_opacity:g}"
    if paint.stroke_opacity != 1:
        attributes["stroke-opacity"] = f"{paint.stroke_opacity:g}"
    return attributes


def _gradient_node(drawing: Any, gradient: Gradient, id: str) -> Any:
    where = [f"{value:g}" for value in gradient.where]
    make = drawing.linearGradient if len(where) == 4 else drawing.radialGradient
    node = make(where[:2], where[2:] if len(where) == 4 else where[2], id=id, gradientUnits="userSpaceOnUse")
    for offset, color, opacity in gradient.stops:
        node.add_stop_color(f"{offset:g}", color, None if opacity == 1 else f"{opacity:g}")
    return node
