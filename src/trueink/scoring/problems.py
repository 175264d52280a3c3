"""Short plain sentences that say why a reply lost score."""

from collections.abc import Iterator

from trueink.scoring.answers import Claim
from trueink.scoring.contract import Contract
from trueink.scoring.marks import Marks

OPEN_THOUGHT = "The thought is never closed."
BROKEN_OFF = "The reply breaks off before it settles on an answer."
EMPTY = "The reply has no text."
UNREADABLE = "The answer in the JSON object is not of the kind asked for."
NO_CLOSING_OBJECT = "The reply does not close with a JSON object that has an answer."
BAD_FORMAT = "The reply does not close with just the JSON object that was asked for."

_SHAPES = {
    "bbox": ("box", "boxes", "four numbers"),
    "point": ("point", "points", "two numbers"),
    "segment": ("segment", "segments", "two points"),
}


def answer_problems(claim: Claim | None) -> Iterator[str]:
    if claim is None:
        yield "No answer was found."
    elif claim.answer is None:
        yield claim.problem or "The reply does not commit to one answer."


def mark_problems(marks: Marks | None, contract: Contract) -> Iterator[str]:
    if marks is None:
        yield "No annotation was found."
        return
    one, several, shape = _SHAPES[contract.mark]
    given = [mark for role in marks.values() for mark in role]
    if None in given:
        yield f"A mark has the wrong shape: a {one} is {shape}."
    most = max(map(len, marks.values()), default=0)
    if most > 1 and contract.grouping in ("one", "map"):
        yield f"There are {most:,} {several} where one was asked for."
    if any(_is_outside(mark, contract) for mark in given if mark):
        yield f"A {one} reaches outside the picture. Coordinates are read in the {contract.frame.name} frame."
    if missing := [role for role in contract.targets if role and role not in marks]:
        yield f"No mark is given for {', '.join(missing)}."
    if marks.keys() - contract.targets.keys():
        yield "A mark has a role that was not asked for."


def _is_outside(mark: list[float], contract: Contract) -> bool:
    # One pixel over is rounding.
    sides = (contract.width, contract.height)
    return any(not -1 <= value <= sides[axis % 2] + 1 for axis, value in enumerate(mark))
