"""What lies round a single board: a table, a book's page or a client's window. None of it says anything."""

from trueink.authoring import LARGE, Look, Rng
from trueink.picture import Box, Element, Outline, Picture, mix, path

_GAP = 28


def _bars(boxes: list[Box], color: str) -> Element:
    return path(Outline.polygon([box.corners for box in boxes]), color)


def _aside(board: Box) -> Box:
    """The column on the side where the board leaves more room."""
    page = LARGE.grown(-_GAP)
    if board.centre[0] < LARGE.centre[0]:
        return Box(board.x1 + _GAP, page.y0, page.x1, page.y1)
    return Box(page.x0, page.y0, board.x0 - _GAP, page.y1)


def _written_moves(box: Box, rng: Rng) -> list[Box]:
    """Bars that stand for a move's number, White's move and Black's, in rows that fill most of the box."""
    bars = []
    for y in range(int(box.y0), int(box.y0 + box.height * rng.uniform(0.6, 0.95)), 32):
        for start, width in ((0, 0.06), (0.18, rng.uniform(0.14, 0.3)), (0.6, rng.uniform(0.14, 0.3))):
            bars.append(Box(round(box.x0 + start * box.width), y, round(box.x0 + (start + width) * box.width), y + 8))
    return bars


def on_a_table(board: Box, diagram: Element, look: Look) -> Picture:
    """Planks, with a score sheet."""
    rng, aside = look.stream("table"), _aside(board)
    top = rng.choice(("#241a14", "#2c2622", "#1d2621") if look.theme.dark else ("#cdb28c", "#c4b6a2", "#d8c4a2"))
    seams = [Box(0, y, LARGE.x1, y + 2) for y in range(rng.randrange(20, 120), int(LARGE.y1) - 2, 128)]
    sheet = Box.around((aside.centre[0], board.centre[1] + rng.randint(-70, 70)), min(aside.width - 16, 300), 440)
    rules = [Box(sheet.x0 + 14, y, sheet.x1 - 14, y + 1) for y in range(int(sheet.y0) + 40, int(sheet.y1) - 10, 32)]
    elements = [
        path(Outline.rect(LARGE), top, id="background"),
        _bars(seams, mix(top, "#000000", 0.25)),
        path(Outline.rect(sheet), "#f7f3e8", mix(top, "#000000", 0.3)),
        _bars(rules, "#c5ccd6"),
        _bars(_written_moves(sheet.grown(-24), rng), "#9aa3b8"),
    ]
    return Picture(int(LARGE.width), int(LARGE.height), (*elements, diagram), {})


def in_a_book(board: Box, diagram: Element, look: Look) -> Picture:
    """Grey lines of text flow round the diagram."""
    rng, aside, page, lines = look.stream("text"), _aside(board), LARGE.grown(-_GAP), []
    for y in range(int(page.y0), int(page.y1), 22):
        column = aside if board.y0 - 24 < y < board.y1 + 16 else page
        share = rng.uniform(0.3, 0.8) if rng.chance(0.18) else 1
        lines.append(Box(column.x0, y, round(column.x0 + share * column.width), y + 7))
    paper = look.theme.page if look.theme.dark else "#fcfaf4"
    elements = [path(Outline.rect(LARGE), paper, id="background"), _bars(lines, mix(paper, look.theme.ink, 0.2))]
    return Picture(int(LARGE.width), int(LARGE.height), (*elements, diagram), {})


def in_a_window(board: Box, diagram: Element, look: Look) -> Picture:
    """A panel has the two players, and their moves between them."""
    rng, theme, aside = look.stream("window"), look.theme, _aside(board)
    inner, faint = aside.grown(-24), mix(theme.panel, theme.ink, 0.25)
    elements = [path(Outline.rect(aside, 16), theme.panel, theme.line, 1.5)]
    bars = _written_moves(Box(inner.x0, inner.y0 + 100, inner.x1, inner.y1 - 90), rng)
    for y, rule in ((inner.y0 + 22, inner.y0 + 68), (inner.y1 - 22, inner.y1 - 68)):
        elements.append(path(Outline.ellipse((inner.x0 + 22, y), 22), mix(theme.panel, theme.accent, 0.55)))
        name = Box(inner.x0 + 58, y - 6, inner.x0 + rng.randint(130, 190), y + 6)
        bars += [name, Box(inner.x0, rule, inner.x1, rule + 1)]
    return look.page(LARGE, [*elements, _bars(bars, faint), diagram])
