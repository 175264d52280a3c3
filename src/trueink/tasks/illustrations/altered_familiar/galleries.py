"""The wall or the drawer that holds the exhibits, and each one's mount. None of it carries meaning."""

from trueink.authoring import Look
from trueink.picture import Box, Element, Gradient, Outline, mix, path
from trueink.tasks.illustrations import props
from trueink.tasks.illustrations.altered_familiar.shapes import DARK, discs
from trueink.tasks.illustrations.props import BRASS, boxes

# The colour that each style mixes into the theme's page.
STYLES = {"museum": "#9c4a44", "classroom": "#c8965c", "cabinet": "#7a4a2a"}
LEDGE = 104
_PAPERS = ("#fdf6e3", "#f1f7ea", "#eef5fa", "#fcf0e8", "#f8f4ee")


def wall_color(look: Look) -> str:
    share = 0.45 if look.theme.dark or look.choices["style"] == "museum" else 0.85
    return mix(look.theme.page, STYLES[look.choices["style"]], share)


def backdrop(look: Look, canvas: Box) -> list[Element]:
    """Striped wallpaper, a framed cork board, or the grain of a drawer."""
    rng, wall, width, height = look.stream("backdrop"), wall_color(look), int(canvas.width), int(canvas.height)
    if look.choices["style"] == "museum":
        return [path(boxes([Box(x, 0, x + 14, height) for x in range(8, width, 36)]), mix(wall, "#ffffff", 0.08))]
    if look.choices["style"] == "classroom":
        flecks = [Box.around((rng.uniform(0, width), rng.uniform(0, height)), 4, 2.5) for _ in range(260)]
        return [path(boxes(flecks), mix(wall, DARK, 0.25)), path(Outline.rect(canvas.grown(-5)), None, "#8a5a32", 12)]
    grain = [Box(0, y, width, y + rng.uniform(1, 3)) for y in range(4, height - 4, 13)]
    return [
        path(boxes(grain), mix(wall, DARK, 0.16)),
        path(Outline.rect(canvas.grown(-5)), None, mix(wall, DARK, 0.45), 10),
    ]


def ledge(look: Look, canvas: Box) -> list[Element]:
    """A shelf of ornaments along the bottom."""
    rng, top = look.stream("ledge"), canvas.y1 - 22
    parts = [
        path(Outline.rect(canvas._replace(y0=top)), "#6d4326"),
        path(Outline.rect(canvas._replace(y0=top, y1=top + 6)), "#a97848"),
    ]
    ornaments = [(props.plant, 90), (props.globe, 84), (props.clock, 62), (props.cat, 70), (props.plant, 70)]
    for slot, (ornament, tall) in enumerate(rng.shuffled(ornaments)):
        parts += ornament(rng, (canvas.width * (slot + rng.uniform(0.3, 0.7)) / 5, top), tall)
    return parts


def mount(look: Look, box: Box, number: int, paper: str = "") -> list[Element]:
    """A gilt frame, a pinned sheet or a lined compartment. All but the outer 8 px is free for the exhibit."""
    rng, style = look.stream("mount", number), look.choices["style"]
    paper = paper or rng.choice(_PAPERS)
    if style == "cabinet":
        shade = boxes([box._replace(y1=box.y0 + 7), box._replace(x1=box.x0 + 5, y0=box.y0 + 7)])
        return [path(Outline.rect(box, 3), paper, mix(wall_color(look), DARK, 0.55), 3), path(shade, DARK, opacity=0.2)]
    shadow = path(Outline.rect(box.grown(1)).placed((3, 5)), "#000000", opacity=0.28)
    if style == "museum":
        gilt = Gradient.of(tuple(box), "#ecd08a", BRASS, "#e2be6e", "#9a6f2a")
        return [
            shadow,
            path(Outline.rect(box.grown(3), 2), gilt, "#6d4a1c", 1),
            path(Outline.rect(box.grown(-5)), paper, "#6d4a1c", 1.2),
        ]
    pins = [(box.x0 + 0.3 * box.width, box.y0 + 1), (box.x1 - 0.3 * box.width, box.y0 + 1)]
    return [
        shadow,
        path(Outline.rect(box, 2), paper),
        path(discs(pins, 6), rng.choice(("#d8433a", "#3a76c4", "#3f9c62", "#e8b030")), DARK, 1),
        path(discs(pins, 1.8).placed((-2, -2)), "#ffffff"),
    ]
