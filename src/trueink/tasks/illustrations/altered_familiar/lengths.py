"""Which line of a well-known illusion really is longer than the rest, if any is."""

import math
from collections.abc import Iterator

from trueink.authoring import Letter, Operands, Rng, Shortcut, Solution, Step, Task, most, require
from trueink.tasks.illustrations.altered_familiar.content import (
    Display,
    Line,
    Notice,
    lettered,
    notice_letter,
    options,
)
from trueink.tasks.illustrations.altered_familiar.scene import SCENE, Params

LETTERS = ("ABCD", "ABCDEF", "ABCDEF", "ABCDEFGHI", "ABCDEFGHIJKL")
# By level: the lines' common length, and what the longer one adds to it.
LENGTHS = (range(150, 280), range(140, 190), range(164, 192), range(124, 138), range(112, 126))
EXTRAS = (90, 56, 46, 35, 31)
# How far an ornament reaches. Two that point outwards add more than the longer line does, from level 2.
OUTWARD, INWARD = range(30, 37), range(-28, -15)
FIRST_TURNED_LEVEL = 3


def propose(rng: Rng, params: Params, letter: str) -> tuple[Display, Operands]:
    """About half of the lines have outward ornaments, and about half lie square to the page while the rest are aslant.

    Neither owes anything to the answer. So most often another line looks the longest, or spans the most.
    """
    letters, length = LETTERS[params.level - 1], rng.choice(LENGTHS[params.level - 1])
    notice, extra = rng.choice(letters), EXTRAS[params.level - 1]
    lines = [each for each in letters if each != notice]
    outward, square = (rng.sample(lines, (len(lines) + rng.randint(0, 1)) // 2) for _ in range(2))

    def line(each: str) -> Line:
        turn = (rng.choice((0, 90) if each in square else (45, 135)) + rng.randint(-5, 5)) % 180
        near, far = rng.choices(OUTWARD if each in outward else INWARD, k=2)
        return Line(length + extra * (each == letter), turn if params.level >= FIRST_TURNED_LEVEL else 0, (near, far))

    return tuple(Notice("All are equal") if each == notice else line(each) for each in letters), {"extra": extra}


def solve(display: Display) -> Solution:
    lines = lettered(display, Line)
    longest = sorted(most({letter: line.length for letter, line in lines.items()}))
    require(len(longest) in (1, len(lines)), "some lines tie for the longest, but not all")
    ends = {letter: (f"end-{letter}-0", f"end-{letter}-1") for letter in lines}
    common = min(line.length for line in lines.values())
    steps = [
        Step("line", letter=key, ends=ends[key], ratio=round(line.length / common, 2)) for key, line in lines.items()
    ]
    answer = longest[0] if len(longest) == 1 else notice_letter(display)
    steps = [Step("measure"), *steps, Step("longer" if len(longest) == 1 else "equal", letter=answer)]
    return Solution(answer, [ends[letter] for letter in longest], steps, options=options(display))


def edits(display: Display, rng: Rng, extra: int) -> Iterator[Display]:
    """Another line is the longer one."""
    common = min(line.length for line in lettered(display, Line).values())
    for longer in rng.shuffled(range(len(display))):
        yield tuple(
            each._replace(length=common + extra * (index == longer)) if isinstance(each, Line) else each
            for index, each in enumerate(display)
        )


def _with_ornaments(display: Display) -> set[str]:
    return most(
        {key: line.length + sum(max(0, r) for r in line.reaches) for key, line in lettered(display, Line).items()}
    )


def _as_it_looks(display: Display) -> set[str]:
    """An ornament is taken to add, or take away, half of its reach."""
    return most({key: line.length + sum(line.reaches) / 2 for key, line in lettered(display, Line).items()})


def _spans(line: Line) -> list[float]:
    return [line.length * abs(part(math.radians(line.turn))) for part in (math.cos, math.sin)]


def _widest(display: Display) -> set[str]:
    return most({key: max(_spans(line)) for key, line in lettered(display, Line).items()})


def _by_width_plus_height(display: Display) -> set[str]:
    return most({key: sum(_spans(line)) for key, line in lettered(display, Line).items()})


def _features(display: Display) -> dict[str, list[float]]:
    lines = lettered(display, Line)
    return {
        key: [*lines[key].reaches, lines[key].turn, 0] if key in lines else [0, 0, 0, 1] for key in options(display)
    }


ILLUSION_LONGER_LABEL = Task(
    SCENE,
    "Which line of a length illusion really is longer than the rest, or are all equal?",
    solve,
    answer=Letter(levels=LETTERS),
    annotation="segment_set",
    propose=propose,
    edits=edits,
    shortcuts=(
        Shortcut("the remembered answer", notice_letter, blind=True),
        Shortcut("the longest with its ornaments", _with_ornaments),
        Shortcut("the one that looks longest", _as_it_looks),
        Shortcut("the widest or tallest, with no regard to slant", _widest),
        Shortcut("the greatest width plus height", _by_width_plus_height),
    ),
    features=_features,
)
