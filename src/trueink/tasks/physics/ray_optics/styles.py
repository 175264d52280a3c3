"""The looks of a bench: what lies under its grid, and the colours and shapes of what stands on it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from trueink.authoring import Look
from trueink.kit.cards import panel
from trueink.picture import Box, Element, Outline, Point, mix, path
from trueink.tasks.physics.ray_optics.lattice import Lattice, Node

_TITLES = ("Optical bench, top view", "Beam steering layout", "Alignment exercise", "Folded light path")
_ROOMY_STEP_PX, _WIDE_STEP_PX = 46, 100


@dataclass(frozen=True)
class Site:
    """Where the grid lies in the picture. `unit` is a step in pixels."""

    lattice: Lattice
    centre: Point
    unit: float

    def at(self, node: Node) -> Point:
        (x, y), (middle_x, middle_y) = self.lattice.at(node), self.lattice.extent.centre
        return self.centre[0] + (x - middle_x) * self.unit, self.centre[1] + (y - middle_y) * self.unit

    @property
    def scale(self) -> float:
        """Of what stands on a node, which shrinks with a step that would crowd it, and grows with a wide one."""
        return min(1, self.unit / _ROOMY_STEP_PX) * max(1, self.unit / _WIDE_STEP_PX)

    @property
    def box(self) -> Box:
        return Box.around(self.centre, self.lattice.extent.width * self.unit, self.lattice.extent.height * self.unit)

    def stamped(self, shape: Outline) -> Outline:
        """A copy of the shape on every inner node."""
        centres = np.array([self.at(node) for node in self.lattice.inner])
        return Outline(shape.ops * len(centres), (centres[:, None] + shape.xy).reshape(-1, 2))


@dataclass(frozen=True)
class Style:
    """A mirror has a `sheen` along its middle, and a round `mount` under it, if these have colours."""

    backdrop: list[Element]
    floor: str
    grid: str
    mirror: str
    tagged: str
    glass: str
    laser: str
    width: float
    sheen: str = ""
    mount: str = ""


def _textbook(site: Site, look: Look) -> Style:
    theme, rng, frame = look.theme, look.stream("caption"), site.box.grown(30)
    words = f"Figure {rng.randint(2, 19)}.{rng.randint(1, 9)}  {rng.choice(_TITLES)}"
    backdrop = [panel(look, frame, radius=0), look.text(words, (frame.x0, frame.y1 + 18), 13, "caption", align="left")]
    glass, laser = ("#62c6ff", "#ff7d73") if theme.dark else ("#1668b8", "#c9211b")
    tagged = "#ffb454" if theme.dark else "#a24a00"
    return Style(backdrop, theme.panel, mix(theme.panel, theme.ink, 0.3), theme.ink, tagged, glass, laser, 5)


def _breadboard(site: Site, look: Look) -> Style:
    plate, frame = "#2a2e34", site.box.grown(32)
    bolts = Outline.join(Outline.ellipse(corner, 6) for corner in frame.grown(-13).corners)
    backdrop = [
        path(Outline.rect(frame, 10), plate, "#868d97", 3),
        path(bolts, "#9aa1ab", "#14161a", 2),
        path(site.stamped(Outline.rect(Box(-4, -4, 4, 4), 3.9)), "#0d0e11"),
    ]
    return Style(backdrop, plate, "#626974", "#e9eef4", "#ffc14d", "#6fd0ff", "#ff7d73", 6, mount="#3e444d")


def _game(site: Site, look: Look) -> Style:
    board, frame = "#eef4fb", site.box.grown(30)
    words = f"Stage {look.stream('caption').randint(2, 60)}"
    backdrop = [
        path(Outline.rect(frame, 24), board, "#4b5fa8", 7),
        path(site.stamped(Outline.rect(Box.around((0, 0), site.unit * 0.56, site.unit * 0.56))), "#e0e9f6"),
        look.text(words, (frame.centre[0], frame.y1 + 19), 14, "caption"),
    ]
    width = 9 * site.scale
    return Style(backdrop, board, "#a3b2cf", "#26336b", "#a24a00", "#0a7180", "#c9211b", width, sheen="#dfe9ff")


STYLES: dict[str, Callable[[Site, Look], Style]] = {"textbook": _textbook, "breadboard": _breadboard, "game": _game}
