"""The tasks that choose among straight, lettered paths."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice, pairwise
from typing import Any, NamedTuple

from trueink.kit.placement import random_points
from trueink.picture import Point
from trueink.protocol.vocabulary import (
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
    step,
    swapped_letters,
)
from trueink.tasks.charts.contour_map.relief import terrain_for
from trueink.tasks.charts.contour_map.scene import SCENE, Params
from trueink.tasks.charts.contour_map.terrain import Crossing, Terrain

Leg = tuple[Point, Point]
# By level: how many paths there are, how long they are where their slopes are compared, and else their crossings.
_PATHS = {1: 3, 2: 4, 3: 6, 4: 6, 5: 8}
_LENGTHS = {1: 170, 2: 170, 3: 200, 4: 210, 5: 220}
_CROSSED = {1: 3, 2: 4, 3: 7, 4: 9, 5: 11}
# From level 3, the crossings of a path whose slope is compared.
_BUSY = {3: range(7, 11), 4: range(7, 13), 5: range(8, 14)}
# Each end lies somewhere between two lines, so only this lead in lines makes one path the steeper for sure.
_LEAD = 2
_ANSWER = Letter(levels=[LETTERS[:count] for count in _PATHS.values()])


class Trial(NamedTuple):
    """A path might start `at` pixels along a cut from `far`, and meet these `crossings` of the cut."""

    far: Point
    heading: float
    at: float
    crossings: list[Crossing]

    def leg(self, terrain: Terrain, length: float, others: Collection[Leg]) -> Leg | None:
        """The path of this length, if it has room and leaves no doubt."""
        start = step(self.far, self.at, self.heading)
        leg = start, step(start, length, self.heading)
        if legs.can_start(terrain, start, [other[0] for other in others]) and legs.has_room(terrain, leg, list(others)):
            shifted = [Crossing(along - self.at, line, rise) for along, line, rise in self.crossings]
            if legs.is_plain(terrain, *leg, shifted):
                return leg
        return None


def _trials(rng: Rng, terrain: Terrain, reach: float) -> Iterator[Trial]:
    """Starts between lines, each with the crossings within reach. One cut across the map gives many."""
    for through in random_points(rng, terrain.frame, 150):
        heading = rng.random() * 360
        far = step(through, -1400, heading)
        cut = terrain.crossings(far, step(through, 1400, heading))
        alongs = [crossing.along for crossing in cut]
        for index, (before, after) in enumerate(pairwise(alongs), 1):
            if after - before > 14 and (at := (before + after) / 2) + reach / 2 < alongs[-1]:
                yield Trial(far, heading, at, cut[index : bisect(alongs, at + reach)])
    raise Reject("too few paths are plain")


def _net_fall(crossings: Sequence[Crossing]) -> int:
    return abs(sum([crossing.rise for crossing in crossings]))


def _fall_without_ticks(terrain: Terrain, crossings: Sequence[Crossing]) -> int:
    return abs(sum(legs.rises_without_ticks(terrain, crossings)))


def _longest_run(crossings: Sequence[Crossing]) -> int:
    return max((len(list(run)) for _, run in groupby(crossing.rise for crossing in crossings)), default=0)


def _solution(chart: ContourMap, letter: str, steps: list[Step]) -> Solution:
    options = {marker.letter: marker.dot for marker in chart.markers}
    return Solution(letter, (f"dot-{letter}", f"end-{letter}"), steps, options=options)


def _part(terrain: Terrain, crossings: Sequence[Crossing], level: int, fall: int) -> str:
    """What such a path could be. From level 3 all are busy, and a hollow may mask the steepest or make a decoy."""
    own = _net_fall(crossings)
    if (level >= 3 and len(crossings) not in _BUSY[level]) or fall - _LEAD < own < fall or own > fall + 1:
        return ""
    if level < 3:
        return "steepest" if own >= fall else "rival"
    misread, run = _fall_without_ticks(terrain, crossings), _longest_run(crossings)
    if own >= fall:
        return "" if run > 5 else "masked" if misread <= fall - _LEAD else "steepest"
    return "decoy" if misread > fall or run > 5 else "rival" if run >= 4 else ""


def propose_slopes(rng: Rng, params: Params, letter: str) -> tuple[ContourMap, Operands]:
    """The paths are placed in a random order, lest the steepest have the best place."""
    terrain, level, fall = terrain_for(rng, params.level, roomy=True), params.level, rng.choice((3, 4))
    turn, trials, found = rng.randrange(_PATHS[level]), _trials(rng, terrain, _LENGTHS[level]), list[Leg]()
    fallback = "masked" if level >= 3 and rng.chance(0.35) else "steepest"
    pools: dict[str, list[Trial]] = defaultdict(list)
    while len(found) < _PATHS[level]:
        best, other = ("masked", fallback) if len(found) == turn else ("decoy", "rival")
        if pool := pools[best] or pools[other]:
            if leg := pool.pop().leg(terrain, _LENGTHS[level], found):
                found.append(leg)
        else:
            for trial in islice(trials, 300):
                pools[_part(terrain, trial.crossings, level, fall)].append(trial)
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
        Shortcut("take hollows for hills", _greatest(_fall_without_ticks)),
    ],
)


def _profile(terrain: Terrain, crossings: Sequence[Crossing]) -> tuple[int, ...]:
    heights = [terrain.contours[crossing.line].height for crossing in crossings]
    return tuple(height - heights[0] for height in heights)


def propose_profiles(rng: Rng, params: Params, letter: str) -> tuple[ContourMap, Operands]:
    """All paths cross as many lines. From level 3 each ends about as high as it began."""
    terrain, count = terrain_for(rng, params.level, with_profile=True), _CROSSED[params.level]
    found: dict[tuple[int, ...], Leg] = {}
    for trial in _trials(rng, terrain, 280):
        if len(kept := trial.crossings[:count]) < count:
            continue
        first, last = (terrain.contours[kept[end].line].height for end in (0, -1))
        if (params.level >= 3 and abs(last - first) > terrain.interval) or _profile(terrain, kept) in found:
            continue
        length = legs.length_to_pass(trial.crossings, count) - trial.at
        if leg := trial._replace(crossings=kept).leg(terrain, length, found.values()):
            found[_profile(terrain, kept)] = leg
        if len(found) == _PATHS[params.level]:
            break
    profiles = rng.shuffled(found)
    return ContourMap(terrain, lettered(rng, [found[each] for each in profiles], letter), profiles[0]), {}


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


TRANSECT_PROFILE_LABEL = Task(
    SCENE,
    "Which path has the profile that is drawn under the map?",
    match_profile,
    propose=propose_profiles,
    edits=_other_profiles,
    identity=identity,
    answer=_ANSWER,
    annotation="segment",
    features=spots,
    shortcuts=[
        Shortcut("the first step alone", _alike_in(lambda heights: heights[1])),
        Shortcut("the rise from start to end alone", _alike_in(lambda heights: heights[-1])),
        Shortcut("the number of turns alone", _alike_in(lambda heights: sum(a == b for a, b in pairwise(heights)))),
        Shortcut("the range of heights alone", _alike_in(lambda heights: max(heights) - min(heights))),
    ],
)
