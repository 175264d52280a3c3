"""What scales and mobiles are both made of: ticked beams, cords and shapes, in each style."""

from typing import NamedTuple

from trueink.authoring import Look
from trueink.kit.palettes import palette
from trueink.picture import Box, Element, Outline, Point, mix, path
from trueink.tasks.puzzles.tokens import SHAPES, token

_MATERIALS = {"brass": "#d9b44a", "wood": "#d7a671", "textbook": ""}
STYLES = tuple(_MATERIALS)


class Parts(NamedTuple):
    look: Look
    style: str
    colors: dict[str, str]
    sizes: dict[str, float]

    @classmethod
    def of(cls, look: Look) -> "Parts":
        """Colours and sizes come from the look, which knows no weight."""
        style, rng = look.choices["style"], look.stream("shapes")
        colors = rng.shuffled(palette(rng.choice(("clear", "office", "vivid")), look.theme))
        if style == "textbook":
            colors = [rng.choice(look.theme.tints)] * len(SHAPES)
        sizes = {shape: rng.uniform(0.86, 1) for shape in SHAPES}
        return cls(look, style, dict(zip(SHAPES, colors, strict=True)), sizes)

    def solid(self, outline: Outline, id: str = "") -> Element:
        theme, material = self.look.theme, _MATERIALS[self.style]
        fill = mix(material, theme.panel, 0.5 if theme.dark else 0.1) if material else theme.card
        return path(outline, fill, theme.ink, 1.5, id=id)

    def shape(self, shape: str, at: Point, radius: float, id: str) -> Element:
        return path(token(shape, at, radius * self.sizes[shape]), self.colors[shape], self.look.theme.ink, 1.6, id=id)

    def cord(self, points: list[Point], id: str = "", width: float = 2) -> Element:
        return path(Outline.line(points), stroke=self.look.theme.ink, width=width, id=id)

    def beam(
        self, name: str, pivot: Point, arms: tuple[int, int], pitch: float, turn: float = 0, zoom: float = 1
    ) -> list[Element]:
        """A bar with a tick at every step from its pivot, which is a dot. `zoom` makes it stouter."""
        theme, (left, right) = self.look.theme, arms
        ticks = Outline.line([[(n * pitch, -8 * zoom), (n * pitch, 8 * zoom)] for n in range(-left, right + 1) if n])
        half = {"brass": 3.5, "wood": 5, "textbook": 1}[self.style] * zoom
        bar = Outline.rect(Box(-left * pitch - 6, -half, right * pitch + 6, half), 3 if self.style == "brass" else 0)
        return [
            self.solid(bar.placed(pivot, turn=turn)),
            path(ticks.placed(pivot, turn=turn), stroke=theme.ink, width=2, id=f"ticks-{name}"),
            path(Outline.ellipse(pivot, 6 * zoom), theme.accent, theme.ink, 1.5, id=f"pivot-{name}"),
        ]
