"""The one solid that a floor plan has on a wrong tile."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from trueink.authoring import Letter, Operands, Reject, Rng, Shortcut, Solution, Step, Task, only, require
from trueink.tasks.three_d.object_scene.content import HEADINGS, LETTERS, Piece, Plan, Room, Symbol, Tile, name, turned
from trueink.tasks.three_d.object_scene.scene import SCENE, Params, facing, tile_behind, whereabouts
from trueink.tasks.three_d.object_scene.staging import LIFTS, Stage, any_kinds, empty_room, with_a_robot

# By level: the floor's size, the solids, and their colours.
_SIZES, _SOLIDS, _COLORS = (4, 5, 7, 8, 9), (4, 6, 10, 15, 21), (4, 4, 3, 2, 1)


def propose(rng: Rng, params: Params, aim: str) -> tuple[Room, Operands]:
    """The plan comes first, so that it says nothing of the answer. Then one solid in the room takes a step."""
    level = params.level
    plan = Plan(0 if level == 1 else rng.randrange(1, 4), ())
    room = with_a_robot(rng, replace(empty_room(rng, _SIZES[level - 1]), plan=plan))
    kinds = any_kinds(rng, LIFTS[level - 1])
    colors = list(dict.fromkeys(kind.color for kind in kinds))[: _COLORS[level - 1]]
    stage = Stage(room)
    stage.scatter(rng, room.tiles, _SOLIDS[level - 1], [kind._replace(color=rng.choice(colors)) for kind in kinds])
    pieces = rng.shuffled(stage.pieces)
    if level <= 2:  # Among so few, one that could not have moved would give the answer away.
        require(all(any(_with_a_step(rng, stage, piece)) for piece in pieces), "a solid is boxed in")
    symbols = tuple(Symbol(piece.tile, piece.color, letter) for piece, letter in zip(pieces, LETTERS, strict=False))
    for moved in _with_a_step(rng, stage, pieces[LETTERS.index(aim)]):
        return replace(moved, plan=plan._replace(symbols=symbols)), {}
    raise Reject("the solid is boxed in")


def _with_a_step(rng: Rng, stage: Stage, piece: Piece) -> Iterator[Room]:
    """Where the solid would be hidden on its new tile, it may have another of the heights in the room."""
    lifts = [piece.lift, *rng.shuffled(sorted({each.lift for each in stage.pieces} - {piece.lift}))]
    for lift in lifts:
        for east, north in rng.shuffled(HEADINGS):
            moved = piece._replace(tile=(piece.tile[0] + east, piece.tile[1] + north), lift=lift)
            if stage.fits(moved, piece.tile):
                yield stage.room.with_pieces(moved if each == piece else each for each in stage.pieces)


def _symbols(room: Room) -> tuple[Symbol, ...]:
    return room.plan.symbols if room.plan else ()


def _unmatched(room: Room, tiles: Iterable[Tile]) -> set[str]:
    taken = set(tiles)
    return {symbol.letter for symbol in _symbols(room) if symbol.tile not in taken}


def _mistake(room: Room) -> tuple[Symbol, Piece]:
    planned, taken = {symbol.tile for symbol in _symbols(room)}, {piece.tile for piece in room.pieces}
    return (
        only((symbol for symbol in _symbols(room) if symbol.tile not in taken), "disc is on an empty tile"),
        only((piece for piece in room.pieces if piece.tile not in planned), "solid is missing from the plan"),
    )


def solve(room: Room) -> Solution:
    robot, (wrong, stray) = room.robots[0], _mistake(room)
    steps = [facing(room, robot), Step("on_the_plan", arrow="plan-robot")]
    for symbol in _symbols(room):
        disc = {"letter": symbol.letter, "disc": f"symbol-{symbol.letter}", "where": whereabouts(robot, symbol.tile)}
        if symbol == wrong:
            steps.append(Step("empty", **disc, foot=name("foot", stray.tile), truly=whereabouts(robot, stray.tile)))
            break
        steps.append(Step("agrees", **disc, foot=name("foot", symbol.tile)))
    options = {symbol.letter: f"symbol-{symbol.letter}" for symbol in _symbols(room)}
    return Solution(wrong.letter, options[wrong.letter], steps, options=options)


def edits(room: Room, rng: Rng) -> Iterator[Room]:
    """The plan is put right, and another of its solids takes a step in the room."""
    wrong, stray = _mistake(room)
    symbols = tuple(symbol._replace(tile=stray.tile) if symbol == wrong else symbol for symbol in _symbols(room))
    stage = Stage(replace(room, plan=room.plan and room.plan._replace(symbols=symbols)))
    for piece in rng.shuffled(room.pieces):
        yield from _with_a_step(rng, stage, piece)


def _not_turned(room: Room) -> set[str]:
    turn = room.plan.turn if room.plan else 0
    return _unmatched(room, (turned(piece.tile, -turn, room.size) for piece in room.pieces))


def _mirrored(room: Room) -> set[str]:
    return _unmatched(room, ((room.size - 1 - piece.tile[0], piece.tile[1]) for piece in room.pieces))


def _features(room: Room) -> dict[str, list[float]]:
    """What the plan alone says of each disc."""
    symbols, rows = _symbols(room), {}
    for symbol in symbols:
        gaps = sorted(math.dist(symbol.tile, other.tile) for other in symbols if other != symbol)
        alike = sum(other.color == symbol.color for other in symbols)
        from_robot, from_middle = math.dist(symbol.tile, room.robots[0].tile), math.hypot(*room.ground(symbol.tile))
        rows[symbol.letter] = [gaps[0], sum(gaps[:3]), alike, from_robot, from_middle]
    return rows


PLAN_VIEW_LABEL = Task(
    SCENE,
    "Which solid does a turned floor plan show on a wrong tile?",
    solve,
    answer=Letter(levels=[LETTERS[:count] for count in _SOLIDS]),
    annotation="bbox",
    propose=propose,
    edits=edits,
    shortcuts=(
        Shortcut("the plan taken as not turned", _not_turned),
        Shortcut("the plan taken as mirrored", _mirrored),
        Shortcut("the stands ignored", lambda room: _unmatched(room, (tile_behind(room, p) for p in room.pieces))),
    ),
    features=_features,
)
