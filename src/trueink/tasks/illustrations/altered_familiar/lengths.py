"""Which line of a well-known illusion really is longer than the rest, if any is."""

import math
from collections.abc import Iterator

from trueink.protocol.vocabulary import Letter, Operands, Rng, Shortcut, Solution, Step, Task, most, require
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
LENGTHS = (range(150, 280), range(140, 205), range(175, 235), range(140, 170), range(125, 156))
EXTRAS = (90, 40, 20, 16, 13)
REACHES = (*range(-28, -15), *range(16, 29))
FIRST_TURNED_LEVEL = 3


def propose(rng: Rng, params: Params, letter: str) -> tuple[Display, Operands]:
    """The ornaments owe nothing to the answer, so most often another line looks the longest."""
    letters, length = LETTERS[params.level - 1], rng.choice(LENGTHS[params.level - 1])
    notice, display = rng.choice(letters), list[Line | Notice]()
    for each in letters:
        # Most lines are well aslant, where neither their width nor their height gives their length.
        slant = rng.choice((45, 135)) + int(rng.triangular(-45, 45))
        turn, reach = slant if params.level >= FIRST_TURNED_LEVEL else 0, rng.choice(REACHES)
        reaches = (reach, reach if rng.chance(0.7) else rng.choice(REACHES))
        line = Line(length + EXTRAS[params.level - 1] * (each == letter), turn, reaches)
        display.append(Notice("All are equal") if each == notice else line)
    return tuple(display), {"extra": EXTRAS[params.level - 1]}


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


def _widest(display: Display) -> set[str]:
    lines = lettered(display, Line)
    spans = {key: (math.cos(math.radians(line.turn)), math.sin(math.radians(line.turn))) for key, line in lines.items()}
    return most({key: lines[key].length * max(map(abs, span)) for key, span in spans.items()})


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
    ),
    features=_features,
)
