"""The labelled discs and tiles that paths end at."""

from trueink.authoring import Look
from trueink.kit.palettes import ink_on
from trueink.picture import Box, Element, Outline, Point, group, path


def token(
    look: Look, label: str, at: Point, radius: float, fill: str, edge: str, *, corner: float | None = None, id: str
) -> Element:
    """A disc or, with a `corner`, a rounded square. Its edge is a fill, since a stroke would crowd the label."""
    plates = []
    for reach, color in ((radius, edge), (radius - max(1.4, radius / 10), fill)):
        box = Box.around(at, 2 * reach, 2 * reach)
        plates.append(path(Outline.ellipse(at, reach) if corner is None else Outline.rect(box, corner), color))
    words = [look.text(label, at, max(13, radius * 0.88), id.partition("-")[0], ink_on(fill))] if label else []
    return group([*plates, *words], id=id)
