"""Each part of the chart kit is drawn, and read back from its ink."""

import numpy as np
import pytest

from trueink.engine.clearance import check_clear
from trueink.engine.legibility import texts
from trueink.errors import Misread, Reject, UsageError
from trueink.kit.axes import BandAxis, ValueAxis, read_band_axis, read_value_axis, rules, tick_marks
from trueink.kit.dashes import DASHES, dashed, read_dashes
from trueink.kit.fills import HATCHINGS, Fill, FillKey, filled, read_fill
from trueink.kit.legends import Legend, read_legend
from trueink.kit.look import SMALL, Look
from trueink.kit.markers import MARKERS, marker, markers, read_marker, read_markers
from trueink.kit.paragraphs import paragraph
from trueink.kit.rng import Rng
from trueink.kit.scales import AngularScale, BandScale, LinearScale, LogScale, Ticks
from trueink.kit.themes import FONT_SET_1, load_theme
from trueink.kit.words import all_labels, labels, topics
from trueink.picture import Box, Ink, load_font, path

PLOT = Box(120, 100, 760, 540)
BLACK = "#000000"


def look_in(font):
    return Look(load_theme("snow"), load_font(font), "plain", {}, ("test",))


LOOK = look_in("roboto")


def ink_of(*elements):
    picture = LOOK.page(SMALL, elements)
    check_clear(picture, texts(picture))
    return Ink(picture)


def test_scales_place_values_and_take_them_back():
    linear, log = LinearScale((10, 30), (500, 100)), LogScale((1, 1000), (0, 300))
    assert (linear(15), linear.invert(200)) == (400, 25)
    assert (log(10), log.invert(200)) == pytest.approx((100, 100))
    bands = BandScale(("a", "b"), (0, 200), padding=0.2)
    assert (bands("b"), bands.slot("a", 1, 2)) == (150, (50, 90))
    assert [bands.invert(pixel) for pixel in (-1, 99, 100, 200)] == [None, "a", "b", None]
    dial = AngularScale((0, 90), (135, 405), (50, 50))
    assert dial.point(45, 10) == pytest.approx((50, 40))
    assert [dial.invert(dial.point(value, 10)) for value in (0, 80, 90)] == pytest.approx([0, 80, 90])


@pytest.mark.parametrize(("kind", "values"), [(LinearScale, (3, 3)), (LogScale, (0, 10))])
def test_an_impossible_scale_is_refused(kind, values):
    with pytest.raises(ValueError, match="scale needs"):
        kind(values, (0, 100))


def pixels_of(side):
    return (PLOT.y1, PLOT.y0) if side in ("left", "right") else (PLOT.x0, PLOT.x1)


@pytest.mark.parametrize("side", ["left", "right", "top", "bottom"])
@pytest.mark.parametrize(
    ("ticks", "mirrored"),
    [
        (Ticks(0, 50, 10), False),
        (Ticks(-0.3, 0.6, 0.1), False),
        (Ticks(1000, 31000, 1000), False),
        (Ticks(-6, 8, 2), True),
    ],
)
def test_a_value_axis_reads_back(side, ticks, mirrored):
    scale = LinearScale(ticks[:2], pixels_of(side))
    grid = rules(PLOT, side, [scale(value) for value in ticks.values], BLACK, id="grid")
    ink = ink_of(grid, *ValueAxis("y", side, ticks.values, "Mass (kg)", mirrored).draw(LOOK, PLOT, scale))
    reading = read_value_axis(ink, "y", ink.one("grid"))
    assert (reading.ticks, reading.upright) == (ticks, side in ("left", "right"))
    assert reading.scale.invert(300) == pytest.approx(scale.invert(300), abs=ticks.step / 100)


def test_a_log_axis_reads_back_but_not_as_a_linear_one():
    values, scale = [0.1, 1, 10, 100], LogScale((0.1, 100), pixels_of("left"))
    marks = tick_marks(PLOT, "left", [scale(value) for value in values], BLACK, id="marks")
    ink = ink_of(marks, *ValueAxis("y", "left", values).draw(LOOK, PLOT, scale))
    assert read_value_axis(ink, "y", ink.one("marks"), LogScale).values == values
    with pytest.raises(Misread, match="one scale"):
        read_value_axis(ink, "y", ink.one("marks"))


def test_a_label_between_gridlines_is_misread():
    scale = LinearScale((0, 2), pixels_of("left"))
    grid = rules(PLOT, "left", [scale(value) for value in (0, 1.2, 2)], BLACK, id="grid")
    ink = ink_of(grid, *ValueAxis("y", "left", [0, 1, 2]).draw(LOOK, PLOT, scale))
    with pytest.raises(Misread, match="'1' has no rule"):
        read_value_axis(ink, "y", ink.one("grid"))


@pytest.mark.parametrize(
    ("side", "kind", "count", "family"),
    [("left", "towns", 12, "x-label"), ("bottom", "quarters", 10, "x-label"), ("bottom", "subjects", 12, "x-slanted")],
)
def test_a_band_axis_reads_back_and_keeps_to_its_depth(side, kind, count, family):
    names = tuple(labels(kind).names[:count])
    scale, axis = BandScale(names, sorted(pixels_of(side))), BandAxis("x", side, names)
    ink = ink_of(*axis.draw(LOOK, PLOT, scale))
    seen, _ = read_band_axis(ink, "x", upright=side == "left")
    assert [seen.invert(scale(name)) for name in names] == list(names)
    assert len(ink.all(family)) == count
    assert all(PLOT.grown(axis.depth(LOOK, scale.pitch) + 4).contains(mark.box) for mark in ink.all(family))


