"""Reads the wheel as a viewer does: from each label inward, by the nearest bearing on each ring."""

import math
from bisect import bisect

from trueink.authoring import Ink, Mark, Reading, Scene
from trueink.picture.outline import angle_between, bearing
from trueink.tasks.symbolic.radial_code_wheel.content import Wheel, WheelParams, edits, from_inner_a, shown
from trueink.tasks.symbolic.radial_code_wheel.drawing import draw


def read(ink: Ink) -> Reading:
    hub = ink.one("hub").centre
    symbols, terminals = ink.all("symbol"), ink.all("terminal")
    bearings = {mark: bearing(hub, mark.centre) for mark in (*symbols, *terminals)}
    outward = sorted(symbols, key=lambda symbol: math.dist(hub, symbol.centre))
    rings = [sorted(ring, key=bearings.__getitem__) for ring in (outward[:4], outward[4:20], outward[20:])]

    def in_line_with(terminal: Mark, ring: list[Mark]) -> Mark:
        after = bisect(ring, bearings[terminal], key=bearings.__getitem__)
        either = ring[after - 1], ring[after % len(ring)]
        return min(either, key=lambda symbol: angle_between(bearings[symbol], bearings[terminal]))

    rim, places = [], {}
    for terminal in sorted(terminals, key=bearings.__getitem__):
        code = ""
        for ring in rings:
            symbol = in_line_with(terminal, ring)
            code += symbol.text
            places[f"symbol-{code}"] = symbol
        places[f"terminal-{code}"] = terminal
        rim.append((code, terminal.text))

    options = {}
    for card in ink.all("option"):
        letter, options[card.text[0]] = card.text.split()
        places[f"option-{letter}"] = card
    code, output = ("".join(cell.text for cell in ink.all(family)) for family in ("code-text", "output-text"))
    shift, counts = _counting(ink)
    return Reading(Wheel(from_inner_a(tuple(rim)), code, output, shift, tuple(options.items()), counts=counts), places)


def _counting(ink: Ink) -> tuple[int, int]:
    """The output card's shift, and how often it is counted."""
    if not ink.all("shift-count"):
        return 0, 1
    first, *_, last = ink.one("shift-count").text.split()
    way = 1 if ink.one("shift-way").text == "clockwise" else -1
    return way * int(last), int(first) if first.isdigit() else 1


SCENE = Scene(version=2, params=WheelParams, draw=draw, read=read, edits=edits, shown=shown)
