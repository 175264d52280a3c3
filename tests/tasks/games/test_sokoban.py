"""Wrong drawings of a room are refused, and a cell-by-cell simulation finds every answer again."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import networkx as nx
import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.tasks.games.sokoban.room import Room

STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def found(task):
    for level in range(1, 6):
        for seed in range(4):
            yield next(puzzles(checked_request(f"sokoban/{task}", seed, level, {}), Counter()))


def shifted(room, cell, direction):
    x, y = STEPS[direction]
    return cell + y * room.columns + x


def simulated(room, moves):
    """The player's cell before and after each move, and the boxes at the end. It works on a map of characters."""
    things = ["#" if tile == "#" else "$" if cell in room.boxes else " " for cell, tile in enumerate(room.tiles)]

    def travel(cell, direction):
        while things[ahead := shifted(room, cell, direction)] == " ":
            cell = ahead
            if room.tiles[cell] != "~":
                break
        return cell

    stops = [room.player]
    for direction in moves:
        ahead = shifted(room, stops[-1], direction)
        if things[ahead] == "$" and (end := travel(ahead, direction)) != ahead:
            things[ahead], things[end] = " ", "$"
            stops.append(ahead)
        else:
            stops.append(travel(stops[-1], direction))
    return stops, {cell for cell, thing in enumerate(things) if thing == "$"}


def cells(names):
    return [int(name.split("-")[1]) for name in names]


def test_the_rules_of_the_ice():
    room = Room(10, "#" * 10 + "#..~~~.~~#" + "#" * 10, 11, frozenset({12}))
    moves = room.replay(["right"] * 6)
    assert [(move.end, *move.boxes) for move in moves] == [(12, 16), (15, 16), (16, 18), (17, 18), (17, 18), (17, 18)]


def test_the_final_position():
    for puzzle in found("final_position_label"):
        room, (stops, _) = puzzle.seen, simulated(puzzle.seen, puzzle.operands["moves"])
        assert puzzle.solution.answer == f"{chr(65 + stops[-1] % room.columns)}{stops[-1] // room.columns + 1}"
        assert cells(puzzle.solution.witnesses) == [b for a, b in pairwise(stops) if a != b]


def test_the_boxes_on_goals():
    for puzzle in found("boxes_on_goal_after_moves_count"):
        filled = simulated(puzzle.seen, puzzle.operands["moves"])[1] & puzzle.seen.goals
        assert (puzzle.solution.answer, set(cells(puzzle.solution.witnesses))) == (len(filled), filled)


@pytest.mark.parametrize("task", ["final_position_label", "boxes_on_goal_after_moves_count"])
def test_boxes_start_on_ice_but_never_with_a_goal_to_hide_it(task):
    rooms = [next(puzzles(checked_request(f"sokoban/{task}", seed, 4, {}), Counter())).seen for seed in range(2)]
    for room in rooms:
        on_ice = room.boxes.intersection(room.cells_of("~"))
        assert on_ice and on_ice.isdisjoint(room.goals)


def test_the_first_blocked_move():
    for puzzle in found("first_blocked_move_value"):
        stops, _ = simulated(puzzle.seen, puzzle.operands["moves"])
        number = next(number for number in range(1, len(stops)) if stops[number] == stops[number - 1])
        assert (puzzle.solution.answer, puzzle.solution.witnesses) == (number, f"cell-{stops[number]}")


def test_networkx_finds_the_one_shortest_route():
    for puzzle in list(found("fewest_moves_value"))[::2]:
        room = puzzle.seen
        tiles = "".join("#" if cell in room.boxes else tile for cell, tile in enumerate(room.tiles))
        fixed = replace(room, tiles=tiles, boxes=frozenset())
        graph = nx.DiGraph(
            simulated(replace(fixed, player=cell), [way])[0] for cell in fixed.cells_of(".", "~") for way in STEPS
        )
        [route] = nx.all_shortest_paths(graph, room.player, min(room.goals))
        assert (puzzle.solution.answer, cells(puzzle.solution.witnesses)) == (len(route) - 1, route[1:])


def test_dead_boxes_are_those_that_a_recursive_freeze_test_finds():
    def is_frozen(room, box, as_walls):
        def holds(cell):
            is_wall = room.tiles[cell] == "#" or cell in as_walls
            return is_wall or (cell in room.boxes and is_frozen(room, cell, as_walls | {box}))

        return all(holds(box - by) or holds(box + by) for by in (1, room.columns))

    for puzzle in found("dead_box_count"):
        dead = [box for box in sorted(puzzle.seen.boxes - puzzle.seen.goals) if is_frozen(puzzle.seen, box, set())]
        assert (puzzle.solution.answer, cells(puzzle.solution.witnesses)) == (len(dead), dead)


def _spare(room):
    return next(cell for cell in room.cells_of(".") if cell not in room.boxes | room.goals | {room.player})


def _drawn_as(change):
    return lambda draw, room, look: draw(change(room), look)


def _with_rows_misnamed(draw, room, look):
    def renamed(each):
        return replace(each, facts={**each.facts, "text": "0"}) if each.facts.get("text") == "1" else each

    return altered(draw(room, look), renamed)


FAULTS = {
    "an extra wall": _drawn_as(lambda room: room.with_tile(_spare(room), "#")),
    "extra ice": _drawn_as(lambda room: room.with_tile(_spare(room), "~")),
    "a missing box": _drawn_as(lambda room: replace(room, boxes=room.boxes - {min(room.boxes)})),
    "a missing goal": _drawn_as(lambda room: replace(room, goals=room.goals - {min(room.goals)})),
    "the player elsewhere": _drawn_as(lambda room: replace(room, player=_spare(room))),
    "no coordinates": _drawn_as(lambda room: replace(room, labelled=False)),
    "a misnamed row": _with_rows_misnamed,
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_room_is_refused(monkeypatch, fault):
    with_drawing(monkeypatch, "sokoban/final_position_label", FAULTS[fault])
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate("sokoban/final_position_label", 0, 1)
