"""What frames a window's panes: its title bar, its menus or address bar, its tools and its status bar."""

from collections.abc import Iterator

from trueink.authoring import Look
from trueink.picture import Box, Element, Outline, Point, mix, path
from trueink.tasks.pages.workspace.content import Window, applications
from trueink.tasks.pages.workspace.controls import ICONS, rounded, shade

_TITLE, _TOOLS, _STATUS, _GAP = 32, 38, 26, 8
_LENS = Outline.ellipse((-0.2, -0.2), 0.7) + Outline.line([(0.35, 0.35), (1, 1)])
_CLOSE = Outline.line([[(-5, -5), (5, 5)], [(5, -5), (-5, 5)]])
_STATUSES = ("Ready", "Connected", "All changes saved", "Synced just now")


def client_area(frame: Box) -> Box:
    return Box(frame.x0, frame.y0 + _TITLE + _TOOLS, frame.x1, frame.y1 - _STATUS).grown(-_GAP)


def chrome(look: Look, frame: Box, window: Window, number: int) -> Iterator[Element]:
    theme, style, rng = look.theme, look.choices["style"], look.stream("chrome")
    left, top, right, bottom = frame
    title_y, tools_y = top + _TITLE / 2, top + _TITLE + _TOOLS / 2
    ink = theme.on_accent if style == "web" else theme.ink

    def put(words: str, at: Point, fill: str = "", align: str = "left", id: str = "") -> Element:
        return look.text(words, at, 12 if id else 10, "chrome", fill, align=align, id=id)

    yield path(rounded(look, frame, 10), theme.page, shade(look, 0.45))
    if style == "desktop":
        yield path(Outline.rect(frame._replace(y1=top + _TITLE)), theme.accent)
        yield put(window.title, (left + 12, title_y), theme.on_accent, id=f"title-{number}")
        signs = Outline.line([(-77, 4), (-67, 4)]) + Outline.rect(Box(-41, -5, -31, 5)) + _CLOSE
        yield path(signs.placed((right - 20, title_y)), stroke=theme.on_accent, width=1.4)
    else:
        for index, color in enumerate(
            ("#ec6a5e", "#f4bf4f", "#61c554") if style == "studio" else [shade(look, 0.4)] * 3
        ):
            yield path(Outline.ellipse((left + 20 + 20 * index, title_y), 6), color)
    x = left + 14
    if style == "studio":
        yield put(window.title, (frame.centre[0], title_y), align="centre", id=f"title-{number}")
    elif style == "web":
        yield path(Outline.rect(Box(left + 90, top + 5, right - 90, top + _TITLE - 5), 10), theme.card)
        yield put(f"{window.title.lower().replace(' ', '-')}.example/live", (left + 104, title_y - 1))
        yield path(Outline.rect(Box(left, top + _TITLE, right, top + _TITLE + _TOOLS)), theme.accent)
        yield put(window.title, (x, tools_y), ink, id=f"title-{number}")
        x += look.font.width(window.title, 12) + 28
    menus = {"desktop": ("File", "Edit", "View"), "studio": ("New", "Import", "Share"), "web": ("Overview",)}[style]
    for words in (*menus, applications()[window.title]["menu"]):
        width = look.font.width(words, 10)
        if style == "studio":
            yield path(rounded(look, Box(x - 5, tools_y - 12, x + width + 13, tools_y + 12), 6), theme.card)
        yield put(words, (x + 4, tools_y), ink)
        x += width + 24
    tools = [ICONS[icon].placed((x + 14 + 30 * n, tools_y), 7) for n, icon in enumerate(rng.sample(list(ICONS), 4))]
    yield path(Outline.join(tools), stroke=ink, width=1.4)
    if right - x > 320:
        yield path(rounded(look, Box(right - 180, tools_y - 12, right - _GAP, tools_y + 12), 11), theme.card)
        yield path(_LENS.placed((right - 165, tools_y), 6), stroke=shade(look, 0.7), width=1.5)
        yield put("Search", (right - 150, tools_y), shade(look, 0.8))
    y = bottom - _STATUS / 2 - 3
    yield path(Outline.ellipse((left + 16, y), 4), mix("#2e9e5b", theme.ink, 0.1))
    yield put(rng.choice(_STATUSES), (left + 28, y))
    yield put(f"Version {rng.randint(2, 9)}.{rng.randint(0, 14)}", (right - 14, y), align="right")
