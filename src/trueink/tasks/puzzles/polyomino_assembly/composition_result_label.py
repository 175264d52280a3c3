"""Which of four shapes do two pieces make, if they may be turned but not flipped?"""

from functools import partial

from trueink.legacy.vocabulary import Task
from trueink.tasks.puzzles.polyomino_assembly._pairs import PairParams, question, solve

build = partial(question, given="pieces", offered="shape")
TASK = Task(PairParams, build, partial(solve, given="pieces"), answer="option_letter", annotation="bbox")
