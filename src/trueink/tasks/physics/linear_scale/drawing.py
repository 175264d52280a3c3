"""Sets the instruments out on the page, each with its plate."""

import math

from trueink.authoring import LARGE, SMALL, WIDE, Look
from trueink.kit.dials import name_plate, stands
from trueink.picture import Box, Element, Picture, group
from trueink.tasks.physics.linear_scale import glassware, metalwork
from trueink.tasks.physics.linear_scale.content import Bench, Caliper, Instrument, Micrometer, Ruler, Vessel
from trueink.tasks.physics.linear_scale.parts import Frame

# Of what lies on the bench: its length, its reach above and below its line, and its steepest tilt when alone.
_SIZES: dict[type, tuple[int, int, int, int]] = {
    Ruler: (metalwork.RULER_PX, 36, 80, 14),
    Caliper: (metalwork.CALIPER_PX, 76, 92, 8),
    Micrometer: (metalwork.MICROMETER_PX, 86, 86, 14),
}


def draw(bench: Bench, look: Look) -> Picture:
    count, kind = len(bench), type(bench["A"])
    if kind is Caliper and count > metalwork.MOST_CLOSE_VIEWS:
        boxes = stands(look, LARGE, count, 3, (metalwork.DISTANT_CALIPER_PX + 18, 216))
        return look.page(
            LARGE, [_distant_view(look, *view, box) for view, box in zip(bench.items(), boxes, strict=True)]
        )
    if kind is Vessel:
        canvas = SMALL if count <= 4 else WIDE
        boxes = stands(look, canvas, count, count, (152, glassware.TUBE_PX + 70))
    else:
        length, above, below, tilt = _SIZES[kind]
        columns = 2 if kind is Micrometer and count > 1 else 1
        canvas = SMALL if kind is Micrometer and count == 1 else WIDE if math.ceil(count / columns) <= 3 else LARGE
        tilt = tilt if count == 1 else 1
        height = above + below + length * math.sin(math.radians(tilt)) + 36
        boxes = stands(look, canvas, count, columns, (length + (40 if count == 1 else 6), height))
    placed = zip(bench.items(), boxes, strict=True)
    return look.page(canvas, [_instrument(look, name, each, box, alone=count == 1) for (name, each), box in placed])


def _distant_view(look: Look, name: str, caliper: Instrument, box: Box) -> Element:
    assert isinstance(caliper, Caliper), "a bench holds one kind of instrument"
    rng, length = look.stream("tilt", name), metalwork.DISTANT_CALIPER_PX
    turn = rng.choice((-1, 1)) * rng.uniform(13, 21)
    frame = Frame(look, Frame(look, box.centre, turn).at(-length / 2, 10), turn)
    plate = name_plate(look, name, frame.at(length / 2, 62), f"plate-{name}")
    return group([*metalwork.distant_caliper(frame, name, caliper), plate], id=f"caliper-{name}")


def _instrument(look: Look, name: str, instrument: Instrument, box: Box, *, alone: bool) -> Element:
    x, family = box.centre[0], type(instrument).__name__.lower()
    if isinstance(instrument, Vessel):
        parts = glassware.vessel(Frame(look, (x, box.y0 + glassware.TUBE_PX + 2)), name, instrument)
        return group([*parts, name_plate(look, name, (x, box.y1 - 16), f"plate-{name}")], id=f"{family}-{name}")
    length, above, below, steepest = _SIZES[type(instrument)]
    turn = look.stream("tilt", name).uniform(-1, 1) * (steepest if alone else 1)
    middle = Frame(look, (x, box.centre[1] - 18 + (above - below) / 2), turn)
    frame = Frame(look, middle.at(-length / 2, 0), turn)
    match instrument:
        case Ruler():
            parts = metalwork.ruler(frame, name, instrument)
        case Caliper():
            parts = metalwork.caliper(frame, name, instrument)
        case Micrometer():
            parts = metalwork.micrometer(frame, name, instrument)
    at = frame.at(30, 104) if isinstance(instrument, Micrometer) else frame.at(length / 4, 96)
    return group([*parts, name_plate(look, name, at, f"plate-{name}")], id=f"{family}-{name}")
