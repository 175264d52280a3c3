"""Task parameters. Each is an axis: drawn from a stream of its own, by level, unless the user pins it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from trueink.errors import UsageError, did_you_mean, unknown
from trueink.kit.look import TEXTURES
from trueink.kit.rng import Rng, named_stream
from trueink.kit.themes import ALL_FONTS, ALL_THEMES, FONT_SET_1, THEME_SET_1

LEVELS = range(1, 6)


@dataclass(frozen=True)
class Between:
    """Any number from `low` to `high`. For whole numbers, use `range`."""

    low: float
    high: float

    def __contains__(self, value: Any) -> bool:
        return bool(self.low <= value <= self.high)


Values = Sequence[Any] | Between


def describe(values: Values) -> str:
    if isinstance(values, Between):
        return f"{values.low:g} to {values.high:g}"
    if isinstance(values, range) and len(values) > 2 and values.step == 1:
        return f"{values[0]} to {values[-1]}"
    return ", ".join(str(value).lower() if isinstance(value, bool) else str(value) for value in values)


@dataclass(frozen=True, eq=False)
class Axis:
    """What a parameter means and allows.

    It is drawn evenly from `allowed`, or from `draw`, or from its level's entry in `levels`. An entry may be
    a single value. An axis with `look` carries no meaning: `draw` sees it, and a restyled twin draws it afresh.
    Unless it is pinned, it stays under the parameter that `below` names, as a count stays under a pinned total.
    """

    doc: str
    allowed: Values
    draw: Any = None
    levels: Sequence[Any] | None = None
    look: bool = False
    below: str | None = None

    def at(self, level: int) -> Values:
        values = self.levels[level - 1] if self.levels else self.allowed if self.draw is None else self.draw
        return (values,) if isinstance(values, str | int | float) else values

    def drawn(self, rng: Rng, level: int) -> Any:
        values = self.at(level)
        return round(rng.uniform(values.low, values.high), 2) if isinstance(values, Between) else rng.choice(values)


def queries(*ids: str) -> Axis:
    return Axis("Which question is asked.", ids)


class TaskParams(BaseModel):
    """Each field is `Annotated[type, Axis(...)]`. Any allowed value must work beside any others, at any level.

    What only the level should decide needs no axis: look it up by `level`.
    """

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", defer_build=True)

    level: int = Field(exclude=True)
    query_id: Annotated[str, queries("single")]
    theme: Annotated[str, Axis("The colours.", ALL_THEMES, draw=THEME_SET_1, look=True)]
    font: Annotated[str, Axis("The font family.", ALL_FONTS, draw=FONT_SET_1, look=True)]
    texture: Annotated[str, Axis("The texture of the page.", TEXTURES, look=True)]


P = TypeVar("P", bound=TaskParams)


@cache
def axes(params: type[TaskParams]) -> Mapping[str, Axis]:
    return {name: field.metadata[0] for name, field in params.model_fields.items() if name != "level"}


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def checked_pins(params: type[TaskParams], pins: object, *, from_text: bool = False) -> dict[str, Any]:
    """The user's pins, sorted by name, once each is known to be allowed. `from_text` parses a command's strings."""
    if pins is None:
        return {}
    if not isinstance(pins, Mapping):
        raise UsageError(f"params must map parameter names to values, not be {pins!r}.")
    checked = {}
    for name, given in pins.items():
        if name not in axes(params):
            raise unknown("parameter", name, axes(params))
        kind: Any = params.model_fields[name].annotation
        allowed = axes(params)[name].allowed
        plain = given.item() if getattr(given, "shape", None) == () else given  # a NumPy scalar
        mend = f"Allowed: {describe(allowed)}."
        try:
            checked[name] = _adapter(kind).validate_python(plain, strict=not from_text)
        except ValidationError:
            wanted = {int: "a whole number", float: "a number", bool: "true or false", str: "a string"}[kind]
            raise UsageError(f"The parameter {name} must be {wanted}, not {given!r}. {mend}") from None
        if checked[name] not in allowed:
            hint = did_you_mean(given, allowed) if kind is str and not isinstance(allowed, Between) else ""
            raise UsageError(f"The parameter {name} cannot be {given!r}.{hint} {mend}")
    return dict(sorted(checked.items()))


def draw_params(params: type[P], task_id: str, seed: int, level: int, pins: Mapping[str, Any]) -> P:
    drawn = {name: axis.drawn(named_stream(task_id, seed, "param", name), level) for name, axis in axes(params).items()}
    values = {**drawn, **pins}
    for name, axis in axes(params).items():
        if axis.below and name not in pins and values[name] >= values[axis.below]:
            values[name] = named_stream(task_id, seed, "param", name).randrange(values[axis.below])
    return params.model_validate({**values, "level": level})


def restyled(params: P, pins: Mapping[str, Any], rng: Rng) -> P:
    """The parameters with each axis of the look drawn afresh, unless it is pinned."""
    free = {name: axis for name, axis in axes(type(params)).items() if axis.look and name not in pins}
    return params.model_copy(update={name: axis.drawn(rng, params.level) for name, axis in free.items()})
