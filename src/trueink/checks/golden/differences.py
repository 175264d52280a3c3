"""What changed between two SVGs or two records."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple
from xml.etree import ElementTree

ABSENT = "(absent)"
_EXCERPT = 48


class Change(NamedTuple):
    """`where` is an element or a record key. `what` is an attribute, or empty for the whole of it."""

    where: str
    what: str
    expected: str
    actual: str


def _change(where: str, what: str, expected: str, actual: str) -> Change:
    """Long values are cut to where they first differ."""
    pairs = enumerate(zip_longest(expected, actual))
    first = next((index for index, (old, new) in pairs if old != new), 0)
    start = first - _EXCERPT // 4 if first > _EXCERPT // 2 else 0
    cut = (
        "..." * bool(start) + text[start : start + _EXCERPT] + "..." * (len(text) > start + _EXCERPT)
        for text in (expected, actual)
    )
    return Change(where, what, *cut)


def svg_changes(expected: str, actual: str) -> list[Change]:
    if expected == actual:
        return []
    try:
        old, new = (_attributes(text) for text in (expected, actual))
    except ElementTree.ParseError as error:
        return [Change("the file", "", f"not well-formed XML: {error}", "an SVG")]
    changes = []
    # Elements with an id come first: they say most.
    for name in sorted(old | new, key=lambda name: " " in name):
        if name not in old or name not in new:
            changes.append(Change(name, "", *("present" if name in side else ABSENT for side in (old, new))))
            continue
        values = ((key, old[name].get(key, ABSENT), new[name].get(key, ABSENT)) for key in old[name] | new[name])
        changes += [_change(name, key, before, after) for key, before, after in values if before != after]
    moved = [Change("the file", "order", *names) for names in zip(old, new, strict=False) if names[0] != names[1]]
    return changes or moved[:1] or [_change("the file", "text", repr(expected), repr(actual))]


def _attributes(svg: str) -> dict[str, dict[str, str]]:
    return {name: element.attrib for name, element in named_elements(ElementTree.fromstring(svg)).items()}


def named_elements(root: ElementTree.Element) -> dict[str, ElementTree.Element]:
    """Each element, by its id, or else by its place under the nearest element with one."""
    found: dict[str, ElementTree.Element] = {}
    counts: Counter[tuple[str, str]] = Counter()
    pending = [(root, "")]
    while pending:
        node, owner = pending.pop()
        tag, name = node.tag.rpartition("}")[2], node.get("id") if owner else "svg"
        if not name or name in found:
            counts[owner, tag] += 1
            found[f"{tag} {counts[owner, tag]} in {owner}"] = node
        else:
            found[owner := name] = node
        pending += [(child, owner) for child in reversed(node)]
    return found


def limited_to(known: Any, value: Any) -> Any:
    """`value` without the keys, at any depth, that `known` lacks."""
    if isinstance(known, dict) and isinstance(value, dict):
        return {key: limited_to(known[key], member) for key, member in value.items() if key in known}
    if isinstance(known, list) and isinstance(value, list) and len(known) == len(value):
        return [limited_to(*pair) for pair in zip(known, value, strict=True)]
    return value


def record_changes(expected: Mapping[str, Any], actual: Mapping[str, Any]) -> list[Change]:
    """The keys that differ, outermost first, leaving aside added keys and the packages' versions."""
    found = _value_changes("", expected, limited_to(expected, actual))
    changes = [change for change in found if change.where not in ("versions.package", "versions.plugin_version")]
    return sorted(changes, key=lambda change: change.where.count("."))


def _value_changes(key: str, old: Any, new: Any) -> Iterator[Change]:
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from _value_changes(f"{key}.{name}" if key else name, old.get(name, ...), new.get(name, ...))
        return
    # As text, 1 differs from 1.0 and from true.
    before, after = (ABSENT if value is ... else json.dumps(value) for value in (old, new))
    if before == after:
        return
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and isinstance(new[0], dict):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _value_changes(f"{key}[{index}]", *pair)
    else:
        yield _change(key, "", before, after)
