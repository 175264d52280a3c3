"""The parts of a chart, each with its reader: scales, axes, fills, markers and legends."""

from trueink.kit.axes import (
    BandAxis,
    Side,
    ValueAxis,
    ValueReading,
    read_band_axis,
    read_value_axis,
    roundest,
    rules,
    tick_marks,
)
from trueink.kit.fills import Fill, FillKey, filled
from trueink.kit.legends import Key, Legend, Swatch, read_legend
from trueink.kit.markers import marker, read_marker
from trueink.kit.palettes import palette
from trueink.kit.scales import BandScale, LinearScale, Ticks
from trueink.kit.words import Topic, labels, topics

__all__ = [
    "BandAxis",
    "BandScale",
    "Fill",
    "FillKey",
    "Key",
    "Legend",
    "LinearScale",
    "Side",
    "Swatch",
    "Ticks",
    "Topic",
    "ValueAxis",
    "ValueReading",
    "filled",
    "labels",
    "marker",
    "palette",
    "read_band_axis",
    "read_legend",
    "read_marker",
    "read_value_axis",
    "roundest",
    "rules",
    "tick_marks",
    "topics",
]
