"""Reads a room from its ink. The squares of its walls give the size of a cell."""

from string import ascii_uppercase

import numpy as np

from trueink.authoring import Ink, Mark, Misread, Reading
from trueink.tasks.games.boards import Grid, read_coordinates
from trueink.tasks.games.sokoban.room import FLOOR, ICE, WALL, Room


def read(ink: Ink) -> Reading:
    floor, walls = ink.one("floor"), ink.one("walls")
    pitch = float(np.ptp(walls.outline.xy[:4, 0]))
    grid = Grid(floor.box, round(floor.box.width / pitch), round(floor.box.height / pitch))
    tiles = dict.fromkeys(grid.cells, FLOOR)
    for tile, marks in ((ICE, ink.all("ice")), (WALL, [walls])):
        tiles |= {cell: tile for mark in marks for cell in _covered(grid, mark)}
    boxes, goals = grid.by_cell(ink.all("box")), grid.by_cell(ink.all("goal"))
    across, down = read_coordinates(ink, grid)
    expected = list(ascii_uppercase[: grid.columns]), [str(row + 1) for row in range(grid.rows)]
    if (across or down) and (across, down) != expected:
        raise Misread("the columns and rows are misnamed")
    player = grid.cell_at(ink.one("player").centre)
    room = Room(grid.columns, "".join(tiles.values()), player, frozenset(boxes), frozenset(goals), bool(across))
    return Reading(room, {**grid.spots(floor), **{f"box-{cell}": box for cell, box in boxes.items()}})


def _covered(grid: Grid, squares: Mark) -> list[int]:
    corners = squares.outline.xy.reshape(-1, 4, 2)
    if not np.allclose(np.ptp(corners, axis=1), grid.pitch, atol=0.1):
        raise Misread(f"{squares} does not fill whole cells")
    return [grid.cell_at((x, y)) for x, y in corners.mean(axis=1).tolist()]
