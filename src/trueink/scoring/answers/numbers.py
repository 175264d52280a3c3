"""A number, which counts only when it is the whole of what was stated.

statement = [working "="] number [magnitude] [unit] [plain words] end-of-clause
"""

import math
import re
from dataclasses import dataclass
from fractions import Fraction

from trueink.scoring.answers.claims import FILLER, IS, Answer, AnswerKind, Claim, Rivals
from trueink.scoring.answers.quantities import NUMBER, UNIT_POWER, magnitude_at, magnitude_in, unit_at, value_of

_PARTIAL = "The stated answer is not a number alone."

_FIRST = re.compile(
    rf"{FILLER}(?:(?:the |a )?(?:(?:answer|count|number|total|value|result)\b(?: of)?[ :]*){{1,2}})?({NUMBER})", re.I
)
_ANYWHERE = re.compile(rf"(?<![\w.])(?:{NUMBER}|no(?= [a-z]))", re.I)
_RIVALS = Rivals(rf"(?!one\b(?! *(?:\W|$))|none|once){NUMBER}(?!-[a-z])", "")
_EXPRESSION = re.compile(r"-?(?:\\[a-z]|[\u221a\u03c0\u221e\u00b1\u2264\u2265]|[<>]=? ?\d|sqrt\b|pi\b)")
_EQUALS = re.compile(r"(?<![<>!])=(?!>)|\u2248")
_REASON = r"because|since|as|so|but|not|if|when|while|where|which|that|with|for|at|given|after|namely|including"
_SUM_END = re.compile(rf"[,;:.!?](?!\d)|\n|</| \((?=[a-z]{{2}})|\u2014|\b(?:{_REASON}|or)\b", re.I)
# The words that a number counts end here, and what comes after may hold other numbers.
_WORDS_END = re.compile(
    r"[,;:.!?](?!\d)|[\n)\]\u2014]|<[/a-z|]| [(\[]| [-\u2013] (?=[a-z]{2})"
    rf"|\b(?:{_REASON}|in|on|of|from|than|above|below|under|between|within|inside|outside|across|along|among|per"
    rf"|is|are|was|were|have|has|exceeds?|reach(?:es)?|(?:to|over|by)(?! {NUMBER}))\b",
    re.I,
)
# A Chinese counting word may touch its number, as a unit does, but a Chinese magnitude is more of the number.
_TOUCHING = r"^(?:[^\W\u4e00-\u9fff]|[(\u5341\u767e\u5343\u4e07\u4ebf-])"
_MATHS_WORDS = (
    r"pi|root|sqrt|sin|cos|tan|log|ln|squared|cubed|factorial|half|halves|thirds?$|\w+(?:ten|dred|sand)ths?|tenths"
    r"|fifths|plus|minus|(?:point|or) one|a (?:quarter|third)|or (?:more|less|fewer|so)|hundred|thousand|[mb]illion"
    r"|lakhs?|crores?"
)
_MORE_MATHS = re.compile(
    rf"{_TOUCHING}|[\d\\^+×÷=<>\u00b1\u00b7\u00b2\u00b3\u221a\u03c0\u2212]|[/\u2013-] |^ ?/|\b(?:{_MATHS_WORDS})\b"
    rf"|(?<![\w'-])(?!one\b|once\b|none\b){NUMBER}(?!-[a-z])|^ ?(?-i:[b-z])\b(?!-[a-z]{{2}})",
    re.I,
)
_ANOTHER_AMOUNT = re.compile(rf", (?:and )?{NUMBER} (?!of\b)", re.I)
_CARRIES_ON = re.compile(
    r" ?at (?:least|most)\W*$|\) ?[\^×/+(]|\.\.\.\d|\.\\|than (?-i:[b-z])\b|to the (?:power|\d+(?:nd|rd|th)\W*$)", re.I
)
_SHARE_OF = re.compile(r" ?(?:%|percent) of \d")

_LEADS_TO = re.compile(
    rf"(?:^|[:\u2192]|\b(?:{IS}|equals?|totals?|totall?ing|(?:total|an? \w+) of|ha(?:s|ve)"
    r"|(?:contain|show|see|count|find|get|give|make|read|take|need|require|leave|measure|hold|indicate|cost|weigh"
    r"|form|last|yield|use)s?|counted|found|giving|making|leaving|(?:comes?|out|up|amounts?|points?|pointing) (?:to|at)"
    rf"|(?:rose|fell|grew|\w+creased?s?|differs?) by)(?: us| me)?\b){FILLER}$",
    re.I,
)
_ALONGSIDE = re.compile(rf"(?:[,;]|\b(?:and|or|but|plus|then)\b){FILLER}$", re.I)
_TIMES = re.compile(r"(?<!than )(?<!least )(?<!most )(?:\S+ times|twice|once)\b(?! (?:as|the)\b)")
_ASIDE = re.compile(r" \([^()]*\)| between \S+ and \S+")
_NO_COUNT = re.compile(r"no (?:way|idea|clear|answer|image|picture|information|need|more|other|doubt)\b", re.I)


