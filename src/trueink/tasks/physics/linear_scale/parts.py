"""What the instruments are made of: materials, and a frame in which each is drawn straight and then tilted."""

from collections.abc import Sequence
from typing import NamedTuple

from trueink.authoring import Look
from trueink.picture import Box, Element, Gradient, Outline, Point, mix, path
from trueink.picture.outline import polar


class Material(NamedTuple):
    """`ink` reads on `body`. `corner` rounds the ends, and `knurl` is how far a grip's grooves slant."""

    body: str
    ink: str
    trim: str
    liquid: str
    corner: float
    knurl: float
    foot: str


MATERIALS = {
    "satin": Material("#d5d9de", "#14161a", "#35608f", "#b5dcf5", 3, 0, "slab"),
    "brass": Material("#e6cd8c", "#2a1a08", "#6b4226", "#f6d9a0", 10, 9, "flared"),
    "anodised": Material("#2b2f35", "#f5f6f2", "#b8412c", "#c4ebcb", 0, -7, "hexagon"),
}


class Frame(NamedTuple):
    """Its points are given from `origin`, before they are turned by `turn`."""

    look: Look
    origin: Point
    turn: float = 0

    @property
    def material(self) -> Material:
        return MATERIALS[self.look.choices["style"]]

    def at(self, x: float, y: float) -> Point:
        return polar(polar(self.origin, x, self.turn), y, self.turn + 90)

    def placed(self, outline: Outline) -> Outline:
        return outline.placed(self.origin, turn=self.turn)

    def block(
        self, box: Box, colour: str, *, shine: float = 0.12, corner: float | None = None, id: str = ""
    ) -> Element:
        """A part that is lit from above. More `shine` makes it look round."""
        shades = (
            mix(colour, "#000000", shine / 2),
            mix(colour, "#ffffff", shine),
            colour,
            mix(colour, "#000000", shine),
        )
        fill = Gradient.of((*self.at(0, box.y0), *self.at(0, box.y1)), *shades)
        outline = Outline.rect(box, self.material.corner if corner is None else corner)
        return path(self.placed(outline), fill, mix(colour, self.material.ink, 0.55), 1, id=id)

    def lines(self, ends: Sequence[Sequence[Point]], width: float = 1.6, ink: str = "", id: str = "") -> Element:
        return path(self.placed(Outline.line(ends)), None, ink or self.material.ink, width, id=id)

    def grip(self, box: Box) -> list[Element]:
        slant = self.material.knurl * box.height / 100
        xs = range(round(box.x0 + abs(slant) / 2 + 6), round(box.x1 - abs(slant) / 2 - 3), 6)
        grooves = [[(x - slant / 2, box.y0 + 4), (x + slant / 2, box.y1 - 4)] for x in xs]
        body = self.material.body
        return [self.block(box, body, shine=0.3, corner=4), self.lines(grooves, 1, mix(body, self.material.ink, 0.45))]

    def text(self, words: str, x: float, y: float, size: float = 13, ink: str = "", id: str = "") -> Element:
        role = id.partition("-")[0] or "maker"
        return self.look.text(words, self.at(x, y), size, role, ink or self.material.ink, turn=self.turn, id=id)


def tick_length(tick: int, parts: int, longest: float) -> float:
    """Where ticks are numbered in tens or twenties, every fifth is of middling length."""
    return longest * (1 if tick % parts == 0 else 0.8 if parts >= 10 and tick % 5 == 0 else 0.56)
