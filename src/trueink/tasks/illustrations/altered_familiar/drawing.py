"""Lays the exhibits out, and draws each on its mount with its caption or its letter."""

from string import ascii_uppercase

from trueink.authoring import LARGE, WIDE, Look
from trueink.kit import cards
from trueink.picture import Box, Element, Outline, Picture, group, path
from trueink.tasks.illustrations.altered_familiar import creatures, flags, galleries
from trueink.tasks.illustrations.altered_familiar.boards import draw_board
from trueink.tasks.illustrations.altered_familiar.content import (
    BOARDS,
    THINGS,
    Board,
    Card,
    Display,
    Exhibit,
    Line,
    Notice,
    Specimen,
    Thing,
)
from trueink.tasks.illustrations.altered_familiar.illusions import draw_line
from trueink.tasks.illustrations.altered_familiar.piano import piano
from trueink.tasks.illustrations.altered_familiar.playing_cards import draw_card
from trueink.tasks.illustrations.altered_familiar.shapes import DARK
from trueink.tasks.illustrations.altered_familiar.specimens import draw_specimen

# By the number of exhibits, the columns that they stand in.
COLUMNS = {2: 2, 4: 2, 6: 3, 9: 3, 12: 4, 18: 6, 28: 7, 45: 9}
# Among more cards than this, the pips stand in no columns.
_MOST_TIDY_CARDS = 28
_MARGIN, _GAP, _CAPTION = 22, 18, 36
_THINGS = {
    "starfish": creatures.starfish,
    "beetle": creatures.beetle,
    "spider": creatures.spider,
    "octopus": creatures.octopus,
    "liberia": flags.liberia,
    "europe": flags.europe,
    "india": flags.india,
    "states": flags.states,
    "piano": piano,
}


def _slots(area: Box, display: Display, gap: float) -> list[Box]:
    """A grid or, for three, two side by side and a long one for the piano, above or below them."""
    if len(display) != 3:
        return cards.slots(area, COLUMNS[len(display)], len(display) // COLUMNS[len(display)], gap)
    long = 0.36 * area.height
    if isinstance(display[0], Thing) and display[0].kind == "piano":
        return [area._replace(y1=area.y0 + long), *cards.slots(area._replace(y0=area.y0 + long + gap), 2, 1, gap)]
    return [*cards.slots(area._replace(y1=area.y1 - long - gap), 2, 1, gap), area._replace(y0=area.y1 - long)]


def _spread(look: Look, baize: Box, count: int) -> Box:
    """The part of the baize that the cards cover. Few cards leave some of it bare, on any side."""
    rng = look.stream("spread")
    spare = [rng.uniform(0, 0.25 if count <= 28 else 0.04) * side for side in (baize.width, baize.height)]
    left, top = (rng.uniform(0, each) for each in spare)
    return Box(baize.x0 + left, baize.y0 + top, baize.x1 - spare[0] + left, baize.y1 - spare[1] + top)


def _captioned(look: Look, box: Box, exhibit: Thing | Board, number: int) -> list[Element]:
    rng, stage = look.stream("exhibit", number), box.grown(-12)._replace(y1=box.y1 - _CAPTION - 6)
    if isinstance(exhibit, Thing):
        caption, parts = (
            THINGS[exhibit.kind].caption,
            _THINGS[exhibit.kind](rng, stage, exhibit.parts, f"part-{number}"),
        )
    else:
        caption, parts = BOARDS[exhibit.kind].caption, draw_board(rng, stage, exhibit, str(number))
    return [*parts, look.text(caption, (box.centre[0], box.y1 - 25), 15, "caption", DARK, id=f"caption-{number}")]


def _lettered(look: Look, box: Box, exhibit: Exhibit, number: int) -> list[Element]:
    if isinstance(exhibit, Line):
        parts = draw_line(look, box.grown(-12), exhibit, number)
    elif isinstance(exhibit, Specimen):
        parts = draw_specimen(look.stream("exhibit", number), box.grown(-10), exhibit, str(number))
    else:
        assert isinstance(exhibit, Notice)
        size = min(20, (box.width - 50) / look.font.width(exhibit.words, 1))
        parts = [look.text(exhibit.words, box.centre, round(size, 1), "notice", DARK, id=f"notice-{number}")]
    letter, at = ascii_uppercase[number], (box.x0 + 9, box.y0 + 9)
    badge = [path(Outline.ellipse(at, 15), "#fffaf0", DARK, 2), look.text(letter, at, 14, "candidate_label", DARK)]
    return [*parts, group(badge, id=f"option-{letter}")]


def draw(display: Display, look: Look) -> Picture:
    canvas = WIDE if len(display) == 2 else LARGE
    area, elements = canvas.grown(-_MARGIN), galleries.backdrop(look, canvas)
    if 4 <= len(display) <= 6:
        area = area._replace(y1=area.y1 - galleries.LEDGE)
        elements += galleries.ledge(look, canvas)
    if dealt := [each for each in display if isinstance(each, Card)]:
        elements += galleries.mount(look, area, 0, look.stream("baize").choice(("#2c6e4c", "#27566f", "#74303a")))
        slots = _slots(_spread(look, area.grown(-12), len(dealt)), display, 0)
        for number, (card, slot) in enumerate(zip(dealt, slots, strict=True)):
            elements += draw_card(look, slot, card, number, tidy=len(dealt) <= _MOST_TIDY_CARDS)
    else:
        for number, (exhibit, box) in enumerate(zip(display, _slots(area, display, _GAP), strict=True)):
            shown = (
                _captioned(look, box, exhibit, number)
                if isinstance(exhibit, Thing | Board)
                else _lettered(look, box, exhibit, number)
            )
            elements += [*galleries.mount(look, box, number), group(shown, id=f"exhibit-{number}")]
    return look.page(canvas, elements, galleries.wall_color(look))
