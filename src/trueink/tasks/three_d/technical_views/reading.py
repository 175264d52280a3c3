"""Reads a sheet from its ink, and rebuilds the part from the lines of its views."""

from trueink.authoring import Ink, Mark, Misread, Reading, Spot, sole
from trueink.tasks.three_d.technical_views.content import MM_A_SQUARE, Sheet, middle
from trueink.tasks.three_d.technical_views.dimensions import is_level, read_dimension
from trueink.tasks.three_d.technical_views.linework import Frame, read_view, whole
from trueink.tasks.three_d.technical_views.parts import AXES
from trueink.tasks.three_d.technical_views.reconstruction import reconstructed


def read(ink: Ink) -> Reading:
    marks = {mark.one("caption").text.split()[0].lower(): mark for mark in ink.all("view")}
    width = sole(filter(is_level, marks["front"].all("dimension")), "overall width")
    unit = width.outline.hull_box.width * MM_A_SQUARE / int(width.text)
    frames = {name: _frame(mark, unit) for name, mark in marks.items()}
    size = frames["front"].width, frames["top"].height, frames["front"].height
    part = reconstructed(size, {name: read_view(mark, frames[name]) for name, mark in marks.items()})
    if part is None:
        raise Misread("the views fit no part, or several")
    places: dict[str, Mark | Spot] = {}
    dimensions = []
    for name, mark in marks.items():
        (across, up, _), edges = AXES[name], mark.one("visible")
        for cut in part.cuts:
            centre = frames[name].pixel(sum(cut.spans[across]) / 2, sum(cut.spans[up]) / 2)
            places[middle(cut, name)] = edges.at(centre, reach=unit / 2)
        for each in mark.all("dimension"):
            dimensions.append(dimension := read_dimension(each, name, frames[name]))
            places |= {
                f"{end}-{dimension.name}": each.at(at, reach=unit / 2)
                for end, at in zip(("start", "end"), each.outline.vertices, strict=True)
            }
            places[f"label-{dimension.name}"] = each.at(each.paths[-1].centre)
    cards = sorted(ink.all("option"), key=lambda card: card.text)
    places |= {f"option-{card.text}": card for card in cards}
    options = tuple(read_view(card, _grid(card.one("grid"))) for card in cards)
    rows = [whole(frames["top"].squares(plane.outline.xy[0])[1] - 0.5) for plane in ink.all("plane")]
    to_scale = all(mark.all("grid") for mark in marks.values())
    return Reading(Sheet(part, tuple(sorted(dimensions)), to_scale, rows[0] if rows else None, (), options), places)


def _frame(view: Mark, unit: float) -> Frame:
    """From its outline. Any grid must agree."""
    box = view.one("visible").outline.hull_box
    frame = Frame((box.x0, box.y1), unit, whole(box.width / unit), whole(box.height / unit))
    if any(_grid(grid) != frame for grid in view.all("grid")):
        raise Misread("a grid does not fit its view")
    return frame


def _grid(grid: Mark) -> Frame:
    box = grid.outline.hull_box
    width, height = (len(set(grid.outline.xy[:, axis].tolist())) - 1 for axis in (0, 1))
    return Frame((box.x0, box.y1), box.width / width, width, height)
