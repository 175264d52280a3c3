"""What lies around the tables: a report's or a journal's running head, or a spreadsheet's window."""

from collections.abc import Iterator
from itertools import pairwise
from string import ascii_uppercase

from trueink.authoring import Look
from trueink.picture import Box, Element, Outline, mix, path
from trueink.tasks.charts.table.layout import Grid
from trueink.tasks.charts.table.styles import paper_of

_REPORT_HEADS = ("Notes to the accounts", "Operating review", "Supplementary information", "Performance in detail")
_JOURNAL_HEADS = ("Results", "Appendix", "Supplementary material", "Descriptive statistics")
_SHEETS = ("Summary", "Data", "Workings", "Export")
_SMALL_PRINT = 11


def surroundings(look: Look, canvas: Box, grids: list[Grid]) -> Iterator[Element]:
    if look.choices["style"] == "spreadsheet":
        yield from _window(look, canvas)
        yield from _sheet(look, canvas, grids[0])
        return
    theme, rng = look.theme, look.stream("running head")
    left, right, folio = grids[0].edges[0], grids[0].edges[-1], str(rng.randint(12, 180))
    if look.choices["style"] == "report":
        yield path(Outline.rect(canvas._replace(y1=38)), theme.accent)
        head, folio, ink = rng.choice(_REPORT_HEADS), f"Annual report  |  {folio}", theme.on_accent
    else:
        head, ink = rng.choice(_JOURNAL_HEADS).upper(), mix(theme.ink, paper_of(look), 0.25)
    yield look.text(head, (left, 20), _SMALL_PRINT, "running head", ink, align="left")
    yield look.text(folio, (right, 20), _SMALL_PRINT, "running head", ink, align="right")


def _window(look: Look, canvas: Box) -> Iterator[Element]:
    """The formula bar above, and the sheets' tabs below."""
    theme, paper, foot = look.theme, paper_of(look), canvas.y1 - 28
    edge = mix(paper, theme.ink, 0.25)
    for bar in (canvas._replace(y1=58), canvas._replace(x1=34), canvas._replace(y0=foot)):
        yield path(Outline.rect(bar), theme.page)
    for field in (Box(6.5, 6.5, 76.5, 30.5), Box(112.5, 6.5, canvas.x1 - 8.5, 30.5)):
        yield path(Outline.rect(field), paper, edge)
    yield look.text("A1", (14, 18.5), _SMALL_PRINT, "window", align="left")
    yield look.text("fx", (95, 18.5), _SMALL_PRINT, "window")
    yield path(Outline.rect(Box(34, foot, 144, canvas.y1)), paper)
    yield path(Outline.rect(Box(34, canvas.y1 - 3, 144, canvas.y1)), theme.accent)
    for index, name in enumerate(look.stream("sheets").sample(_SHEETS, 2)):
        yield look.text(name, (89 + 110 * index, foot + 12), _SMALL_PRINT, "window")


def _sheet(look: Look, canvas: Box, grid: Grid) -> Iterator[Element]:
    """The columns' letters and the rows' numbers."""
    theme, paper = look.theme, paper_of(look)
    quiet, edges = mix(theme.ink, theme.page, 0.2), sorted(set(grid.edges))
    lines = range(int((canvas.y1 - 30 - grid.top) / grid.pitch + 1e-6))
    ticks = [((x, 38), (x, grid.y(0))) for x in edges] + [
        ((0, grid.y(n + 1)), (edges[0], grid.y(n + 1))) for n in lines
    ]
    frame = [((0, grid.y(0)), (canvas.x1, grid.y(0))), ((edges[0], grid.y(0)), (edges[0], canvas.y1 - 28))]
    yield path(Outline.line(ticks + frame), stroke=mix(paper, theme.ink, 0.25))
    for letter, (left, right) in zip(ascii_uppercase, pairwise(edges), strict=False):
        yield look.text(letter, ((left + right) / 2, 47), 10, "window", quiet)
    for line in lines:
        yield look.text(str(line + 1), (17, (grid.y(line) + grid.y(line + 1)) / 2), 10, "window", quiet)
