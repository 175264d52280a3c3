"""What scoring needs from a record, checked and taken to pixels."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from numbers import Real
from typing import Any

from trueink.errors import DataError
from trueink.frames import ANNOTATION_TYPES, FRAMES, Frame, map_marks, map_parts, parts
from trueink.scoring.answers import AnswerKind, Letters, Lists, Numbers, Words, fold
from trueink.scoring.loose_json import fold_key
from trueink.scoring.rules import Rules

Record = Mapping[str, Any] | str | bytes
SCORED_KEYS = ("width", "height", "frame", "answer_gt", "annotation_gt", "reward_contract")
ANSWER_TYPES = ("option_letter", "string", "integer", "number", "list")
SEQUENCE_MATCHES = ("position", "aligned")
_NUMBER_TYPES: Any = (float, int, Real)  # Real admits NumPy's numbers; the first two are quicker to test.
_MEND = "Pass sample.record(), or the ground truth of an export, unchanged."


@dataclass(frozen=True)
class Target:
    """A true mark as flat pixels, with a radius for each of its points. A box has no radii."""

    pixels: list[float]
    radii: list[float]


@dataclass(frozen=True)
class Contract:
    """The truth of one sample. `targets` goes by role; outside maps the only role is ""."""

    width: float
    height: float
    frame: Frame
    answers: AnswerKind
    mark: str
    grouping: str
    targets: dict[str, list[Target]]
    aligned: bool = False


def load_record(record: object) -> Mapping[str, Any]:
    """`record`, a mapping or its JSON text, as a mapping that has every scored key."""
    if isinstance(record, str | bytes):
        try:
            record = json.loads(record)
        except (ValueError, RecursionError) as error:
            raise DataError(f"The record is not valid JSON: {error}. {_MEND}") from None
    if not isinstance(record, Mapping):
        raise DataError(f"A record is a mapping or a JSON object, not {type(record).__name__}. {_MEND}")
    if missing := [key for key in SCORED_KEYS if key not in record]:
        raise DataError(f"The record has no {', '.join(missing)}. {_MEND}")
    return record


def ground_truth(
    record: Record,
    mode: str = "answer_and_annotation",
    thinking: bool = False,
    strict: bool = False,
    format_weight: float = 0.0,
) -> str:
    """The JSON string that an export carries for its reward hook: the scored keys, and the settings of `score`."""
    fields = load_record(record)
    contract_of(fields)
    slim = {key: fields[key] for key in SCORED_KEYS} | asdict(Rules(mode, thinking, strict, format_weight))
    slim |= {key: fields[key] for key in ("task", "level") if key in fields}  # for Curriculum.update
    return json.dumps(slim, separators=(",", ":"))


def contract_of(record: Record) -> Contract:
    """The contract in `record`. Raises `DataError`, naming the key, if any part of it is unsound."""
    fields = load_record(record)
    width, height, frame, rules = (fields[key] for key in ("width", "height", "frame", "reward_contract"))
    for side in ("width", "height"):
        _check(_is_number(fields[side]) and fields[side] > 0, side, "a positive number", fields[side])
    _check(isinstance(frame, str) and frame in FRAMES, "frame", f"one of {', '.join(FRAMES)}", frame)
    _check(isinstance(rules, Mapping), "reward_contract", "a mapping", rules)
    chance = rules.get("chance") or 0
    _check(_is_number(chance) and 0 <= chance <= 1, "reward_contract.chance", "a number from 0 to 1", chance)
    answers = _answer_kind(*_typed(fields, "answer_gt", ANSWER_TYPES), rules)
    matching = rules.get("sequence_match") or "position"
    _check(matching in SEQUENCE_MATCHES, "reward_contract.sequence_match", " or ".join(SEQUENCE_MATCHES), matching)

    kind, value = _typed(fields, "annotation_gt", tuple(ANNOTATION_TYPES))
    mark, grouping = ANNOTATION_TYPES[kind]
    marks = _by_role(kind, value, "annotation_gt.value", 4 if mark == "bbox" else 2)
    if mark == "bbox":
        radii: dict[str, list[list[float]]] = {role: [[]] * len(boxes) for role, boxes in marks.items()}
    else:
        key, given = "reward_contract.point_radius", rules.get("point_radius")
        radii = _by_role(kind, given, key, None)
        alike = {role: len(each) for role, each in radii.items()} == {r: len(m) for r, m in marks.items()}
        _check(alike and min(parts(kind, given), default=1) > 0, key, "one positive radius a point", given)
    targets = {
        role: [
            Target(FRAMES[frame].to_pixels(flat, width, height), radius)
            for flat, radius in zip(marks[role], radii[role], strict=True)
        ]
        for role in marks
    }
    return Contract(width, height, FRAMES[frame], answers, mark, grouping, targets, matching == "aligned")


def _check(holds: object, key: str, wanted: str, found: object) -> None:
    if not holds:
        raise DataError(f"The record's {key} must be {wanted}, not {found!r:.80}. {_MEND}")


def _is_number(value: Any) -> bool:
    return isinstance(value, _NUMBER_TYPES) and not isinstance(value, bool) and bool(abs(value) < 1e300)


def _typed(fields: Mapping[str, Any], key: str, types: tuple[str, ...]) -> tuple[str, Any]:
    entry = fields[key]
    _check(isinstance(entry, Mapping) and {"type", "value"} <= set(entry), key, "a type and a value", entry)
    _check(entry["type"] in types, f"{key}.type", f"one of {', '.join(types)}", entry["type"])
    return entry["type"], entry["value"]


def _answer_kind(kind: str, value: Any, rules: Mapping[str, Any]) -> AnswerKind:
    key = "answer_gt.value"
    choices: Any = rules.get("choices")
    if kind == "list":
        texts = isinstance(value, list | tuple) and all(isinstance(item, str) and item.strip() for item in value)
        _check(texts, key, "a list of texts", value)
        ordered = rules.get("ordered")
        _check(isinstance(ordered, bool | None), "reward_contract.ordered", "true or false", ordered)
        return Lists(tuple(map(fold, value)), ordered=ordered is not False)
    if choices or kind == "option_letter":
        lettered = isinstance(choices, list | tuple) and all(
            isinstance(choice, str) and len(choice) == 1 and "A" <= choice <= "Z" for choice in choices
        )
        _check(lettered, "reward_contract.choices", "a list of capital letters", choices)
        _check(value in choices, key, "one of the choices", value)
        return Letters(value, frozenset(choices))
    if kind == "string":
        _check(isinstance(value, str) and value.strip(), key, "some text", value)
        return Words(fold(value))
    _check(_is_number(value) and (kind == "number" or value == math.floor(value)), key, f"of type {kind}", value)
    tolerance, unit = rules.get("tolerance") or 0, rules.get("unit") or ""
    _check(_is_number(tolerance) and tolerance >= 0, "reward_contract.tolerance", "a number from 0 up", tolerance)
    _check(isinstance(unit, str), "reward_contract.unit", "some text", unit)
    return Numbers(value, kind == "integer", tolerance, unit)


def _by_role(kind: str, value: Any, key: str, size: int | None) -> dict[str, list[list[float]]]:
    """The flat marks of each role. Each part of a mark is `size` numbers, or for None a lone number."""
    mark, grouping = ANNOTATION_TYPES[kind]
    shape = f"shaped like a {kind}"

    def numbers(part: Any) -> list[float]:
        found = list(part) if size else [part]
        _check(len(found) == (size or 1) and all(map(_is_number, found)), key, shape, value)
        return found

    try:
        grouped = map_parts(kind, value, numbers)
        if mark == "segment":
            grouped = map_marks(kind, grouped, _join_ends)
    except (TypeError, AttributeError, ValueError):
        grouped = None
    _check(grouped is not None, key, shape, value)
    roles = grouped if grouping.endswith("map") else {"": grouped}
    single = grouping in ("one", "map")
    return {fold_key(str(role)): [marks] if single else marks for role, marks in roles.items()}


def _join_ends(ends: list[list[float]]) -> list[float]:
    start, end = ends
    return start + end
