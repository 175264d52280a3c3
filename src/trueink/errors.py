"""The exceptions that trueink raises."""

from collections.abc import Iterable


class Error(Exception):
    """Base of every error that trueink raises on purpose."""


class UsageError(Error, ValueError):
    """A wrong call: an unknown name, a wrong type, an impossible value or a passed limit."""


class DataError(Error, ValueError):
    """A stored SVG, record, dataset or other file is damaged or is not ours."""


class GenerationError(Error):
    """A sample could not be made."""


class Reject(Exception):
    """This attempt is ambiguous or unfair. The engine retries it, and no other exception."""


class Misread(Exception):
    """A scene's reader cannot make sense of the ink. That is a bug in the scene, so it is never retried."""


def require(condition: object, reason: str) -> None:
    """Reject the attempt, for `reason`, unless `condition` holds."""
    if not condition:
        raise Reject(reason)


def is_out_of_memory(error: BaseException) -> bool:
    """Under a cap on memory, loading a library and starting a thread fail with errors of their own."""
    symptoms = ("failed to map segment", "cannot map zero-fill pages", "can't start new thread")
    return isinstance(error, MemoryError) or any(symptom in str(error) for symptom in symptoms)


def did_you_mean(name: object, known: Iterable[object]) -> str:
    """A sentence that offers the known name nearest to `name`, or nothing."""
    import difflib

    by_folded = {str(option).casefold(): option for option in known}
    close = difflib.get_close_matches(str(name).casefold(), by_folded, n=1)
    return f" Did you mean {by_folded[close[0]]!r}?" if close else ""


def unknown(what: str, name: object, known: Iterable[object]) -> UsageError:
    """The error for a name that is not among the `known` ones."""
    options = list(known)
    allowed = ", ".join(map(str, options))
    return UsageError(f"Unknown {what} {name!r}.{did_you_mean(name, options)} Allowed: {allowed}.")


def whole_number(what: str, value: object, low: int, high: int) -> int:
    """`value` as an int, if it is an integer (NumPy's too, never a bool) from `low` to `high`."""
    if not isinstance(value, bool) and hasattr(value, "__index__") and low <= value.__index__() <= high:
        return int(value.__index__())
    raise UsageError(f"{what} must be a whole number from {low} to {high:,}, not {value!r}.")
