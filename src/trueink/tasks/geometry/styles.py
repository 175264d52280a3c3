"""The looks of a figure: a textbook's plate, an exam paper, a blackboard and an exercise book."""

from dataclasses import dataclass
from typing import Annotated

from trueink.authoring import Axis, Look, TaskParams
from trueink.picture import Box, Element, Outline, mix, path


@dataclass(frozen=True, kw_only=True)
class Style:
    """The colours and weights of a figure, and the `furniture` that lies under it and says nothing about it."""

    ground: str
    furniture: list[Element]
    line: str
    name: str
    mark: str
    value: str
    width: float
    dot: float
    # How strongly the inside of an arc is tinted.
    shading: float = 0


def _textbook(canvas: Box, look: Look) -> Style:
    theme, rng = look.theme, look.stream("furniture")
    caption = f"{rng.choice(('Figure', 'Fig.', 'Example', 'Exercise'))} {rng.randint(2, 14)}.{rng.randint(1, 29)}"
    furniture = [
        path(Outline.rect(canvas.grown(-10), 14), theme.panel),
        path(Outline.rect(Box(24, canvas.y1 - 34, 30, canvas.y1 - 18)), theme.accent),
        look.text(caption, (38, canvas.y1 - 26), 13, "caption", theme.accent, align="left", id="caption"),
    ]
    colours = {"line": theme.ink, "name": theme.ink, "mark": theme.accent, "value": theme.accent}
    return Style(ground=theme.panel, furniture=furniture, width=2.4, dot=4, shading=0.2, **colours)


def _exam(canvas: Box, look: Look) -> Style:
    ink, rng = look.theme.ink, look.stream("furniture")
    furniture = [
        path(Outline.rect(canvas.grown(-8.5)), look.theme.card, look.theme.line, 1),
        look.text(f"Question {rng.randint(2, 24)}", (24, 26), 13, "caption", align="left", id="caption"),
        look.text(
            f"[{rng.randint(2, 5)} marks]", (canvas.x1 - 24, canvas.y1 - 27), 13, "caption", align="right", id="credit"
        ),
    ]
    return Style(
        ground=look.theme.card, furniture=furniture, line=ink, name=ink, mark=ink, value=ink, width=1.8, dot=3.6
    )


def _blackboard(canvas: Box, look: Look) -> Style:
    theme, rng = look.theme, look.stream("furniture")
    board = mix(rng.choice(("#1f4436", "#24292c")), theme.page if theme.dark else theme.ink, 0.3)
    wood, chalk, coloured = (
        rng.choice(("#8a5f38", "#a67c4e", "#9ba1a6")),
        "#f3f2ea",
        rng.choice(("#ffe28a", "#a8e4ff", "#ffc4d0")),
    )
    left = rng.uniform(60, canvas.x1 - 200)
    furniture = [
        path(Outline.rect(canvas), wood),
        path(Outline.rect(canvas.grown(-14)), board, mix(wood, "#000000", 0.45), 3),
        path(Outline.rect(Box(left, canvas.y1 - 23, left + 54, canvas.y1 - 14), 3), chalk),
        path(Outline.rect(Box(left + 70, canvas.y1 - 23, left + 104, canvas.y1 - 14), 3), coloured),
    ]
    return Style(
        ground=board, furniture=furniture, line=chalk, name=chalk, mark=coloured, value=coloured, width=3.2, dot=4.8
    )


def _exercise_book(canvas: Box, look: Look) -> Style:
    theme = look.theme
    pen, red = ("#a9c8ff", "#ffb0a4") if theme.dark else ("#1d3f9c", "#a81f24")
    holes = [Outline.ellipse((14, canvas.height * share), 7) for share in (0.2, 0.5, 0.8)]
    furniture = [
        path(Outline.rect(Box(28, 0, 30, canvas.y1)), mix(theme.page, red, 0.45)),
        path(Outline.join(holes), mix(theme.page, theme.ink, 0.25)),
    ]
    return Style(ground=theme.page, furniture=furniture, line=pen, name=pen, mark=red, value=red, width=2.4, dot=4)


STYLES = {"textbook": _textbook, "exam": _exam, "blackboard": _blackboard, "exercise_book": _exercise_book}


class FigureParams(TaskParams):
    style: Annotated[str, Axis("Where the figure seems to be drawn.", tuple(STYLES), look=True)]


def style_of(canvas: Box, look: Look) -> Style:
    return STYLES[look.choices["style"]](canvas, look)
