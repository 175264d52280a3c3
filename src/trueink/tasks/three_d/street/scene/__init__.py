"""A street intersection in perspective, with vehicles in its lanes and furniture on its sidewalks."""

from collections.abc import Sequence
from typing import Any

from trueink.kit import cards
from trueink.kit.camera import Camera
from trueink.kit.models import Light, Thing, back_to_front, boxes_of
from trueink.legacy.vocabulary import LARGE, Question, Rng, Style, rounded
from trueink.picture import Box, Element, Outline, Picture, group, mix, path
from trueink.tasks.three_d.street.scene.casting import Actor, Staging
from trueink.tasks.three_d.street.scene.dressing import dress
from trueink.tasks.three_d.street.scene.ground import ground
from trueink.tasks.three_d.street.scene.plan import VIEW, StreetParams, floor

VERSION = 1
# No object is of this colour.
MARKER = "#ff2ea6"
PANEL = LARGE._replace(y0=VIEW.y1)
_SHADOW = "#141a33"


def patch(camera: Camera, thing: Thing, margin: float) -> Outline:
    """The ground under a thing, and `margin` metres around it."""
    (x0, y0, _), (x1, y1, _) = boxes_of([thing])[0].tolist()
    flat = Outline.rect(Box(x0, y0, x1, y1).grown(margin), margin + 0.2 * min(x1 - x0, y1 - y0))
    return Outline(flat.ops, camera.project(flat.xy))


def name_cards(rng: Rng, style: Style, actors: Sequence[Actor], letter: str, answer: int = 0) -> list[Element]:
    """An option for each actor, with that of the `answer` under `letter`."""
    names = [actor.name for actor in actors]
    boxes = cards.slots(PANEL.grown(-14)._replace(y0=PANEL.y0 + 28, y1=PANEL.y1 - 26), len(names), 1, 10)
    return cards.text_options(style, cards.lettered(rng, names.pop(answer), names, letter), boxes, 17)


def question(
    rng: Rng,
    params: StreetParams,
    style: Style,
    staging: Staging,
    options: Sequence[Element],
    *,
    under: Sequence[Element] = (),
    over: Sequence[Element] = (),
) -> Question:
    """The whole picture. A task's own marks go `under` the objects or `over` them."""
    camera, theme = staging.camera, style.theme
    # The sun stands opposite the side walls that show, which parts them from the fronts.
    sun = (0.52 if camera.yaw > 0 else -0.52, -0.36, 0.77)
    light = Light(sun, mix(theme.panel, "#41307f", 0.7), 0.24) if theme.dark else Light(sun, theme.page, 0.06)
    context = back_to_front(dress(style.rng, params, camera, staging.things, evening=theme.dark), camera)
    cast = Outline.join(thing.shadow(light) for thing in (*context, *staging.things))
    shown = [(thing.kind, paths) for thing in context if (paths := thing.drawn(camera, light, VIEW))]
    numbered = list(enumerate(rng.shuffled(zip(staging.actors, staging.things, strict=True))))
    elements = [
        path(Outline.rect(LARGE), theme.page, id="background"),
        *ground(camera, params, light),
        path(Outline(cast.ops, camera.project(cast.xy)), _SHADOW, opacity=0.22, id="shadows"),
        *under,
        *(path(patch(camera, t, 0.04), _SHADOW, opacity=0.3, id=f"footprint-{n}") for n, (_, t) in numbered),
        *(group(paths, id=f"context-{n}", kind=kind) for n, (kind, paths) in enumerate(shown)),
        # Nothing stands before an object, so they can come last, and in any order.
        *(
            group(t.drawn(camera, Light(sun), VIEW), id=f"object-{n}", kind=a.kind, color=a.color, name=a.name)
            for n, (a, t) in numbered
        ),
        *over,
        path(Outline.rect(PANEL), theme.page, id="panel"),
        *style.textured(PANEL, theme.page),
        path(Outline.rect(PANEL._replace(y1=PANEL.y0 + 3)), theme.accent),
        *options,
    ]
    homography = " ".join(f"{number:.8g}" for number in camera.homography.ravel().round(9) + 0.0)
    picture = Picture(int(LARGE.width), int(LARGE.height), tuple(elements), {"ground-to-image": homography})
    ids = [f"object-{n}" for n, _ in numbered]
    return Question(picture, candidates=ids, overlaps=[mark.id for mark in over], notes=_notes(params, camera))


def _notes(params: StreetParams, camera: Camera) -> dict[str, Any]:
    return {
        "scene_variant": params.scene_variant,
        "intersection_layout": params.intersection_layout,
        "intersection_center": {"ground": [0.0, 0.0], "pixel": rounded(camera.project((0, 0)))},
        "camera_pose": {
            "eye": rounded(camera.eye),
            "target": rounded((*camera.target, 0)),
            "yaw_deg": camera.yaw,
            "pitch_deg": camera.pitch,
        },
        "projection_frame": {"focal_px": camera.focal, "center_px": rounded(camera.centre), "view_px": rounded(VIEW)},
        "full_bleed_floor_bounds": rounded(floor(camera)),
    }
