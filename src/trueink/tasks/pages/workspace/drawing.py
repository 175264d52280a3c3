"""Draws windows: panes one above the other beside a tree, or side by side with cables between them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from string import ascii_uppercase

from trueink.authoring import LARGE, SMALL, SQUARE, TALL, WIDE, Look
from trueink.kit import cards
from trueink.picture import Box, Element, Outline, Picture, Point, group, mix, path
from trueink.tasks.pages.workspace import controls
from trueink.tasks.pages.workspace.cables import draw_cables
from trueink.tasks.pages.workspace.chrome import chrome, client_area
from trueink.tasks.pages.workspace.content import CHECKBOX, NOTCHES, SWITCH, Node, Screen, Window, applications
from trueink.tasks.pages.workspace.controls import rounded, shade

_TAB, _HEADER, _BUTTON_PITCH, _TREE = 28, 22, 41, 268
_TAG = "#c2185b"
_FOLDER = Outline.polygon([(-7, -5.5), (-2, -5.5), (0, -3.5), (7, -3.5), (7, 5.5), (-7, 5.5)])
_FILE = Outline.polygon([(-7, -6), (-1, -6), (3, -2), (3, 6), (-7, 6)])
_CHEVRON = Outline.line([(-1.7, -3.5), (1.7, 0), (-1.7, 3.5)])


def _canvas(screen: Screen) -> Box:
    window = screen[0]
    rows, nodes = len(window.panes[0].rows), len(window.tree)
    if window.cables or len(screen) > 1:
        return WIDE if rows <= (16 if window.cables else 7) else LARGE
    return SMALL if rows <= 6 and nodes <= 18 else SQUARE if nodes <= 34 else TALL


def draw(screen: Screen, look: Look) -> Picture:
    canvas, rng = _canvas(screen), look.stream("frame")
    across, down = rng.randint(4, 12 if canvas == LARGE else 22), rng.randint(4, 18)
    frames = cards.slots(Box(across, down, canvas.x1 - across, canvas.y1 - down), len(screen), 1, 12)
    elements: list[Element] = []
    for number, (window, frame) in enumerate(zip(screen, frames, strict=True)):
        elements += chrome(look, frame, window, number)
        area = client_area(frame)
        if window.tree:
            elements += _tree(look, area._replace(x1=area.x0 + _TREE), window.tree)
            area = area._replace(x0=area.x0 + _TREE + 8)
        if window.cables:
            boxes = cards.slots(area, 2, 1, 2 * round(area.width * 0.115))
            gap = area._replace(x0=boxes[0].x1 + 5, x1=boxes[1].x0 - 5)
            elements.append(look.text("Patch cables", (gap.centre[0], boxes[0].y0 + _TAB / 2), 11, "header"))
            elements += draw_cables(look, window.cables, gap, _row_heights(boxes[0], len(window.cables))[0])
        else:
            boxes = cards.slots(area, 1, 2, 8)
        for index, box in enumerate(boxes):
            elements += _pane(look, box, window, number, index)
    return look.page(canvas, elements, mix(look.theme.page, look.theme.accent, 0.3))


def _card(look: Look, box: Box, title: str, id: str) -> Iterator[Element]:
    """A pane's sheet, with its title on a bar, on a tab or over a line."""
    theme, style = look.theme, look.choices["style"]
    width = look.font.width(title, 12) + 24
    yield path(rounded(look, box, 8), theme.card, shade(look, 0.25), id=f"pane-{id}")
    if style == "desktop":
        yield path(Outline.rect(Box(box.x0 + width, box.y0 + 1, box.x1 - 1, box.y0 + _TAB - 2)), shade(look, 0.12))
    elif style == "web":
        yield path(Outline.rect(Box(box.x0 + 6, box.y0 + _TAB - 2, box.x0 + width - 6, box.y0 + _TAB)), theme.accent)
    yield look.text(title, (box.x0 + 12, box.y0 + _TAB / 2), 12, "pane title", align="left", id=f"tab-{id}")


