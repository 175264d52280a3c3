"""Fills the slots of a template: `{name}`, or `{name:form}` with a form from `bundles.SLOT_FORMS`."""

from collections.abc import Callable, Iterable, Mapping
from string import Formatter
from typing import Any

from trueink.errors import DataError
from trueink.kit.themes import NAMED_COLORS
from trueink.wording.bundles import common

# From a form, `box` or `point`, and a place's name to the marker that stands for its coordinates.
Locate = Callable[[str, str], str]


class _Filler(Formatter):
    def __init__(self, template: str, locate: Locate | None) -> None:
        self._template, self._locate = template, locate

    def get_value(self, key: int | str, args: Any, kwargs: Mapping[str, Any]) -> Any:
        if key not in kwargs:
            raise DataError(f"The wording {self._template!r} has the slot {{{key}}}, but is given only {list(kwargs)}.")
        return kwargs[str(key)]

    def format_field(self, value: Any, form: str) -> str:
        words = common()
        match form:
            case "a":
                return f"{words.articles['vowel' if value[0].lower() in 'aeiou' else 'consonant']} {value}"
            case "plural":
                return _plural(value)
            case "color":
                return f"{value} [{NAMED_COLORS[value]}]"
            case "words":
                return str(value).replace("_", " ")
            case "number":
                return _number(value)
            case "nth":  # It goes straight before a superlative, as in `{rank:nth}largest`.
                return words.ranks[int(value) - 1]
            case "list":
                *most, last = [str(each) for each in value] or [words.nothing]
                return f"{', '.join(most)} {words.conjunction} {last}" if most else last
            case "boxes" | "points":
                one = "box" if form == "boxes" else "point"
                return self.format_field([self.format_field(name, one) for name in value], "list")
            case "box" | "point":
                if self._locate is None:
                    raise ValueError(f"Only a worked solution may give the {form} of {value!r}.")
                return self._locate(form, value)
        return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _number(value: float) -> str:
    return f"{round(float(value), 3) + 0.0:.12g}"


def as_sum(terms: Iterable[float]) -> str:
    return " + ".join(map(_number, terms)).replace("+ -", "- ")


def _plural(noun: str) -> str:
    if noun in common().plurals:
        return common().plurals[noun]
    if noun.endswith("y") and noun[-2] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "z", "ch", "sh")) else f"{noun}s"


def fill(template: str, values: Mapping[str, Any], locate: Locate | None = None) -> str:
    return _Filler(template, locate).vformat(template, (), values)
