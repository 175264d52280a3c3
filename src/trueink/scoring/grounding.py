"""How well a reply's marks agree with the true ones, from 0 to 1."""

import math

from trueink.scoring.contract import Contract, Target
from trueink.scoring.marks import Marks

# Bounds the work on a runaway set. Marks past it are not matched, but still count in the divisor.
_MAX_PAIRS = 40_000
# A point farther off than this earns under 1e-19.
_REACH_RADII = 8


def grounding(marks: Marks, contract: Contract) -> float:
    """The mean agreement over every role that the reply or the truth names."""
    roles = marks.keys() | contract.targets.keys()
    shared = [role for role in contract.targets if role in marks]
    total = sum(_group(marks[role], contract.targets[role], contract) for role in shared)
    return min(1.0, total / len(roles)) if roles else 1.0


def _group(marks: list[list[float] | None], targets: list[Target], contract: Contract) -> float:
    if not marks or not targets:
        return float(not marks and not targets)
    if contract.grouping in ("one", "map"):
        return _agreement(marks[0], targets[0], contract) if len(marks) == 1 else 0.0
    if contract.grouping == "sequence" and not contract.aligned:
        total = sum(_agreement(mark, target, contract) for mark, target in zip(marks, targets, strict=False))
    else:
        limit = max(len(targets), _MAX_PAIRS // sum(map(len, contract.targets.values())))
        rows = _agreements(marks[:limit], targets, contract)
        total = _best_alignment(rows) if contract.grouping == "sequence" else _best_matching(rows)
    return total / max(len(marks), len(targets))


def _agreements(marks: list[list[float] | None], targets: list[Target], contract: Contract) -> list[list[float]]:
    """A row for each target. Most pairs lie far apart, which their bounds show at little cost."""
    placed = [(column, mark, *_bounds(mark, contract)) for column, mark in enumerate(marks) if mark is not None]
    rows = []
    for target in targets:
        reach = 0 if contract.mark == "bbox" else _REACH_RADII * max(target.radii)
        left, top, right, bottom = _bounds(target.pixels, contract, reach)
        row = [0.0] * len(marks)
        for column, mark, x0, y0, x1, y1 in placed:
            if x0 <= right and left <= x1 and y0 <= bottom and top <= y1:
                row[column] = _agreement(mark, target, contract)
        rows.append(row)
    return rows


def _bounds(mark: list[float], contract: Contract, margin: float = 0) -> tuple[float, float, float, float]:
    if contract.mark == "bbox":
        return _within_image(mark, contract)
    xs, ys = mark[::2], mark[1::2]
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def _best_alignment(rows: list[list[float]]) -> float:
    """The largest sum of entries that each lie below and to the right of the one before."""
    above = [0.0] * (len(rows[0]) + 1)
    for row in rows:
        best = [0.0]
        for column, agreement in enumerate(row):
            best.append(max(best[-1], above[column + 1], above[column] + agreement))
        above = best
    return above[-1]


def _best_matching(rows: list[list[float]]) -> float:
    """The largest sum that takes at most one entry from each row and each column."""
    # When no two rows, or no two columns, want the same partner, that is the optimum and SciPy stays unloaded.
    for lines in (rows, zip(*rows, strict=True)):
        wishes = [(best, line.index(best)) for line in lines if (best := max(line)) > 0]
        if len({partner for _, partner in wishes}) == len(wishes):
            return sum(best for best, _ in wishes)
    from scipy.optimize import linear_sum_assignment

    pairs = zip(*linear_sum_assignment(rows, maximize=True), strict=True)
    return float(sum(rows[row][column] for row, column in pairs))


def _agreement(mark: list[float] | None, target: Target, contract: Contract) -> float:
    if mark is None:
        return 0.0
    if contract.mark == "bbox":
        return _iou(_within_image(mark, contract), _within_image(target.pixels, contract))
    if contract.mark == "point":
        return _nearness(mark, target, 0)
    start, end = mark[:2], mark[2:]
    forwards = _nearness(start, target, 0) + _nearness(end, target, 1)
    return max(forwards, _nearness(end, target, 0) + _nearness(start, target, 1)) / 2


def _nearness(point: list[float], target: Target, end: int) -> float:
    radii_away = math.dist(point, target.pixels[2 * end : 2 * end + 2]) / target.radii[end]
    return math.exp2(-radii_away * radii_away)


def _within_image(box: list[float], contract: Contract) -> tuple[float, float, float, float]:
    x0, y0, x1, y1 = box
    if not (0 <= x0 <= x1 <= contract.width and 0 <= y0 <= y1 <= contract.height):
        x0, x1 = sorted(min(max(x, 0), contract.width) for x in (x0, x1))
        y0, y1 = sorted(min(max(y, 0), contract.height) for y in (y0, y1))
    return x0, y0, x1, y1


def _iou(a: tuple[float, ...], b: tuple[float, ...]) -> float:
    if a == b:  # A thin true box can round to no area in a coarse frame.
        return 1.0
    if a[0] >= b[2] or b[0] >= a[2] or a[1] >= b[3] or b[1] >= a[3]:
        return 0.0
    shared = (min(a[2], b[2]) - max(a[0], b[0])) * (min(a[3], b[3]) - max(a[1], b[1]))
    union = (a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - shared
    return shared / union if union > 0 else 0.0
