import math
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise

import pytest
import sympy
from support.faults import altered, with_drawing

import trueink
from trueink.authoring import Reject, Rng
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.picture import Outline
from trueink.tasks.geometry.angle_relations import parallels, unneeded
from trueink.tasks.geometry.figure import Label, Size
from trueink.tasks.geometry.plane import between

VALUES = ("angle_chain_value", "algebraic_angle_value", "isosceles_chain_value", "paper_fold_angle_value")
CASES = [(0, 1), (1, 2), (2, 3), (3, 3), (4, 4), (5, 5)]
MISREAD = "the picture does not show its content"


@cache
def puzzle(task, seed, level, off_scale=None):
    pins = {} if off_scale is None else {"off_scale": off_scale}
    return next(puzzles(checked_request(f"angle_relations/{task}", seed, level, pins), Counter()))


class Headings:
    """The second route. It knows no theorem: each line has an unknown heading, and each mark is an equation."""

    def __init__(self, figure):
        self.figure, self.x = figure, sympy.Symbol("x")
        self.unknown = {line: sympy.Symbol(f"heading_{line}") for line in figure.lines}

    def drawn(self, start, end):
        (x0, y0), (x1, y1) = self.figure.points[start], self.figure.points[end]
        return math.degrees(math.atan2(y1 - y0, x1 - x0))

    def turn(self, first, second):
        """From one way, such as "AB", to another. The picture supplies only the count of half turns."""
        one, other = (next(line for line in self.unknown if set(way) <= set(line)) for way in (first, second))
        seen = (self.drawn(*second) - self.drawn(*first) + 180) % 360 - 180
        half_turns = round((seen - self.drawn(*other[:2]) + self.drawn(*one[:2])) / 180)
        return self.unknown[other] - self.unknown[one] + 180 * half_turns, seen

    def angle(self, first, vertex, second):
        turn, seen = self.turn(vertex + first, vertex + second)
        return turn if seen > 0 else -turn

    def between_lines(self, first, second):
        turn, seen = self.turn(first[:2], second[:2])
        return turn - 180 * round(seen / 180)

    def equations(self, erased):
        figure = self.figure
        for angle, size in figure.givens.items():
            if angle != erased:
                yield self.angle(*angle) - size.degrees - size.times_x * self.x
        yield from (self.angle(*angle) - 90 for angle in figure.right_angles)
        yield from (self.between_lines(*pair) for group in figure.parallels for pair in pairwise(group))
        for one, other in (pair for group in figure.equal_sides for pair in combinations(group, 2)):
            for apex in set(one) & set(other):
                a, b = one.replace(apex, ""), other.replace(apex, "")
                if any({a, b} <= set(line) and apex not in line for line in figure.lines):
                    yield self.angle(apex, a, b) - self.angle(apex, b, a)
        for flap, before in figure.folds:
            for index in range(1, len(flap)):
                yield self.angle(*(flap * 2)[index - 1 : index + 2]) - self.angle(*(before * 2)[index - 1 : index + 2])

    def solved(self, expression, erased=None):
        """A number if the marks fix the expression, and else something with unknowns left in it."""
        unknowns = [*self.unknown.values(), self.x]
        [solution] = sympy.linsolve(list(self.equations(erased)), unknowns)
        return sympy.expand(expression.xreplace(dict(zip(unknowns, solution, strict=True))))


@pytest.mark.parametrize(("seed", "level"), CASES)
@pytest.mark.parametrize("task", VALUES)
def test_the_givens_fix_just_one_size(task, seed, level):
    made = puzzle(task, seed, level)
    headings, asked = Headings(made.seen), made.operands["angle"]
    assert headings.solved(headings.angle(*asked)) == made.solution.answer
    assert (
        made.content.markable[made.seen.mesh.angle(*asked)] == made.solution.answer
    )  # A figure with these sizes exists.


@pytest.mark.parametrize(("seed", "level"), CASES)
def test_the_givens_make_just_one_line_parallel_and_the_others_not(seed, level):
    made = puzzle("parallel_pair_label", seed, level)
    headings, line = Headings(made.seen), made.operands["line"]
    turns = {letter: headings.solved(headings.between_lines(line, other)) for other, letter in made.seen.badges.items()}
    assert all(turn.is_number for turn in turns.values())
    assert [letter for letter, turn in turns.items() if turn == 0] == [made.solution.answer]
    assert all(abs(math.sin(math.radians(headings.turn(line, other[:2])[1]))) < 1e-3 for other in made.seen.badges)


@pytest.mark.parametrize(("seed", "level"), CASES[:3])
def test_the_options_features_withhold_the_given_that_decides_the_answer(seed, level):
    made = puzzle("parallel_pair_label", seed, level)
    figure, line = made.seen, made.operands["line"]
    [cue] = (angle for angle in figure.givens if figure.mesh.line[line] in figure.mesh.lines_of(angle))
    changed = made.content.labelled({**figure.labels, cue: Label(Size(figure.givens[cue].degrees + 2))}).figure
    features = parallels.PARALLEL_PAIR_LABEL.features
    assert changed.givens != figure.givens and features(changed, line) == features(figure, line)


@pytest.mark.parametrize(("seed", "level"), CASES)
def test_just_one_lettered_given_can_be_erased(seed, level):
    made = puzzle("unneeded_given_label", seed, level)
    headings, names = (
        Headings(made.seen),
        {label.name: angle for angle, label in made.seen.labels.items() if label.name},
    )
    x = headings.angle(*names.pop("x"))
    assert [name for name, angle in names.items() if headings.solved(x, angle).is_number] == [made.solution.answer]


