"""The most that a cheap strategy may score. Tasks have no say in it: every departure is a row here, with its reason."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Literal, NamedTuple

Kind = Literal["blind", "partial", "memory", "annotation"]

BLIND_MARGIN, PARTIAL_MARGIN, PARTIAL_SHARE = 0.04, 0.10, 0.5
MEMORY_SHARE, ANNOTATION_REWARD = 0.10, 0.25
# Level 1 is one step, so leaving a step out, or meeting a puzzle again, is no fault there.
FIRST_HARD_LEVEL = 3


class Ceiling(NamedTuple):
    """`task` is a scene and a task's name, and `check` a strategy's name. Both may be globs."""

    task: str
    check: str
    value: float
    reason: str
    levels: Sequence[int] = range(1, 6)


_RANK = "named_field/reference_distance_rank_label"
_CODE = "radial_code_wheel/code_output_label"
_ORDER = "street/distance_order_label"
_NEAREST = "street/intersection_nearest_label"
_HOLE = "polyomino_assembly/hole_fill_piece_label"
_BY_CONTRACT = "The task's contract sets it."
_FEW_RIVALS = "The contract fixes six options, and no six codes are all paired on every two rings."
_ROUGHLY_RIGHT = "One constant for the vertical is a rough form of the right reasoning."
_ROADS = "The roads fix where the junction is, so places say something of distances."
_TWO_SIDES = "One side or the other fits at least half the time, and a guess among four wins a quarter of the rest."

# A strategy that is named here without a glob must be among its task's, or the audit fails.
CEILINGS = (
    # named_field
    Ceiling(_RANK, "the reference guessed from its place", 0.30, _BY_CONTRACT),
    Ceiling(_RANK, "the reference guessed from its place: *", 0.30, _BY_CONTRACT),
    Ceiling(_RANK, "the options alone: *", 0.27, _BY_CONTRACT),
    Ceiling(_RANK, "place: *", 0.27, _BY_CONTRACT),
    Ceiling(_RANK, "the reference by colour alone", 0.60, _BY_CONTRACT),
    Ceiling(_RANK, "the reference by shape alone", 0.60, _BY_CONTRACT),
    # radial_code_wheel
    Ceiling(_CODE, "ignore the code", 0.21, _BY_CONTRACT),
    Ceiling(_CODE, "the inner ring only", 0.36, _BY_CONTRACT),
    Ceiling(_CODE, "the outer ring only", 0.36, _BY_CONTRACT),
    Ceiling(_CODE, "the inner and middle rings", 0.52, _FEW_RIVALS),
    Ceiling(_CODE, "the inner and outer rings", 0.69, _FEW_RIVALS),
    Ceiling(_CODE, "the middle and outer rings", 0.69, _FEW_RIVALS),
    # street
    Ceiling(_NEAREST, "nearest in pixels", 0.60, _ROADS),
    Ceiling(_NEAREST, "the options alone: *", 0.55, _ROADS),
    Ceiling(_NEAREST, "place: *", 0.55, _ROADS),
    Ceiling(_NEAREST, "the kind alone", 0.29, _BY_CONTRACT),
    Ceiling(_NEAREST, "the vertical stretched *", 0.75, _ROUGHLY_RIGHT),
    Ceiling(_ORDER, "the vertical stretched *", 0.75, _ROUGHLY_RIGHT),
    Ceiling(_ORDER, "the options alone: *", 0.55, _ROADS),
    # polyomino_assembly
    Ceiling(_HOLE, "match without turning or flipping", 0.29, _BY_CONTRACT),
    Ceiling(_HOLE, "bounding size alone", 0.29, _BY_CONTRACT),
    Ceiling(_HOLE, "perimeter alone", 0.29, _BY_CONTRACT),
    Ceiling(_HOLE, "turn but never flip", 0.625, _TWO_SIDES),
    Ceiling(_HOLE, "always flip, then turn", 0.625, _TWO_SIDES),
)


def rows_for(task: str, level: int) -> list[Ceiling]:
    return [row for row in CEILINGS if fnmatchcase(task, row.task) and level in row.levels]


def ceiling(task: str, level: int, check: str, kind: Kind, chance: float) -> float | None:
    if kind in ("partial", "memory") and level < FIRST_HARD_LEVEL:
        return None
    usual = {
        "blind": chance + BLIND_MARGIN,
        "partial": max(PARTIAL_SHARE, chance + PARTIAL_MARGIN),
        "memory": MEMORY_SHARE,
        "annotation": ANNOTATION_REWARD,
    }
    return next((row.value for row in rows_for(task, level) if fnmatchcase(check, row.check)), usual[kind])
