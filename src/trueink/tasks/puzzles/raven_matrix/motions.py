"""A matrix in which each layer is turned or flipped in its own way from one column to the next."""

from collections.abc import Iterator
from dataclasses import replace

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task, only, require
from trueink.tasks.puzzles.raven_matrix import options
from trueink.tasks.puzzles.raven_matrix.figures import LAYERS, MOTIONS, Figure, Puzzle, merged, moved, scattered, sites
from trueink.tasks.puzzles.raven_matrix.scene import SCENE, Params

_SHARE = 0.4
_MOVING = tuple(MOTIONS)[1:]
# Flips about a diagonal come in at this level.
_DIAGONALS_FROM = 4


def _propose(rng: Rng, params: Params, aim: str) -> tuple[Puzzle, Operands]:
    size, allowed = options.SIZES[params.level - 1], _MOVING if params.level >= _DIAGONALS_FROM else _MOVING[:-2]
    ways = options.crossed(
        rng,
        {
            layer: rng.sample(allowed, many)
            for layer, many in zip(LAYERS, options.VARIANTS[params.level - 1], strict=False)
        },
    )
    columns = {}
    for layer, second_step in ways[aim].items():
        first_step, parts = rng.choice(allowed), []
        for _ in range(3):
            start = _lopsided(rng, size, layer)
            middle = moved(start, first_step, size)
            parts += [start, middle, moved(middle, second_step, size)]
        columns[layer] = parts[:8]
    cards = {key: merged(moved(columns[layer][7], way[layer], size) for layer in way) for key, way in ways.items()}
    return Puzzle(size, tuple(map(merged, zip(*columns.values(), strict=True))), cards), {}


def _lopsided(rng: Rng, size: int, layer: str) -> Figure:
    """A part with no symmetry, so that it shows just one motion."""
    while True:
        part = scattered(rng, size, layer, _SHARE)
        if all(moved(part, motion, size) != part for motion in _MOVING):
            return part


def _motion(seen: Puzzle, layer: str, start: int, end: int) -> str:
    """What takes this layer from one column to another, in every row that has both."""
    rows = [row for row in options.layer_rows(seen, layer) if len(row) > end]
    return only((m for m in MOTIONS if all(moved(row[start], m, seen.size) == row[end] for row in rows)), "motion")


def _after(seen: Puzzle, layer: str, motion: str) -> set[str]:
    return options.showing(seen, layer, [moved(options.layer_rows(seen, layer)[2][1], motion, seen.size)])


def _fits(seen: Puzzle, layer: str) -> set[str]:
    return _after(seen, layer, _motion(seen, layer, 1, 2))


def _solve(seen: Puzzle) -> Solution:
    steps, rules = [], {layer: _motion(seen, layer, 1, 2) for layer in seen.layers}
    for layer, motion in rules.items():
        source, fitting = options.layer_rows(seen, layer)[2][1], _fits(seen, layer)
        result = moved(source, motion, seen.size)
        # A mark that only the right variant has.
        telling = result - merged(figure for letter, figure in seen.options.items() if letter not in fitting) or result
        require(bool(telling), "a layer is empty")
        x, y = min(telling)
        from_x, from_y = next(site for site in source if moved(frozenset({site}), motion, seen.size) == {(x, y)})
        way = {"from_x": from_x / 2, "from_y": from_y / 2, "x": x / 2, "y": y / 2}
        steps.append(Step("motion", layer=layer, rule=Step(motion), **way, letters=sorted(fitting)))
    return options.chosen(seen, options.sifted(seen, _fits, rules), steps, rules=rules, last_row=options.row_places(2))


def _edits(content: Puzzle, rng: Rng) -> Iterator[Puzzle]:
    """One layer of the last column follows another motion."""
    for layer in rng.shuffled(content.layers):
        every = sites(content.size, layer)
        for motion in rng.shuffled(_MOVING):
            given = list(content.given)
            for index in (2, 5):
                given[index] = given[index] - every | moved(given[index - 1] & every, motion, content.size)
            yield replace(content, given=tuple(given))


def _repeats_the_first_step(seen: Puzzle, layer: str) -> set[str]:
    return _after(seen, layer, _motion(seen, layer, 0, 1)) or set(seen.options)


def _moves_with_the_discs(seen: Puzzle, layer: str) -> set[str]:
    return _after(seen, layer, _motion(seen, "discs", 1, 2)) or set(seen.options)


RAVEN_SPATIAL_TRANSFORM_LABEL = Task(
    SCENE,
    "Which option completes a matrix whose layers are each turned or flipped in their own way?",
    _solve,
    answer=options.MATRIX_ANSWER,
    annotation="bbox",
    propose=_propose,
    edits=_edits,
    features=options.features,
    shortcuts=[
        *options.matrix_shortcuts(_fits),
        Shortcut("repeats the first step", lambda seen: options.sifted(seen, _repeats_the_first_step, seen.layers)),
        Shortcut("moves all layers as one", lambda seen: options.sifted(seen, _moves_with_the_discs, seen.layers)),
    ],
)
