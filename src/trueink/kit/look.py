"""The look of one sample: its theme, font, page texture and other choices. None of it ever carries meaning."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from trueink.kit.rng import Rng, named_stream
from trueink.kit.themes import Theme
from trueink.picture import Box, Element, Font, Outline, Picture, Point, mix, path, text

# These sizes pass unresized through the common VLM preprocessors.
SMALL, SQUARE, LARGE = Box(0, 0, 896, 672), Box(0, 0, 896, 896), Box(0, 0, 1120, 896)
TALL, WIDE = Box(0, 0, 896, 1120), Box(0, 0, 1344, 672)
CANVASES = (SMALL, SQUARE, LARGE, TALL, WIDE)
TEXTURES = ("plain", "grid", "ruled", "dots", "stripes")


@dataclass(frozen=True)
class Look:
    """`choices` has the value of each parameter whose axis has `look`. `key` names its random streams."""

    theme: Theme
    font: Font
    texture: str
    choices: Mapping[str, Any]
    key: tuple[object, ...]

    def stream(self, *names: object) -> Rng:
        """The stream for the looks of one thing, such as `("icon", 3)`. So changing one thing restyles no other."""
        return named_stream(*self.key, *names)

    def text(self, words: str, at: Point, size: float, role: str, fill: str = "", **options: Any) -> Element:
        return text(words, at, self.font, size, fill or self.theme.ink, role=role, **options)

    def page(self, canvas: Box, elements: Iterable[Element], fill: str = "", **facts: str) -> Picture:
        """A picture of `elements` on a textured page, of the theme's colour unless `fill` is given."""
        fill = fill or self.theme.page
        page = [path(Outline.rect(canvas), fill, id="background"), *self.textured(canvas, fill)]
        return Picture(int(canvas.width), int(canvas.height), (*page, *elements), facts)

    def textured(self, box: Box, under: str) -> list[Element]:
        """The sample's texture over `box`, faint against the colour `under` it."""
        if self.texture == "plain":
            return []
        noise = self.stream("texture")
        step = noise.choice((28, 32, 40))
        # Half-pixel centres keep the lines crisp, and quick to paint.
        xs, ys = (np.arange(int(a) + noise.randrange(4, step) + 0.5, b - 3, step) for a, b in (box[::2], box[1::2]))
        if self.texture == "dots":
            corners = np.stack(np.meshgrid(xs[::2], ys[::2]), -1).reshape(-1, 1, 2)
            dots = Outline.polygon(corners + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 1.5)
            return [path(dots, mix(under, self.theme.ink, 0.12))]
        if self.texture == "stripes":
            stripes = [Box(x + 0.5, box.y0, min(x + 0.5 + step, box.x1), box.y1).corners for x in xs[::2]]
            return [path(Outline.polygon(stripes), mix(under, self.theme.ink, 0.025))]
        rules = [[Box(box.x0, y - 0.5, box.x1, y + 0.5).corners for y in ys]]
        if self.texture == "grid":  # A path of its own, since rules that cross make a polygon that is slow to test.
            rules.append([Box(x - 0.5, box.y0, x + 0.5, box.y1).corners for x in xs])
        return [path(Outline.polygon(corners), mix(under, self.theme.ink, 0.06)) for corners in rules]
