"""The steps of a worked solution that all tasks share."""

from trueink.authoring import Step
from trueink.tasks.icons.paired_canvas.content import Icon, Pair

_POINTING = {0: "up", 90: "right", 180: "down", 270: "left"}


def comparing(pair: Pair) -> Step:
    return Step("compare_mirrored" if pair.mirrored else "compare")


def _pointing(icon: Icon, *, mirrored: bool) -> str:
    turn = -icon.turn % 360 if mirrored else icon.turn
    return _POINTING.get(turn, f"to {turn // 30} o'clock")


def change(pair: Pair, index: int, trait: str) -> Step:
    """Says how an icon differs from its counterpart."""
    before, after = pair.left[index], pair.right[index]
    named = {"shape": before.shape, "left": f"left-{index}", "right": f"right-{index}"}
    if trait == "size":
        return Step("size", **named, now="larger" if after.size > before.size else "smaller")
    if trait == "turn":
        was, now = (_pointing(icon, mirrored=pair.mirrored) for icon in (before, after))
        return Step("turn", **named, was=was, now=now)
    return Step(trait, **named, was=getattr(before, trait), now=getattr(after, trait))
