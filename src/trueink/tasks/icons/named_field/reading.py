"""Reads a panel back: icons by what `icon` certified, and places, labels and the region by their geometry."""

import math

from trueink.authoring import Ink, Mark, Misread, Reading, Spot
from trueink.picture import Box, Point
from trueink.tasks.icons.named_field.content import SMALL_ICONS, Icon, Region, field_of


def read(ink: Ink) -> Reading:
    marks = sorted(ink.all("icon"), key=_whole_centre)
    places: dict[str, Mark | Spot] = {f"icon-{number}": mark for number, mark in enumerate(marks)}
    letters: dict[Mark, str] = {}
    for label in ink.all("label"):
        owner = min(marks, key=lambda mark: math.dist(mark.centre, label.centre))
        if owner in letters:
            raise Misread(f"the labels {letters[owner]} and {label.text} are nearest to the same icon")
        letters[owner] = label.text
        places[f"label-{label.text}"] = label
    icons = [Icon(_whole_centre(mark), mark.fact("shape"), mark.fact("color"), letters.get(mark)) for mark in marks]

    region = None
    if ink.all("region"):
        mark = ink.one("region")
        region = Region(Box(*map(round, mark.outline.hull_box)), is_oval="L" not in mark.outline.ops)
        # Icons stand on the region, so it is named by its centre and not as a whole that must be in view.
        places["region"] = mark.at(mark.centre)
    crowded = all(max(mark.box.width, mark.box.height) < SMALL_ICONS.smallest for mark in marks)
    return Reading(field_of(ink.box, icons, region, crowded=crowded), places)


def _whole_centre(mark: Mark) -> Point:
    return round(mark.centre[0]), round(mark.centre[1])
