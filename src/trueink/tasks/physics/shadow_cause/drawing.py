"""Draws the room, beside the cards of its options if it has any."""

from dataclasses import replace

from trueink.authoring import LARGE, Look
from trueink.kit import cards
from trueink.kit.themes import NAMED_COLORS
from trueink.picture import Box, Element, Outline, Picture, contrast, mix, path
from trueink.tasks.physics.shadow_cause import props
from trueink.tasks.physics.shadow_cause.content import FLOOR_BESIDE_CARDS, WHOLE_FLOOR, Room
from trueink.tasks.physics.shadow_cause.optics import seen

_CARDS = Box(FLOOR_BESIDE_CARDS.x1, 0, LARGE.x1, LARGE.y1)


def draw(room: Room, look: Look) -> Picture:
    theme, solid = look.theme, room.solid
    floor = props.floor(look, FLOOR_BESIDE_CARDS if room.sketches else WHOLE_FLOOR)
    footprint = path(Outline.polygon(seen(solid.base, solid.at)), theme.shadow, opacity=0.3, id="footprint")
    body = props.solid(solid, NAMED_COLORS[look.choices["object_color"]])
    lamps = [
        props.lamp(look, lamp.name, room.base_of(lamp), lit=lamp.lit if room.sketches else None)
        for lamp in sorted(room.lamps, key=lambda lamp: lamp.name)
    ]
    elements = [*floor, *_shadows(room, look), footprint, body, *lamps, *_options(room, look)]
    return look.page(LARGE, elements, fill=mix(theme.page, theme.floor, 0.6 if theme.dark else 0))


def _shadows(room: Room, look: Look) -> list[Element]:
    """Each is just dark enough for the contrast that the look asks for. Several have edges, to part them."""
    floor, ink, wanted = look.theme.floor, look.theme.shadow, look.choices["shadow_contrast"]
    opacity = next((n / 50 for n in range(50) if contrast(floor, mix(floor, ink, n / 50)) >= wanted), 1)
    solid = room.solid
    shapes = [Outline.of_geometry(solid.shadow(room.light_for(way))) for way in room.shadows]
    if not room.many_lights:
        return [path(shape, ink, opacity=opacity, id="shadow") for shape in shapes]
    return [path(shape, ink, ink, 1.5, opacity=0.7 * opacity, id=f"shadow-{n}") for n, shape in enumerate(shapes)]


def _options(room: Room, look: Look) -> list[Element]:
    if not room.sketches:
        return []
    options = [path(Outline.rect(_CARDS), look.theme.page)]
    for sketch, box in zip(room.sketches, cards.slots(_CARDS.grown(-12), 1, len(room.sketches), 12), strict=True):
        body, (x, y) = replace(room.solid, shape=sketch.shape), box.centre
        drawn = props.shadow_sketch(look, body, room.light_for(sketch.way), (x + 4, y + 14), sketch.letter)
        options.append(cards.option_card(look, sketch.letter, box, drawn))
    return options
