"""SVG text back to a picture. It may come from a stranger, so all outside our own subset is refused."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NoReturn
from xml.parsers import expat

from trueink.errors import DataError
from trueink.picture import pathdata
from trueink.picture.element import Element, Picture
from trueink.picture.outline import Outline
from trueink.picture.paint import Gradient, Paint

MAX_BYTES = 8 * 2**20
MAX_DEPTH = 64

_NUMBER = r"-?[0-9]{1,4}(?:\.[0-9]{1,2})?"
_SHARE = r"[01]|0\.[0-9]{1,2}"
_COLOR = r"#[0-9a-f]{6}"
_SIDE = r"[1-9][0-9]{0,3}"
_ID = r"[A-Za-z][A-Za-z0-9_-]{0,127}"
_FACT = re.compile(r"data-[a-z][a-z0-9-]*")
_GRADIENT_PLACES = {"linearGradient": ("x1", "y1", "x2", "y2"), "radialGradient": ("cx", "cy", "r")}
_CHILDREN = {
    "": {"svg"},
    "svg": {"defs", "g", "path"},
    "g": {"g", "path"},
    "defs": set(_GRADIENT_PLACES),
    **{tag: {"stop"} for tag in _GRADIENT_PLACES},
}
_ROOT_CONSTANTS = {
    "xmlns": "http://www.w3.org/2000/svg",
    "xmlns:ev": "http://www.w3.org/2001/xml-events",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
    "baseProfile": "full",
    "version": "1.1",
}


def _refuse(reason: str) -> NoReturn:
    raise DataError(f"Not an SVG that trueink can read: {reason}.")


@dataclass
class _Tag:
    """An XML element. Its attributes are taken one by one, and none may be left over."""

    name: str
    attributes: dict[str, str]
    children: list["_Tag"] = field(default_factory=list)

    def take(self, name: str, pattern: str, default: str | None = None) -> str:
        if name not in self.attributes:
            return _refuse(f"<{self.name}> lacks {name}") if default is None else default
        value = self.attributes.pop(name)
        if not re.fullmatch(pattern, value):
            _refuse(f"<{self.name}> has {name}={value[:60]!r}")
        return value

    def take_facts(self) -> dict[str, str]:
        names = [name for name in self.attributes if _FACT.fullmatch(name)]
        return {name.removeprefix("data-"): value for name in names if (value := self.attributes.pop(name))}

    def finish(self) -> None:
        for name in self.attributes:
            _refuse(f"<{self.name}> has the attribute {name[:60]!r}")


def read_svg(svg: str) -> Picture:
    """The picture that `write_svg` wrote. Raises DataError for anything else."""
    root, paths = _parse(svg)
    width, height = (int(root.take(side, _SIDE)) for side in ("width", "height"))
    root.take("viewBox", f"0 0 {width} {height}")
    root.take("preserveAspectRatio", "none")
    for name, value in _ROOT_CONSTANTS.items():
        root.take(name, re.escape(value), "")
    facts = root.take_facts()
    root.finish()
    gradients: dict[str, Gradient] = {}
    for defs in (tag for tag in root.children if tag.name == "defs"):
        defs.finish()
        gradients |= {f"url(#{tag.take('id', _ID)})": _gradient(tag) for tag in defs.children}
    outlines = _outlines([tag.attributes.pop("d", "") for tag in paths])
    ids: set[str] = set()

    def element(tag: _Tag) -> Element:
        id, facts = tag.take("id", _ID, ""), tag.take_facts()
        if id and (id in ids or re.fullmatch(r"gradient-\d+", id)):
            _refuse(f"the id {id!r} is taken")
        ids.add(id)
        if tag.name == "path":
            made = Element(id, facts, (), next(outlines), _paint(tag, gradients))
        else:
            made = Element(id, facts, tuple(map(element, tag.children)) or _refuse("a group is empty"))
        tag.finish()
        return made

    return Picture(width, height, tuple(element(tag) for tag in root.children if tag.name != "defs"), facts)


def _parse(svg: str) -> tuple[_Tag, list[_Tag]]:
    """The root tag, and every path in document order."""
    if len(svg) > MAX_BYTES or len(source := svg.encode(errors="surrogatepass")) > MAX_BYTES:
        _refuse(f"it is larger than the limit of {MAX_BYTES // 2**20} MB")
    stack, paths = [_Tag("", {})], []

    def start(name: str, attributes: dict[str, str]) -> None:
        if name not in _CHILDREN.get(stack[-1].name, ()):
            _refuse(f"<{name[:60]}> is not allowed in <{stack[-1].name or 'the document'}>")
        if len(stack) > MAX_DEPTH:
            _refuse(f"it is nested deeper than the limit of {MAX_DEPTH} levels")
        tag = _Tag(name, attributes)
        stack[-1].children.append(tag)
        stack.append(tag)
        if name == "path":
            paths.append(tag)

    parser = expat.ParserCreate("utf-8")
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = lambda data: data.isspace() or _refuse("it has text outside its tags")
    parser.StartDoctypeDeclHandler = lambda *_: _refuse("it has a DOCTYPE, which could declare entities")
    parser.ProcessingInstructionHandler = lambda *_: _refuse("it has a processing instruction")
    try:
        parser.Parse(source, True)
    except expat.ExpatError as error:
        _refuse(f"it is not well-formed XML ({error})")
    return stack[0].children[0], paths or _refuse("it has no path")


def _outlines(data: list[str]) -> Iterator[Outline]:
    letters, joined = pathdata.parse(data) or _refuse(
        f"path data must be absolute M, L, C and Z, with coordinates under {pathdata.COORDINATE_LIMIT}, to 0.01"
    )
    joined.xy.flags.writeable = False
    end = 0
    for ops in letters:
        start, end = end, end + len(ops) + 2 * ops.count("C") - ops.count("Z")
        yield Outline(ops, joined.xy[start:end])


def _paint(tag: _Tag, gradients: dict[str, Gradient]) -> Paint:
    fill = tag.take("fill", rf"none|{_COLOR}|url\(#{_ID}\)")
    if fill.startswith("url") and fill not in gradients:
        _refuse(f"the fill {fill} is not defined")
    stroke, width = tag.take("stroke", _COLOR, ""), 0.0
    if stroke:
        width = float(tag.take("stroke-width", f"(?!-){_NUMBER}"))
        tag.take("stroke-linejoin", "round")
        tag.take("stroke-linecap", "round")
    opacities = (float(tag.take(f"{part}-opacity", _SHARE, "1")) for part in ("fill", "stroke"))
    return Paint(None if fill == "none" else gradients.get(fill, fill), stroke or None, width, *opacities)


def _gradient(tag: _Tag) -> Gradient:
    tag.take("gradientUnits", "userSpaceOnUse")
    where = tuple(float(tag.take(name, _NUMBER)) for name in _GRADIENT_PLACES[tag.name])
    stops = tuple(
        (
            float(s.take("offset", _SHARE)),
            s.take("stop-color", _COLOR),
            float(s.take("stop-opacity", _SHARE, "1")),
        )
        for s in tag.children
    )
    for finished in (tag, *tag.children):
        finished.finish()
    return Gradient(where, stops)
