"""Wrong drawings of a bench are refused, and every answer is found again by vector optics in the plane."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles

CASES = [(seed, level) for level in (1, 3, 5) for seed in range(3)]
every_case = pytest.mark.parametrize(("seed", "level"), CASES)


def puzzle(task, seed, level):
    return next(puzzles(checked_request(f"ray_optics/{task}", seed, level, {}), Counter()))


def unit(degrees):
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def mirrored(vector, degrees):
    return 2 * (vector @ unit(degrees)) * unit(degrees) - vector


def traced(bench, turned=None):
    """Every straight stretch of light, as its start, direction and length. That which leaves the bench is endless."""
    lattice, nodes = bench.lattice, list(bench.mirrors)
    centres = np.array([lattice.at(node) for node in nodes])
    rays = [(np.array(lattice.at(bench.laser[0])), unit(bench.laser[1] * 360 / len(lattice.steps)))]
    stretches, known = [], set()
    for start, way in rays:
        if (key := tuple(np.round([*start, *way], 3))) in known:
            continue
        known.add(key)
        ahead = reaches(centres, start, way)
        stretches.append((start, way, ahead.min()))
        if np.isfinite(ahead.min()):
            node, hit = nodes[ahead.argmin()], centres[ahead.argmin()]
            rays.append((hit, mirrored(way, bench.mirrors[node] * 180 / len(lattice.steps) + 90 * (node == turned))))
            if node in bench.splitters:
                rays.append((hit, way))
    return stretches


def reaches(points, start, way):
    along, across = (points - start) @ way, (points - start) @ (-way[1], way[0])
    return np.where((along > 0.1) & (abs(across) < 1e-6), along, np.inf)


def is_lit(bench, node, stretches):
    point = np.array([bench.lattice.at(node)])
    return any(reaches(point, start, way)[0] < length for start, way, length in stretches)


@every_case
def test_the_bounces_are_those_of_vector_optics(seed, level):
    found = puzzle("ray_bounce_count", seed, level)
    assert found.solution.answer == len(traced(found.seen)) - 1


def test_a_beam_of_level_3_mostly_meets_some_mirror_twice():
    beams = [puzzle("ray_bounce_count", seed, 3).seen.beam().bounces for seed in range(20)]
    repeats = Counter(len(bounces) - len(set(bounces)) for bounces in beams)
    assert sorted(repeats) == [0, 1, 2]
    assert repeats[0] < len(beams) / 2


@every_case
def test_the_targets_are_those_of_vector_optics(seed, level):
    found = puzzle("ray_target_hit_count", seed, level)
    stretches = traced(found.seen)
    assert found.solution.answer == sum(is_lit(found.seen, target, stretches) for target in found.seen.targets)


@every_case
def test_only_the_answer_sends_the_beam_to_the_detector(seed, level):
    found = puzzle("mirror_to_turn_label", seed, level)
    bench = found.seen
    met = [node for node in bench.mirrors if node in bench.lit()]
    working = [node for node in met if is_lit(bench, bench.detector, traced(bench, node)[-1:])]
    assert [f"{chr(ord('A') + column)}{row + 1}" for column, row in working] == [found.solution.answer]


@every_case
def test_the_image_is_that_of_vector_optics(seed, level):
    found = puzzle("image_position_label", seed, level)
    bench, lattice = found.seen, found.seen.lattice
    image = np.array(lattice.at(bench.points["O"]))
    for _, node in sorted(bench.tags.items()):
        image = lattice.at(node) + mirrored(image - lattice.at(node), bench.mirrors[node] * 180 / len(lattice.steps))
    assert image == pytest.approx(lattice.at(bench.points[found.solution.answer]), abs=1e-6)


def drawn_as(change):
    return lambda draw, bench, look: draw(change(bench), look)


def nudged(family, at=(0, 0), turn=0):
    def moved(each):
        x, y = each.centre
        outline = each.outline.placed((-x, -y)).placed((x + at[0], y + at[1]), 1, turn)
        return replace(each, outline=outline)

    def change(each):
        if not each.id.startswith(family):
            return each
        return replace(each, children=tuple(map(moved, each.children))) if each.children else moved(each)

    return lambda draw, bench, look: altered(draw(bench, look), change)


FAULTS = {
    "a mirror turned": ("ray_bounce_count", drawn_as(lambda b: b.with_turned(b.beam().bounces[0]))),
    "mirrors askew": ("ray_bounce_count", nudged("optic", turn=8)),
    "mirrors off their nodes": ("ray_bounce_count", nudged("optic", at=(6, 0))),
    "the laser reversed": ("ray_bounce_count", nudged("laser", turn=180)),
    "splitters as mirrors": ("ray_target_hit_count", drawn_as(lambda b: replace(b, splitters=frozenset()))),
    "a target missing": ("ray_target_hit_count", drawn_as(lambda b: replace(b, targets=b.targets - {min(b.targets)}))),
    "columns misnamed": ("mirror_to_turn_label", drawn_as(lambda b: replace(b, columns=b.columns[::-1]))),
    "tags adrift": ("image_position_label", nudged("tag", at=(0, 20))),
    "a detector moved": (
        "mirror_to_turn_label",
        drawn_as(lambda b: replace(b, detector=b.beam().end[0])),
    ),
    "planes askew": ("image_position_label", nudged("plane", turn=4)),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_drawing_is_refused(monkeypatch, fault):
    task, wrong = FAULTS[fault]
    with_drawing(monkeypatch, f"ray_optics/{task}", wrong)
    for seed in range(2):
        with pytest.raises(trueink.GenerationError, match="does not show its content"):
            trueink.generate(f"ray_optics/{task}", seed, 2)
