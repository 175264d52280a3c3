"""The page around a plot with two numbered axes. It has the four looks of the bar charts."""

from typing import Annotated

from trueink.authoring import Axis, Look, TaskParams
from trueink.kit.paragraphs import paragraph
from trueink.picture import Box, Element
from trueink.tasks.charts.styles import STYLES, backdrop, style_of


class PlotParams(TaskParams):
    style: Annotated[str, Axis("Where the plot might be found.", tuple(STYLES), look=True)]
    texture: Annotated[str, Axis("The page is plain, as a texture would pass for gridlines.", ("plain",), look=True)]


def titled_page(look: Look, canvas: Box, title: str) -> tuple[list[Element], Box]:
    """The backdrop and the title, which a journal sets below as a caption, and the room that they leave."""
    (behind, room), style = backdrop(look, canvas), style_of(look)
    size = style.title_size
    if style.engraved:
        title = f"Figure {look.stream('figure').randint(1, 9)}. {title}."
        box, rest = room._replace(y0=room.y1 - size), room._replace(y1=room.y1 - size - 22)
    else:
        box, rest = room._replace(y1=room.y0 + size), room._replace(y0=room.y0 + size + 20)
    return [
        *behind,
        paragraph(look, title, box, size, "title", align=style.title_align, least_size=14, id="title"),
    ], rest
