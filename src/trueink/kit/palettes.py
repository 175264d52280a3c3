"""Colours for series, which are data in templates/palettes.json.

Any two colours of a palette differ plainly, to a red-green colour-blind reader too. Only `greys` needs hatching.
"""

import json
from functools import cache

from trueink.errors import unknown
from trueink.kit.themes import Theme
from trueink.picture import contrast, mix
from trueink.resources import TEMPLATES


@cache
def palettes() -> dict[str, dict[str, list[str]]]:
    """By name, six colours for a `light` page and six for a `dark` one."""
    loaded: dict[str, dict[str, list[str]]] = json.loads((TEMPLATES / "palettes.json").read_bytes())
    return loaded


def palette(name: str, theme: Theme) -> list[str]:
    if name not in palettes():
        raise unknown("palette", name, palettes())
    return list(palettes()[name]["dark" if theme.dark else "light"])


def ink_on(color: str) -> str:
    """Black or white, whichever reads better on the colour. One of them always has a contrast of 4.5."""
    return max("#000000", "#ffffff", key=lambda ink: contrast(ink, color))


@cache
def standing_out(color: str, behind: str, ratio: float = 3.1) -> str:
    """The colour, darkened or lightened just enough to have this contrast. It makes the edge of a pale bar."""
    shades = (mix(color, ink_on(behind), step / 20) for step in range(21))
    return next((shade for shade in shades if contrast(shade, behind) >= ratio), ink_on(behind))
