"""The choices that a user makes about how replies are scored."""

from dataclasses import dataclass
from numbers import Real

from trueink.errors import UsageError
from trueink.frames import mode_named


@dataclass(frozen=True)
class Rules:
    """The settings of `score`, checked. A ground truth carries each under its own name."""

    mode: str = "answer_and_annotation"
    thinking: bool = False
    strict: bool = False
    format_weight: float = 0.0

    def __post_init__(self) -> None:
        mode_named(self.mode)
        for name, flag in (("thinking", self.thinking), ("strict", self.strict)):
            if not isinstance(flag, bool):
                raise UsageError(f"{name} must be True or False, not {flag!r:.80}.")
        weight: object = self.format_weight
        if isinstance(weight, bool) or not isinstance(weight, Real) or not 0 <= self.format_weight <= 1:
            raise UsageError(f"The format weight must be a number from 0 to 1, not {weight!r:.80}.")
        object.__setattr__(self, "format_weight", float(weight))

    @property
    def grounded(self) -> bool:
        return self.mode == "answer_and_annotation"

    @property
    def keys(self) -> tuple[str, ...]:
        """The keys of the JSON object that the prompt asks for, sorted."""
        return ("annotation", "answer") if self.grounded else ("answer",)
