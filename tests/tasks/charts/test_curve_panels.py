"""Line plots: wrong drawings are refused, and pandas and Shapely agree with every answer."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import shapely
from support.faults import altered
from support.plots import assert_refused, shifting, taking, undrawn

from trueink.errors import Reject
from trueink.picture.ink import family_of
from trueink.tasks.charts.curve_panels.ranking import mixed_up, upright


def flipped_axes(figure):
    return replace(figure, panels=tuple(p._replace(y=p.y._replace(reversed=not p.y.reversed)) for p in figure.panels))


def renamed(figure):
    return replace(figure, series=figure.series[::-1])


def line_off_its_markers(draw, figure, look):
    def change(element):
        if family_of(element.id) != "curve":
            return element
        line, markers = element.children
        return replace(element, children=(replace(line, outline=line.outline.placed((0, 3))), markers))

    return altered(draw(figure, look), change)


@pytest.mark.parametrize(
    ("name", "level", "fault", "reason"),
    [
        ("curve_at_x_extremum_label", 4, taking({"legend-swatch"}, lambda figure: replace(figure, hues=1)), "alike"),
        ("curve_at_x_extremum_label", 5, taking({"curve"}, flipped_axes), "end label|heights"),
        ("steepest_interval_start", 5, taking({"end_label"}, renamed), "heights"),
        ("curve_intersection_count", 1, line_off_its_markers, "does not run through"),
        ("own_axis_peak_panel_label", 1, taking({"y_axis-label"}, flipped_axes), "reversed"),
        ("band_overlap_count", 1, shifting("band", (0, 4)), "lows"),
        ("inset_series_value", 2, taking({"curve"}, mixed_up), "heights"),
    ],
)
def test_a_wrong_drawing_is_refused(monkeypatch, name, level, fault, reason):
    assert_refused(monkeypatch, f"curve_panels/{name}", level, fault, reason)


def table(figure, number=0, field="heights"):
    """Values by x and series."""
    panel = figure.panels[number]
    places = pd.DataFrame(
        {name: getattr(curve, field) for name, curve in zip(figure.series, panel.curves, strict=True)}
    )
    places.index = panel.x.low + places.index * panel.x.step // panel.x.parts
    return (panel.y.low + panel.y.step * places).round(6)


def at_rank(numbers, rank):
    ranks = pd.Series(numbers).rank(ascending=False)
    (found,) = ranks.index[ranks == rank]
    return found


def by_panel(figure, series, measure):
    return {panel.name: measure(table(figure, at)[series]) for at, panel in enumerate(figure.panels)}


def crossings(figure, series, others, **_):
    lines = {name: shapely.LineString(list(column.items())) for name, column in table(figure).items()}
    return sum(shapely.get_num_coordinates(lines[series] & lines[other]) for other in others)


def overlaps(figure, series, others, **_):
    lows, highs = table(figure, field="lows"), table(figure, field="highs")
    spans = {name: pd.IntervalIndex.from_arrays(lows[name], highs[name]) for name in figure.series}
    return sum(any(span.overlaps(spans[other][at]) for other in others) for at, span in enumerate(spans[series]))


def steepest(figure, series, way, **_):
    return at_rank(table(figure)[series].diff(-1) * (1 if way == "fall" else -1), 1)


def earliest(figure, series, threshold, rank, **_):
    return at_rank(by_panel(figure, series, lambda y: -min(y.index[y >= threshold], default=np.inf)), rank)


def in_the_inset(figure, xs, names=None, early=None, rank=None, **_):
    """It is read from the main plot, of which the inset must be a true enlargement."""
    main = table(figure)
    return sum(main.loc[x, name] for x, name in zip(xs, names or [at_rank(main.loc[early], rank)], strict=True))


ROUTES = {
    "curve_intersection_count": crossings,
    "band_overlap_count": overlaps,
    "curve_at_x_extremum_label": lambda figure, x, rank, **_: at_rank(table(figure).loc[x], rank),
    "steepest_interval_start": steepest,
    "cross_panel_delta_extremum_label": lambda figure, series, start, end, rank, **_: at_rank(
        by_panel(figure, series, lambda y: y[end] - y[start]), rank
    ),
    "cross_panel_threshold_earliest_label": earliest,
    "own_axis_peak_panel_label": lambda figure, series, rank, **_: at_rank(by_panel(figure, series, max), rank),
    "inset_series_value": in_the_inset,
}


@pytest.mark.parametrize("name", ROUTES)
def test_a_second_route_gives_the_same_answer_and_no_data_point_is_shared(name):
    for puzzle in undrawn(f"curve_panels/{name}", seeds=range(2)):
        assert puzzle.solution.answer == ROUTES[name](puzzle.seen, **puzzle.operands)
        for panel in puzzle.seen.panels:
            heights = np.sort([curve.heights for curve in panel.curves], axis=0)
            assert np.diff(heights, axis=0).min() > 0
            assert 0 < heights.min() < heights.max() < panel.y.intervals


def test_the_upright_misreading_turns_over_only_reversed_panels_and_has_no_guess_below_level_4():
    plain, mixed = (each.seen for each in undrawn("curve_panels/own_axis_peak_panel_label", (3, 5), [0]))
    changed = [panel != misread for panel, misread in zip(mixed.panels, upright(mixed).panels, strict=True)]
    assert any(changed)
    assert changed == [panel.y.reversed for panel in mixed.panels]
    with pytest.raises(Reject):
        upright(plain)
