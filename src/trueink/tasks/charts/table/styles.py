"""The three looks of a table."""

from dataclasses import dataclass

from trueink.authoring import Look
from trueink.picture import Box


@dataclass(frozen=True)
class Style:
    """`paper` names the theme's colour behind the table, and `sinks` is the share of spare height left above it."""

    paper: str
    margins: tuple[int, int, int, int]
    sinks: float
    merges_sections: bool

    def room(self, canvas: Box) -> Box:
        left, top, right, bottom = self.margins
        return Box(left, top, canvas.x1 - right, canvas.y1 - bottom)


STYLES = {
    "report": Style("panel", (26, 54, 26, 20), 0.25, merges_sections=False),
    "journal": Style("card", (26, 44, 26, 20), 0.35, merges_sections=True),
    "spreadsheet": Style("card", (34, 58, 8, 32), 0, merges_sections=True),
}


def style_of(look: Look) -> Style:
    return STYLES[look.choices["style"]]


def paper_of(look: Look) -> str:
    return str(getattr(look.theme, style_of(look).paper))
