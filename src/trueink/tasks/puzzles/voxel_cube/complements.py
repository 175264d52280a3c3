"""Which piece completes a stack to a solid block. Every piece has the same number of cubes in each row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task, least, only
from trueink.kit.cubes import open_faces
from trueink.tasks.puzzles.voxel_cube.content import Display, survey
from trueink.tasks.puzzles.voxel_cube.scene import OPTIONS, SCENE, Params
from trueink.tasks.puzzles.voxel_cube.stacks import Heights, Size, Tower, cubes, every_mix, squares

SIZES = (Size(2, 2, 4), Size(2, 3, 4), Size(3, 4, 4), Size(3, 5, 5), Size(4, 5, 5))


def complement(heights: Heights, block: int) -> Heights:
    """What fills a block of this height, tipped over so that its front row is at the back."""
    return tuple(tuple(block - height for height in row) for row in reversed(heights))


def _rival_rows(rng: Rng, columns: int, low: int, among: range) -> list[tuple[int, ...]]:
    """Two rows of two heights that differ by one cube, moved between two of these towers."""
    pair = rng.sample(among, 2)
    raised = [y for y in range(columns) if y not in pair and rng.chance(0.5)]
    return [tuple(low + (y in raised or y == holder) for y in range(columns)) for holder in pair]


def propose(rng: Rng, params: Params, letter: str) -> tuple[Display, Operands]:
    """Each row has two heights, and none is lower than the row in front. So both the stack and its piece are clear."""
    size = SIZES[params.level - 1]
    lows = sorted(rng.sample(range(1, size.tallest), size.rows), reverse=True)
    varied, every = rng.sample(range(size.rows), params.varied_rows), range(size.columns)
    # Where there is room, one row differs only in its inner towers, so that the two sides do not tell the piece.
    inner = every[1:-1] if size.columns > 3 else every
    pairs = [_rival_rows(rng, size.columns, low, inner if x == varied[0] else every) for x, low in enumerate(lows)]
    rows, others = [row for row, _ in pairs], {x: pairs[x][1] for x in varied}
    pieces = dict(zip(params.letters, rng.shuffled(every_mix(rows, others)), strict=True))
    block = size.tallest + 1
    return Display((complement(pieces[letter], block),), size.tallest, pieces=pieces), {"block": block}


def solve(display: Display, block: int) -> Solution:
    needed = complement(display.heights, block)
    letter = only((key for key, piece in display.pieces.items() if piece == needed), "piece that fits")
    options = {key: f"option-{key}" for key in display.pieces}
    rows = [Step("earlier_row", number=x + 1, heights=row) for x, row in enumerate(needed)]
    steps = [survey(display.heights), Step("needed", block=block, rows=rows)]
    for key, piece in display.pieces.items():
        if wrong := [(x, y) for x, y in squares(piece) if piece[x][y] != needed[x][y]]:
            x, y = wrong[0]
            steps.append(Step("misfit", letter=key, row=x + 1, tower=y + 1, has=piece[x][y], needs=needed[x][y]))
    steps.append(Step("fit", letter=letter, card=options[letter]))
    return Solution(letter, options[letter], steps, {"heights": display.heights, "needed": needed}, options=options)


def _for_other_pieces(display: Display, rng: Rng, block: int) -> Iterator[Display]:
    stacks = [complement(piece, block) for piece in rng.shuffled(display.pieces.values())]
    for heights in sorted(stacks, key=lambda heights: len(cubes(heights) - cubes(display.heights))):
        yield replace(display, stacks=(heights,))


def _likest(display: Display, guess: Heights, compared: Sequence[Tower] = ()) -> set[str]:
    towers = compared or squares(guess)
    return least({key: sum(abs(p[x][y] - guess[x][y]) for x, y in towers) for key, p in display.pieces.items()})


def _only(part: str) -> Shortcut:
    def guess(display: Display, block: int) -> set[str]:
        needed = complement(display.heights, block)
        axis, at = {"back row": (0, 0), "front row": (0, len(needed) - 1), "right side": (1, len(needed[0]) - 1)}[part]
        return _likest(display, needed, [tower for tower in squares(needed) if tower[axis] == at])

    return Shortcut(f"only the pieces' {part}", guess)


def _by_both_sides(display: Display, block: int) -> set[str]:
    needed = complement(display.heights, block)
    return _likest(display, needed, [(x, y) for x, y in squares(needed) if y in (0, len(needed[0]) - 1)])


def _mirrored(display: Display, block: int) -> set[str]:
    return _likest(display, tuple(row[::-1] for row in complement(display.heights, block)))


def _features(display: Display) -> dict[str, list[float]]:
    return {
        key: [len(open_faces(cubes(piece))), sum(row[0] for row in piece), sum(row[-1] for row in piece)]
        for key, piece in display.pieces.items()
    }


COMPLEMENT_PIECE_LABEL = Task(
    SCENE,
    "Which piece, tipped over onto the stack, completes a solid block?",
    solve,
    answer=OPTIONS,
    annotation="bbox",
    propose=propose,
    edits=_for_other_pieces,
    identity=lambda display: (display.heights, sorted(display.pieces.values())),
    shortcuts=(
        Shortcut("the piece most like the stack", lambda display: _likest(display, display.heights)),
        Shortcut("left and right swapped", _mirrored),
        Shortcut(
            "front and back not swapped",
            lambda display, block: _likest(display, complement(display.heights, block)[::-1]),
        ),
        *map(_only, ("back row", "front row", "right side")),
        Shortcut("only the pieces' two sides", _by_both_sides),
        Shortcut(
            "the volume alone", lambda display: least({k: len(cubes(p)) for k, p in display.pieces.items()}), blind=True
        ),
    ),
    features=_features,
)
