"""Draws the given figures on one panel, and the options on cards beside it."""

from trueink.authoring import LARGE, Look
from trueink.kit import cards
from trueink.kit.markers import markers
from trueink.kit.palettes import standing_out
from trueink.picture import Box, Element, Outline, Picture, Point, group, mix, path
from trueink.tasks.puzzles.raven_matrix.figures import Figure, Puzzle, ends, sites

# By style: the width of a line, and the radius of a lattice point.
STYLES = {"print": (3, 1.6), "pegboard": (5, 2.4), "squared": (3.6, 1.4)}
_MATRIX, _ABREAST = 8, 3


def draw(puzzle: Puzzle, look: Look) -> Picture:
    rng, count = look.stream("layout"), len(puzzle.options)
    # Figures with many cells grow, to keep their marks plain.
    side = max(160, 28 * puzzle.size) if puzzle.given else max(204, 26 * puzzle.size)
    if puzzle.given:
        on_left = rng.chance(0.5)
        panel = Box.around((322 if on_left else 798, 448 + rng.randint(-90, 90)), 620, 660)
        if len(puzzle.given) <= 2 * _ABREAST:
            panel = Box.around(panel.centre, panel.width, 458)
        height = 210 * count / 2
        # Options that fit beside the panel stand level with it. A taller column may start anywhere.
        y = panel.centre[1] if height <= panel.height else 448 + rng.uniform(-1, 1) * (436 - height / 2)
        column = Box.around((876 if on_left else 244, y), 460, max(height, panel.height))
        boxes = cards.slots(column, 2, count // 2, 10)
        elements = _given(puzzle, look, panel, side)
    else:
        zoom = min(1.25, 8 / count)
        width, height, side = 274 * zoom * count / 2, 600 * zoom, round(side * zoom)
        free = min(120, int(436 - height / 2))
        x, y = 560 + rng.uniform(-1, 1) * (548 - width / 2), 448 + rng.randint(-free, free)
        area = Box.around((x, y), width, height)
        boxes, elements = cards.slots(area, count // 2, 2, 10), []
    for (letter, figure), box in zip(puzzle.options.items(), boxes, strict=True):
        # Clear of the card's letter.
        across, down = (17 + (side - 160) / 4, 6) if puzzle.given else (0, 16)
        centre = box.centre[0] + across, box.centre[1] + down
        elements.append(cards.option_card(look, letter, box, _figure(look, letter, figure, puzzle.size, centre, side)))
    return look.page(LARGE, elements)


def _given(puzzle: Puzzle, look: Look, panel: Box, side: int) -> list[Element]:
    is_matrix, theme = len(puzzle.given) == _MATRIX, look.theme
    rows = -(-len(puzzle.given) // _ABREAST)
    title = look.text("Matrix" if is_matrix else "Group", (panel.centre[0], panel.y0 + 27), 16, "panel_header")
    boxes = cards.slots(panel.grown(-12)._replace(y0=panel.y0 + 52), _ABREAST, rows, 10)
    elements = [cards.panel(look, panel), title]
    for number, (figure, box) in enumerate(zip(puzzle.given, boxes, strict=False), 1):
        marks = _figure(look, str(number), figure, puzzle.size, box.centre, side)
        elements.append(group([cards.panel(look, box, theme.card, 6), *marks], id=f"given-{number}"))
    if is_matrix:
        elements += [cards.panel(look, boxes[-1], theme.card, 6), look.text("?", boxes[-1].centre, 48, "label")]
    return elements


def _figure(look: Look, name: str, figure: Figure, size: int, centre: Point, side: int) -> list[Element]:
    theme, style, step = look.theme, look.choices["style"], side // (2 * size)
    width, peg = STYLES[style]
    corner = round(centre[0]) - size * step, round(centre[1]) - size * step

    def points(chosen: Figure) -> list[Point]:
        return [(corner[0] + x * step, corner[1] + y * step) for x, y in sorted(chosen)]

    drawn = []
    if style == "squared":
        rules = Outline.line([ends(line) for line in sorted(sites(size, "lines"))]).placed(corner, step)
        drawn.append(path(rules, stroke=mix(theme.card, theme.line, 0.25), width=1))
    lattice = markers("square", points(sites(size, "diamonds")), peg / 2)
    drawn.append(path(lattice, stroke=theme.line, width=peg, id=f"lattice-{name}"))
    warm = standing_out("#e08a00", theme.card)
    colors = {"pegboard": (theme.accent, warm, theme.ink), "squared": (theme.ink, theme.accent, warm)}
    line_color, disc_color, diamond_color = colors.get(style, (theme.ink, theme.ink, mix(theme.card, theme.ink, 0.35)))
    if lines := sorted(figure & sites(size, "lines")):
        strokes = Outline.line([ends(line) for line in lines]).placed(corner, step)
        drawn.append(path(strokes, stroke=line_color, width=width, id=f"lines-{name}"))
    if discs := points(figure & sites(size, "discs")):
        drawn.append(path(markers("circle", discs, min(11, step * 0.44)), disc_color, id=f"discs-{name}"))
    if diamonds := points(figure & sites(size, "diamonds")):
        # In two halves, as a filled path whose box holds the whole figure is slow to check for burying it.
        middle, radius = len(diamonds) // 2, min(8, max(6, step * 0.34))
        halves = [markers("diamond", half, radius) for half in (diamonds[:middle], diamonds[middle:]) if half]
        drawn.append(group([path(half, diamond_color, theme.ink, 1.6) for half in halves], id=f"diamonds-{name}"))
    return drawn
