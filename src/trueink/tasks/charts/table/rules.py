"""The fills and rules under a table's text. Those that show how far a header or a section reaches have ids."""

from collections.abc import Iterator

from trueink.authoring import Look
from trueink.picture import Box, Element, Outline, mix, path
from trueink.tasks.charts.table.content import Table
from trueink.tasks.charts.table.layout import PADDING, TITLE_LINES, Grid
from trueink.tasks.charts.table.styles import paper_of


def rules(table: Table, grid: Grid, look: Look, index: int) -> Iterator[Element]:
    head = grid.band(TITLE_LINES, TITLE_LINES + table.tiers - 1)
    body = grid.band(TITLE_LINES + table.tiers, grid.lines[-1])
    if look.choices["rules"] == "stripes":
        stripes = [grid.band(line, line)._replace(x0=grid.edges[1]).corners for line in grid.lines[1::2]]
        yield path(Outline.polygon(stripes), mix(paper_of(look), look.theme.ink, 0.06))
    if look.choices["style"] == "spreadsheet":
        yield from _boxed(table, grid, look, head, body, index)
    else:
        yield from _open(table, grid, look, head, body, index)


def _level(box: Box, *heights: float) -> Outline:
    return Outline.line([((box.x0, y), (box.x1, y)) for y in heights])


def _open(table: Table, grid: Grid, look: Look, head: Box, body: Box, index: int) -> Iterator[Element]:
    """As in print: no upright rules, and a short rule under each spanning header."""
    theme, is_report = look.theme, look.choices["style"] == "report"
    strong = theme.accent if is_report else theme.ink
    if is_report:  # A report picks out its latest year.
        latest = grid.across(table.spans(0)[-1], TITLE_LINES)._replace(y1=body.y1)
        yield path(Outline.rect(latest), theme.accent, opacity=0.07)
    if look.choices["rules"] == "lines":
        between = _level(body._replace(x0=grid.edges[1]), *(grid.y(line) for line in grid.lines))
        yield path(between, stroke=mix(paper_of(look), theme.ink, 0.2))
    if subtotals := [grid.lines[row] for row in table.subtotals.values()]:
        yield path(_level(body._replace(x0=grid.edges[1]), *map(grid.y, subtotals)), stroke=theme.line)
    yield path(_level(head, head.y1), stroke=strong)
    yield path(_level(head, body.y1) if is_report else _level(head, head.y0, body.y1), stroke=strong, width=1.6)
    for tier in range(table.tiers - 1):
        for columns in table.spans(tier):
            box = grid.across(columns, TITLE_LINES + tier)
            inset = box._replace(x0=box.x0 + 2 * PADDING * grid.size, x1=box.x1 - 2)
            yield path(_level(inset, box.y1), stroke=strong, id=f"span-{index}-{tier}-{columns[0]}")


def _boxed(table: Table, grid: Grid, look: Look, head: Box, body: Box, index: int) -> Iterator[Element]:
    """As in a spreadsheet: filled headers, and a border round each merged cell."""
    theme, paper = look.theme, paper_of(look)
    tint = look.stream("tint").choice(theme.tints)
    for row in table.subtotals.values():
        yield path(Outline.rect(grid.band(grid.lines[row], grid.lines[row])), mix(paper, tint, 0.45))
    if look.choices["rules"] == "lines":
        upright = Outline.line([((x, body.y0), (x, body.y1)) for x in grid.edges[2:]])
        level = _level(body._replace(x0=grid.edges[1]), *(grid.y(line) for line in grid.lines))
        yield path(upright + level, stroke=mix(paper, theme.ink, 0.2))
    yield path(Outline.rect(head), tint, theme.line)
    yield path(Outline.rect(body), stroke=theme.line)
    dividers = [((x, grid.y(TITLE_LINES + table.tiers - 1)), (x, head.y1)) for x in grid.edges[2:]]
    yield path(Outline.line(dividers), stroke=theme.line)
    border = mix(theme.line, theme.ink, 0.3)
    for tier in range(table.tiers - 1):
        for columns in table.spans(tier):
            box = grid.across(columns, TITLE_LINES + tier)
            yield path(Outline.rect(box), stroke=border, id=f"span-{index}-{tier}-{columns[0]}")
    for rows in table.sections.values() if grid.merges_sections else ():
        box = grid.band(grid.lines[rows[0]], grid.lines[rows[-1]])
        yield path(_level(box, box.y1), stroke=theme.line)
        yield path(Outline.rect(box._replace(x1=grid.edges[1])), paper, border, id=f"merged-{index}-{rows[0]}")
