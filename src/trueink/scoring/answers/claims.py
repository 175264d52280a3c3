"""What a phrase claims, and the hedges and denials that every kind of answer shares."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction

from trueink.scoring.answers.markup import plain

PHRASE_LENGTH = 300

Answer = str | Fraction | tuple[str, ...]

# A dash before a digit is a sign, unless it is a bullet. A lone > is a bound, unless it starts a quoted line.
PUNCTUATION = r"(?:\n ?[->] |[-=]>|[\s:=\#(\[~\u2192\u2248\u2705]|[-\u2013](?= (?!\d))|\u2014)"
FILLER = (
    rf"(?:{PUNCTUATION}|(?:therefore|thus|so|then|indeed|clearly|definitely|actually|certainly|obviously|simply"
    r"|just|only|still|exactly|probably|most likely|likely|about|approximately|approx\.?|roughly|around|equal to"
    r"|i think|i believe|it is|it['\u2019]s)(?!\w),?)*+"
)
DOUBT = r"\b(?:or|maybe|perhaps|possibly|alternatively|otherwise|else|(?:could|might|may)(?: also| well)? be)\b"
JOINER = r"(?:[-=]+>|[/|&+~\\\u2013\u2192<>-]|\b(?:and|to|then|vs|versus|through)\b|[\u6216\u548c]\u8005?)"
IS = r"(?:is|are|was|were|(?:would|should|must|will|has to|seems? to|appears? to) be|(?:it|that|there)['\u2019]s)"
# Other answers may be named freely once the sentence turns to reasons or contrasts.
_CLAUSE_END = re.compile(
    r"[.!](?:\s|$)|\n|</|\b(?:not|because|since|as|than|while|whereas|unlike|neither|which|where|with)\b", re.I
)
_LEAD = re.compile(FILLER, re.I)
_DENIAL = re.compile(rf"(?:not|never|neither)\b{FILLER}", re.I)
_INSTEAD = re.compile(rf"[)\]]?[\s,;.\u2014-]*(?:but(?: rather)?\b|it is\b|it['\u2019]s\b){FILLER}", re.I)
_NO_ANSWER = re.compile(
    r"(?:either|both|between|one of|any of|all of|none of|maybe|perhaps|possibly|at least|at most|n/a|up to"
    r"|(?:more|less|fewer|greater) than"
    r"|(?:a bit |quite )?(?:unclear|unknown|uncertain|ambiguous)|not (?:clear|known|certain|sure))\b",
    re.I,
)
_QUESTIONED = re.compile(r"[)\]]?(?: ?\?|,? or (?:maybe )?not\b)")
_REJECTED = re.compile(r"\)? is (?:wrong|incorrect|not (?:right|correct|it))\b")


@dataclass(frozen=True)
class Claim:
    """What a phrase says: `answer`, or that it is `denied`. No answer at all is a hedge or a withdrawal.

    `rest` is what follows the answer. `problem` says why what was stated is no answer, where that is known.
    """

    answer: Answer | None = None
    denied: bool = False
    rest: str = ""
    problem: str = ""


class AnswerKind(ABC):
    """One kind of answer, with the truth of one sample."""

    @abstractmethod
    def is_right(self, answer: Answer) -> bool: ...

    @abstractmethod
    def read(self, phrase: str) -> Claim | None:
        """The answer that a plain `phrase` starts with, if any."""

    @abstractmethod
    def conclusion(self, clause: str, concluded: bool) -> Claim | None:
        """The one answer that a plain `clause` commits to. It is `concluded` if it follows a word such as "so"."""

    def claim(self, text: str) -> Claim | None:
        """What the start of `text` claims, or None if it does not start with an answer."""
        phrase = _LEAD.sub("", plain(text[:PHRASE_LENGTH]), count=1)
        if _NO_ANSWER.match(phrase):
            return Claim(rest=phrase)
        if denial := _DENIAL.match(phrase):
            if not (denied := self.read(phrase[denial.end() :])):
                return None
            if instead := _INSTEAD.match(denied.rest):
                return self.read(denied.rest[instead.end() :])
            return Claim(denied.answer, denied=True, rest=denied.rest)
        claim = self.read(phrase)
        if claim and _QUESTIONED.match(claim.rest):
            return Claim(rest=claim.rest)
        if claim and _REJECTED.match(claim.rest):
            return Claim(claim.answer, denied=True, rest=claim.rest)
        return claim


def first_clause(text: str) -> str:
    return _CLAUSE_END.split(text, maxsplit=1)[0]


class Rivals:
    """Finds the further answers offered beside one, for answers that are one `token`, perhaps after a `noun`."""

    def __init__(self, token: str, noun: str) -> None:
        other = rf"[\s(\[]*+{noun}({token})"
        ends = r"(?=[)\]]|\s*(?:$|[^\w\s]|\n|or\b|and\b|\w\b))"
        self._beside = [
            re.compile(pattern, re.I)
            for pattern in (
                rf"[)\]]?\.? *(?:\([^()]*\) *)?{JOINER}\.?{other}(?! is )",
                rf"[)\]]? *[,;](?: and| then)?{other}{ends}",
                rf"(?: |[)\]]?\s(?=\w\s*$)|[)\]] ?[(\[])({token}){ends}",
            )
        ]
        self._doubted = re.compile(
            rf"{DOUBT},?{other}|(?<!\w)({token}) (?:is (?:also|equally) |(?:could|might|may) (?:also|be))", re.I
        )

    def after(self, rest: str) -> list[str]:
        matches = [*(pattern.match(rest) for pattern in self._beside), *self._doubted.finditer(first_clause(rest))]
        return [match[match.lastindex or 0] for match in matches if match]
