"""Read boxes, points and segments in the shapes that models emit, and take them to pixels."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from trueink.scoring.contract import Contract
from trueink.scoring.loose_json import Found, fold_key

# A mark is flat pixels, x first. None is a malformed mark, which counts but earns nothing.
Marks = dict[str, list[list[float] | None]]
_Labelled = list[tuple[str, list[float]]]

ANNOTATION_KEYS = ("annotation", "annotations")
_NATIVE_KEYS = {
    "bbox": ("bbox_2d", "box_2d", "bbox", "box", "bounding_box", "bboxes", "boxes", "coordinates"),
    "point": ("point_2d", "point", "points", "coordinates"),
    "segment": ("segment", "segments", "line", "line_2d", "points", "point_2d", "point", "coordinates"),
}
_LABEL_KEYS = ("label", "role", "name")
_NAMED_AXES = (
    ("x0", "y0", "x1", "y1"),
    ("x1", "y1", "x2", "y2"),
    ("xmin", "ymin", "xmax", "ymax"),
    ("x_min", "y_min", "x_max", "y_max"),
    ("left", "top", "right", "bottom"),
    ("x", "y"),
)
# Bounds on the work that a runaway reply can cause.
_MAX_TAGS = 2_000
_MAX_TAG_TEXT = 100_000
_TAG = re.compile(
    r"<(?:(?:\|object_ref_start\||ref)>(?P<ref>[^<]{0,200}+)<[^<>]{1,20}+>\s{0,9}+<)?"
    r"(?:(?:b?box|points?|\|(?:box|point)_start\|)>(?P<body>[^<]*+)<"
    r"|points?\s(?P<attributes>[^<>]*+)>(?P<text>[^<]{0,200}+))"
)
_ATTRIBUTE = re.compile(r"""\b(alt|[xy]\d{0,4}+) ?= ?\\?["']([^"'\\]{0,200}+)""")
_COORDS = re.compile(r"""\bcoords ?= ?\\?["']([^"'\\]*+)""")
_COORDINATES = r" ?\d[\d.]{0,9}+(?:, ?\d[\d.]{0,9}+){3} ?"
_ANGLED_BOX = re.compile(rf"<({_COORDINATES})>")
_WRAPPED = re.compile(
    rf"<\|begin_of_box\|>(?:({_COORDINATES})|(\s*+(?:```|\{{|[\[(<]++\s*+[\d{{])(?:[^<]++|<(?!\|))*+))<\|end_of_box\|>"
)
_GROUP = re.compile(r"[^\[\]()]++")
_BETWEEN_NEIGHBOURS = re.compile(r"[\s,;/]*+(?:(?:or|and|to)\s*+)?")


def unwrap_values(text: str) -> str:
    """`text` without the control tokens that GLM puts around JSON or coordinates. Those around an answer stay."""
    return _WRAPPED.sub(lambda wrapped: wrapped[2] or f"[{wrapped[1]}]", text)


def bracket_boxes(text: str) -> str:
    """`text` with GLM's `<x1,y1,x2,y2>` in square brackets. Every position holds."""
    return _ANGLED_BOX.sub(r"[\1]", text)


def annotation_in(pairs: dict[str, Any], contract: Contract) -> Any | None:
    """The part of a JSON object that annotates, in a list of one, or None if it has no such part."""
    for key in ANNOTATION_KEYS:
        if key in pairs:
            return [pairs[key]]
    if roles := {key: value for key, value in pairs.items() if key and key in contract.targets}:
        return [roles]
    native = any(key in pairs for key in _NATIVE_KEYS[contract.mark])
    return [pairs] if native or _named_axes(pairs) else None


def loose_annotation(text: str, start: int, values: Sequence[Found], contract: Contract) -> Any | None:
    """The last annotation after `start` that stands apart from an answer: tags, or else `values`."""
    single = contract.grouping == "one"
    if tags := _tags(text, start):
        return [tag.value for tag in (_last_run(text, tags) if single else tags)]
    candidates = []
    for found in values[-_MAX_TAGS:]:
        value = found.value
        if isinstance(value, dict):
            value = annotation_in(value, contract)
        elif contract.grouping.endswith("map"):
            before = fold_key(text[max(0, found.start - 60) : found.start])
            value = next(({role: value} for role in contract.targets if before.endswith(role)), value)
        if value is not None and found.start >= start:
            candidates.append(Found(value, found.start, found.end))
    if not candidates:
        return None
    chosen = candidates if contract.grouping == "map" else _last_run(text, candidates)
    return [found.value for found in chosen]


def marks_of(annotation: Any, contract: Contract) -> Marks:
    """The marks of each role, in pixels. Outside maps the only role is ""."""
    if contract.grouping.endswith("map"):
        roles = _by_role(annotation, contract)
    else:
        roles = {"": [flat for _, flat in _flatten(annotation, "", contract)]}
    size, image = 2 if contract.mark == "point" else 4, (contract.width, contract.height)
    return {
        role: [contract.frame.to_pixels(flat, *image) if len(flat) == size else None for flat in flats]
        for role, flats in roles.items()
    }


def _by_role(value: Any, contract: Contract) -> dict[str, list[list[float]]]:
    """A map, from an object keyed by role, a list of such objects, or marks that carry labels."""
    roles: dict[str, list[list[float]]] = {}
    for part in _unlisted(value):
        keyed = isinstance(part, dict) and (
            not part.keys().isdisjoint(contract.targets) or annotation_in(part, contract) is None
        )
        if keyed:
            for role, marks in part.items():
                roles[role] = [flat for _, flat in _flatten(marks, role, contract)]
        else:
            for label, flat in _flatten(part, "", contract):
                roles.setdefault(label, []).append(flat)
    if contract.mark != "point":
        roles = {role: [flats[0] + flats[1]] if _are_ends(flats) else flats for role, flats in roles.items()}
    return roles


def _unlisted(value: Any) -> Iterator[Any]:
    if isinstance(value, list) and not _is_flat(value):
        for item in value:
            yield from _unlisted(item)
    else:
        yield value


def _flatten(value: Any, label: str, contract: Contract) -> _Labelled:
    """Each run of coordinates in `value`, with its label. A malformed one is empty."""
    found: _Labelled = []
    if isinstance(value, str):
        tags = _tags(value, 0)
        inner = [tag.value for tag in tags] if tags else _number_groups(value)
        return _flatten(inner, label, contract) if inner or value == "[]" else [(label, [])]
    if isinstance(value, dict):
        label = next((fold_key(value[key]) for key in _LABEL_KEYS if isinstance(value.get(key), str)), label)
        if axes := _named_axes(value):
            flat = _numbers([value[axis] for axis in axes])
            if contract.frame.y_first:
                flat[::2], flat[1::2] = flat[1::2], flat[::2]
            return [(label, flat)]
        for key in _NATIVE_KEYS[contract.mark]:
            if key in value:
                return _flatten(value[key], label, contract)
        value = [item for item in value.values() if not isinstance(item, str)] or None
    if not isinstance(value, list):
        return [(label, [])]
    if _is_flat(value):
        return [(label, _numbers(value))]
    for item in value:
        found += _flatten(item, label, contract)
    if contract.mark != "point" and len(found) == 2 and _are_ends([flat for _, flat in found]):
        return [(found[0][0], found[0][1] + found[1][1])]
    return found


def _are_ends(flats: list[list[float]]) -> bool:
    """Whether these are the two corners of one box, or the two ends of one segment."""
    return len(flats) == 2 and len(flats[0]) == len(flats[1]) == 2


def _is_flat(items: list[Any]) -> bool:
    return bool(items) and all(isinstance(item, str) and "," not in item and "<" not in item for item in items)


def _numbers(items: list[Any]) -> list[float]:
    try:
        numbers = [float(item.removesuffix("px")) for item in items]
    except (ValueError, AttributeError):
        return []
    return numbers if all(map(math.isfinite, numbers)) else []


def _named_axes(pairs: dict[str, Any]) -> tuple[str, ...] | None:
    return next((axes for axes in _NAMED_AXES if axes[0] in pairs and pairs.keys() >= set(axes)), None)


def _number_groups(text: str) -> list[list[str]]:
    """The items within each innermost pair of brackets."""
    groups = (match[0].replace(",", " ").split() for match in islice(_GROUP.finditer(text), _MAX_TAGS))
    return [[item.replace("<", "?") for item in group[:5]] for group in groups if group]


def _tags(text: str, start: int) -> list[Found]:
    """The `<box>` and `<point>` tags of InternVL, Qwen and Molmo, each as a labelled native object."""
    tags, length = [], 0
    for tag in islice(_TAG.finditer(text, start), _MAX_TAGS):
        if (length := length + len(tag[0])) > _MAX_TAG_TEXT:
            break
        label, coordinates = tag["ref"] or "", list[Any]()
        if tag["body"] is not None:
            coordinates = _number_groups(tag["body"])
        else:
            named = dict(_ATTRIBUTE.findall(tag["attributes"]))
            label = named.get("alt") or tag["text"]
            coordinates = [{"x": x, "y": named.get(f"y{key[1:]}")} for key, x in named.items() if key[0] == "x"]
            if coords := _COORDS.search(tag["attributes"]):
                coordinates = _numbered_points(coords[1])
        end = text.find(">", tag.end(), tag.end() + 20) + 1 or tag.end()
        tags.append(Found({"label": label, "coordinates": coordinates}, tag.start(), end))
    return tags


def _numbered_points(coords: str) -> list[dict[str, str | None]]:
    """Molmo 2's points: for each image its index, and then an id, x and y for each point."""
    points: list[dict[str, str | None]] = []
    for image in re.split(r"[;:\t]", coords):
        numbers = image.replace(",", " ").split()
        triples = numbers[len(numbers) % 3 :]
        if len(numbers) % 3 == 2:
            points.append({"x": None, "y": None})
        else:
            points += [{"x": x, "y": y} for x, y in zip(triples[1::3], triples[2::3], strict=True)]
    return points


def _last_run(text: str, items: Sequence[Found]) -> Sequence[Found]:
    """The last item, with those that stand side by side with it."""
    first = len(items) - 1
    while first and _BETWEEN_NEIGHBOURS.fullmatch(text, items[first - 1].end, items[first].start):
        first -= 1
    return items[first:]
