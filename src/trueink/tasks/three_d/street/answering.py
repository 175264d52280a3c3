"""What the street's tasks share: their solutions' common part, and the cheap measures that must not give answers."""

import math
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import Any

from trueink.authoring import Shortcut, Solution, Step, least
from trueink.picture import Point
from trueink.records.annotation import rounded
from trueink.tasks.three_d.street.actors import KINDS, PAINTS, Actor
from trueink.tasks.three_d.street.content import View
from trueink.tasks.three_d.street.plan import KERB, VIEW, on_arm

_WAYS = ("right", "upper_right", "top", "upper_left", "left", "lower_left", "bottom", "lower_right")


def road_widths(metres: float) -> str:
    """The picture has no scale of metres, but shows how wide a road is everywhere."""
    return f"{abs(metres) / (2 * KERB):.1f}"


def way(view: View, arm: int) -> Step:
    """Which way an arm runs in the picture."""
    (x0, y0), (x1, y1) = view.camera.project([(0, 0), on_arm(arm, KERB, 0)]).tolist()
    return Step(_WAYS[round(math.degrees(math.atan2(y0 - y1, x1 - x0)) / 45) % 8])


def about(view: View, actor: Actor) -> Step:
    """An object by its name and box."""
    return Step("object", name=actor.name, id=view.id(actor))


def chosen(
    view: View, answer: Actor, steps: Sequence[Step], meant: Mapping[str, Actor] | None = None, **findings: Any
) -> Solution:
    """The solution whose answer is one of the offered objects.

    Where a letter names several objects, `meant` says which the trace describes. The options' places ignore that.
    """
    offered = {**view.offered, **(meant or {})}
    return Solution(
        next(letter for letter, actor in offered.items() if actor == answer),
        view.id(answer),
        steps,
        findings={
            "selected_object_id": view.id(answer),
            "selected_object_type": answer.kind,
            "selected_object_name": answer.name,
            "candidate_ground_positions": {letter: rounded(actor.at) for letter, actor in offered.items()},
            "projected_object_bboxes": {letter: rounded(view.box(actor)) for letter, actor in offered.items()},
            "option_descriptors": {letter: actor.name for letter, actor in offered.items()},
            **findings,
        },
        options={letter: view.id(actor) for letter, actor in view.offered.items()},
    )


def identity(view: View) -> object:
    """The same plan is the same puzzle, whatever the camera, the objects' kinds and the letters."""
    listed = {name for names in view.options for name in names}
    marked = (view.arrowed, view.ringed)
    return sorted((round(a.at[0]), round(a.at[1]), a.name in listed, a.name in marked) for a in view.actors)


def foot(view: View, actor: Actor) -> Point:
    x, y = view.camera.project(actor.at).tolist()
    return x, y


def pixels_apart(first: Point, second: Point, stretch: float = 1) -> float:
    """With the vertical stretched, as a rough allowance for perspective."""
    return math.hypot(first[0] - second[0], stretch * (first[1] - second[1]))


def lowest(name: str, measure: Callable[[View, Actor], float]) -> Shortcut:
    """Picks the offered object that measures least."""
    return Shortcut(name, lambda view: least({k: measure(view, actor) for k, actor in view.offered.items()}))


def looks_and_place(view: View, actor: Actor) -> list[float]:
    """All about an object that owes nothing to the roads or the marks."""
    x, y = view.box(actor).centre
    listed = [view.box(each).centre for each in {each for actors in view.lists.values() for each in actors}]
    centroid = fmean(x for x, _ in listed), fmean(y for _, y in listed)
    lookalikes = sum(other.kind == actor.kind for other in view.actors)
    looks = [list(KINDS).index(actor.kind), actor.length, list(PAINTS).index(actor.color), lookalikes]
    return [*looks, x, y, math.dist((x, y), VIEW.centre), math.dist((x, y), centroid)]


def features(view: View) -> dict[str, list[float]]:
    """For each option, the looks and places of the objects that it names, in its order."""
    rows = {actor: looks_and_place(view, actor) for actor in view.actors}
    return {letter: [value for actor in actors for value in rows[actor]] for letter, actors in view.lists.items()}
