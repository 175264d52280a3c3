"""The three looks of a flowchart."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from trueink.authoring import Look
from trueink.kit.palettes import standing_out
from trueink.picture import mix


class Style(NamedTuple):
    """`paints` has the fill, the edge and the text's colour for each kind of node.

    Lanes take the colours of `bands` in turn. `upright` is how often they run down the page.
    `rounding` is in units of a node's size, and `corner` and `jump` in pitches.
    """

    paints: Mapping[str, tuple[str, str, str]]
    bands: Sequence[str]
    header: str
    on_header: str
    rule: str
    line: str
    line_width: float
    rounding: float
    corner: float
    jump: float
    upright: float
    heading: str


def _editor(look: Look) -> Style:
    theme = look.theme
    tints = zip(("terminal", "step", "decision"), look.stream("tints").shuffled(theme.tints), strict=False)
    paints = {kind: (tint, standing_out(tint, theme.panel, 4), theme.ink) for kind, tint in tints}
    header, rule = mix(theme.panel, theme.ink, 0.09), mix(theme.panel, theme.ink, 0.2)
    return Style(paints, [theme.panel], header, theme.ink, rule, theme.ink, 1.6, 0.55, 0, 0.36, 0.3, "tab")


def _journal(look: Look) -> Style:
    theme = look.theme
    shaded, plain = (mix(theme.card, theme.ink, 0.14), theme.ink, theme.ink), (theme.card, theme.ink, theme.ink)
    bands = [theme.panel, mix(theme.panel, theme.ink, 0.06)]
    paints = {"terminal": shaded, "step": plain, "decision": plain}
    return Style(paints, bands, "", theme.ink, "", theme.ink, 1.5, 0, 0.3, 0, 0.5, "caption")


def _newspaper(look: Look) -> Style:
    theme = look.theme
    paints = {
        "terminal": (theme.ink, theme.ink, theme.panel),
        "step": (theme.accent, theme.accent, theme.on_accent),
        "decision": (theme.card, theme.accent, theme.ink),
    }
    bands, line = [mix(theme.panel, tint, 0.45) for tint in theme.tints], mix(theme.ink, theme.panel, 0.2)
    return Style(paints, bands, theme.ink, theme.panel, "", line, 2.0, 0.25, 0.45, 0, 0.6, "headline")


STYLES: dict[str, Callable[[Look], Style]] = {"editor": _editor, "journal": _journal, "newspaper": _newspaper}
