"""What vernier calipers and micrometers read, and what they measure once their zero error is taken off."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from string import ascii_uppercase
from typing import Any

from trueink.authoring import Number, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.physics.linear_scale.content import SLACK, Bench, Caliper, Micrometer
from trueink.tasks.physics.linear_scale.metalwork import BEAM_MM, DISTANT_BEAM_MM, MOST_CLOSE_VIEWS
from trueink.tasks.physics.linear_scale.scene import SCENE, Params
from trueink.wording.slots import as_sum

# By level, the views of the instrument. Of several, the first shows it closed.
CALIPER_VIEWS, MICROMETER_VIEWS = (1, 1, 2, 4, 12), (1, 2, 4, 5, 6)
# Nearer to 0, one could not see whether the thimble has passed a mark of the sleeve.
_THIMBLE = range(7, 45)


def _asked(views: Sequence[Caliper | Micrometer]) -> tuple[Bench, Operands]:
    parts = {1: "none", 2: "one"}.get(len(views), "several")
    return dict(zip(ascii_uppercase, views, strict=False)), {"parts": parts}


def propose_calipers(rng: Rng, params: Params, aim: float) -> tuple[Bench, Operands]:
    count, divisions = CALIPER_VIEWS[params.level - 1], 20 if params.level in (2, 4) else 10
    beam = BEAM_MM if count <= MOST_CLOSE_VIEWS else DISTANT_BEAM_MM
    errors = [error for error in range(-divisions // 2 + 1, divisions // 2) if error]
    views = [Caliper(divisions, rng.choice(errors), 0)] if count > 1 else []
    while len(views) < count:
        whole, lead = rng.randint(14, 140), rng.randint(0, beam - divisions - 1)
        views.append(Caliper(divisions, whole * divisions + rng.randrange(1, divisions), whole - lead))
    return _asked(views)


def propose_micrometers(rng: Rng, params: Params, aim: float) -> tuple[Bench, Operands]:
    count = MICROMETER_VIEWS[params.level - 1]
    views = [Micrometer(rng.choice((-1, 1)) * rng.randint(2, 14))] if count > 1 else []
    while len(views) < count:
        halves = rng.randrange(2, 18, 2 if params.level == 1 else 1)
        views.append(Micrometer(50 * halves + rng.choice(_THIMBLE)))
    if params.level < 3:
        return _asked(views)
    views = [replace(view, downwards=rng.chance(0.5)) for view in views]
    for habit in (False, True):
        slips = [_by_habit(view, downwards=habit) - view.count for view in views]
        require(_measured(slips), "it does not matter which way the thimbles are numbered")
    return _asked(views)[0], {"parts": "several_alike"}


def _by_habit(view: Micrometer, *, downwards: bool) -> int:
    """A thimble that runs the other way is counted from the wrong one of the two numerals beside its reading."""
    past = view.count % 5
    return view.count if view.downwards == downwards else view.count - past + -past % 5


def _measured(readings: Sequence[float]) -> float:
    error, *parts = readings if len(readings) > 1 else (0, *readings)
    return round(sum(parts) - len(parts) * error, 2)


def _corrected(bench: Mapping[str, Caliper | Micrometer], witnesses: Any, steps: list[Step]) -> Solution:
    error, *parts = readings = [view.count / view.divisions for view in bench.values()]
    total = _measured(readings)
    if parts:
        steps.append(Step("corrected", error=error, sizes=[f"{part - error:.2f}" for part in parts]))
    if len(parts) > 1:
        steps.append(Step("total", terms=as_sum(part - error for part in parts), total=total))
    return Solution(total, witnesses, steps, tolerance=round(SLACK / bench["A"].divisions, 4))


def read_calipers(bench: Mapping[str, Caliper]) -> Solution:
    steps = []
    for name, view in bench.items():
        whole, match = divmod(view.count, view.divisions)
        require(match, "both ends of the vernier are in line")
        marks = {"zero": f"zero-{name}", "match": f"match-{name}"}
        values = {"whole": whole, "part": match / view.divisions, "value": view.count / view.divisions}
        key = "vernier" if whole >= 0 else "vernier_below_zero"
        steps.append(Step(key, name=name, tick=match, divisions=view.divisions, **marks, **values))
    return _corrected(bench, {key: [f"{key}-{name}" for name in bench] for key in ("zero", "match")}, steps)


def read_micrometers(bench: Mapping[str, Micrometer]) -> Solution:
    steps = []
    for name, view in bench.items():
        halves, thimble = divmod(view.count, 50)
        require(thimble in _THIMBLE or 1 < abs(view.count) < 15, "the thimble is too near a mark of the sleeve")
        values = {"sleeve": halves / 2, "thimble": thimble, "part": thimble / 100, "value": view.count / 100}
        key, way = "thimble" if halves >= 0 else "thimble_below_zero", "downwards" if view.downwards else "upwards"
        steps.append(Step(key, name=name, edge=f"edge-{name}", way=way, **values))
    return _corrected(bench, [f"edge-{name}" for name in bench], steps)


def _misread(title: str, count: Callable[[Any], float]) -> Shortcut:
    return Shortcut(title, lambda bench: _measured([count(view) / view.divisions for view in bench.values()]))


def _is_closed(view: Caliper | Micrometer) -> bool:
    return abs(view.count) < view.divisions / 2


_MISTAKES = (
    _misread("no zero error", lambda view: 0 if _is_closed(view) else view.count),
    _misread("the zero error added", lambda view: -view.count if _is_closed(view) else view.count),
    _misread("every zero error is positive", lambda view: abs(view.count)),
    _misread("whole millimetres only", lambda view: view.count - view.count % view.divisions),
)

VERNIER_READOUT_VALUE = Task(
    SCENE,
    "What does a vernier caliper measure, once any zero error is taken off?",
    read_calipers,
    answer=Number(among=500, unit="mm"),
    annotation="point_set_map",
    propose=propose_calipers,
    shortcuts=(
        *_MISTAKES,
        _misread(
            "the beam at the tick in line", lambda v: (v.count // v.divisions + v.count % v.divisions) * v.divisions
        ),
    ),
)

MICROMETER_READOUT_VALUE = Task(
    SCENE,
    "What does a micrometer measure, once any zero error is taken off?",
    read_micrometers,
    answer=Number(among=300, unit="mm"),
    annotation="point_set",
    propose=propose_micrometers,
    shortcuts=(
        *_MISTAKES,
        _misread("no half millimetres", lambda v: v.count if _is_closed(v) else v.count // 100 * 100 + v.count % 50),
        _misread("every thimble is numbered upwards", partial(_by_habit, downwards=False)),
        _misread("every thimble is numbered downwards", partial(_by_habit, downwards=True)),
        _misread("the thimble's nearest numeral", lambda view: 5 * round(view.count / 5)),
    ),
)
