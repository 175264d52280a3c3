"""The words by which the options tell apart objects that share a name."""

import re

from trueink.tasks.three_d.street.actors import KINDS

SECOND_NEAREST = "Each name below stands for the object of that name that is second nearest to the center."
_ODD_ONE_OUT = ("Of the 3 {},", "the one whose arm is the", "odd one out in its number of", "{}")
_PLURALS = {kind: kind + ("es" if kind.endswith(("s", "x")) else "s") for kind in KINDS}
_SINGULARS = {plural: kind for kind, plural in _PLURALS.items()}


def _with_kind(name: str, forms: dict[str, str]) -> str:
    color, _, kind = name.partition(" ")
    return f"{color} {forms.get(kind, kind)}"


def odd_one_out(name: str, counted: str) -> list[str]:
    """The lines of a card."""
    return "\n".join(_ODD_ONE_OUT).format(_with_kind(name, _PLURALS), _with_kind(counted, _PLURALS)).splitlines()


def names_in_odd_one_out(lines: list[str]) -> list[str]:
    """The two names that `odd_one_out` was given, or none if these lines are not of its making."""
    match = re.fullmatch(" ".join(_ODD_ONE_OUT).format("(.+)", "(.+)"), " ".join(lines))
    return [_with_kind(plural, _SINGULARS) for plural in match.groups()] if match else []
