"""The inks and conventions of each look."""

from dataclasses import dataclass

from trueink.authoring import Look, mix, standing_out

STYLES = ("textbook", "cad", "worksheet")


@dataclass(frozen=True)
class Pen:
    paper: str
    wire: str
    symbol: str
    body: str
    width: float
    resistor: str
    hops: bool


def pen_for(look: Look) -> Pen:
    theme = look.theme
    match look.choices["style"]:
        case "cad":
            green, red = (standing_out(color, theme.page, 6.5) for color in ("#13804a", "#b3261e"))
            return Pen(theme.page, green, red, mix(theme.page, "#f2d24b", 0.16), 2, "box", hops=False)
        case "worksheet":
            blue = standing_out(theme.accent, theme.card, 4.5)
            return Pen(theme.card, blue, theme.ink, mix(theme.card, blue, 0.14), 3, "box", hops=True)
    return Pen(theme.page, theme.ink, theme.ink, theme.page, 2.2, "zigzag", hops=True)
