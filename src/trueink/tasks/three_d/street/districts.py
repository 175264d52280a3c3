"""What tells the three districts apart: their colours, buildings and furniture."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from trueink.tasks.three_d.models import Model
from trueink.tasks.three_d.street import buildings

# A kind of building, with the widths and numbers of floors that it comes in.
Design = tuple[Callable[[float, int, str], Model], Sequence[float], Sequence[int]]


class District(NamedTuple):
    """`landmark` takes the first corner. `border` edges the near blocks, and `features` fill them."""

    asphalt: str
    pavement: str
    lot: str
    centre_line: str
    landmark: Design
    designs: Sequence[Design]
    walls: Sequence[str]
    roofs: Sequence[str]
    corner: str
    border: Sequence[str]
    features: Sequence[str]
    kerbside: Sequence[str]
    gardens: bool = False
    box_junction: bool = False


DISTRICTS = {
    "downtown": District(
        "#5b606b",
        "#d5d3ce",
        "#e6d3b3",
        "#f2c94c",
        (buildings.shop, (9,), (3, 4)),
        [(buildings.shop, (7, 9, 11), (2, 3, 3, 4))],
        ("#c4684f", "#e2b877", "#8fb0b5", "#d98f6b", "#e9dcc3", "#a8605a", "#9aa7c4"),
        ("#8b8d94",),
        "traffic light",
        ("flower bed", "bench"),
        ("fountain", "cafe table", "tree", "cafe table", "tree"),
        ("street lamp", "tree", "bench", "street sign", "tree"),
    ),
    "neighborhood": District(
        "#70737a",
        "#e3dbc9",
        "#93c46f",
        "#f3f1ea",
        (buildings.shop, (7, 9), (1, 2)),
        [(buildings.house, (9, 10), (1, 2, 2))],
        ("#f3dfa6", "#b9d6e3", "#f0c1ad", "#cfdfbb", "#f1ebdd", "#d9c6e0"),
        ("#b8573f", "#5f6b7d", "#8a5a48"),
        "street sign",
        ("fence", "hedge"),
        ("tree", "shrub", "conifer", "flower bed", "tree"),
        ("tree", "street lamp", "tree", "bench"),
        gardens=True,
    ),
    "transit": District(
        "#525a66",
        "#dfc3b0",
        "#c5cbd2",
        "#f3f1ea",
        (buildings.station, (13,), (2,)),
        [(buildings.office, (8, 11), (3, 4)), (buildings.office, (8, 11), (2, 3)), (buildings.shop, (7,), (1, 2))],
        ("#dcd6c8", "#aebbc7", "#c9a58b", "#8d9bab", "#e6e3dc"),
        ("#7f8994",),
        "traffic light",
        ("hedge", "flower bed"),
        ("cafe table", "tree", "bench", "tree", "flower bed"),
        ("shelter", "street lamp", "street sign", "tree"),
        box_junction=True,
    ),
}
