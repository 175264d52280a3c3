"""Two models' accuracy on the rows that both answered."""

from typing import Any

from trueink.scoring.intervals import paired


class Difference:
    """The model less the baseline, row by row."""

    def __init__(self) -> None:
        self._count = self._better = self._worse = 0
        self._baseline = self._model = self._squares = 0.0

    def add(self, baseline: float, model: float) -> None:
        self._count += 1
        self._better += model > baseline
        self._worse += model < baseline
        self._baseline += baseline
        self._model += model
        self._squares += (model - baseline) ** 2

    def summary(self) -> dict[str, Any]:
        gained = self._model - self._baseline
        totals = {"baseline_accuracy": self._baseline, "accuracy": self._model, "difference": gained}
        return {
            "count": self._count,
            **{name: total / self._count if self._count else None for name, total in totals.items()},
            "interval": list(paired(gained, self._squares, self._count)),
            "better": self._better,
            "worse": self._worse,
        }
