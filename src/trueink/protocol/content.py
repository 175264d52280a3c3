"""Plain content, compared and hashed."""

from collections.abc import Mapping, Set
from dataclasses import fields, is_dataclass
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

_EXACT = 1e-6
# Plain types come first, as a test for an abstract one is slow.
_REAL, _PLAIN, _SEQUENCE = (float, int, Real), (str, int), (tuple, list)


def difference(meant: Any, seen: Any, tolerances: Mapping[str, float]) -> str | None:
    """In words, the first place where what was seen is not what was meant; or None."""
    return _difference(meant, seen, tolerances, _EXACT, "content")


def _difference(meant: Any, seen: Any, tolerances: Mapping[str, float], tolerance: float, where: str) -> str | None:
    if meant == seen:
        return None
    if isinstance(meant, _REAL) and isinstance(seen, _REAL) and abs(meant - seen) <= tolerance:  # type: ignore[operator]
        return None
    ours, theirs = _parts(meant), _parts(seen)
    if not ours or ours.keys() != theirs.keys():
        return f"{where} should be {meant!r:.200}, but reads as {seen!r:.200}"
    for key, part in ours.items():
        inner = f"{where}.{key}" if isinstance(key, str) else f"{where}[{key}]"
        if found := _difference(part, theirs[key], tolerances, tolerances.get(key, tolerance), inner):
            return found
    return None


def _parts(value: Any) -> Mapping[Any, Any]:
    if isinstance(value, _SEQUENCE):
        return dict(zip(getattr(value, "_fields", range(len(value))), value, strict=True))
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return value if isinstance(value, Mapping) else {}


def canonical(value: Any) -> Any:
    """JSON that is equal for equal content, in every process."""
    if value is None or isinstance(value, _PLAIN):
        return value
    if isinstance(value, _SEQUENCE):
        return [canonical(each) for each in value]
    if isinstance(value, float):
        return round(float(value), 6) + 0.0
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else canonical(float(value))
    if isinstance(value, Set | Mapping):
        return sorted(map(canonical, value.items() if isinstance(value, Mapping) else value), key=repr)
    if is_dataclass(value):
        return [canonical(part) for part in _parts(value).values()]
    raise TypeError(f"Content must be plain data, but it holds {value!r:.80}.")
