"""Draws a room in one of its skins."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from trueink.authoring import LARGE, SMALL, TALL, Look
from trueink.picture import Element, Outline, Picture, group, path
from trueink.tasks.games.boards import Grid, coordinates
from trueink.tasks.games.sokoban.room import FLOOR, ICE, WALL, Room
from trueink.tasks.games.sokoban.skins import SKINS, Layer, square

_GLINTS = Outline.line([[(-0.3, 0.02), (0.02, -0.3)], [(0.04, 0.28), (0.28, 0.04)]])
_DIAMOND = Outline.polygon([(0, -0.14), (0.14, 0), (0, 0.14), (-0.14, 0)])


def draw(room: Room, look: Look) -> Picture:
    skin = SKINS[look.choices["style"]]
    canvas = SMALL if room.columns < 10 else TALL if room.rows > room.columns else LARGE
    grid = Grid.within(canvas.grown(-40 if room.labelled else -18), room.columns, room.rows, 80, look.stream("site"))
    walls = room.cells_of(WALL)
    elements = [
        path(Outline.rect(grid.area.grown(3), 4), look.theme.line),
        path(Outline.rect(grid.area), skin.floor, id="floor"),
    ]
    elements += [
        path(grid.stamped(square(0.5), walls), skin.wall, id="walls"),
        *_painted(skin.masonry, grid, walls),
    ]
    if ice := room.cells_of(ICE):
        elements.append(path(grid.stamped(square(0.5), ice), skin.ice, id="ice"))
        elements += _painted([Layer(_GLINTS, None, skin.glints, 0.04)], grid, ice)
    elements.append(path(grid.stamped(square(0.5), room.cells_of(FLOOR, ICE)), None, skin.joints, 1.2))
    # The frame of a goal shows round a box that stands on it.
    goal = [Layer(square(0.425), None, skin.goal, 0.075), Layer(_DIAMOND, skin.goal)]
    elements += [group(_painted(goal, grid, [cell]), id=f"goal-{cell}") for cell in sorted(room.goals)]
    elements += [group(_painted(skin.box, grid, [cell]), id=f"box-{cell}") for cell in sorted(room.boxes)]
    elements.append(group(_painted(skin.player, grid, [room.player]), id="player"))
    if room.labelled:
        numbers = [str(row + 1) for row in range(room.rows)]
        elements += coordinates(
            look, grid, ascii_uppercase[: room.columns], numbers, look.theme.ink, 21, all_round=False
        )
    return look.page(canvas, elements)


def _painted(layers: Iterable[Layer], grid: Grid, cells: Sequence[int]) -> list[Element]:
    return [path(grid.stamped(each.outline, cells), each.fill, each.stroke, each.width * grid.pitch) for each in layers]
