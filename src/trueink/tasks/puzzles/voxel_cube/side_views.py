"""Which flat view shows a stack of coloured towers from the side. Every card has the same outline."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task, most, only, require
from trueink.kit.cube_drawing import PLAIN, TINTS
from trueink.tasks.puzzles.voxel_cube.content import Display, SideView, survey
from trueink.tasks.puzzles.voxel_cube.scene import OPTIONS, SCENE, Params
from trueink.tasks.puzzles.voxel_cube.stacks import Heights, Size, allowed, every_mix, is_clear, random_heights, visible

# A card has no room for the view of a larger stack.
SIZES = (Size(2, 3, 3), Size(3, 3, 4), Size(4, 4, 5), Size(4, 5, 6), Size(6, 8, 8))
COLOURS = (PLAIN, *TINTS)
# Each tower's height and colour, from the left.
Row = tuple[tuple[int, str], ...]


def _rows(display: Display) -> list[Row]:
    return [
        tuple((height, display.tints.get((x, y, height - 1), PLAIN)) for y, height in enumerate(row))
        for x, row in enumerate(display.heights)
    ]


def _heights(rows: Sequence[Row]) -> Heights:
    return tuple(tuple(height for height, _ in row) for row in rows)


def _built(display: Display, rows: Sequence[Row]) -> Display:
    tints = {(x, y, z): rows[x][y][1] for x, y, z in visible(_heights(rows)) if rows[x][y][1] != PLAIN}
    return replace(display, stacks=(_heights(rows),), tints=tints)


def _column(row: Row, side: str) -> tuple[str, ...]:
    """At each height, the colour of the nearest tower that reaches it."""
    colours: list[str] = []
    for height, colour in row if side == "left" else reversed(row):
        colours += [colour] * (height - len(colours))
    return tuple(colours)


def _view(rows: Sequence[Row], side: str) -> SideView:
    return tuple(_column(row, side) for row in (rows if side == "left" else reversed(rows)))


def _other_rows(rng: Rng, rows: Sequence[Row], x: int, tallest: int) -> Iterator[Row]:
    """A row with one tower a cube taller or shorter; and then with one in another colour."""
    row, heights = rows[x], _heights(rows)
    for y, (height, colour) in rng.shuffled(enumerate(row)):
        for other in rng.shuffled((height - 1, height + 1)):
            if height and other and other in allowed(heights, x, y, tallest):
                yield (*row[:y], (other, colour), *row[y + 1 :])
    for y, (height, _) in rng.shuffled(enumerate(row)):
        for colour in rng.shuffled(COLOURS):
            yield (*row[:y], (height, colour), *row[y + 1 :])


def _nearest(row: Row, side: str) -> Row:
    return row[:1] if side == "left" else row[-1:]


def _glance(row: Row, side: str) -> tuple[Row, tuple[str, ...], set[str]]:
    """What takes no comparing of heights: the nearest tower, the colour at the top, and the colours that show."""
    column = _column(row, side)
    return _nearest(row, side), column[-1:], set(column)


def _telling(row: Row, other: Row, side: str) -> list[bool]:
    """For each part of a glance, whether it tells the two rows apart."""
    return [a != b for a, b in zip(_glance(row, side), _glance(other, side), strict=True)]


def _rival(rng: Rng, rows: Sequence[Row], x: int, side: str, tallest: int) -> Row:
    """A row that looks different from the side, but as tall, and as like at a glance as can be."""
    column, others = _column(rows[x], side), _other_rows(rng, rows, x, tallest)
    unlike = (row for row in others if (seen := _column(row, side)) != column and len(seen) == len(column))
    return min(unlike, key=lambda row: sum(_telling(rows[x], row, side)))


def propose(rng: Rng, params: Params, letter: str) -> tuple[Display, Operands]:
    """The cards are views of equally good stacks, and the answer picks the one that is built."""
    size, side = SIZES[params.level - 1], rng.choice(("left", "right"))
    rows = [tuple((height, rng.choice(COLOURS)) for height in row) for row in random_heights(rng, size)]
    rivals = {x: _rival(rng, rows, x, side, size.tallest) for x in rng.shuffled(range(size.rows))}
    telling = {x: _telling(rows[x], row, side) for x, row in rivals.items()}
    others = {x: rivals[x] for x in sorted(rivals, key=lambda x: sum(telling[x]))[: params.varied_rows]}
    tells_every_row = map(all, zip(*(telling[x] for x in others), strict=True))
    require(params.level < 3 or not any(tells_every_row), "a glance would tell the view")
    mixes = dict(zip(params.letters, rng.shuffled(every_mix(rows, others)), strict=True))
    display = Display((), size.tallest, arrow=side, views={key: _view(mix, side) for key, mix in mixes.items()})
    # Every mix must be clear, or the cards would hint at which can be the answer.
    require(all(is_clear(_heights(mix)) for mix in mixes.values()), "a tower may be hidden")
    return _built(display, mixes[letter]), {}


def solve(display: Display) -> Solution:
    view = _view(_rows(display), display.arrow)
    letter = only((key for key, offered in display.views.items() if offered == view), "card with the view")
    options = {key: f"option-{key}" for key in display.views}
    columns = [Step("column", colours=[Step(colour) for colour in column]) for column in view]
    steps = [
        survey(display.heights),
        Step(f"from_{display.arrow}"),
        Step("view", columns=columns, letter=letter, card=options[letter]),
    ]
    return Solution(letter, options[letter], steps, {"heights": display.heights, "view": view}, options=options)


def _with_a_tower_changed(display: Display, rng: Rng) -> Iterator[Display]:
    rows = _rows(display)
    for x in rng.shuffled(range(len(rows))):
        for row in _other_rows(rng, rows, x, display.tallest):
            yield _built(display, [*rows[:x], row, *rows[x + 1 :]])


def _likest(display: Display, guess: SideView) -> set[str]:
    def agreement(view: SideView) -> int:
        return sum(a == b for pair in zip(view, guess, strict=True) for a, b in zip(*pair, strict=False))

    return most({letter: agreement(view) for letter, view in display.views.items()})


def _from_the_far_side(display: Display) -> set[str]:
    return _likest(display, _view([row[::-1] for row in _rows(display)], display.arrow))


def _nearest_towers(display: Display) -> set[str]:
    nearest = [_nearest(row, display.arrow) for row in _rows(display)]
    return _likest(display, _view(nearest, display.arrow))


def _one_row(display: Display, x: int) -> set[str]:
    return _likest(display, _view([row if at == x else () for at, row in enumerate(_rows(display))], display.arrow))


def _alike_in(trait: Callable[[tuple[str, ...]], object]) -> Callable[[Display], set[str]]:
    def guess(display: Display) -> set[str]:
        wanted = list(map(trait, _view(_rows(display), display.arrow)))
        return {letter for letter, view in display.views.items() if list(map(trait, view)) == wanted}

    return guess


def _features(display: Display) -> dict[str, list[float]]:
    return {
        letter: [
            *(sum(column.count(colour) for column in view) for colour in COLOURS),
            sum(len(set(column)) for column in view),
        ]
        for letter, view in display.views.items()
    }


CUBE_PROJECTION_MATCH_LABEL = Task(
    SCENE,
    "Which flat view shows a stack of coloured towers from the side of the arrow?",
    solve,
    answer=OPTIONS,
    annotation="bbox",
    propose=propose,
    edits=_with_a_tower_changed,
    identity=lambda display: (_rows(display), display.arrow),
    shortcuts=(
        Shortcut("the colours seen from the far side", _from_the_far_side),
        Shortcut("only the towers nearest to the arrow", _nearest_towers),
        Shortcut("only each row's top and bottom colours", _alike_in(lambda column: (column[:1], column[-1:]))),
        Shortcut("only which colours show in each row", _alike_in(set)),
        Shortcut("only the back row", lambda display: _one_row(display, 0)),
        Shortcut("only the front row", lambda display: _one_row(display, len(display.heights) - 1)),
        Shortcut(
            "the outline alone",
            lambda display: most({k: sum(map(len, v)) for k, v in display.views.items()}),
            blind=True,
        ),
    ),
    features=_features,
)
