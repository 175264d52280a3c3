"""A long run of weeks, with more stacks than there is room to label. Only every tenth week is named on the axis."""

from collections.abc import Sequence

from trueink.authoring.charts import BandScale

WEEKS = tuple(f"W{week}" for week in range(1, 92))
LABELLED_WEEKS = WEEKS[::10]


def respaced(bands: BandScale, names: Sequence[str]) -> BandScale:
    """Bands for more names or for fewer, of which the first and the last stay where they are."""
    first, last = bands(names[0]), bands(names[-1])
    half = (last - first) / (len(names) - 1) / 2
    return BandScale(tuple(names), (first - half, last + half))
