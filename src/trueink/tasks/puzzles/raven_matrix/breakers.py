"""All figures but one are turned or flipped copies. The odd one has a line moved, and keeps every simple count."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace

from trueink.authoring import (
    Letter,
    Operands,
    Reject,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    least,
    only,
    require,
)
from trueink.tasks.puzzles.raven_matrix import options
from trueink.tasks.puzzles.raven_matrix.figures import (
    MOTIONS,
    Figure,
    Puzzle,
    Site,
    count,
    degrees,
    ends,
    moved,
    scattered,
    sites,
)
from trueink.tasks.puzzles.raven_matrix.scene import SCENE, Params

# By level: the cells along a side, the figures, and how many poses they take.
_SIZES, _FIGURES, _POSES = (3, 3, 4, 6, 9), (6, 6, 8, 8, 8), (1, 4, 8, 8, 8)
_SHARE, _MOVES_TRIED = 0.5, 200


def _rim(figure: Figure, size: int) -> Figure:
    return frozenset(site for site in figure if {0, 2 * size} & set(site))


def _tally(figure: Figure, size: int) -> tuple[int, ...]:
    """The regions, and the points where one, two, three and four lines meet."""
    points = Counter(degrees(figure).values())
    return count(figure, "lines", size), *(points[lines] for lines in range(1, 5))


def _propose(rng: Rng, params: Params, aim: str) -> tuple[Puzzle, Operands]:
    size, figures, poses = (table[params.level - 1] for table in (_SIZES, _FIGURES, _POSES))
    pair = _near_pair(rng, size, plain=params.level < 3)
    usual, odd = rng.shuffled(pair)
    motions = rng.shuffled((list(MOTIONS)[:poses] * figures)[:figures])
    cards = {
        key: moved(odd if key == aim else usual, m, size) for key, m in zip(options.LETTERS, motions, strict=False)
    }
    return Puzzle(size, (), cards), {}


def _near_pair(rng: Rng, size: int, *, plain: bool) -> tuple[Figure, Figure]:
    """The line stays off the rim. Unless the pair is plain, it also keeps its direction, and changes no tally."""
    figure, every = scattered(rng, size, "lines", _SHARE), sites(size, "lines")
    movable, tally = every - _rim(every, size), _tally(figure, size)
    drawn, free = sorted(movable & figure), sorted(movable - figure)
    require(bool(drawn and free), "no line can move")
    meeting = degrees(figure)

    def others_at(line: Site, lifted: Site) -> list[int]:
        return sorted(meeting[end] - (end in ends(lifted)) for end in ends(line))

    for _ in range(_MOVES_TRIED):
        old, new = rng.choice(drawn), rng.choice(free)
        alike = old[0] % 2 == new[0] % 2 and others_at(old, old) == others_at(new, old)
        if plain or (alike and _tally(figure ^ {old, new}, size) == tally):
            return figure, figure ^ {old, new}
    raise Reject("every moved line changes a tally")


def _shape(figure: Figure, size: int) -> tuple[Site, ...]:
    """The same for all poses of a figure."""
    return min(tuple(sorted(moved(figure, motion, size))) for motion in MOTIONS)


def _rarest(seen: Puzzle, trait: Callable[[Figure, int], Hashable]) -> set[str]:
    traits = {letter: trait(figure, seen.size) for letter, figure in seen.options.items()}
    times = Counter(traits.values())
    return least({letter: times[its] for letter, its in traits.items()})


def _nearest_pose(seen: Puzzle, model: Figure, figure: Figure) -> str:
    return min(MOTIONS, key=lambda motion: len(moved(model, motion, seen.size) ^ figure))


def _solve(seen: Puzzle) -> Solution:
    odd = only(_rarest(seen, _shape), "odd figure")
    model, *others = (letter for letter in seen.options if letter != odd)
    steps = []
    for letter in [*others, odd]:
        figure = seen.options[letter]
        motion = _nearest_pose(seen, seen.options[model], figure)
        words = {"letter": letter, "place": f"option-{letter}", "model": model, "rule": Step(motion)}
        extra = figure - moved(seen.options[model], motion, seen.size)
        require(len(extra) == (letter == odd), "the figures differ by more than one line")
        steps.append(
            Step("differs", **words, x=min(extra)[0] / 2, y=min(extra)[1] / 2) if extra else Step("copy", **words)
        )
    return options.chosen(seen, [odd], steps, model=f"option-{model}")


def _edits(content: Puzzle, rng: Rng) -> Iterator[Puzzle]:
    """The odd figure's line goes back, and the same line of another figure moves. Both keep their poses."""
    odd, cards = only(_rarest(content, _shape), "odd figure"), content.options
    for letter in rng.shuffled(sorted(cards.keys() - {odd})):
        mended = moved(cards[letter], _nearest_pose(content, cards[letter], cards[odd]), content.size)
        broken = moved(cards[odd], _nearest_pose(content, cards[odd], cards[letter]), content.size)
        yield replace(content, options={**cards, odd: mended, letter: broken})


def _odd_in(trait: Callable[[Figure, int], Hashable]) -> Callable[[Puzzle], set[str]]:
    return lambda seen: _rarest(seen, trait)


def _unturned_outlier(seen: Puzzle) -> set[str]:
    figures = seen.options.values()
    return least({letter: sum(len(figure & other) for other in figures) for letter, figure in seen.options.items()})


RULE_BREAKER_LABEL = Task(
    SCENE,
    "Which figure is not a turned or flipped copy of the others?",
    _solve,
    answer=Letter(levels=[options.LETTERS[:count] for count in _FIGURES]),
    annotation="bbox",
    propose=_propose,
    edits=_edits,
    features=lambda seen: {key: [len(figure), len(_rim(figure, seen.size))] for key, figure in seen.options.items()},
    shortcuts=[
        Shortcut("odd in its regions, loose ends or junctions", _odd_in(_tally)),
        Shortcut("no copy in the same pose", _odd_in(lambda figure, size: figure)),
        Shortcut("odd along its rim", _odd_in(lambda figure, size: _shape(_rim(figure, size), size))),
        Shortcut("odd in its upright and level lines", _odd_in(lambda f, size: abs(sum(x % 2 - y % 2 for x, y in f)))),
        Shortcut("the least like the rest, unturned", _unturned_outlier),
        Shortcut("the medoid of the options", lambda seen: options.likest(seen, seen.options.values())),
    ],
)
