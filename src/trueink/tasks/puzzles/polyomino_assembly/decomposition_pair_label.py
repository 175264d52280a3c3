"""Which of four pairs of pieces makes a shape, if they may be turned but not flipped?"""

from functools import partial

from trueink.legacy.vocabulary import Task
from trueink.tasks.puzzles.polyomino_assembly._pairs import PairParams, question, solve

build = partial(question, given="shape", offered="pieces")
TASK = Task(PairParams, build, partial(solve, given="shape"), answer="option_letter", annotation="bbox")
