"""Elements, and the picture that is an ordered tree of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from trueink.caching import cached_property
from trueink.picture import geometry
from trueink.picture.outline import Array, Box, Outline, Point, as_rows
from trueink.picture.paint import Gradient, Paint

_NO_OUTLINE = Outline.join(())
_NO_PAINT = Paint()


@dataclass(frozen=True)
class Element:
    """A painted path, or a group of elements. `facts` become `data-*` attributes. Made by `path` and `group`."""

    id: str = ""
    facts: Mapping[str, str] = field(default_factory=dict)
    children: tuple["Element", ...] = ()
    outline: Outline = field(default_factory=lambda: _NO_OUTLINE)
    paint: Paint = _NO_PAINT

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
    paint = _paint(fill, stroke, width, opacity, stroke_opacity)
    return Element(id, _facts(facts) if facts else {}, (), outline.rounded(), paint)


@lru_cache(maxsize=4096)
def _paint(
    fill: str | Gradient | None, stroke: str | None, width: float, opacity: float, stroke_opacity: float
) -> Paint:
    """The paint as it will be read back from the SVG."""
    return Paint(
        fill.lower() if isinstance(fill, str) else fill,
        stroke.lower() if stroke else None,
        round(float(width), 2) if stroke else 0.0,
        round(float(opacity), 2) if fill else 1.0,
        round(float(stroke_opacity), 2) if stroke else 1.0,
    )


def group(children: Iterable[Element], *, id: str = "", **facts: object) -> Element:
    members = tuple(children)
    if not members:
        raise ValueError(f"Group {id!r} is empty.")
    return Element(id, _facts(facts), members, _NO_OUTLINE)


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
