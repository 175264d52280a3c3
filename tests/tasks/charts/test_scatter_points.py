"""Scatter plots: wrong drawings are refused, and pandas, NumPy and Shapely agree with every answer."""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import shapely
from support.plots import assert_refused, shifting, taking, undrawn

import trueink
from trueink.kit.rng import Rng
from trueink.picture.geometry import centrelines
from trueink.picture.ink import family_of
from trueink.picture.reader import read_svg
from trueink.tasks.charts.scatter_points.leaders import swap_labels


def reversed_key(channel):
    def change(plot):
        keys = [key._replace(names=key.names[::-1]) if at == channel else key for at, key in enumerate(plot.keys)]
        return replace(plot, keys=tuple(keys))

    return taking({"point"}, change)


def higher_axis(plot):
    return replace(plot, y=plot.y._replace(low=plot.y.low + plot.y.step))


@pytest.mark.parametrize(
    ("name", "level", "fault", "reason"),
    [
        ("category_threshold_point_count", 1, reversed_key(0), "kinds"),
        ("cluster_trend_direction_count", 3, reversed_key(1), "kinds"),
        ("category_threshold_point_count", 4, reversed_key(2), "kinds"),
        ("category_threshold_point_count", 1, taking({"y_axis-label"}, higher_axis), "content.y.low"),
        ("pareto_front_count", 1, shifting("point", (0, 4)), "content.dots"),
        ("leader_label_value", 1, taking({"label"}, lambda plot: next(swap_labels(plot, Rng(0)))), "tag.text"),
        ("leader_label_value", 2, shifting("y_minor_gridlines", (0, 0.2)), "do not follow its labels"),
        ("largest_residual_label", 1, shifting("trend", (0, 5)), "content.trends"),
    ],
)
def test_a_wrong_drawing_is_refused(monkeypatch, name, level, fault, reason):
    assert_refused(monkeypatch, f"scatter_points/{name}", level, fault, reason)


def table_of(plot):
    rows = [{"x": dot.x, "y": dot.y, "kinds": dot.kinds, "label": dot.tag and dot.tag.text} for dot in plot.dots]
    return pd.DataFrame(rows, [dot.id for dot in plot.dots]).assign(value=lambda t: plot.y.low + plot.y.step * t.y)


def marked(table, wanted, barred=()):
    return table[[all(n in kinds for n in wanted) and not any(n in kinds for n in barred) for kinds in table.kinds]]


def by_threshold(plot, table, wanted, barred, side, threshold, **_):
    members = marked(table, wanted, barred)
    found = members.index[members.value.gt(threshold) if side == "above" else members.value.lt(threshold)]
    return len(found), found


def by_every_pair(plot, table, wanted, better, **_):
    members = marked(table, wanted)
    points = members[["x", "y"]].to_numpy() * [1 if way == "higher" else -1 for way in better]
    group = pd.factorize(members.kinds)[0]
    beaten = (points[None] > points[:, None]).all(axis=2) & (group[None] == group[:, None])
    found = members.index[~beaten.any(axis=1)]
    return len(found), found


def by_least_squares(plot, table, way, **_):
    slopes = {rows.x.idxmin(): np.polyfit(rows.x, rows.y, 1)[0] for _, rows in table.groupby("kinds")}
    found = [leftmost for leftmost, slope in slopes.items() if (slope > 0) == (way == "rise")]
    return len(found), found


def by_a_sum(plot, table, labels, **_):
    rows = table[table.label.isin(labels)]
    return pytest.approx(rows.value.sum()), rows.index


def by_residuals(plot, table, labels, rank):
    rows, ends = table[table.label.isin(labels)], {trend.name: trend[1:] for trend in plot.trends}
    fitted = [np.interp(row.x, (0, plot.x.intervals), ends[row.kinds[0]]) for row in rows.itertuples()]
    found = (rows.y - fitted).abs().nlargest(rank).index[-1]
    return rows.label[found], [found]


@pytest.mark.parametrize(
    ("name", "route"),
    [
        ("category_threshold_point_count", by_threshold),
        ("pareto_front_count", by_every_pair),
        ("cluster_trend_direction_count", by_least_squares),
        ("leader_label_value", by_a_sum),
        ("largest_residual_label", by_residuals),
    ],
)
def test_a_second_route_gives_the_same_answer_and_marks(name, route):
    for puzzle in undrawn(f"scatter_points/{name}"):
        answer, found = route(puzzle.seen, table_of(puzzle.seen), **puzzle.operands)
        marks = puzzle.solution.witnesses
        assert puzzle.solution.answer == answer
        assert set([marks] if isinstance(marks, str) else marks.values() if isinstance(marks, dict) else marks) == set(
            found
        )


def drawn(name, seed, family):
    sample = trueink.generate(f"scatter_points/{name}", seed, 5, {"style": "newspaper"})
    picture = read_svg(sample.svg)
    return [[element for id, element in picture.by_id.items() if family_of(id) == each] for each in family]


@pytest.mark.parametrize("seed", range(2))
def test_leaders_cross_plainly_and_touch_only_their_own_points(seed):
    leaders, points = drawn("leader_label_value", seed, ("leader", "point"))
    lines = centrelines([leader.outline for leader in leaders])
    centres = shapely.points([point.centre for point in points])
    assert all((shapely.distance(line, centres) < 12).sum() == 1 for line in lines)

    assert shapely.is_simple(lines).all()

    def headings(lines, points):
        reached = shapely.line_locate_point(lines, points)
        before, after = (shapely.line_interpolate_point(lines, reached + ahead) for ahead in (-1, 1))
        return (shapely.get_coordinates(after) - shapely.get_coordinates(before)) @ (1, 1j)

    ones, others = np.array(list(combinations(lines, 2))).T
    crossings, pairs = shapely.get_coordinates(shapely.intersection(ones, others), return_index=True)
    angles = np.angle(np.divide(*(headings(each[pairs], shapely.points(crossings)) for each in (ones, others))))
    assert len(angles) > 280
    assert min(abs(np.sin(angles))) > math.sin(math.radians(12))


def test_winding_leaders_have_no_corners():
    (puzzle,) = undrawn("scatter_points/largest_residual_label", levels=[5], seeds=[0])
    for dot in puzzle.seen.labelled.values():
        legs = np.diff(np.array([dot.tag[1:3], *dot.tag.bends, dot[:2]]) @ (1, 1j))
        assert abs(np.angle(legs[3::3] / legs[2:-1:3], deg=True)).max() < 4


def test_no_two_bubbles_touch():
    (points,) = drawn("category_threshold_point_count", 0, ("point",))
    shapes = [point.geometry for point in points]
    assert shapely.STRtree(shapes).query(shapes, "intersects").shape[1] == len(shapes)
