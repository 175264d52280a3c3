"""How many of ten pieces would each exactly fill the hole in a board, if they may be turned and flipped?"""

from typing import Annotated

from trueink.legacy.vocabulary import Axis, Question, Rng, Solution, Style, Task, counts
from trueink.picture import Picture
from trueink.tasks.puzzles.polyomino_assembly import _holes

MOST = 4


class Params(_holes.HoleParams):
    hole_cell_count: Annotated[int, Axis("The cells in the hole and each piece.", range(6, 11), levels=(6, 6, 7, 8, 9))]
    card_arrangement: Annotated[str, Axis("Where the cards stand.", ("below", "above", "above_and_below"))]
    fitting_count: Annotated[int, counts(MOST)]


def build(rng: Rng, params: Params, style: Style) -> Question:
    # Five shapes are shown 0, 1, 2, 3 and 4 times whatever the answer, which only picks the one that is cut out.
    found = _holes.candidates(rng, params, range(MOST + 1))
    pieces = rng.shuffled(piece for _, shown in found for piece in shown)
    hole, _ = found[params.fitting_count]
    return _holes.question(rng, params, style, hole, {str(number): piece for number, piece in enumerate(pieces)})


def solve(picture: Picture) -> Solution:
    numbers, findings = _holes.fitting(picture)
    ids = [f"option-{number}" for number in numbers]
    return Solution(len(ids), [picture[id] for id in ids], fitting_ids=ids, **findings)


TASK = Task(Params, build, solve, answer="integer", annotation="bbox_set")
