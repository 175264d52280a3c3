"""Elements, and the picture that is an ordered tree of them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from trueink.caching import cached_property
from trueink.picture import geometry
from trueink.picture.outline import Array, Box, Outline, Point, as_rows
from trueink.picture.paint import Gradient, Paint, checked_color

ID = re.compile(r"(?!gradient-\d+\Z)[A-Za-z][A-Za-z0-9_-]{0,127}")
_NO_OUTLINE = Outline.join(())
_NO_PAINT = Paint()


@dataclass(frozen=True)
class Element:
    """A painted path, or a group of elements. Made by `path` and `group`.

    `facts` become `data-*` attributes. `certified` names those that a scene's reader may believe: see `certify`.
    """

    id: str = ""
    facts: Mapping[str, str] = field(default_factory=dict)
    children: tuple["Element", ...] = ()
    outline: Outline = field(default_factory=lambda: _NO_OUTLINE)
    paint: Paint = _NO_PAINT
    certified: tuple[str, ...] = field(default=(), compare=False)

    def __hash__(self) -> int:
        return hash(self.id)

    def walk(self) -> list["Element"]:
        return _in_paint_order([self])

    @property
    def paths(self) -> list["Element"]:
        return [element for element in self.walk() if not element.children] if self.children else [self]

    @cached_property
    def geometry(self) -> BaseGeometry:
        """All that the element covers, strokes included."""
        if self.children:
            return shapely.union_all([child.geometry for child in self.children])
        return geometry.ink(self.outline, self.paint)

    @cached_property
    def box(self) -> Box:
        """The bounds of `geometry`, which need not be built to find them."""
        paths = self.paths
        _measure(paths)
        return Box.enclosing(path.box for path in paths)

    @property
    def centre(self) -> Point:
        return self.box.centre


def _in_paint_order(elements: Iterable[Element]) -> list[Element]:
    """These elements and all inside them."""
    found = []
    for element in elements:
        found.append(element)
        if element.children:
            found += _in_paint_order(element.children)
    return found


def _measure(paths: Sequence[Element]) -> None:
    """Fill the `box` cache of many paths with one vectorized call."""
    if unmeasured := [path for path in paths if "box" not in vars(path)]:
        boxes = geometry.bounds([path.outline for path in unmeasured], [path.paint for path in unmeasured])
        for path, box in zip(unmeasured, boxes.tolist(), strict=True):
            vars(path)["box"] = Box(*box)


def _facts(facts: Mapping[str, object]) -> dict[str, str]:
    return {name.replace("_", "-"): str(value) for name, value in facts.items() if value not in (None, "")}


def _checked_id(id: str) -> str:
    if id and not ID.fullmatch(id):
        raise ValueError(f"The id {id!r} must be a letter and then up to 127 letters, digits, '-' or '_'.")
    return id


def path(
    outline: Outline,
    fill: str | Gradient | None = None,
    stroke: str | None = None,
    width: float = 1.0,
    *,
    opacity: float = 1.0,
    stroke_opacity: float = 1.0,
    id: str = "",
    **facts: object,
) -> Element:
    """A painted outline, in final pixels. Here, and only here, its points round to 0.01."""
    if not outline.ops or not (fill or stroke):
        raise ValueError(f"Path {id!r} would leave no ink: it needs an outline, and a fill or a stroke.")
    try:
        paint = _paint(fill, stroke, width, opacity, stroke_opacity)
    except ValueError as error:
        raise ValueError(f"Path {id!r}: {error}") from None
    return Element(_checked_id(id), _facts(facts) if facts else {}, (), outline.rounded(), paint)


@lru_cache(maxsize=4096)
def _paint(
    fill: str | Gradient | None, stroke: str | None, width: float, opacity: float, stroke_opacity: float
) -> Paint:
    """The paint as it will be read back from the SVG."""
    return Paint(
        checked_color(fill) if isinstance(fill, str) else fill,
        checked_color(stroke) if stroke else None,
        round(float(width), 2) if stroke else 0.0,
        round(float(opacity), 2) if fill else 1.0,
        round(float(stroke_opacity), 2) if stroke else 1.0,
    )


def group(children: Iterable[Element], *, id: str = "", **facts: object) -> Element:
    members = tuple(children)
    if not members:
        raise ValueError(f"Group {id!r} is empty.")
    return Element(_checked_id(id), _facts(facts), members, _NO_OUTLINE)


def certify(element: Element, **facts: object) -> Element:
    """The element with facts that a reader may believe without working them out from outlines.

    Only the function that made the ink may call this, with the very arguments that it drew from, and a test must
    hold that function to its pixels. `text` does so for its words. A scene's `draw` never calls it.
    """
    sure = _facts(facts)
    known = (*element.certified, *sure)
    return Element(element.id, {**element.facts, **sure}, element.children, element.outline, element.paint, known)


@dataclass(frozen=True)
class Picture:
    """An immutable, ordered tree of elements. The first is the opaque background."""

    width: int
    height: int
    elements: tuple[Element, ...]
    facts: Mapping[str, str] = field(default_factory=dict)

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def walk(self) -> list[Element]:
        return _in_paint_order(self.elements)

    @cached_property
    def paths(self) -> list[Element]:
        return [element for element in self.walk() if not element.children]

    @cached_property
    def path_boxes(self) -> Array:
        """The box of each of `paths`, as rows."""
        _measure(self.paths)
        return as_rows([path.box for path in self.paths])

    @cached_property
    def _positions(self) -> Mapping[int, int]:
        return {id(path): position for position, path in enumerate(self.paths)}

    def position(self, path: Element) -> int:
        """Where a path comes in `paths`."""
        return self._positions[id(path)]

    @cached_property
    def by_id(self) -> Mapping[str, Element]:
        """Every element that has an id, in paint order."""
        named: dict[str, Element] = {}
        for element in self.walk():
            if element.id and named.setdefault(element.id, element) is not element:
                raise ValueError(f"Two elements have the id {element.id!r}.")
        # Whoever looks elements up wants their boxes next, and all at once costs least.
        _measure(self.paths)
        return named

    def __getitem__(self, id: str) -> Element:
        return self.by_id[id]

    @cached_property
    def _by_prefix(self) -> Mapping[str, list[Element]]:
        families: dict[str, list[Element]] = {}
        for id, element in self.by_id.items():
            families.setdefault(id.rpartition("-")[0], []).append(element)
        return families

    def find(self, prefix: str, **facts: object) -> list[Element]:
        """The elements named `<prefix>-<one word>` that have these facts, in paint order."""
        wanted = _facts(facts).items()
        return [element for element in self._by_prefix.get(prefix, ()) if wanted <= element.facts.items()]
