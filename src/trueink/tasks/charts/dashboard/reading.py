"""Reads each panel as a viewer does: marks through their axis or colour bar, and categories from their names."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from trueink.authoring import Ink, Mark, Misread, Reading, Spot, sole
from trueink.kit.axes import ValueReading, read_band_axis, read_value_axis, roundest
from trueink.kit.fills import FillKey
from trueink.kit.scales import BandScale, Ticks
from trueink.picture.outline import bearing
from trueink.tasks.charts.dashboard.content import LETTERS, Board, Panel
from trueink.tasks.charts.dials import read_dial


class Seen(NamedTuple):
    """A panel's numbers and labels by category, and its other places by their names."""

    scale: Ticks
    rows: Mapping[str, tuple[int, ...]]
    labels: Mapping[str, Mark]
    places: Mapping[str, Mark | Spot]


def read(ink: Ink) -> Reading:
    cards = {card.one("letter").text: card for card in ink.all("panel")}
    if sorted(cards) != list(LETTERS):
        raise Misread(f"the panels are lettered {sorted(cards)}")
    panels: list[Panel] = []
    places: dict[str, Mark | Spot] = {}
    for letter in LETTERS:
        card = places[f"panel-{letter}"] = cards[letter]
        kind, reader = next((kind, reader) for family, (kind, reader) in _READERS.items() if card.all(family))
        seen = reader(ink)
        panels.append(Panel(kind, card.one("heading").text, seen.scale, tuple(seen.rows.items())))
        places |= {**seen.places, **{f"name-{kind}-{name}": label for name, label in seen.labels.items()}}
    return Reading(Board("", tuple(panels)), places)


def _pie(ink: Ink) -> Seen:
    dial, names = read_dial(ink.one("rim")), ink.all("slice_name")
    step, rows, labels, places = 100 // dial.ticks, {}, {}, {}
    if ink.one("note").text != f"1 tick = {100 / dial.ticks:g}%":
        raise Misread("the pie's note does not fit its ticks")
    for span, mark in dial.tiling(ink.all("slice")):
        first, sweep = dial.angle(span.start), 360 * span.size / dial.ticks
        label = sole((n for n in names if (bearing(dial.centre, n.centre) - first) % 360 < sweep), "name in a slice")
        rows[label.text], labels[label.text] = (span.size * step,), label
        places[f"arc-{label.text}"] = dial.middle(span, mark)
    return Seen(Ticks(0, 100, step), rows, labels, places)


def _ruled(ink: Ink, kind: str) -> tuple[ValueReading, BandScale, dict[str, Mark]]:
    """The axis with all its gridlines, major and minor, and the categories across it."""
    axis = read_value_axis(ink, f"{kind}_axis", ink.one(f"{kind}_gridlines"))
    ends = [end for minor in ink.all(f"{kind}_minor_gridlines") for end in minor.outline.vertices[::2]]
    values = sorted([*axis.values, *(roundest(axis.scale, end[axis.upright]) for end in ends)])
    return axis._replace(values=values), *read_band_axis(ink, f"{kind}_names", upright=not axis.upright)


def _by_band(ink: Ink, family: str, bands: BandScale, *, upright: bool = False) -> dict[str, list[Mark]]:
    found: dict[str, list[Mark]] = {name: [] for name in bands.names}
    for mark in ink.all(family):
        if (name := bands.invert(mark.centre[not upright])) is None:
            raise Misread(f"{mark} has no category")
        found[name].append(mark)
    return found


def _ends(axis: ValueReading, mark: Mark) -> list[int]:
    values = sorted(roundest(axis.scale, edge) for edge in mark.outline.hull_box[axis.upright :: 2])
    if not set(values) <= set(axis.values):
        raise Misread(f"{mark} ends between gridlines")
    return [round(value) for value in values]


def _bars(ink: Ink) -> Seen:
    axis, bands, labels = _ruled(ink, "bars")
    rows, places = {}, {}
    for name, marks in _by_band(ink, "bar", bands, upright=axis.upright).items():
        bar = sole(marks, f"bar of {name}")
        (start, end), (x, y) = _ends(axis, bar), bar.centre
        if start:
            raise Misread(f"{bar} does not start from zero")
        rows[name], places[f"end-{name}"] = (
            (end,),
            bar.at((x, axis.scale(end)) if axis.upright else (axis.scale(end), y)),
        )
    return Seen(axis.ticks, rows, labels, places)


def _boxes(ink: Ink) -> Seen:
    axis, bands, labels = _ruled(ink, "boxes")
    parts = [_by_band(ink, family, bands) for family in ("whiskers", "box", "median")]
    rows, places = {}, {}
    for name in bands.names:
        marks = [sole(part[name], f"part of the box plot of {name}") for part in parts]
        (low, high), (lower, upper), (median, _) = (_ends(axis, mark) for mark in marks)
        rows[name], places[f"quartiles-{name}"] = (low, lower, median, upper, high), marks[1]
    return Seen(axis.ticks, rows, labels, places)


def _heat(ink: Ink) -> Seen:
    axis = read_value_axis(ink, "key_axis", ink.one("key_ticks"))
    key = FillKey({str(_ends(axis, step)[0]): step for step in ink.all("key")})
    bands, labels = read_band_axis(ink, "heat_names", upright=True)
    cells = _by_band(ink, "cell", bands)
    rows = {name: tuple(int(key.series_of(cell)) for cell in row) for name, row in cells.items()}
    places = {f"week-{name}-{week}": cell for name, row in cells.items() for week, cell in enumerate(row)}
    return Seen(axis.ticks, rows, labels, places)


# By the family of marks that tells a panel's kind.
_READERS: dict[str, tuple[str, Callable[[Ink], Seen]]] = {
    "slice": ("pie", _pie),
    "bar": ("bars", _bars),
    "box": ("boxes", _boxes),
    "cell": ("heat", _heat),
}
