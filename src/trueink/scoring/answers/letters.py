"""A lettered option."""

import re
from dataclasses import dataclass

from trueink.scoring.answers.claims import FILLER, IS, Answer, AnswerKind, Claim, Rivals, first_clause

# "A car" and "a bit" start with an article, and "I see" with a pronoun; "A because" and "A fits the" are options.
_LETTER = (
    r"(?![ai] +(?!(?:because|since|as|is|was|or|and|but|not|with|which|at|in|on|for|based|given|due|has|to"
    r"|vs|if|so|then|must|seems|fits|matches|works|[a-z]+s the|[b-z])\b)\w)"
    r"[a-z](?![a-z0-9_\u00c0-\u024f]|['\u2019-][a-z]{2}|['\u2019]\w|\.[a-z]\.)"
)
# Any word may name the thing that bears a letter, as in "Vehicle D", unless it relates, denies or sets a task.
THING = (
    r"(?!(?:of|to|from|than|by|at|in|on|for|with|without|near|nearest|beside|besides|opposite|above|below|behind"
    r"|under|over|between|before|after|past|towards?|against|except|unlike|like|versus|vs|not|no|nor|neither|either"
    r"|both|or|and|but|if|then|now|next|is|are|was|be|has|as|because|since|while|maybe|perhaps|possibly|out|about"
    r"|wrong|incorrect|check|consider|try|test|examine|eliminate|exclude|reject|discard|skip|assume|suppose|see"
    r"|step|case|(?:check|consider|try|test|examin|eliminat|exclud|match|fac|touch|us)ing|\w+(?<![isu])s(?<!lens))\b)"
    r"[a-z][a-z-]{1,20}+ "
)
_OPTION = r"(?:the )?(?:(?:option|choice|letter|label|answer|candidate)s?\b[ :]*){1,2}|\u9009\u9879"
_CAPITAL = r"(?=[(\[]?(?-i:[A-Z])\b)"
_NOUN = (
    rf"(?:{_OPTION}|(?:the )?(?:{THING}){{1,2}}{_CAPITAL}"
    r"|the (?:[a-z-]+ ){1,4}?(?:(?:labell?ed|marked|lettered) (?:as |with )?|(?=\()))??[(\[ ]*"
)
_FIRST = re.compile(rf"{_NOUN}({_LETTER})", re.I)
_RIVALS = Rivals(_LETTER, rf"(?:{_OPTION}|(?:the )?{THING}{_CAPITAL})??[(\[ ]*")
_LABELS = re.compile(r"(?<!\w)([A-Z])(?:\)|[.:] )")
_MENTION = re.compile(rf"(?<![\w'\u2019]){_CAPITAL}{_LETTER}", re.I)

_LEADS_TO = re.compile(
    rf"(?:\b(?:(?:is|was) \w+ by|{IS}|leaves|leaving|gives|matches|choose|pick|say|comes from|ends at"
    rf"|(?:corresponds|leads|belongs|points|connects) to)\b|:|\((?=option|choice)|\u2192|[-=]>){FILLER}",
    re.I,
)
_ARRIVES_AT = re.compile(r"(?<!next)(?<!close)(?<!adjacent)(?<!compared) (?:in|into|at|to|on) ")
_ENDS_THERE = re.compile(r"[)\]]?(?:\W*$|[,:.] | ?\(| [-\u2013\u2014] | (?:with|which|at|on|in)\b)|[)\]] ")
_IS_THE_ONE = re.compile(
    rf"[)\]]? (?:\w+ly |best )?(?:fits|matches|works|{IS} the(?! least| mirror| same)"
    r"|(?!(?:is|was|has|shows|faces|touches|contains|lacks|misses|fails)\b)\w+s the)\b"
)
_DOES_SOMETHING = re.compile(rf"[)\]]?(?:\W*$| (?:{IS} (?:the|it|\w+est)\b|must |(?!(?:is|was|fails|lacks)\b)\w+s\b))")
_AGAINST = re.compile(r"n['\u2019]t\b|\b(?:not|no|never|cannot|too)\b")


@dataclass(frozen=True)
class Letters(AnswerKind):
    """One of the lettered options."""

    truth: str
    choices: frozenset[str]

    def is_right(self, answer: Answer) -> bool:
        return answer == self.truth

    def read(self, phrase: str) -> Claim | None:
        if not (match := _FIRST.match(phrase)):
            return Claim(rest=phrase) if re.match(r"none\b", phrase, re.I) else None
        letter, rest = match[1].upper(), phrase[match.end() :]
        if letter not in self.choices:
            return Claim(rest=rest, problem=f"{letter} is not one of the options.")
        rivals = {rival.upper() for rival in _RIVALS.after(rest)}
        if re.match(r"\) *\w", rest):
            rivals.update(_LABELS.findall(first_clause(rest)))
        return Claim(None if (rivals & self.choices) - {letter} else letter, rest=rest)

    def conclusion(self, clause: str, concluded: bool) -> Claim | None:
        # A letter that is the subject commits by what is said of it, unless "so" or "only" has singled it out.
        if (subject := self.claim(clause)) and subject.answer:
            singled_out = (concluded or clause[:5].lower() == "only ") and _DOES_SOMETHING.match(subject.rest)
            commits = (singled_out or _IS_THE_ONE.match(subject.rest)) and not _AGAINST.search(subject.rest[:24])
            return subject if commits and self._mentioned(clause) <= {subject.answer} else None
        leads = list(_LEADS_TO.finditer(clause))
        if concluded and len(self._mentioned(clause)) == 1 and not _AGAINST.search(clause):
            leads += _ARRIVES_AT.finditer(clause)
        named = [claim for lead in leads if (claim := self.read(clause[lead.end() :]))]
        if len({claim.answer for claim in named}) != 1 or not _ENDS_THERE.match(named[-1].rest):
            return None
        return named[-1] if self._mentioned(named[-1].rest) <= {named[-1].answer} else None

    def _mentioned(self, text: str) -> frozenset[str]:
        return self.choices.intersection(_MENTION.findall(text))
