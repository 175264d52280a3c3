"""What the tasks' samplers share: an empty plot on a topic, and room for points that never touch."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

from trueink.authoring import Operands, Reject, Rng
from trueink.picture import Point
from trueink.tasks.charts.scatter_points.content import Key, Scatter
from trueink.tasks.charts.scatter_points.topics import TOPICS, Topic
from trueink.tasks.charts.xy_frames import Ruler

# In steps of the axes, each 68 px or more: between points, and from a point to the frame.
_SPACING, _BORDER = 0.3, 0.3
TRIES = 200


def blank(rng: Rng, level: int, counts: Sequence[int], parts: int = 1) -> tuple[Scatter, Topic]:
    """`counts` are how many names each key has, and `parts` those of a step of the y axis."""
    topic, (across, up) = rng.choice(TOPICS), (8, 5) if level < 3 else (12, 8)
    keys = []
    for words, count in zip(topic.keys, counts, strict=False):
        title, listed = words.split(": ")
        names = listed.split(", ")
        keys.append(Key(title, tuple(sorted(rng.sample(names, count), key=names.index))))
    x = Ruler(topic.x.title, topic.x.low, rng.choice(topic.x.steps), across)
    y = Ruler(topic.y.title, topic.y.low, rng.choice(topic.y.steps), up, parts)
    return Scatter(topic.title, x, y, tuple(keys)), topic


def axis_names(plot: Scatter) -> Operands:
    return {"x": plot.x.name, "y": plot.y.name}


def cloud_point(rng: Rng, plot: Scatter, topic: Topic, lift: float = 0, share: float | None = None) -> Point:
    """A point of a loose cloud that slopes as the topic's trade-off does.

    `lift` raises it by a share of the plot's height, and `share` fixes how far across it is.
    """
    share = rng.random() if share is None else share
    height = 0.5 + lift - topic.x.better * topic.y.better * 0.45 * (share - 0.5) + rng.gauss(0, 0.2)
    return round(share * plot.x.intervals, 2), round(height * plot.y.intervals, 2)


class Field:
    """The points that have been placed. Each is listed in every cell of the grid that it keeps others out of."""

    def __init__(self, plot: Scatter, taken: Iterable[Point] = ()) -> None:
        self._right, self._top = plot.x.intervals - _BORDER, plot.y.intervals - _BORDER
        self._cells: defaultdict[Point, list[complex]] = defaultdict(list)
        for point in taken:
            self.take(point)

    def has_room(self, point: Point) -> bool:
        (x, y), at = point, complex(*point)
        inside = _BORDER <= x <= self._right and _BORDER <= y <= self._top
        return inside and all(abs(at - other) >= _SPACING for other in self._cells[int(x), int(y)])

    def take(self, point: Point) -> None:
        near = ({int(each - _SPACING), int(each + _SPACING)} for each in point)
        for column, row in product(*near):
            self._cells[column, row].append(complex(*point))

    def place(self, candidates: Iterable[Point]) -> Point:
        """Takes the first that has room."""
        for point in candidates:
            if self.has_room(point):
                self.take(point)
                return point
        raise Reject("no room is left for a point")
