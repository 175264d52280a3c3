"""The scene and its parameters."""

from collections.abc import Iterator
from typing import Annotated

from trueink.authoring import Axis, Ink, Look, Reading, Rng, Scene, TaskParams
from trueink.kit.themes import ALL_FONTS, FONT_SET_1
from trueink.picture import Picture
from trueink.tasks.pages.form import bill_page, bill_reading, checklist_page, form_page
from trueink.tasks.pages.form.content import Bill, Form, Paperwork, shown
from trueink.tasks.pages.form.paper import STYLES, on_paper
from trueink.tasks.pages.form.pen import HAND, PENS

_PRINT = tuple(font for font in FONT_SET_1 if font != HAND)


class Params(TaskParams):
    style: Annotated[str, Axis("The stationery.", STYLES, look=True)]
    pen: Annotated[str, Axis("The colour of what is added by hand.", PENS, look=True)]
    font: Annotated[str, Axis("The font of what is printed.", ALL_FONTS, draw=_PRINT, look=True)]


def draw(paperwork: Paperwork, look: Look) -> Picture:
    if isinstance(paperwork, Bill):
        return bill_page.draw(paperwork, on_paper(look))
    if isinstance(paperwork, Form):
        return form_page.draw(paperwork, on_paper(look))
    return checklist_page.draw(paperwork, on_paper(look))


def read(ink: Ink) -> Reading:
    if ink.all("item"):
        return bill_reading.read(ink)
    return checklist_page.read(ink) if ink.all("option") else form_page.read(ink)


def edits(paperwork: Paperwork, rng: Rng) -> Iterator[Paperwork]:
    return paperwork.edits(rng)


SCENE = Scene(
    version=2,
    params=Params,
    draw=draw,
    read=read,
    edits=edits,
    shown=shown,
    overlaps=("entry", "strike", "arrow", "caption"),
    own_lines=("strike",),
    contrast={"strike": 1},  # It lies on writing of its own colour, whose contrast is checked.
    dense=True,
)