@pytest.mark.parametrize(("seed", "level"), CASES[:3])
def test_the_same_givens_spare_each_letter_for_some_x(seed, level):
    made, spared = puzzle("unneeded_given_label", seed, level), set()
    for content in unneeded.edits(made.content, Rng(0)):
        with suppress(Reject):
            spared.add(unneeded.solve(content.figure).answer)
    assert spared | {made.solution.answer} == set("ABC")


@pytest.mark.parametrize("seed", range(4))
def test_measuring_works_only_to_scale(seed):
    def miss(made):
        return abs(made.seen.mesh.drawn(made.seen.mesh.angle(*made.operands["angle"])) - made.solution.answer)

    assert miss(puzzle("angle_chain_value", seed, 2, off_scale=True)) >= 4
    assert miss(puzzle("angle_chain_value", seed, 2, off_scale=False)) < 0.05


@pytest.mark.parametrize("task", VALUES)
def test_level_5_is_deep_and_asks_by_printed_letters(task):
    made = puzzle(task, 5, 5)
    assert len(made.solution.findings["deductions"]) >= 12
    assert made.operands["angle"].isupper()


@pytest.mark.parametrize("seed", range(6))
def test_the_prompt_explains_just_the_marks_that_are_drawn(seed):
    figure = puzzle("paper_fold_angle_value", seed, 1).seen
    prompt = trueink.generate("paper_fold_angle_value", seed, 1).record()["prompt_variants"]["answer_only"]
    assert ("arrowheads" in prompt, "small square" in prompt) == (bool(figure.parallels), bool(figure.right_angles))
    assert all(angle in figure.mesh.wedges(angle[1]) for angle in figure.right_angles)  # No line cuts a square.


def _at_the_wrong_corner(draw, content, look):
    """A label goes with its arc to another corner, if it can to one of the same vertex."""
    labels = dict(content.figure.labels)
    moved = look.stream("fault").choice(sorted(content.figure.givens))
    free = [angle for angle in look.stream("fault").shuffled(content.markable) if angle not in labels]
    labels[min(free, key=lambda angle: angle[1] != moved[1]) if look.key[-1] == 0 else free[0]] = labels.pop(moved)
    return draw(content.labelled(labels), look)


def _with_two_labels_swapped(draw, content, look):
    labels = content.figure.labels
    one, other = look.stream("fault").choice([(a, b) for a, b in combinations(labels, 2) if labels[a] != labels[b]])
    return draw(content.labelled({**labels, one: labels[other], other: labels[one]}), look)


@pytest.mark.parametrize("wrong", [_at_the_wrong_corner, _with_two_labels_swapped])
@pytest.mark.parametrize("task", [*VALUES, "parallel_pair_label", "unneeded_given_label"])
def test_a_label_at_the_wrong_corner_is_refused_on_every_sample(monkeypatch, task, wrong):
    with_drawing(monkeypatch, f"angle_relations/{task}", wrong)
    for seed in range(4):
        with pytest.raises(trueink.GenerationError, match=f"{MISREAD}: content.labels"):
            trueink.generate(f"angle_relations/{task}", seed, 2 + seed % 2)


def test_a_label_across_the_vertex_from_its_arc_is_refused(monkeypatch):
    def wrong(draw, content, look):
        angle = look.stream("fault").choice(sorted(content.figure.labels))

        def moved(element):
            if element.id != f"label-{angle}":
                return element
            shift = between(
                (0, 0), [a - b for a, b in zip(content.figure.points[angle[1]], element.centre, strict=True)], 2.3
            )
            return replace(element, outline=element.outline.placed(shift))

        return altered(draw(content, look), moved)

    with_drawing(monkeypatch, "angle_chain_value", wrong)
    for seed in range(5):
        with pytest.raises(trueink.GenerationError, match=MISREAD):
            trueink.generate("angle_chain_value", seed, 2)


def _without(family):
    def wrong(draw, content, look):
        picture = draw(content, look)
        lost = next(id for id in picture.by_id if id.startswith(family))
        return altered(picture, lambda element: None if element.id == lost else element)

    return wrong


def _with_solid_dashes(draw, content, look):
    def solid(element):
        if not element.id.startswith("line-"):
            return element
        return replace(element, outline=Outline.line(element.outline.xy[[0, -1]]))

    return altered(draw(content, look), solid)


@pytest.mark.parametrize(
    ("task", "level", "wrong"),
    [
        ("angle_chain_value", 2, _without("line-")),
        ("angle_chain_value", 2, _without("arc-")),
        ("angle_chain_value", 5, _without("arrows-")),
        ("isosceles_chain_value", 2, _without("ticks-")),
        ("paper_fold_angle_value", 2, _without("flap-")),
        ("paper_fold_angle_value", 2, _with_solid_dashes),
        ("parallel_pair_label", 1, _without("badge-")),
    ],
)
def test_a_missing_mark_is_refused(monkeypatch, task, level, wrong):
    with_drawing(monkeypatch, task, wrong)
    with pytest.raises(trueink.GenerationError, match=MISREAD):
        trueink.generate(task, 0, level)


@pytest.mark.parametrize(
    ("label", "words"),
    [
        (Label(Size(52)), "52°"),
        (Label(Size(52), "A"), "A = 52°"),
        (Label(name="x"), "x"),
        (Label(Size(10, 1)), "(x + 10)°"),
        (Label(Size(95, -2)), "(95 \N{MINUS SIGN} 2x)°"),
        (Label(Size(0, 3)), "3x°"),
    ],
)
def test_labels_are_written_as_in_a_textbook(label, words):
    assert str(label) == words
