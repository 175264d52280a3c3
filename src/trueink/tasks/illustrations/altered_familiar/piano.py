"""A piano's keyboard, with any number of white keys."""

from trueink.authoring import Rng
from trueink.picture import Box, Element, Gradient, Outline, mix, path
from trueink.tasks.illustrations.altered_familiar.shapes import DARK
from trueink.tasks.illustrations.props import BRASS, boxes

# From A: whether a black key follows each white one.
_SHARPS = (True, False, True, True, False, True, True)


def piano(rng: Rng, box: Box, count: int, id: str) -> list[Element]:
    wood, width = rng.choice(("#2b2326", "#5a2e1e", "#6d4326")), box.width * rng.uniform(0.84, 0.94)
    left, top = box.x0 + 26 + rng.uniform(0, box.width - 52 - width), box.y0 + rng.uniform(0.3, 0.4) * box.height
    bed, pitch, first = Box(left, top, left + width, top + 0.46 * box.height), width / count, rng.randrange(7)
    case = Box(bed.x0 - 20, top - 0.25 * box.height, bed.x1 + 20, bed.y1 + 18)
    keys = [Box(left + n * pitch + 0.9, top, left + (n + 1) * pitch - 0.9, bed.y1) for n in range(count)]
    seams = [left + (n + 1) * pitch for n in range(count - 1) if _SHARPS[(first + n) % 7]]
    blacks = [Box(x - 0.29 * pitch, top, x + 0.29 * pitch, top + 0.6 * bed.height) for x in seams]
    return [
        path(Outline.rect(case, 10), Gradient.of((0, case.y0, 0, top), mix(wood, "#ffffff", 0.25), wood)),
        path(Outline.rect(Box(bed.x0, case.y0 + 14, bed.x1, top - 18), 4), None, BRASS, 1.5),
        path(Outline.rect(bed.grown(2)), DARK),
        path(Outline.rect(bed._replace(y0=top - 7, y1=top)), "#b02e36"),
        *(path(Outline.rect(key, 2), "#fbf6e8", id=f"{id}-{n}") for n, key in enumerate(keys)),
        path(boxes(blacks), "#1d1719", id=f"over-{id}"),
        path(boxes([Box(b.x0 + 2, b.y0 + 2, b.x0 + 4, b.y1 - 7) for b in blacks]), "#6b6468", id=f"over-{id}-1"),
    ]
