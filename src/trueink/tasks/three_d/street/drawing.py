"""Draws a street: the ground, its dressing, the objects with their marks, and the options."""

from trueink.authoring import LARGE, Look, require
from trueink.kit import cards
from trueink.picture import Box, Element, Outline, Picture, group, mix, path
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.models import TURNS, Light, back_to_front
from trueink.tasks.three_d.street import phrasing
from trueink.tasks.three_d.street.actors import ARROW, Actor, drawn
from trueink.tasks.three_d.street.content import Street, by_name
from trueink.tasks.three_d.street.districts import DISTRICTS
from trueink.tasks.three_d.street.dressing import dress
from trueink.tasks.three_d.street.ground import ground
from trueink.tasks.three_d.street.plan import CAPTION, LEAST_OBJECT_PX, PANEL, VIEW

# No object is of this colour.
MARKER = "#ff2ea6"
_SHADOW = "#141a33"


def draw(street: Street, look: Look) -> Picture:
    camera, theme, actors = street.camera, look.theme, by_name(street.actors)
    # The sun stands opposite the side walls that show, which parts them from the fronts.
    sun = (0.52 if camera.yaw > 0 else -0.52, -0.36, 0.77)
    light = Light(sun, mix(theme.panel, "#41307f", 0.7), 0.24) if theme.dark else Light(sun, theme.page, 0.06)
    # Places are chosen by the box around an object, of which a thin one fills little.
    boxes = [actor.thing.box(camera) for actor in actors]
    require(all(max(box.width, box.height) >= LEAST_OBJECT_PX for box in boxes), "an object is too small")
    # Only its south side is painted.
    require(all(a.kind != "bicycle" or a.at[1] > camera.eye[1] for a in actors), "a bicycle is seen from the north")
    context = back_to_front(dress(street, look), camera)
    shadows = Outline.join(thing.shadow(light) for thing in (*context, *(actor.thing for actor in actors)))
    in_view = [(thing.kind, paths) for thing in context if (paths := thing.drawn(camera, light, VIEW))]
    elements = [
        path(Outline.rect(LARGE), theme.page, id="background"),
        *ground(street, DISTRICTS[look.choices["scene_variant"]], light),
        path(Outline(shadows.ops, camera.project(shadows.xy)), _SHADOW, opacity=0.22, id="shadows"),
        *(_ring(camera, actor) for actor in actors if actor.name == street.ringed),
        *(path(actor.patch(camera, 0.04), _SHADOW, opacity=0.3, id=f"footprint-{n}") for n, actor in enumerate(actors)),
        *(group(paths, id=f"context-{n}", kind=kind) for n, (kind, paths) in enumerate(in_view)),
        # Nothing stands before an object, so they can come last, and in any order.
        *(drawn(actor, camera, sun, f"object-{n}") for n, actor in enumerate(actors)),
        *(_arrow(camera, actor) for actor in actors if actor.name == street.arrowed),
        *_panel(look, street),
        *_cards(look, street),
    ]
    homography = " ".join(f"{number:.8g}" for number in camera.homography.ravel().round(9) + 0.0)
    return Picture(int(LARGE.width), int(LARGE.height), tuple(elements), {"ground-to-image": homography})


def _ring(camera: Camera, actor: Actor) -> Element:
    """Its white edge stands out on asphalt, and its pink on a pavement."""
    outline = actor.patch(camera, 0.7)
    edges = [path(outline, None, "#ffffff", 8), path(outline, None, MARKER, 5)]
    return group([path(outline, MARKER, opacity=0.3), *edges], id="marker")


def _arrow(camera: Camera, car: Actor) -> Element:
    corners = ARROW @ TURNS[car.turn].T + (*car.at, 0)
    return path(Outline.polygon(camera.project(corners)), MARKER, "#ffffff", 1.8, id="arrow")


def _panel(look: Look, street: Street) -> list[Element]:
    theme, box = look.theme, PANEL._replace(y0=CAPTION.y0) if street.second_nearest else PANEL
    elements = [
        path(Outline.rect(box), theme.page, id="panel"),
        *look.textured(box, theme.page),
        path(Outline.rect(box._replace(y1=box.y0 + 3)), theme.accent),
    ]
    if street.second_nearest:
        size = min(14, (box.width - 30) / look.font.width(phrasing.SECOND_NEAREST, 1))
        words = look.text(phrasing.SECOND_NEAREST, (box.centre[0], box.y0 + 20), size, "option_text")
        elements.append(group([words], id="caption"))
    return elements


def card_slots(street: Street) -> list[Box]:
    count = len(street.options)
    if street.counted or len(street.options[0]) > 1:
        return cards.slots(PANEL.grown(-7)._replace(y0=PANEL.y0 + 10), count, 1, 7)
    return cards.slots(PANEL.grown(-14)._replace(y0=PANEL.y0 + 28, y1=PANEL.y1 - 26), count, 1, 10)


def _cards(look: Look, street: Street) -> list[Element]:
    lettered, slots = dict(zip(cards.LETTERS, street.options, strict=False)), card_slots(street)
    if street.counted:
        wordings = [phrasing.odd_one_out(street.options[0][0], counted) for counted in street.counted]
        texts = [" ".join(lines) for lines in wordings]
    elif len(street.options[0]) > 1:
        wordings = [[f"{rank}. {name}" for rank, name in enumerate(names, 1)] for names in street.options]
        texts = [", ".join(names) for names in street.options]
    else:
        return cards.text_options(look, {letter: names[0] for letter, names in lettered.items()}, slots, 17)
    return [_card_of_lines(look, *card) for card in zip(lettered, wordings, texts, slots, strict=True)]


def _card_of_lines(look: Look, letter: str, lines: list[str], text: str, box: Box) -> Element:
    size = min(14, (box.width - 56) / max(look.font.width(line, 1) for line in lines))
    words = [
        look.text(line, (box.x0 + 47, box.y0 + 16 + 23 * row), size, "option_text", align="left")
        for row, line in enumerate(lines)
    ]
    return cards.option_card(look, letter, box, [group(words)], text=text)
