"""Panels, lettered badges and option cards, and the slots that they fill."""

from collections.abc import Iterable, Mapping, Sequence
from string import ascii_uppercase
from typing import TypeVar

from trueink.kit.look import Look
from trueink.kit.rng import Rng
from trueink.picture import Box, Element, Outline, Point, group, mix, path

T = TypeVar("T")
LETTERS = "ABCDEF"


def slots(area: Box, columns: int, rows: int, gap: float) -> list[Box]:
    """Equal boxes that fill `area`, in reading order."""
    across, down = (area.width + gap) / columns, (area.height + gap) / rows
    corners = [(area.x0 + c * across, area.y0 + r * down) for r in range(rows) for c in range(columns)]
    return [Box(x, y, x + across - gap, y + down - gap) for x, y in corners]


def lettered(rng: Rng, right: T, wrong: Iterable[T], letter: str) -> dict[str, T]:
    """The options by letter: the right one under `letter`, the others in random order."""
    options = rng.shuffled(wrong)
    options.insert(ascii_uppercase.index(letter), right)
    return dict(zip(ascii_uppercase, options, strict=False))


def panel(look: Look, box: Box, fill: str = "", radius: float = 12) -> Element:
    edge = mix(look.theme.line, look.theme.panel, 0.35)
    return path(Outline.rect(box, radius), fill or look.theme.panel, edge, 1.5)


def badge(look: Look, letter: str, at: Point, radius: float = 15, *, id: str = "") -> Element:
    """A capital letter on a disc, which reads on any background."""
    disc = path(Outline.ellipse(at, radius), look.theme.accent)
    label = look.text(letter, at, radius, "candidate_label", look.theme.on_accent)
    return group([disc, label], id=id, text=letter if id else None)


def option_card(look: Look, letter: str, box: Box, content: Iterable[Element], **facts: object) -> Element:
    """The card `option-<letter>`, with its letter in the top left corner."""
    corner = badge(look, letter, (box.x0 + 24, box.y0 + 24))
    return group(
        [panel(look, box, look.theme.card, 10), corner, *content],
        id=f"option-{letter}",
        label=letter,
        **facts,
    )


def text_options(look: Look, words: Mapping[str, str], boxes: Sequence[Box], size: float) -> list[Element]:
    """A one-line card `option-<letter>` for each option. Capitals are `size` tall, or as the longest line allows."""
    size = min(size, *((boxes[0].width - 66) / look.font.width(line, 1) for line in words.values()))
    cards = []
    for (letter, line), box in zip(words.items(), boxes, strict=True):
        y = box.centre[1]
        label = look.text(line, (box.x0 + 54, y), size, "option_text", align="left")
        parts = [panel(look, box, look.theme.card, 10), badge(look, letter, (box.x0 + 27, y)), label]
        cards.append(group(parts, id=f"option-{letter}", label=letter, text=line))
    return cards
