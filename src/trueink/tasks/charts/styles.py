"""The four looks of a chart, and what each draws behind it."""

from dataclasses import dataclass

from trueink.authoring import Align, Box, Element, Look, Outline, mix, path


@dataclass(frozen=True)
class Style:
    """`paper` names the theme's colour behind the plot, and `gap` is the share of a band left empty."""

    palettes: tuple[str, ...]
    paper: str
    gap: float
    title_size: int
    title_align: Align
    marker: str
    # A frame, tick marks, dark edges and hatching, as for print.
    engraved: bool = False
    # The measure stands under the title, and not along its axis, unless a line brings a second axis.
    subtitled: bool = False


STYLES = {
    "journal": Style(("greys", "clear"), "card", 0.34, 14, "left", "diamond", engraved=True),
    "spreadsheet": Style(("office",), "card", 0.42, 17, "centre", "square"),
    "newspaper": Style(("press",), "page", 0.28, 22, "left", "circle", subtitled=True),
    "dashboard": Style(("vivid", "clear"), "panel", 0.36, 18, "left", "circle", subtitled=True),
}


def style_of(look: Look) -> Style:
    return STYLES[look.choices["style"]]


def paper_of(look: Look) -> str:
    return str(getattr(look.theme, style_of(look).paper))


def backdrop(look: Look, canvas: Box) -> tuple[list[Element], Box]:
    """What lies behind the chart, and the room that is left for it."""
    theme, paper = look.theme, paper_of(look)
    faint = mix(paper, theme.ink, 0.16)
    match look.choices["style"]:
        case "spreadsheet":
            rows = [((0, y + 0.5), (canvas.x1, y + 0.5)) for y in range(8, int(canvas.y1), 24)]
            columns = [((x + 0.5, 0), (x + 0.5, canvas.y1)) for x in range(40, int(canvas.x1), 88)]
            cells = path(Outline.line(rows + columns), stroke=faint)
            return [cells, path(Outline.rect(canvas.grown(-16.5)), paper, theme.line, id="card")], canvas.grown(-34)
        case "newspaper":
            rule, tab = Box(28, 16, canvas.x1 - 28, 18), Box(28, 16, 96, 27)
            return [path(Outline.rect(box), theme.accent) for box in (rule, tab)], Box(28, 42, *canvas.grown(-28)[2:])
        case "dashboard":
            page = path(Outline.rect(canvas), theme.page)
            return [page, path(Outline.rect(canvas.grown(-12.5), 16), paper, faint, id="card")], canvas.grown(-34)
    return [], canvas.grown(-26)
