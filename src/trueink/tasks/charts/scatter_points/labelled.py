"""The tasks that follow leader lines from labels to points."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from statistics import fmean

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, Text, require
from trueink.tasks.charts.scatter_points.content import Dot, Scatter, Tag
from trueink.tasks.charts.scatter_points.leaders import sample, swap_labels
from trueink.tasks.charts.scatter_points.scene import SCENE, Params

# By level: how many values are added up; and how many points are ranked, the rank asked, and the least gap in steps.
_ADDED = {1: 1, 2: 2, 3: 3, 4: 6, 5: 15}
_RANKED = {1: (4, 1, 0.4), 2: (5, 1, 0.3), 3: (7, 3, 0.2), 4: (10, 4, 0.15), 5: (20, 9, 0.11)}
_LEAST_GAP, _SHORTLISTS = 0.1, 120


def _tag(dot: Dot) -> Tag:
    assert dot.tag, "only labelled points are asked about"
    return dot.tag


def _nearest_to_labels(plot: Scatter) -> dict[str, Dot]:
    """The mistake of taking each label for that of the point nearest to it."""
    tags = [_tag(dot) for dot in plot.labelled.values()]
    return {tag.text: min(plot.dots, key=lambda dot: math.hypot(dot.x - tag.x, dot.y - tag.y)) for tag in tags}


def _total(plot: Scatter, dots: Mapping[str, Dot], labels: Sequence[str]) -> int:
    return round(sum(plot.y.value(dots[label].y) for label in labels))


def ask_for_labels(rng: Rng, plot: Scatter, params: Params) -> Operands:
    labels = sorted(rng.sample(sorted(plot.labelled), _ADDED[params.level]))
    return {"labels": labels, "amount": "a sum" if labels[1:] else "a value", "y": plot.y.name}


def add_up(plot: Scatter, labels: Sequence[str]) -> Solution:
    dots = plot.labelled
    values = [plot.y.value(dots[label].y) for label in labels]
    steps = [
        Step("leads", label=label, tag=f"tag-{label}", point=dots[label].id, value=value)
        for label, value in zip(labels, values, strict=True)
    ]
    total = _total(plot, dots, labels)
    steps += [Step("total", terms=" + ".join(map(str, values)), total=total)] if labels[1:] else []
    among = plot.y.intervals * plot.y.parts - 1
    return Solution(total, {label: dots[label].id for label in labels}, steps, among=among)


LEADER_LABEL_VALUE = Task(
    SCENE,
    "What is the value of a point that a leader line names, or the sum of several?",
    add_up,
    sample=sample,
    ask=ask_for_labels,
    edits=swap_labels,
    answer=Integer(),
    annotation="point_map",
    version=2,
    shortcuts=[
        Shortcut(
            "the point nearest to each label", lambda plot, labels: _total(plot, _nearest_to_labels(plot), labels)
        ),
        Shortcut(
            "the height of each label",
            lambda plot, labels: round(sum(plot.y.value(_tag(plot.labelled[label]).y) for label in labels)),
        ),
        Shortcut("leave out the last label", lambda plot, labels: _total(plot, plot.labelled, labels[:-1])),
    ],
)


def _gaps_to_lines(plot: Scatter, dot: Dot) -> dict[str, float]:
    return {trend.name: abs(dot.y - trend.height(dot.x / plot.x.intervals)) for trend in plot.trends}


def _residual(plot: Scatter, dot: Dot) -> float:
    return _gaps_to_lines(plot, dot)[dot.kinds[0]]


def _is_plain(residuals: Sequence[float], rank: int, gap: float) -> bool:
    """Whether the one at this rank, from the largest, is clear of its neighbours."""
    return all(one - other >= gap for one, other in pairwise(residuals[max(0, rank - 2) : rank + 1]))


def propose_a_ranking(rng: Rng, params: Params, aim: float) -> tuple[Scatter, Operands]:
    """The order of the labels in the prompt is free, so the answer is put where it is aimed."""
    plot, (count, rank, gap) = sample(rng, params, with_trends=True), _RANKED[params.level]
    residuals = {label: _residual(plot, dot) for label, dot in plot.labelled.items()}
    for _ in range(_SHORTLISTS):
        order = sorted(rng.sample(list(residuals), count), key=residuals.__getitem__, reverse=True)
        if _is_plain([residuals[label] for label in order], rank, gap):
            answer, labels = order.pop(rank - 1), rng.shuffled(order)
            labels.insert(int(aim * count), answer)
            return plot, {"labels": labels, "rank": rank}
    raise Reject("no shortlist has a plain answer")


def rank_residuals(plot: Scatter, labels: Sequence[str], rank: int) -> Solution:
    dots = plot.labelled
    residuals = {label: _residual(plot, dots[label]) for label in labels}
    order = sorted(labels, key=residuals.__getitem__, reverse=True)
    require(_is_plain([residuals[label] for label in order], rank, _LEAST_GAP), "two residuals are too close")
    steps = [
        Step("residual", label=label, point=dots[label].id, name=dots[label].kinds[0], gap=round(gap * plot.y.step, 1))
        for label, gap in residuals.items()
    ]
    answer = order[rank - 1]
    steps.append(Step("farthest", labels=order[: rank + 1], rank=rank, label=answer))
    return Solution(answer, dots[answer].id, steps, options={label: f"tag-{label}" for label in labels})


def _ranked_by(measure: Callable[[Scatter, Dot], float], plot: Scatter, labels: Sequence[str], rank: int) -> str:
    dots = plot.labelled
    return sorted(labels, key=lambda label: -measure(plot, dots[label]))[rank - 1]


def _remoteness(plot: Scatter, dot: Dot) -> float:
    return math.hypot(dot.x - fmean(each.x for each in plot.dots), dot.y - fmean(each.y for each in plot.dots))


def _by_the_nearest_points(plot: Scatter, labels: Sequence[str], rank: int) -> str:
    nearest = _nearest_to_labels(plot)
    return sorted(labels, key=lambda label: -_residual(plot, nearest[label]))[rank - 1]


LARGEST_RESIDUAL_LABEL = Task(
    SCENE,
    "Which of some labelled points lies farthest from its own trend line, or is next in rank?",
    rank_residuals,
    propose=propose_a_ranking,
    edits=swap_labels,
    answer=Text(shown_as="Q7"),
    annotation="point",
    version=2,
    shortcuts=[
        Shortcut("the most remote point", partial(_ranked_by, _remoteness)),
        Shortcut("measure from mid-height", partial(_ranked_by, lambda plot, dot: abs(dot.y - plot.y.intervals / 2))),
        Shortcut("measure to the nearest line", partial(_ranked_by, lambda *both: min(_gaps_to_lines(*both).values()))),
        Shortcut("the point nearest to each label", _by_the_nearest_points),
        Shortcut("ignore the rank", lambda plot, labels: _ranked_by(_residual, plot, labels, 1)),
    ],
)
