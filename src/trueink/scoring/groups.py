"""The groups that a report puts a row in."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, Protocol, TypeVar

from trueink.errors import unknown

# For each key of a report, the name of a row's group.
Labels = Mapping[str, str]

ALWAYS = ("task", "level")
_RECORD_KEYS = {
    "domain": "domain",
    "scene": "scene_id",
    "task": "task",
    "query": "query_id",
    "level": "level",
    "twin": "twin",
}
_NO_VALUE = "(none)"


class Grouping:
    """Names a row's group under each key. A key is a name, or several with commas between them."""

    def __init__(self, keys: Iterable[str] = ()) -> None:
        self.asked = list(dict.fromkeys(",".join(name.strip().lower() for name in key.split(",")) for key in keys))
        self._names = {key: key.split(",") for key in (*ALWAYS, *self.asked)}
        self._known = dict.fromkeys([*_RECORD_KEYS, "split"])

    @property
    def keys(self) -> list[str]:
        return list(self._names)

    def labels(self, record: Mapping[str, Any], split: str | None = None) -> Labels:
        values = _parameters(record) | {name: record.get(key) for name, key in _RECORD_KEYS.items()} | {"split": split}
        self._known |= dict.fromkeys(values)
        return {key: ", ".join(_label(values.get(name)) for name in names) for key, names in self._names.items()}

    def check_keys(self) -> None:
        """Only after the last row is it known that no row has a parameter."""
        for key in self.asked:
            for name in self._names[key]:
                if name not in self._known:
                    raise unknown("--by key", name, [known for known in self._known if known.isprintable()])


class _Summed(Protocol):
    def summary(self) -> dict[str, Any]: ...


_Tally = TypeVar("_Tally", bound=_Summed)


class Grouped(Generic[_Tally]):
    """One tally for the whole, and one for each group under each key."""

    def __init__(self, keys: Iterable[str], new_tally: Callable[[], _Tally]) -> None:
        self._overall = new_tally()
        self._groups = {key: defaultdict[str, _Tally](new_tally) for key in keys}

    def of(self, labels: Labels) -> list[_Tally]:
        return [self._overall, *(groups[labels[key]] for key, groups in self._groups.items())]

    def summary(self) -> dict[str, Any]:
        return {"overall": self._overall.summary()} | {
            f"by_{key}": {label: groups[label].summary() for label in sorted(groups, key=_in_order)}
            for key, groups in self._groups.items()
        }


def _parameters(record: Mapping[str, Any]) -> dict[str, Any]:
    """Every parameter as it was drawn. The record's own `params` are only those that were pinned."""
    spec = record.get("trace", {}).get("query_spec")
    drawn = spec.get("params") if isinstance(spec, dict) else None
    return {**record.get("params", {}), **(drawn if isinstance(drawn, dict) else {})}


def _label(value: object) -> str:
    if value is None:
        return _NO_VALUE
    return value if isinstance(value, str) else json.dumps(value)


def _in_order(label: str) -> list[tuple[float, str]]:
    """Numbers go by size, and before words."""
    return [
        (float(part) if part.removeprefix("-").replace(".", "", 1).isdecimal() else float("inf"), part)
        for part in label.split(", ")
    ]
