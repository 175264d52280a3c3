"""How many stations exactly two lines stop at."""

from trueink.authoring import Integer, Shortcut, Solution, Step, Task
from trueink.tasks.graph.metro.content import Network, places
from trueink.tasks.graph.metro.mistakes import changing_at_crossings, stopping_everywhere
from trueink.tasks.graph.metro.scene import SCENE


def _served_by_two(network: Network) -> list[str]:
    return [name for name, lines in network.serving.items() if len(lines) == 2]


def count_stations(network: Network) -> Solution:
    names = sorted(_served_by_two(network), key=network.serving.__getitem__)
    found = [Step("both", name=name, at=f"station-{name}", lines=network.serving[name]) for name in names]
    return Solution(len(names), places(names), [Step("served_by_two", stations=found, count=len(names))])


STATION_MEMBERSHIP_COUNT = Task(
    SCENE,
    "At how many stations do exactly two lines stop?",
    count_stations,
    answer=Integer(levels=[range(1, 4), range(2, 6), [range(4, 7), range(7, 10)], [range(9, 18)], [range(16, 28)]]),
    annotation="point_set",
    shortcuts=(
        Shortcut("two lines or more", lambda network: sum(len(lines) > 1 for lines in network.serving.values())),
        Shortcut(
            "each crossing as an interchange", lambda network: len(_served_by_two(changing_at_crossings(network)))
        ),
        Shortcut("every line stops everywhere", lambda network: len(_served_by_two(stopping_everywhere(network)))),
        Shortcut("the number of stations", lambda network: len(network.stations)),
    ),
)