def legend_of(fills, most_width=0):
    entries = {name: lambda box, id, fill=fill: filled(box, fill, BLACK, id) for name, fill in fills.items()}
    return Legend(LOOK, entries, most_width)


@pytest.mark.parametrize(("most_width", "rows"), [(0, 5), (400, 2), (800, 1)])
def test_a_legend_keeps_to_its_size_and_names_each_fill(most_width, rows):
    fills = {hatching: Fill("#cccccc", hatching) for hatching in HATCHINGS}
    legend = legend_of(fills, most_width)
    keys = read_legend(ink_of(*legend.draw((10, 10))))
    assert {name: read_fill(key.swatch) for name, key in keys.items()} == fills
    assert len({key.swatch.box.y0 for key in keys.values()}) == rows
    assert all(Box(10, 10, *np.add(legend.size, 10)).grown(2).contains(key.label.box) for key in keys.values())


def test_fills_that_look_alike_or_match_nothing_are_misread():
    def key_of(ink):
        return FillKey({name: key.swatch for name, key in read_legend(ink).items()})

    with pytest.raises(Misread, match="look alike"):
        key_of(ink_of(*legend_of({"A": Fill("#2060c0"), "B": Fill("#2868c8")}).draw((10, 10))))
    ink = ink_of(*legend_of({"A": Fill("#2060c0")}).draw((10, 10)), filled(PLOT, Fill("#c06020"), BLACK, "bar"))
    with pytest.raises(Misread, match="matches nothing"):
        key_of(ink).series_of(ink.one("bar"))


@pytest.mark.parametrize("hatching", HATCHINGS)
def test_hatching_stays_in_its_box_and_shows_in_the_least_bar(hatching):
    rng = Rng(1)
    for _ in range(20):
        box = Box.around((rng.uniform(50, 99), rng.uniform(50, 99)), *rng.shuffled([10, 20]))
        bar = ink_of(filled(box, Fill("#ffffff", hatching), BLACK, "bar")).one("bar")
        assert bar.box == pytest.approx(box.grown(0.5), abs=0.02)
        assert read_fill(bar).hatching == hatching


@pytest.mark.parametrize("shape", MARKERS)
def test_a_marker_reads_back(shape):
    seen, at = read_marker(ink_of(path(marker(shape, (40.3, 70), 6), BLACK, id="dot")).one("dot"))
    assert (seen, at) == (shape, pytest.approx((40.3, 70), abs=0.02))


@pytest.mark.parametrize("shape", MARKERS)
def test_the_markers_of_one_path_read_back_unless_they_differ(shape):
    row = markers(shape, [(20, 30), (50.5, 41)], 5)
    seen, points = read_markers(ink_of(path(row, BLACK, id="row")).one("row"))
    assert (seen, points) == (shape, [pytest.approx(point, abs=0.02) for point in [(20, 30), (50.5, 41)]])
    with pytest.raises(Misread, match="differ"):
        read_markers(ink_of(path(row + marker(shape, (80, 30), 7), BLACK, id="row")).one("row"))


@pytest.mark.parametrize("pattern", DASHES)
def test_dashes_follow_their_line_and_read_back(pattern):
    line = dashed([(10, 10), (90, 10), (90, 95)], pattern, 2)
    assert all(x == 90 or y == 10 for x, y in line.vertices)
    assert read_dashes(ink_of(path(line, stroke=BLACK, width=2, id="line")).one("line")) == pattern


def test_unknown_names_are_refused():
    for call in (lambda: marker("blob", (0, 0), 1), lambda: dashed([], "wavy", 1), lambda: labels("moons")):
        with pytest.raises(UsageError, match="Unknown"):
            call()


@pytest.mark.parametrize("font", FONT_SET_1)
def test_a_paragraph_wraps_shrinks_and_aligns(font):
    words, box = "Typography: judging quality by the slightly jagged edge", Box(100, 100, 300, 165)
    drawn = paragraph(look_in(font), words, box, 24, "note", align="right", least_size=10, id="note")
    note = ink_of(drawn).one("note")
    assert note.text == words
    assert box.grown(6).contains(note.box)
    assert [line.box.x1 for line in note.paths] == pytest.approx([300] * len(note.paths), abs=0.5)
    with pytest.raises(Reject, match="note text does not fit"):
        paragraph(look_in(font), words, box, 24, "note")


def test_the_words_of_each_topic_can_be_told_apart():
    assert all(len(set(kind.names)) == len(kind.names) >= 12 for kind in all_labels().values())
    for topic in topics():
        assert len(topic.series) >= 6
        for kind in topic.categories:
            names = [*topic.series, topic.companion, *labels(kind).names]
            assert len({name.casefold() for name in names}) == len(names)
    first, second = map(int, labels("years").some(Rng(1), 2))
    assert second == first + 1
