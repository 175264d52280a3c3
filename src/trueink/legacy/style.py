"""The look of one sample: its theme, font and page texture. None of it ever carries meaning."""

from dataclasses import dataclass

import numpy as np

from trueink.kit.look import Look
from trueink.kit.rng import Rng
from trueink.picture import Box, Element, Outline, mix, path


@dataclass(frozen=True)
class Style(Look):
    """`rng` is the stream for choices of look, and `noise` the one for texture and scan noise."""

    rng: Rng
    noise: Rng

    def textured(self, box: Box, under: str) -> list[Element]:
        """The sample's texture over `box`, faint against the colour `under` it."""
        if self.texture == "plain":
            return []
        step = self.noise.choice((28, 32, 40))
        # Half-pixel centres keep the lines crisp, and quick to paint.
        xs, ys = (
            np.arange(int(a) + self.noise.randrange(4, step) + 0.5, b - 3, step) for a, b in (box[::2], box[1::2])
        )
        if self.texture == "dots":
            corners = np.stack(np.meshgrid(xs[::2], ys[::2]), -1).reshape(-1, 1, 2)
            dots = Outline.polygon(corners + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 1.5)
            return [path(dots, mix(under, self.theme.ink, 0.12))]
        if self.texture == "stripes":
            stripes = [Box(x + 0.5, box.y0, min(x + 0.5 + step, box.x1), box.y1).corners for x in xs[::2]]
            return [path(Outline.polygon(stripes), mix(under, self.theme.ink, 0.025))]
        rules = [Box(box.x0, y - 0.5, box.x1, y + 0.5) for y in ys]
        rules += [Box(x - 0.5, box.y0, x + 0.5, box.y1) for x in xs if self.texture == "grid"]
        return [path(Outline.polygon([rule.corners for rule in rules]), mix(under, self.theme.ink, 0.06))]
