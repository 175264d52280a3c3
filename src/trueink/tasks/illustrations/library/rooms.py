"""The room and the empty case. None of it carries meaning."""

import numpy as np

from trueink.authoring import LARGE, Look
from trueink.picture import Box, Element, Gradient, Outline, mix, path
from trueink.tasks.illustrations import props
from trueink.tasks.illustrations.library.styles import OUTLINE, STYLES, Style
from trueink.tasks.illustrations.props import boxes

FLOOR, FOOT = 770, 792
WIDTH, HEIGHT = int(LARGE.width), int(LARGE.height)


def wall_color(look: Look) -> str:
    return mix(look.theme.page, STYLES[look.choices["style"]].wall, 0.3 if look.theme.dark else 0.55)


def _wall(look: Look, style: Style) -> list[Element]:
    """Panelling in the study, a painted dado in the reading room, and bricks in the shop."""
    wall = wall_color(look)
    if look.choices["style"] == "shop":
        bricks = [Box(x, y, x + 66, y + 26) for y in range(0, FLOOR, 30) for x in range(-35 * (y // 30 % 2), WIDTH, 70)]
        laid = look.stream("bricks").sample(bricks, 150)
        return [path(boxes(laid[:90]), mix(wall, "#8a3d22", 0.22)), path(boxes(laid[90:]), mix(wall, "#ffffff", 0.12))]
    dado = mix(style.wood, OUTLINE, 0.25) if look.choices["style"] == "study" else mix(wall, "#6f9a8c", 0.6)
    panels = [Box(x, 586, x + 74, FLOOR - 34) for x in range(10, WIDTH, 94)]
    return [
        path(Outline.rect(Box(0, 560, WIDTH, FLOOR)), dado),
        path(boxes(panels), mix(dado, OUTLINE, 0.14), mix(dado, "#ffffff", 0.14), 2),
        path(boxes([Box(0, 556, WIDTH, 568), Box(0, FLOOR - 16, WIDTH, FLOOR)]), mix(dado, "#ffffff", 0.2)),
    ]


def _floor(look: Look, style: Style, case: Box, *, rug: bool) -> list[Element]:
    color = mix(style.floor, look.theme.shadow, 0.45 * look.theme.dark)
    seams = [[(x, FLOOR), (WIDTH / 2 + 1.35 * (x - WIDTH / 2), HEIGHT)] for x in range(0, WIDTH + 1, 56)]
    if look.choices["style"] == "shop":
        seams += [[(0, y), (WIDTH, y)] for y in (796, 826, 862)]
    parts = [
        path(Outline.rect(Box(0, FLOOR, WIDTH, HEIGHT)), color),
        path(Outline.line(seams), None, mix(color, OUTLINE, 0.22), 1.5),
        path(Outline.rect(Box(case.x0 - 12, FLOOR, case.x1 + 20, FOOT + 7), 6), OUTLINE, opacity=0.3),
    ]
    if rug:
        centre, reach = (case.centre[0], 850), 0.42 * case.width
        rings = [Outline.ellipse(centre, reach * share, 36 * share) for share in (0.88, 0.6, 0.3)]
        parts += [path(Outline.ellipse(centre, reach, 36), style.rug), path(Outline.join(rings), None, "#ecd6a4", 2.5)]
    return parts


def _beside(look: Look, style: Style, left: float, right: float, side: int) -> list[Element]:
    """Whatever fits between the case and one edge of the picture."""
    rng, room, x = look.stream("beside", side), right - left, (left + right) / 2
    if room >= 230:
        frame = Box.around((x, 330), min(room - 90, 230), 290)
        return props.window(rng, frame, style.rug, night=look.theme.dark) + props.plant(rng, (x, FOOT + 6), 230)
    if room >= 110:
        hung = props.painting(rng, Box.around((x, 230), min(room - 40, 130), 120))
        return hung + props.lamp(rng, (x, FOOT + 4), 400)
    return props.plant(rng, (x, FOOT + 4), 1.5 * room) if room >= 56 else []


def _crown(look: Look, style: Style, case: Box) -> list[Element]:
    """An awning over the shop's case, and on the others a cornice with ornaments."""
    rng = look.stream("crown")
    if look.choices["style"] == "shop":
        edges = np.linspace(case.x0 - 12, case.x1 + 12, 2 * int(case.width / 90) + 2).tolist()
        flap = Outline("MLLCZ", np.array([(0, -44), (1, -44), (1, -6), (0.9, 14), (0.1, 14), (0, -6)]))
        flaps = [flap.placed((x, case.y0), (edges[1] - edges[0], 1)) for x in edges[:-1]]
        return [
            path(Outline.join(flaps[::2]), rng.choice(("#b8433a", "#d08a2e", "#3f7f6a"))),
            path(Outline.join(flaps[1::2]), "#f6ecd8"),
            path(Outline.rect(Box(edges[0], case.y0 - 44, edges[-1], case.y0 - 20)), OUTLINE, opacity=0.14),
            path(Outline.rect(Box(edges[0] - 4, case.y0 - 50, edges[-1] + 4, case.y0 - 42), 3), style.wood),
        ]
    top = case.y0 - 8
    parts = [path(Outline.rect(Box(case.x0 - 10, top, case.x1 + 10, case.y0 + 3), 3), mix(style.wood, "#ffffff", 0.14))]
    if look.choices["style"] == "study":
        teeth = [Box(x, case.y0 + 4, x + 8, case.y0 + 11) for x in range(int(case.x0) + 4, int(case.x1) - 8, 15)]
        parts.append(path(boxes(teeth), mix(style.wood, OUTLINE, 0.4)))
    ornaments = rng.sample(
        [(props.plant, 110), (props.globe, 92), (props.clock, 60), (props.cat, 56), (props.lamp, 84)], 4
    )
    for slot, (ornament, tall) in enumerate(ornaments):
        x = case.x0 + case.width * (slot + rng.uniform(0.35, 0.65)) / 4
        parts += ornament(rng, (x, top), min(tall, top - 3))
    return parts


def room(look: Look, inside: Box, *, rug: bool) -> list[Element]:
    """All that lies behind and around the sections, which together span `inside`."""
    style = STYLES[look.choices["style"]]
    case = Box(inside.x0 - 20, inside.y0 - 18, inside.x1 + 20, FOOT)
    flutes = [[(x + step, inside.y0), (x + step, inside.y1)] for x in (case.x0, inside.x1) for step in (7, 13)]
    return [
        *_wall(look, style),
        *_floor(look, style, case, rug=rug),
        *_beside(look, style, 0, case.x0, 0),
        *_beside(look, style, case.x1, WIDTH, 1),
        path(Outline.rect(Box(case.x1, case.y0 + 8, case.x1 + 10, FLOOR)), OUTLINE, opacity=0.22),
        path(Outline.rect(case), style.wood, mix(style.wood, OUTLINE, 0.5), 1.5),
        path(Outline.line(flutes), None, mix(style.wood, OUTLINE, 0.25), 2),
        path(Outline.rect(Box(case.x0 - 5, FOOT - 13, case.x1 + 5, FOOT), 2), mix(style.wood, OUTLINE, 0.25)),
        *_crown(look, style, case),
    ]


def recess(style: Style, box: Box, id: str) -> list[Element]:
    """One section's back, the shadow under the shelf above, and the lit edge of its own."""
    parts = [path(Outline.rect(box), style.lining, id=id)]
    if style.planks:
        seams = [[(x, box.y0 + 1), (x, box.y1 - 1)] for x in range(int(box.x0) + 20, int(box.x1), style.planks)]
        parts.append(path(Outline.line(seams), None, mix(style.lining, style.wood, 0.3), 1.5))
    shadow = Gradient.of((0, box.y0, 0, box.y0 + 30), ("#000000", 0.35), ("#000000", 0))
    return [
        *parts,
        path(Outline.rect(box._replace(y1=box.y0 + 30)), shadow),
        path(Outline.rect(Box(box.x0, box.y1, box.x1, box.y1 + 3)), mix(style.wood, "#ffffff", 0.28)),
    ]
