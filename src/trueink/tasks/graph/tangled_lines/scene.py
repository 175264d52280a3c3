"""The scene of tangled lines."""

from trueink.authoring import Scene, Step
from trueink.tasks.graph.tangled_lines.content import Traced, crossing_places, rejoined, shown
from trueink.tasks.graph.tangled_lines.drawing import draw
from trueink.tasks.graph.tangled_lines.laying import Params, cables
from trueink.tasks.graph.tangled_lines.reading import read

# The look's waves move a point this far at most. Only shortcuts use positions.
_WAVES_PX = 24

SCENE = Scene(
    version=2,
    params=Params,
    sample=cables,
    shown=shown,
    draw=draw,
    read=read,
    edits=rejoined,
    tolerances={"at": _WAVES_PX, "crossings": _WAVES_PX},
    contrast={"strands": 3},
)


def following(seen: Traced, cable: int, every: int = 1) -> Step:
    """The step that follows a cable to its far end, and names each of its crossings, or only some."""
    via = crossing_places(number for number, _ in seen.cables[cable].passes[::every])
    return Step("follow" if via else "follow_clear", cable=cable, start=f"start-{cable}", via=via, end=f"end-{cable}")


def after_a_wrong_turn(seen: Traced, cable: int) -> int:
    """The cable that one strays onto by turning off about half way along."""
    passes = seen.cables[cable].passes
    middle = passes[len(passes) // 2 :][:1]
    return next((n for n, other in seen.cables.items() for at, top in middle if (at, not top) in other.passes), cable)
