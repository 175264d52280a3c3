"""The step of a worked solution that says what is on a scale."""

from collections import Counter

from trueink.authoring import Step
from trueink.tasks.puzzles.balance_scale.content import Pan, Scale


def counted(count: int, shape: str) -> Step:
    return Step("one" if count == 1 else "several", count=count, shape=shape)


def held(pan: Pan) -> list[Step]:
    shapes = [counted(count, shape) for shape, count in Counter(pan.shapes).items()]
    return shapes + [Step("metal", weight=pan.number)] * bool(pan.number)


def described(number: int, scale: Scale) -> Step:
    left, right = (Step("pan", load=held(pan), arm=pan.arm) for pan in scale.pans.values())
    return Step("scale", number=number, place=f"scale-{number}", left=left, right=right)
