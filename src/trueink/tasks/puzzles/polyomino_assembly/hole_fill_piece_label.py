"""Which of four pieces exactly fills the hole in a board, if it may be turned and flipped?"""

from trueink.legacy.vocabulary import FourLetters, Question, Rng, Solution, Style, Task
from trueink.picture import Picture
from trueink.tasks.puzzles.polyomino_assembly import _holes, scene


class Params(_holes.HoleParams):
    correct_option_letter: FourLetters


def build(rng: Rng, params: Params, style: Style) -> Question:
    found = dict(zip("ABCD", _holes.candidates(rng, params, [1] * 4), strict=True))
    hole, _ = found[params.correct_option_letter]
    return _holes.question(rng, params, style, hole, {letter: piece for letter, (_, (piece,)) in found.items()})


def solve(picture: Picture) -> Solution:
    return scene.choice(picture, *_holes.fitting(picture))


TASK = Task(Params, build, solve, answer="option_letter", annotation="bbox")