@dataclass(frozen=True)
class Numbers(AnswerKind):
    """An integer, if `whole`, or else any number. `truth` and `tolerance` are in `unit`."""

    truth: float
    whole: bool
    tolerance: float = 0
    unit: str = ""

    def is_right(self, answer: Answer) -> bool:
        if not isinstance(answer, Fraction) or abs(answer) >= 1e300:
            return False
        if self.whole and not self.tolerance:
            return answer == self.truth
        # The slack keeps an answer that is off by just the tolerance from failing on binary rounding.
        return math.isclose(answer, self.truth, abs_tol=self.tolerance * (1 + 1e-9))

    def read(self, phrase: str) -> Claim | None:
        if (stated := _after_working(phrase)) is None:
            return Claim()
        phrase = stated
        if not (match := _FIRST.match(phrase)):
            return Claim(rest=phrase, problem=_PARTIAL) if _EXPRESSION.match(phrase.lstrip()) else None
        number = value_of(match[1])
        factor, unit, rest = self._measure(phrase[match.end() :])
        if any(value_of(rival) != number for rival in _RIVALS.after(rest)):
            return Claim(rest=rest)
        words = _WORDS_END.split(rest, maxsplit=1)[0]
        after = rest[len(words) :]
        goes_on = _MORE_MATHS.search(words) or _CARRIES_ON.match(after) or (words and _ANOTHER_AMOUNT.match(after))
        a_ratio = "/" in match[1] if self.whole else rest.startswith(" out of ")
        if number is None or goes_on or a_ratio or _SHARE_OF.match(phrase, match.end()):
            return Claim(rest=rest, problem=_PARTIAL)
        if unit and unit_at(self.unit)[0] not in (None, unit):
            return Claim(rest=rest, problem=f"The number is not in the unit asked for ({self.unit}).")
        return Claim(number * factor, rest=rest)

    def conclusion(self, clause: str, concluded: bool) -> Claim | None:
        if _EQUALS.search(clause) and not re.search(r"\([^)]*=", clause):
            return self.read(re.split(r"[,:] (?=[^=]*=)", clause)[-1])
        if not re.search(r"\(or\b", clause):
            clause = _ASIDE.sub("", clause)
        claims = []
        for number in _ANYWHERE.finditer(clause):
            before, phrase = clause[: number.start()], clause[number.start() :]
            if number[0].lower() == "no":
                if not re.search(r"(?:^|there (?:is|are) |see |find )$", before, re.I) or _NO_COUNT.match(phrase):
                    continue
                phrase = "0" + phrase[2:]
            if _LEADS_TO.search(before[-60:]) or _TIMES.match(clause, number.start()):
                claims.append(self.read(phrase) or Claim())
            elif _ALONGSIDE.search(before[-60:]):
                # "In the picture, 4 stars are red" commits; a second amount after a first does not.
                claims.append(Claim() if claims or not before.endswith(", ") else self.read(phrase) or Claim())
        return claims[0] if len({claim.answer for claim in claims}) == 1 else None

    def _measure(self, rest: str) -> tuple[Fraction, int | None, str]:
        """For what follows a number: the factor that takes it to our unit, any other unit, and what is left."""
        text, ours = rest.removeprefix("~").removeprefix(" "), magnitude_in(self.unit)
        if own := re.match(rf"(?i:{re.escape(self.unit or 'unit')}|units?){UNIT_POWER}", text):
            return Fraction(1), None, text[own.end() :]
        factor, length = (ours, 1) if ours == 10**6 and re.match(r"m\b", rest) else magnitude_at(text)
        if length:
            rest = text[length:]
            text = rest.removeprefix(" ")
        unit, unit_length = unit_at(text)
        return Fraction(factor, ours) if length else Fraction(1), unit, text[unit_length:] if unit else rest


def _after_working(phrase: str) -> str | None:
    """What follows the last `=` of a sum or a name that `phrase` starts with, or else `phrase`. None for two sums."""
    head = _SUM_END.split(phrase, maxsplit=1)[0]
    signs = [
        sign for sign in _EQUALS.finditer(head) if head.count("(", 0, sign.start()) <= head.count(")", 0, sign.start())
    ]
    if not signs:
        return phrase
    # "x = 3 and y = 4" and "x = 3, y = 4" give two answers.
    another = re.match(r"(?:,|;|or) ?\w+ ?=", phrase[len(head) :]) or " and " in head[signs[0].end() : signs[-1].end()]
    return None if another else phrase[signs[-1].end() :]