def _row_heights(box: Box, count: int) -> tuple[list[float], int]:
    """The middle of each row, and the pitch."""
    top = round(box.y0) + _TAB + _HEADER
    pitch = min(44, int((box.y1 - 3 - top) / count))
    return [top + row * pitch + pitch // 2 + 0.5 for row in range(count)], pitch


def _pane(look: Look, box: Box, window: Window, number: int, index: int) -> Iterator[Element]:
    theme, pane, id = look.theme, window.panes[index], f"{number}-{index}"
    ys, pitch = _row_heights(box, len(pane.rows))
    left, notch = round(box.x0) + 0.5, max(10, int((box.width - 350) / NOTCHES * 0.7))
    buttons = round(box.x1) - 3 * _BUTTON_PITCH + 8.5
    zero = buttons - 28 - notch * NOTCHES
    full = zero + notch * NOTCHES

    yield from _card(look, box, pane.title, id)
    if look.choices["style"] == "studio":
        bands = [Box(left + 3, y - pitch / 2, box.x1 - 3, y + pitch / 2) for y in ys[::2]]
    else:
        bands = [Box(left, y - pitch // 2 - 0.5, box.x1 - 1, y - pitch // 2 + 0.5) for y in ys]
    yield path(Outline.polygon([band.corners for band in bands]), shade(look, 0.05 if bands[0].height > 2 else 0.14))
    quiet, y = shade(look, 0.78), box.y0 + _TAB + _HEADER / 2 - 1
    for words, x in (("Name", left + 34), ("Active", zero - 62), ("Options", buttons - 2)):
        yield look.text(words, (x, y), 10, "header", quiet, align="left")
    yield look.text(applications()[window.title]["slider"], ((zero + full) / 2, y - 22), 10, "header", shade(look, 0.9))
    for half in range(3):
        at = zero + half * notch * NOTCHES / 2, y
        yield look.text(str(pane.top * half // 2), at, 10, "scale", quiet, id=f"scale-{id}-{half}")
    ticks = [
        [(zero + n * notch, y + 4), (zero + n * notch, y + (7 if n % 5 else 10))]
        for y in ys
        for n in range(NOTCHES + 1)
    ]
    yield path(Outline.line(ticks), stroke=shade(look, 0.6))
    yield path(Outline.line([[(zero, y - 2), (full, y - 2)] for y in ys]), stroke=shade(look, 0.35), width=3)

    for count, (row, y) in enumerate(zip(pane.rows, ys, strict=True)):
        where = f"{id}-{count}"
        yield controls.checkbox(look, (left + 17, y), CHECKBOX in row.active, f"checkbox-{where}")
        yield look.text(row.name, (left + 34, y - 1), 11 if pitch < 34 else 13, "row", align="left", id=f"name-{where}")
        yield controls.switch(look, (zero - 40, y), SWITCH in row.active, f"switch-{where}")
        handle = Outline.polygon([(-4.5, -9), (4.5, -9), (4.5, 0), (0, 5), (-4.5, 0)])
        yield path(handle.placed((zero + row.notch * notch, y)), theme.accent, id=f"handle-{where}")
        for n, icon in enumerate(pane.icons):
            at = buttons + n * _BUTTON_PITCH, y
            yield controls.button(look, at, icon, icon in row.active, f"button-{where}-{n}")
            if (index, count, icon) in window.lettered:
                yield _tag(look, at, ascii_uppercase[window.lettered.index((index, count, icon))])


def _tag(look: Look, at: Point, letter: str) -> Element:
    """A ring round a button, with a letter on its right side."""
    ring = Box.around(at, controls.BUTTON + 3, controls.BUTTON + 3)
    plate = Box(ring.x1, at[1] - 10, ring.x1 + 15, at[1] + 10)
    color = mix(_TAG, "#ffffff", 0.5) if look.theme.dark else _TAG
    label = look.text(letter, plate.centre, 11, "candidate_label", "#000000" if look.theme.dark else "#ffffff")
    parts = [path(Outline.rect(ring), stroke=color, width=2), path(Outline.rect(plate), color), label]
    return group(parts, id=f"tag-{letter}")


def _tree(look: Look, box: Box, tree: Sequence[Node]) -> Iterator[Element]:
    """Only its indent shows what a name lies under."""
    theme, top = look.theme, round(box.y0) + _TAB + 6
    pitch = min(30, int((box.y1 - 4 - top) / len(tree)))
    indent, size = (20, 12) if pitch > 24 and max(node.depth for node in tree) < 5 else (13, 10)
    yield from _card(look, box, "Files", "T")
    chevrons, folders, files, names = [], [], [], []
    for index, (node, following) in enumerate(pairwise([*tree, Node("", 0)])):
        x, y = box.x0 + 14 + node.depth * indent, top + (index + 0.5) * pitch
        if node.selected:
            band = Box(box.x0 + 3, y - pitch / 2, box.x1 - 3, y + pitch / 2 + 0.5)
            yield path(rounded(look, band, 5), mix(theme.card, theme.accent, 0.2), theme.accent, id="selection")
        if "." in node.name:
            files.append(_FILE.placed((x + 16, y)))
        else:
            chevrons.append(_CHEVRON.placed((x, y), turn=90 * (following.depth > node.depth)))
            folders.append(_FOLDER.placed((x + 16, y)))
        names.append(look.text(node.name, (x + 30, y - 1), size, "node", align="left", id=f"node-{index}"))
    yield path(Outline.join(chevrons + files), stroke=shade(look, 0.7), width=1.4)
    yield path(Outline.join(folders), mix(theme.accent, theme.card, 0.25))
    yield from names
