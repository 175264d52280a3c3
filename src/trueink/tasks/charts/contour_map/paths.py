"""The tasks that choose among straight, lettered paths."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import fmean
from typing import Any

import numpy as np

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
    most,
    only,
    require,
)
from trueink.tasks.charts.contour_map import legs
from trueink.tasks.charts.contour_map.content import (
    LETTERS,
    ContourMap,
    identity,
    lettered,
    spots,
    swapped_letters,
)
from trueink.tasks.charts.contour_map.relief import terrain_for
from trueink.tasks.charts.contour_map.scene import SCENE, Params
from trueink.tasks.charts.contour_map.terrain import Crossing, Terrain
from trueink.tasks.charts.contour_map.trials import Mask, Placing, Trials, Whole, trials_on

# By level: how many paths there are, how long they are where their slopes are compared, and else their crossings.
_PATHS = {1: 3, 2: 4, 3: 6, 4: 6, 5: 8}
_LENGTHS = {1: 170, 2: 170, 3: 200, 4: 210, 5: 220}
_CROSSED = {1: 3, 2: 4, 3: 8, 4: 10, 5: 11}
# The crossings of a path whose slope is compared.
_BUSY = {1: range(9), 2: range(12), 3: range(7, 11), 4: range(7, 13), 5: range(8, 14)}
# Each end lies somewhere between two lines, so only this lead in lines makes one path the steeper for sure.
_LEAD = 2
# A path with a profile meets its last line within this reach.
_PROFILED_PX = 280
# What can be told of a profile from its ends.
_CLUES: dict[str, Callable[[Sequence[int]], Hashable]] = {
    "the first three crossings": lambda heights: tuple(heights[:3]),
    "the last three crossings": lambda heights: tuple(height - heights[-1] for height in heights[-3:]),
    "the rise from start to end": lambda heights: heights[-1],
}
_ANSWER = Letter(levels=[LETTERS[:count] for count in _PATHS.values()])


def _net_fall(crossings: Sequence[Crossing]) -> int:
    return abs(sum([crossing.rise for crossing in crossings]))


def _fall_without_ticks(terrain: Terrain, crossings: Sequence[Crossing]) -> int:
    return abs(sum(legs.rises_without_ticks(terrain, crossings)))


def _crossed_once(crossings: Sequence[Crossing]) -> int:
    """The lines that part its ends. They are the fall as one has it who ignores which way each line slopes."""
    return sum(times % 2 for times in Counter(crossing.line for crossing in crossings).values())


def _longest_run(crossings: Sequence[Crossing]) -> int:
    return max((len(list(run)) for _, run in groupby(crossing.rise for crossing in crossings)), default=0)


def _solution(chart: ContourMap, letter: str, steps: list[Step]) -> Solution:
    options = {marker.letter: marker.dot for marker in chart.markers}
    return Solution(letter, (f"dot-{letter}", f"end-{letter}"), steps, options=options)


def _kinds(terrain: Terrain, trials: Trials, fall: int) -> tuple[list[Mask], list[Mask]]:
    """The kinds of steepest path, and of rival, that mislead. A hollow masks the one, and the other looks steep."""
    misread = abs(trials.rises_without_ticks(terrain).sum(axis=1))
    run = longest = abs(trials.rise[:, 0])
    for before, rise in pairwise(trials.rise.T):
        run = abs(rise) * np.where(rise == before, run + 1, 1)
        longest = np.maximum(longest, run)
    again = (trials.line[:, :, None] == trials.line[:, None]) & (trials.rise != 0)[:, None]
    met_before = np.tril(again, -1).sum(axis=2)
    once = (abs(trials.rise) * (1 - 2 * (met_before % 2))).sum(axis=1)
    short, like = longest <= 5, (longest >= 4) & (once >= fall)
    return [short & (misread <= fall - _LEAD), short], [misread >= fall, ~short, like & short, like & short]


def propose_slopes(rng: Rng, params: Params, letter: str) -> tuple[ContourMap, Operands]:
    """The paths are placed in a random order, lest the steepest have the best place."""
    terrain, level, fall = terrain_for(rng, params.level, roomy=True), params.level, rng.choice((3, 4))
    trials, length = trials_on(rng, terrain, _BUSY[level].stop), _LENGTHS[level]
    trials = trials._replace(rise=trials.rise * (trials.along < length))
    crossed, own = abs(trials.rise).sum(axis=1), abs(trials.rise.sum(axis=1))
    steep, gentle = (own == fall) | (own == fall + 1), own <= fall - _LEAD
    kept = (steep | gentle) & (_BUSY[level].start <= crossed) & (crossed < _BUSY[level].stop)
    trials, steep, gentle = trials.where(kept), steep[kept], gentle[kept]
    placing, turn = Placing(rng, terrain, trials, np.full(len(steep), length)), rng.randrange(_PATHS[level])
    steepest, rivals = _kinds(terrain, trials, fall) if level >= 3 else ([steep], [gentle])
    for index in range(_PATHS[level]):
        if index == turn:
            placing.place(steep & kind for kind in steepest[rng.randrange(len(steepest)) :])
        else:
            placing.place(gentle & kind for kind in (*rng.shuffled(rivals), gentle))
    found = placing.placed
    return ContourMap(terrain, lettered(rng, [found.pop(turn), *found], letter)), {}


def find_steepest(chart: ContourMap) -> Solution:
    walks = chart.walks
    falls = {letter: _net_fall(crossings) for letter, crossings in walks.items()}
    letter = only((each for each in falls if falls[each] > max(falls.values()) - _LEAD), "steepest path")
    steps = [Step("slope", letter=n, dot=f"dot-{n}", runs=legs.runs(walks[n]), fall=falls[n]) for n in walks]
    return _solution(chart, letter, [*steps, Step("steepest", letter=letter, end=f"end-{letter}")])


def _greatest(score: Callable[[Terrain, list[Crossing]], float]) -> Callable[[ContourMap], set[str]]:
    return lambda chart: most({letter: score(chart.terrain, walk) for letter, walk in chart.walks.items()})


def _closest_lines(chart: ContourMap) -> set[str]:
    gaps = {letter: [b.along - a.along for a, b in pairwise(walk)] for letter, walk in chart.walks.items()}
    return least({letter: min(each, default=999) for letter, each in gaps.items()})


STEEPEST_SEGMENT_LABEL = Task(
    SCENE,
    "Which of some equally long paths is the steepest from end to end?",
    find_steepest,
    propose=propose_slopes,
    identity=identity,
    answer=_ANSWER,
    annotation="segment",
    features=spots,
    shortcuts=[
        Shortcut("the most crossings", _greatest(lambda terrain, walk: len(walk))),
        Shortcut("the fewest crossings", _greatest(lambda terrain, walk: -len(walk))),
        Shortcut("the closest lines", _closest_lines),
        Shortcut("the longest unbroken slope", _greatest(lambda terrain, walk: _longest_run(walk))),
        Shortcut("the most lines between the ends", _greatest(lambda terrain, walk: _crossed_once(walk))),
        Shortcut("take hollows for hills", _greatest(_fall_without_ticks)),
    ],
)


def _profile(terrain: Terrain, crossings: Sequence[Crossing]) -> tuple[int, ...]:
    heights = [terrain.contours[crossing.line].height for crossing in crossings]
    return tuple(height - heights[0] for height in heights)


def _different(placing: Placing, heights: Whole, wishes: Sequence[Mask], count: int) -> list[int]:
    rows = []
    for _ in range(count):
        rows.append(placing.place(wishes))
        placing.free &= (heights != heights[rows[-1]]).any(axis=1)
    return rows


def _mirrored_pairs(placing: Placing, heights: Whole, wishes: Sequence[Mask], count: int) -> list[int]:
    """Each profile has an upside-down twin, which turns in the same places.

    The pairs begin alike, end alike and rise as far from start to end, in as many of the three as they can.
    """
    steps = np.diff(heights) // placing.terrain.interval
    # A number for each profile, whose sign changes if it is turned upside down.
    codes = steps @ 3 ** np.arange(steps.shape[1])
    clues = abs(steps[:, :2]) @ (1, 2), abs(steps[:, -2:]) @ (1, 2), abs(steps.sum(axis=1))
    rows: list[int] = []
    while len(rows) < count:
        paired = np.isin(-codes, codes[placing.free]) & (codes != 0)
        unlike = sum(~np.isin(clue, clue[rows]) for clue in clues)
        first = placing.place(paired & (unlike == n) & wish for n in range(len(clues) + 1) for wish in wishes)
        try:
            rows += [first, placing.place(wish & (codes == -codes[first]) for wish in wishes)]
        except Reject:
            placing.take_back()
        placing.free &= abs(codes) != abs(codes[first])
    return rows


def propose_profiles(rng: Rng, params: Params, letter: str) -> tuple[ContourMap, Operands]:
    """All paths cross as many lines. From level 3 each ends about as high as it began, and most cross a hollow."""
    terrain, count = terrain_for(rng, params.level, with_profile=True), _CROSSED[params.level]
    trials = trials_on(rng, terrain, count + 1)
    heights = np.array([contour.height for contour in terrain.contours])[trials.line[:, :count]]
    kept = trials.along[:, count - 1] < _PROFILED_PX
    kept &= (abs(heights[:, -1] - heights[:, 0]) <= 2 * terrain.interval) | (params.level < 3)
    trials, heights = trials.where(kept), heights[kept] - heights[kept, :1]
    last, beyond = trials.along[:, count - 1 :].T
    placing = Placing(rng, terrain, trials, last + np.minimum(legs.RUN_ON, (beyond - last) / 2))
    hollow = (trials.rises_without_ticks(terrain) != trials.rise)[:, :count].sum(axis=1)
    wishes = [hollow > count / 2, hollow > count / 4, hollow > 0, hollow >= 0] if params.level >= 3 else [hollow >= 0]
    place = _mirrored_pairs if params.level >= 3 else _different
    profiles = [tuple(heights[row].tolist()) for row in place(placing, heights, wishes, _PATHS[params.level])]
    kinds = max(len(set(map(clue, profiles))) for clue in _CLUES.values())
    require(params.level < 3 or 2 * kinds <= len(profiles), "the profiles' ends tell too many apart")
    answer, found = rng.randrange(len(profiles)), placing.placed
    chart = ContourMap(terrain, lettered(rng, [found.pop(answer), *found], letter), profiles[answer])
    require(params.level < 3 or _share_found_without_ticks(chart) <= 0.5, "too few paths need the ticks")
    return chart, {}


def match_profile(chart: ContourMap) -> Solution:
    walks = chart.walks
    require(all(len(walk) == len(chart.profile) for walk in walks.values()), "the paths differ in their crossings")
    letter = only((each for each in walks if _profile(chart.terrain, walks[each]) == chart.profile), "matching path")
    steps = [Step("profile", heights=chart.profile, runs=legs.runs(walks[letter]))]
    steps += [Step("walk", letter=each, dot=f"dot-{each}", runs=legs.runs(walk)) for each, walk in walks.items()]
    return _solution(chart, letter, [*steps, Step("matches", letter=letter, end=f"end-{letter}")])


def _other_profiles(chart: ContourMap, rng: Rng) -> Iterator[ContourMap]:
    """The profile becomes that of another path, the likest first."""
    profiles = [_profile(chart.terrain, walk) for walk in chart.walks.values()]
    for profile in sorted(profiles, key=lambda each: sum(map(int.__ne__, each, chart.profile))):
        yield replace(chart, profile=profile)
    yield from swapped_letters(chart, rng)


def _alike_in(trait: Callable[[Sequence[int]], Any]) -> Callable[[ContourMap], set[str]]:
    def guess(chart: ContourMap) -> set[str]:
        wanted = trait(chart.profile)
        return {letter for letter, walk in chart.walks.items() if trait(_profile(chart.terrain, walk)) == wanted}

    return guess


def _matching_without_ticks(chart: ContourMap, profile: Sequence[int]) -> set[str]:
    """The paths whose steps agree best with the profile's, if every closed line is taken for a hill's."""
    wanted, agreed = [2 * (b - a) // chart.terrain.interval for a, b in pairwise(profile)], {}
    for letter, walk in chart.walks.items():
        steps = map(sum, pairwise(legs.rises_without_ticks(chart.terrain, walk)))
        agreed[letter] = sum(ours == theirs for ours, theirs in zip(steps, wanted, strict=True))
    return most(agreed)


def _share_found_without_ticks(chart: ContourMap) -> float:
    """Over the profiles of all paths, so that it does not depend on which is drawn."""
    guesses = {n: _matching_without_ticks(chart, _profile(chart.terrain, walk)) for n, walk in chart.walks.items()}
    return fmean((letter in guess) / len(guess) for letter, guess in guesses.items())


TRANSECT_PROFILE_LABEL = Task(
    SCENE,
    "Which path has the profile that is drawn under the map?",
    match_profile,
    propose=propose_profiles,
    edits=_other_profiles,
    version=3,
    identity=identity,
    answer=_ANSWER,
    annotation="segment",
    features=spots,
    shortcuts=[
        Shortcut("take hollows for hills", lambda chart: _matching_without_ticks(chart, chart.profile)),
        Shortcut("the first step alone", _alike_in(lambda heights: heights[1])),
        *(Shortcut(f"{name} alone", _alike_in(clue)) for name, clue in _CLUES.items()),
        Shortcut("the places of the turns alone", _alike_in(lambda heights: [a == b for a, b in pairwise(heights)])),
        Shortcut("the number of turns alone", _alike_in(lambda heights: sum(a == b for a, b in pairwise(heights)))),
        Shortcut("the range of heights alone", _alike_in(lambda heights: max(heights) - min(heights))),
    ],
)
