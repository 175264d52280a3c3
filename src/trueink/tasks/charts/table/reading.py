"""Reads tables as a viewer does: a cell by the label and header that it lines up with, a header by its span."""

import re
from collections.abc import Mapping, Sequence

from trueink.authoring import Ink, Mark, Misread, Reading, sole
from trueink.tasks.charts.table.content import (
    NOTE_TEXTS,
    Column,
    Note,
    Row,
    Table,
    Target,
    cell_at,
    header_at,
    label_at,
    note_at,
    section_at,
)

_FAMILIES = ("unit", "stub", "header", "span", "section", "merged", "label", "cell", "marker", "note")
# How far a footnote's letter may stand from the text that it follows.
_MARKER_REACH_PX = 6
_FIGURE = re.compile(r"([\d,]+)|\(([\d,]+)\)|\N{MINUS SIGN}([\d,]+)")

Marks = Mapping[str, Sequence[Mark]]


def read(ink: Ink) -> Reading:
    """A table is all that lies between its title and the next."""
    tops = sorted(title.box.y0 for title in ink.all("title"))
    everything = {family: ink.all(family) for family in _FAMILIES}
    tables = []
    places: dict[str, Mark] = {}
    for index, (top, bottom) in enumerate(zip(tops, [*tops[1:], ink.box.y1], strict=True)):
        marks = {family: [m for m in found if top < m.box.y0 < bottom] for family, found in everything.items()}
        tables.append(_table(marks, index, places))
    return Reading(tuple(tables), places)


def _table(marks: Marks, index: int, places: dict[str, Mark]) -> Table:
    """The table, with its places added to `places`."""
    stub, unit = sole(marks["stub"], "stub"), sole(marks["unit"], "unit").text.removeprefix("Figures in ")
    leaves = [header for header in marks["header"] if _is_level_with(header, stub)]
    labels = _downwards(marks["label"])
    cells = _cells(marks["cell"], labels, leaves)
    sections = [_section(label, marks) for label in labels]
    rows = tuple(
        Row(section.text if section else "", label.text, tuple(_value(cell.text) for cell in line))
        for section, label, line in zip(sections, labels, cells, strict=True)
    )
    stacks = _header_stacks(leaves, marks)
    columns: tuple[Column, ...] = tuple(tuple(header.text for header in stack) for stack in stacks)
    notes = _downwards(marks["note"])

    targets: dict[Target, Mark] = {(None, column): leaf for column, leaf in enumerate(leaves)}
    for row, (label, line) in enumerate(zip(labels, cells, strict=True)):
        targets[row, None] = places[label_at(row, index)] = label
        for column, cell in enumerate(line):
            targets[row, column] = places[cell_at(row, column, index)] = cell
    places |= {section_at(sections.index(section), index): section for section in sections if section}
    for tier, headers in enumerate(zip(*stacks, strict=True)):
        places |= {header_at(tier, headers.index(header), index): header for header in headers}
    places |= {note_at(number, index): note for number, note in enumerate(notes)}
    markers = {_target(marker, targets): marker.text for marker in marks["marker"]}
    return Table("", unit, stub.text, columns, rows, tuple(_note(note.text, unit) for note in notes), markers)


def _downwards(marks: Sequence[Mark]) -> list[Mark]:
    return sorted(marks, key=lambda mark: mark.box.y0)


def _is_level_with(mark: Mark, other: Mark) -> bool:
    return other.box.y0 < mark.centre[1] < other.box.y1


def _cells(cells: Sequence[Mark], labels: Sequence[Mark], leaves: Sequence[Mark]) -> list[list[Mark]]:
    """By row and column, the one cell that is level with that label and lies under that header."""
    lines: list[list[Mark]] = [[] for _ in labels]
    heights = [(label.box.y0, label.box.y1) for label in labels]
    for cell in cells:
        y = cell.centre[1]
        row = next((row for row, (top, bottom) in enumerate(heights) if top < y < bottom), None)
        if row is None:
            raise Misread(f"{cell} is level with no label")
        lines[row].append(cell)
    for label, line in zip(labels, lines, strict=True):
        under = [
            cell.box.x0 < leaf.box.x1 and leaf.box.x0 < cell.box.x1 for cell, leaf in zip(line, leaves, strict=False)
        ]
        if len(line) != len(leaves) or not all(under):
            raise Misread(f"the row {label.text!r} does not have one cell under each header")
    return lines


def _header_stacks(leaves: Sequence[Mark], marks: Marks) -> list[list[Mark]]:
    """Each column's headers from the top down. A header reaches as far as the nearest rule or border beneath it."""
    stacks: list[list[Mark]] = [[] for _ in leaves]
    for header in _downwards([each for each in marks["header"] if each not in leaves]):
        x, y = header.centre
        beneath = [span.box for span in marks["span"] if span.box.x0 < x < span.box.x1 and span.box.y1 > y]
        if not beneath:
            raise Misread(f"nothing shows how far the header {header.text!r} reaches")
        span = min(beneath, key=lambda box: box.y1)
        for stack, leaf in zip(stacks, leaves, strict=True):
            if span.x0 < leaf.centre[0] < span.x1:
                stack.append(header)
    if len(set(map(len, stacks))) != 1:
        raise Misread("the columns do not all lie under as many headers")
    return [[*stack, leaf] for stack, leaf in zip(stacks, leaves, strict=True)]


def _section(label: Mark, marks: Marks) -> Mark | None:
    """The name in the merged cell beside the label, or else the last one at or above it."""
    for merged in marks["merged"]:
        if _is_level_with(label, merged):
            return sole((name for name in marks["section"] if merged.box.contains(name.box)), "name in a merged cell")
    above = [name for name in marks["section"] if name.box.y0 < label.centre[1]]
    return max(above, key=lambda name: name.box.y0, default=None)


def _value(words: str) -> int | str:
    if not (figure := _FIGURE.fullmatch(words)):
        return words
    digits = int(re.sub(r"\D", "", words))
    return digits if figure[1] else -digits


def _target(marker: Mark, targets: Mapping[Target, Mark]) -> Target:
    x, y = marker.box.x0, marker.box.y1
    for target, mark in targets.items():
        box = mark.box
        if 0 < x - box.x1 < _MARKER_REACH_PX and box.y0 < y < box.y1 + 2:
            return target
    raise Misread(f"{marker} follows no text")


def _note(words: str, unit: str) -> Note:
    amount = re.search(r"\d+", words)
    for kind in NOTE_TEXTS:
        note = Note(words[0], kind, int(amount[0]) if amount else 0)
        if note.words(unit) == words:
            return note
    raise Misread(f"the footnote {words!r} says nothing known")
