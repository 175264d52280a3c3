"""One line of the audit's report, and the rules that make a rate a breach."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from scipy.special import betainc

from trueink.scoring.intervals import wilson

CONFIDENCE = 0.999
# A report has hundreds of lines, so each must raise a false alarm far less often than its interval errs.
FALSE_ALARM = 1e-7
_ENOUGH_SEEDS = 1000

Status = Literal["ok", "unsure", "breach", "not run"]
Unit = Literal["share", "px", "ratio", "count", "p"]


@dataclass(frozen=True)
class Finding:
    """`value` must lie between `floor` and `ceiling`, where given. It is None if there was nothing to measure."""

    check: str
    status: Status
    value: float | None = None
    unit: Unit = "share"
    interval: tuple[float, float] | None = None
    chance: float | None = None
    floor: float | None = None
    ceiling: float | None = None
    detail: str = ""
    seeds: Sequence[int] = ()
    kind: str | None = None
    samples: int | None = None

    @property
    def failed(self) -> bool:
        return self.status in ("breach", "not run")


def luck(successes: float, count: int, rate: float) -> float:
    """The binomial probability of a result at least this far from `rate`, on the same side of it."""
    if successes > count * rate:
        return float(betainc(successes, count - successes + 1, rate))
    return float(betainc(count - successes, successes + 1, 1 - rate))


def rated(check: str, credits: Sequence[float], chance: float, ceiling: float | None) -> Finding:
    """A breach is an interval wholly above the ceiling.

    With few seeds luck alone can put it there, and the finding is then `unsure`.
    """
    count, successes = len(credits), min(float(sum(credits)), len(credits))
    low, high = wilson(successes, count, CONFIDENCE)
    status: Status = "ok"
    detail = ""
    if ceiling is not None and low > ceiling:
        if count >= _ENOUGH_SEEDS or luck(successes, count, min(chance, ceiling)) < FALSE_ALARM:
            status, detail = "breach", "above its ceiling"
        else:
            status, detail = "unsure", "could be luck: use more seeds"
    return Finding(check, status, successes / count, "share", (low, high), chance, None, ceiling, detail, samples=count)
