"""Draws a room or a hall, beside the cards of its options if it has any."""

from dataclasses import replace

from trueink.authoring import LARGE, Look
from trueink.kit import cards
from trueink.kit.themes import NAMED_COLORS
from trueink.picture import Box, Element, Outline, Picture, contrast, group, mix, path
from trueink.tasks.physics.shadow_cause import props
from trueink.tasks.physics.shadow_cause.content import FLOOR_BESIDE_CARDS, WHOLE_FLOOR, Floor, Hall, Room, bays
from trueink.tasks.physics.shadow_cause.optics import seen

_CARDS = Box(FLOOR_BESIDE_CARDS.x1, 0, LARGE.x1, LARGE.y1)


def draw(floor: Floor, look: Look) -> Picture:
    theme, area = look.theme, FLOOR_BESIDE_CARDS if floor.sketches else WHOLE_FLOOR
    elements = props.floor(look, area)
    if isinstance(floor, Hall):
        elements.append(props.partitions(look, bays(area, len(floor.rooms))))
        for bay, room in enumerate(floor.rooms):
            elements.append(group(_room(room, look, f"-{bay}", shows_lit=bool(floor.sketches)), id=f"bay-{bay}"))
        elements += _options(floor.model, look)
    else:
        elements += [*_room(floor, look, "", shows_lit=bool(floor.sketches)), *_options(floor, look)]
    return look.page(LARGE, elements, fill=mix(theme.page, theme.floor, 0.6 if theme.dark else 0))


def _room(room: Room, look: Look, suffix: str, *, shows_lit: bool) -> list[Element]:
    solid = room.solid
    patch = Outline.polygon(seen(solid.base, solid.at))
    footprint = path(patch, look.theme.shadow, opacity=0.3, id=f"footprint{suffix}")
    body = props.solid(solid, NAMED_COLORS[look.choices["object_color"]], f"object{suffix}")
    lamps = []
    for lamp in sorted(room.lamps, key=lambda lamp: lamp.name):
        drawn = props.lamp(look, lamp.name, room.base_of(lamp), lit=lamp.lit if shows_lit else None)
        lamps.append(drawn if room.size == 1 else props.shrunk(drawn, room.base_of(lamp), room.size))
    return [*_shadows(room, look, suffix), footprint, body, *lamps]


def _shadows(room: Room, look: Look, suffix: str) -> list[Element]:
    """Each is just dark enough for the contrast that the look asks for. Several have edges, to part them."""
    floor, ink, wanted = look.theme.floor, look.theme.shadow, look.choices["shadow_contrast"]
    opacity = next((n / 50 for n in range(50) if contrast(floor, mix(floor, ink, n / 50)) >= wanted), 1)
    solid = room.solid
    shapes = [Outline.of_geometry(solid.shadow(room.light_for(way))) for way in room.shadows]
    if not room.many_lights:
        return [path(shape, ink, opacity=opacity, id="shadow") for shape in shapes]
    edge = max(1, 1.5 * room.size)
    return [
        path(shape, ink, ink, edge, opacity=0.7 * opacity, id=f"shadow{suffix}-{n}") for n, shape in enumerate(shapes)
    ]


def _options(room: Room, look: Look) -> list[Element]:
    if not room.sketches:
        return []
    options = [path(Outline.rect(_CARDS), look.theme.page)]
    for sketch, box in zip(room.sketches, cards.slots(_CARDS.grown(-12), 1, len(room.sketches), 12), strict=True):
        body, (x, y) = replace(room.solid, shape=sketch.shape), box.centre
        drawn = props.shadow_sketch(look, body, room.light_for(sketch.way), (x + 4, y + 14), sketch.letter)
        options.append(cards.option_card(look, sketch.letter, box, drawn))
    return options
