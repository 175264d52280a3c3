"""An SVG of our subset, taken apart for drawing: parsed from its text or, if it was just written, remembered."""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from xml.etree import ElementTree

from trueink.picture import pathdata
from trueink.picture.outline import Outline

SVG = "{http://www.w3.org/2000/svg}"
_PATH = f"{SVG}path"
_GRADIENT = {"gradientUnits"}
_STROKE = {"stroke", "stroke-width", "stroke-opacity", "stroke-linejoin", "stroke-linecap"}
# What each tag may have besides an id and data attributes. None of it is inherited, so no cascade is needed.
_PLAIN = {
    f"{SVG}svg": {"width", "height", "viewBox", "preserveAspectRatio", "baseProfile", "version"},
    f"{SVG}defs": set(),
    f"{SVG}g": set(),
    _PATH: {"d", "fill", "fill-opacity"} | _STROKE,
    f"{SVG}linearGradient": _GRADIENT | {"x1", "y1", "x2", "y2"},
    f"{SVG}radialGradient": _GRADIENT | {"cx", "cy", "r"},
    f"{SVG}stop": {"offset", "stop-color", "stop-opacity"},
}


class NotPlain(Exception):
    """The document has something that only stock CairoSVG draws."""


class Document(NamedTuple):
    """`root` and `paths` are attributes. `outline` joins all paths, of which each has its number of `commands`."""

    root: Mapping[str, str]
    gradients: Sequence[ElementTree.Element]
    paths: Sequence[Mapping[str, str]]
    commands: Sequence[int]
    outline: Outline


# A sample is mostly drawn as soon as it is made, with its two twins at most.
_just_written: deque[tuple[str, Document]] = deque(maxlen=3)


def remember(svg: str, document: Document) -> None:
    _just_written.append((svg, document))


def document_of(svg: str) -> Document:
    """Raises NotPlain for an SVG outside the subset."""
    return next((document for text, document in tuple(_just_written) if text is svg), None) or _parsed(svg)


def _parsed(svg: str) -> Document:
    if "<!" in svg:  # Only CairoSVG's guarded parser may see a DOCTYPE.
        raise NotPlain
    root = ElementTree.fromstring(svg)
    if not all(_is_plain(element.tag, *element.attrib) for element in root.iter()):
        raise NotPlain
    gradients: list[ElementTree.Element] = []
    paths = _paths_in(root, gradients)
    parsed = pathdata.parse([path.get("d", "") for path in paths])
    if parsed is None:
        raise NotPlain
    return Document(root.attrib, gradients, paths, [len(ops) for ops in parsed[0]], parsed[1])


@lru_cache(maxsize=512)
def _is_plain(tag: str, *names: str) -> bool:
    return tag in _PLAIN and all(n in _PLAIN[tag] or n == "id" or n.startswith("data-") for n in names)


def _paths_in(parent: ElementTree.Element, gradients: list[ElementTree.Element]) -> list[dict[str, str]]:
    """The attributes of each path, in paint order. Gradients are noted on the way."""
    paths = []
    for element in parent:
        if element.tag == _PATH and not len(element):
            paths.append(element.attrib)
        elif element.tag == f"{SVG}g":
            paths += _paths_in(element, gradients)
        elif element.tag == f"{SVG}defs" and all(c.get("gradientUnits") == "userSpaceOnUse" for c in element):
            gradients += element
        else:
            raise NotPlain
    return paths
