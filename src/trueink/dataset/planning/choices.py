"""A parameter in a recipe or a stream: one value, a list to draw from, or `{"not": [...]}`."""

from collections.abc import Mapping
from typing import Any

from trueink.engine.entry import Entry
from trueink.engine.registry import find
from trueink.errors import UsageError, unknown
from trueink.kit.rng import named_stream
from trueink.protocol.params import Between, checked_pins, describe

NOT = "not"


def checked_choices(entry: Entry, params: object) -> dict[str, Any]:
    """The parameters as JSON data, sorted by name, once every value in them is known to be allowed."""
    if not isinstance(params, Mapping):
        return checked_pins(entry.params, params)
    checked = {name: _checked_choice(entry, name, given) for name, given in params.items()}
    return dict(sorted(checked.items()))


def _checked_choice(entry: Entry, name: str, given: object) -> Any:
    if name not in entry.axes:
        raise unknown("parameter", name, entry.axes)
    allowed = entry.axes[name].allowed

    def checked(value: object) -> Any:
        return checked_pins(entry.params, {name: value})[name]

    def listed(values: Any) -> list[Any]:
        return [checked(value) for value in (values if isinstance(values, list | tuple | range) else [values])]

    if isinstance(given, list | tuple | range):
        if not given:
            raise UsageError(f"The parameter {name} has an empty list. Allowed: {describe(allowed)}.")
        return listed(given)
    if not isinstance(given, Mapping):
        return checked(given)
    if [str(key).lower() for key in given] != [NOT]:
        raise UsageError(f"The parameter {name} must be a value, a list or {{ not = [...] }}, not {given!r:.80}.")
    if isinstance(allowed, Between):
        raise UsageError(f"The parameter {name} is any number from {describe(allowed)}. List values in place of not.")
    left_out = listed(*given.values())
    if all(value in left_out for value in allowed):
        raise UsageError(f"The parameter {name} has no value left. Keep one of: {describe(allowed)}.")
    return {NOT: left_out}


def pins_of(task: str, choices: Mapping[str, Any], seed: int, level: int) -> dict[str, Any]:
    """One value of each parameter, for the sample with this seed."""
    return {
        name: named_stream(task, seed, "choice", name).choice(_values(task, name, choice, level))
        for name, choice in choices.items()
    }


def _values(task: str, name: str, choice: Any, level: int) -> list[Any]:
    if not isinstance(choice, Mapping):
        return choice if isinstance(choice, list) else [choice]
    axis: Any = find(task).axes[name]
    # What the level would draw comes first, so that leaving a value out does not change the difficulty.
    usual = [value for value in axis.at(level) if value not in choice[NOT]]
    return usual or [value for value in axis.allowed if value not in choice[NOT]]


def admits(choice: Any, value: object) -> bool:
    """Whether a sample with this value could have come from the choice."""
    if isinstance(choice, Mapping):
        return value not in choice[NOT]
    return value in choice if isinstance(choice, list) else bool(value == choice)
