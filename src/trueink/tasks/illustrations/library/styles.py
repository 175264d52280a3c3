"""The colours of the rooms, the cases and what stands in them."""

from functools import cache
from typing import NamedTuple

from trueink.picture import contrast

OUTLINE = "#21150f"
# Each named colour comes in three tones. Green is light and bluish, so that it differs from red without its hue.
TONES = {
    "red": ("#c4402f", "#c93a3c", "#bf4630"),
    "blue": ("#3a6fb7", "#3572c4", "#466bbd"),
    "green": ("#5cbd98", "#6fc498", "#55b996"),
    "yellow": ("#ebbb3d", "#f2cd58", "#e6b845"),
    "white": ("#f5f0e4", "#ece7df", "#faf7f0"),
}


class Style(NamedTuple):
    """`wall` is mixed into the theme's page. `lining` is the back of the case, with a seam every `planks` pixels."""

    wood: str
    lining: str
    planks: int
    plate: str
    wall: str
    floor: str
    rug: str


STYLES = {
    "study": Style("#74452a", "#24140d", 0, "#e9cb7e", "#5f8a72", "#9a6840", "#9c3436"),
    "reading_room": Style("#d6a566", "#b99668", 46, "#fffaf0", "#e9c9a0", "#c9a27a", "#4d7c96"),
    "shop": Style("#2f6468", "#0f1f24", 30, "#f6ecd4", "#cf8a68", "#d9cdb8", "#c9873c"),
}


@cache
def ink_on(fill: str) -> str:
    return max(("#fffaf0", "#1a120d"), key=lambda ink: contrast(ink, fill))
