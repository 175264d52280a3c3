"""Draws rulers, calipers and micrometers, each from the left end of the line along which it is read."""

from trueink.picture import Box, Element, Outline, mix, path
from trueink.tasks.physics.linear_scale.content import Caliper, Micrometer, Ruler
from trueink.tasks.physics.linear_scale.parts import Frame, tick_length

RULER_PX, CALIPER_PX, MICROMETER_PX = 1000, 1060, 640
# A millimetre on a caliper's beam, and on a micrometer's sleeve. A thimble's ticks are this far apart.
BEAM_MM_PX, SLEEVE_MM_PX, THIMBLE_PITCH_PX = 44, 36, 9
BEAM_MM, THIMBLE_REACH = 23, 7
# Beyond so many views of a caliper, each is smaller and shows less of the beam.
MOST_CLOSE_VIEWS, DISTANT_CALIPER_PX, DISTANT_BEAM_MM = 4, 346, 13
_BARS = ("#c8553d", "#2f7fc1", "#3f9460", "#b9792f", "#8a63c0")


def ruler(frame: Frame, name: str, content: Ruler) -> list[Element]:
    scale = content.scale
    left = (RULER_PX - scale.last * scale.pitch) / 2
    start, end = (left + tick * scale.pitch for tick in content.ends)
    colour = frame.look.stream("bar", name).choice(_BARS)
    parts = [frame.block(Box(left - 28, 0, RULER_PX - left + 28, 78), frame.material.body)]
    parts.append(frame.block(Box(start, -34, end, 0), colour, shine=0.3, corner=0, id=f"bar-{name}"))
    xs = [left + tick * scale.pitch for tick in range(scale.last + 1)]
    ticks = [[(x, 1), (x, tick_length(tick, scale.parts, 26))] for tick, x in enumerate(xs)]
    parts.append(frame.lines(ticks, 1.4, id=f"ticks-{name}"))
    for tick in range(0, scale.last + 1, scale.parts):
        parts.append(frame.text(f"{scale.value_of(tick):g}", xs[tick], 42, 14, id=f"numeral-{name}-{tick}"))
    return [*parts, frame.text("cm", left + scale.parts * scale.pitch / 2, 62)]


def caliper(frame: Frame, name: str, content: Caliper) -> list[Element]:
    """A close view of the beam, with the slider below it."""
    divisions, body = content.divisions, frame.material.body
    left = 56 if content.start == 0 else 24
    millimetres = range(content.start, content.start + BEAM_MM - (content.start == 0) + 1)
    xs = {mm: left + (mm - content.start) * BEAM_MM_PX for mm in millimetres}
    parts = [frame.block(Box(0, -74, CALIPER_PX, 30), body)]
    beam = [[(x, -1), (x, -32 if mm % 5 == 0 else -22)] for mm, x in xs.items()]
    parts += [frame.text(str(mm), x, -48, 15, id=f"numeral-{name}-{mm}") for mm, x in xs.items() if mm % 5 == 0]
    parts.append(frame.text("mm", xs[content.start + (2 - content.start) % 5] + BEAM_MM_PX / 2, -52))

    zero, pitch = left + (content.count / divisions - content.start) * BEAM_MM_PX, BEAM_MM_PX * (1 - 1 / divisions)
    end = zero + divisions * pitch
    parts += frame.grip(Box(end - 110, 68, end - 10, 90))
    parts.append(frame.block(Box(zero - 22, 0, end + 24, 72), mix(body, "#808080", 0.16)))
    numbered = divisions // 10
    vernier = [[(zero + n * pitch, 1), (zero + n * pitch, 20 if n % numbered else 28)] for n in range(divisions + 1)]
    parts += [frame.text(str(n), zero + n * numbered * pitch, 44, 13, id=f"figure-{name}-{n}") for n in range(11)]
    return [*parts, frame.lines(beam, id=f"ticks-{name}"), frame.lines(vernier, id=f"vernier-{name}")]


def distant_caliper(frame: Frame, name: str, content: Caliper) -> list[Element]:
    """One of many views, at half the size. Its ten unnumbered divisions are as plain as a close view's 20."""
    body, mm_px, left = frame.material.body, BEAM_MM_PX / 2, 30
    xs = {content.start + mm: left + mm * mm_px for mm in range(DISTANT_BEAM_MM + 1)}
    parts = [frame.block(Box(0, -57, DISTANT_CALIPER_PX, 20), body)]
    beam = [[(x, -1), (x, -22 if mm % 5 == 0 else -15)] for mm, x in xs.items()]
    parts += [frame.text(str(mm), x, -34, id=f"numeral-{name}-{mm}") for mm, x in xs.items() if mm % 5 == 0]
    zero, pitch = left + (content.count / 10 - content.start) * mm_px, 0.9 * mm_px
    parts.append(frame.block(Box(zero - 14, 0, zero + 10 * pitch + 14, 42), mix(body, "#808080", 0.16)))
    vernier = [[(zero + n * pitch, 1), (zero + n * pitch, 15 if n % 5 else 21)] for n in range(11)]
    return [*parts, frame.lines(beam, 1.4, id=f"ticks-{name}"), frame.lines(vernier, 1.4, id=f"vernier-{name}")]


def micrometer(frame: Frame, name: str, content: Micrometer) -> list[Element]:
    """Its sleeve and thimble, with the end of its frame. Only what the thimble leaves bare is drawn on the sleeve."""
    material, zero = frame.material, 100
    edge = zero + content.count * SLEEVE_MM_PX / 100
    shoulder = [(0, -40), (46, -40), (58, -28), (58, 60), (40, 84), (0, 84)]
    parts = [frame.block(Box(50, -54, edge + 10, 54), material.body, shine=0.2, corner=0)]
    parts.append(path(frame.placed(Outline.polygon(shoulder)), material.trim, mix(material.trim, "#000000", 0.4), 1.5))
    parts.append(frame.lines([[(zero - 26, 0), (edge, 0)]], id=f"datum-{name}"))
    halves = [(half, zero + half * SLEEVE_MM_PX / 2) for half in range(content.count // 50 + 1)]
    if halves:
        marks = [[(x, 0), (x, 16 if half % 2 else -24 if half % 10 == 0 else -16)] for half, x in halves]
        parts.append(frame.lines(marks, id=f"ticks-{name}"))
    for half, x in halves[::10]:
        if x + 12 < edge:
            parts.append(frame.text(str(half // 2), x, -38, id=f"numeral-{name}-{half // 2}"))

    parts += frame.grip(Box(edge + 168, -26, edge + 214, 26))
    parts += frame.grip(Box(edge + 84, -84, edge + 172, 84))
    parts.append(frame.block(Box(edge, -80, edge + 86, 80), material.body, shine=0.2, corner=0, id=f"thimble-{name}"))
    ticks = []
    for offset in range(-THIMBLE_REACH, THIMBLE_REACH + 1):
        value, y = (content.count + offset) % 50, offset * THIMBLE_PITCH_PX * (1 if content.downwards else -1)
        ticks.append([(edge + 1, y), (edge + (19 if value % 5 else 30), y)])
        if value % 5 == 0:
            parts.append(frame.text(str(value), edge + 52, y, id=f"figure-{name}-{value}"))
    return [*parts, frame.lines(ticks, 1.4, id=f"vernier-{name}")]
