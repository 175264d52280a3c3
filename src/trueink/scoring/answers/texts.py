"""Free text, and lists of it. The scorer knows no wrong names, so it asks whether the truth is all that was said."""

import re
import unicodedata
from abc import abstractmethod
from dataclasses import dataclass
from itertools import islice

from trueink.scoring.answers.claims import (
    DOUBT,
    FILLER,
    IS,
    PHRASE_LENGTH,
    PUNCTUATION,
    Answer,
    AnswerKind,
    Claim,
    first_clause,
)
from trueink.scoring.answers.letters import THING
from trueink.scoring.answers.markup import plain

_MAX_ENDS = 8
# Where an answer may end. A name may hold any of these itself, as "Mt. Vale" does, so each is tried.
_END = re.compile(
    r"[.!?](?=\s|$)|\n|<[/a-z]|$| \([^()]*\)(?= *(?:[.!\n]|$|,? (?:because|since)))| [-\u2013\u2014] (?=[a-z]+ \w)"
    r"|\u2014|[,;]? (?:because|since|as(?! well)|which|where|but|not|rather than|based on|is (?:wrong|incorrect))\b"
    r"|, with\b|(?:,? at| with|(?<=[a-z]):|(?<=[a-z]) [-\u2013]) (?=\d)|; (?=[a-z]+ \w+ \w)| [\[(]+\d[\d.]*, ?\d"
)
_LEAD = re.compile(rf"{PUNCTUATION}*+")
_DOUBT = re.compile(DOUBT, re.I)
_PROSE = re.compile(
    r"(?i:(?:i|it|we|this|that|there|let|yes|hope)\b\W*\w)|(?:correct|as follows|the|an?)\W*$"
    r"|(?![A-Z\d]).*\b(?:is|are|on|of|in|by|to|from|that)\b.|.*\b(?:is|are|was|has|have)\b"
)
_LEADS_TO = re.compile(rf"(?:\b(?:{IS}|reads|shows|says|leaves|gives|(?:ends?|arrives?) (?:at|in))\b|: ){FILLER}", re.I)
_STANDS_OUT = re.compile(rf" (?:{IS}|has|had|shows) the (?:\w+est|most|least|best|worst|one|only|odd|answer|correct)\b")
_THE_NAMED_THING = re.compile(r"[Tt]he ([A-Z].*) [a-z]+")
# "Panel B" and "cell C3" name the label; "not B" and "near C3" do not.
_LABELLED_THING = re.compile(rf"(?i:(?:the )?{THING})([A-Z]\d{{0,2}})")
_OPENING_PUNCTUATION = re.compile(r"^(?:[ ,;:!(\[]|\.(?!\d))+")
_SAME = str.maketrans("\u2010\u2011\u2013\u2212\u2019", "----'")
_BULLET = re.compile(r"^\s*(?:[-\u2022]|\d{1,2}[.)]) ", re.M)
_BULLETS = re.compile(rf"(?:{_BULLET.pattern}[^\n]++\n?){{2,}}", re.M)
_QUOTED = re.compile(r'"([^"]*+)"')
_ARRAY = re.compile(rf"[\s:]*+\[\s*+(?:{_QUOTED.pattern}\s*+,?\s*+)++\]")
_SEPARATORS = (r"[-=]{0,3}>|[\u2192\u21d2\u27f6\u2794]", ",", ";", r"\b(?:then|followed by)\b", r"\band\b|&", r"-(?!>)")


def fold(text: str) -> str:
    """`text` without case, markup or the punctuation around it. Text of symbols alone stays as it is."""
    words = " ".join(unicodedata.normalize("NFKC", plain(text)).translate(_SAME).casefold().split())
    return _trim(re.sub(r"(?<![\d:])0(?=\d:\d\d)", "", words)) or text.strip()


def _trim(words: str) -> str:
    return _OPENING_PUNCTUATION.sub("", words).rstrip(" .,;:!()[]")


def _same(one: str, other: str) -> bool:
    return one.replace(" ", "") == other.replace(" ", "")


class Text(AnswerKind):
    """An answer in words, which runs to the end of its clause."""

    @abstractmethod
    def answer_in(self, said: str) -> Answer | None:
        """`said`, all of it, as an answer."""

    def exactly(self, said: str) -> Claim | None:
        """The claim of text that holds an answer and no more, if it is the truth, however odd that looks."""
        answer = self.answer_in(said)
        return Claim(answer) if answer is not None and self.is_right(answer) else None

    def claim(self, text: str) -> Claim | None:
        # The truth may itself look like a filler, a denial or a hedge: "About", "not visible", "both".
        phrase = plain(text[:PHRASE_LENGTH])
        literal = self._truth_at(phrase) or self._truth_at(_LEAD.sub("", phrase, count=1))
        return literal if literal and not literal.rest.startswith(("?", " is ")) else super().claim(text)

    def read(self, phrase: str) -> Claim | None:
        if right := self._truth_at(phrase):
            return right
        said = _END.split(phrase, maxsplit=1)[0]
        if not re.search(r"\w", said) or _PROSE.match(said):
            return None
        rest = phrase[len(said) :]
        return Claim(None if _DOUBT.search(said + first_clause(rest)) else self.answer_in(said), rest=rest)

    def conclusion(self, clause: str, concluded: bool) -> Claim | None:
        if stands_out := _STANDS_OUT.search(clause):
            subject = clause[: stands_out.start()]
            if claim := self.exactly(subject) or self.exactly(subject.rpartition(", ")[2]):
                return claim
        claims = []
        for lead in _LEADS_TO.finditer(clause):
            phrase = clause[lead.end() :]
            if (claim := self.read(phrase)) and self.is_named(claim, phrase):
                claims.append(claim)
        if re.search(rf"\b{IS} .* (?:and|but|while) .*\b{IS} ", clause):
            return None
        return claims[-1] if claims else None

    def is_named(self, claim: Claim, text: str) -> bool:
        """Whether `claim`, read from `text` with no cue before it, looks like an answer and not like a remark."""
        if claim.answer is not None and self.is_right(claim.answer):
            return True
        said = _END.split(plain(text[:PHRASE_LENGTH]).strip(), maxsplit=1)[0]
        return all(
            ": " not in item and len(item.split()) <= (1 if item.strip()[:1].islower() else 3)
            for item in re.split("|".join(_SEPARATORS), said.removeprefix("not "))
        )

    def _truth_at(self, phrase: str) -> Claim | None:
        for end in islice(_END.finditer(phrase), _MAX_ENDS):
            if claim := self.exactly(phrase[: end.start()]):
                rest = phrase[end.start() :]
                return Claim(None if _DOUBT.search(first_clause(rest)) else claim.answer, rest=rest)
            if end[0] == "\n" and end.start():
                break
        return None


@dataclass(frozen=True)
class Words(Text):
    """One text, compared without case, markup or spacing. `truth` is folded."""

    truth: str

    def is_right(self, answer: Answer) -> bool:
        return answer == self.truth

    def answer_in(self, said: str) -> Answer | None:
        words = fold(said)
        thing = _THE_NAMED_THING.fullmatch(said.strip(" .")) or _LABELLED_THING.fullmatch(said.strip(" ."))
        spellings = (words, words.removeprefix("the "), fold(thing[1]) if thing else words)
        return self.truth if any(_same(each, self.truth) for each in spellings) else words or None


@dataclass(frozen=True)
class Lists(Text):
    """Several texts, in their order if `ordered`. Those of `truth` are folded."""

    truth: tuple[str, ...]
    ordered: bool

    def is_right(self, answer: Answer) -> bool:
        if not isinstance(answer, tuple):
            return False
        given, wanted = ([item.replace(" ", "") for item in items] for items in (answer, self.truth))
        return given == wanted if self.ordered else sorted(given) == sorted(wanted)

    def claim(self, text: str) -> Claim | None:
        below = re.sub(r"^[ :*]*\n|(?<=\n)\*(?= )", lambda mark: "-" * (mark[0] == "*"), text[:PHRASE_LENGTH])
        if bullets := _BULLETS.match(below):
            items = _BULLET.sub("", bullets[0]).strip().split("\n")
            return Claim(tuple(map(fold, items)), rest=below[bullets.end() :])
        if re.match(r"[\s:]*\[ ?\]", below):
            return Claim(())
        # Where a true item holds a comma, only the quotes tell where an item ends.
        if any("," in item for item in self.truth) and (array := _ARRAY.match(below)):
            rest, quoted = below[array.end() :], tuple(map(fold, _QUOTED.findall(array[0])))
            return Claim(None if _DOUBT.search(first_clause(rest)) else quoted, rest=rest)
        # A line break after a comma, or just inside a bracket, does not end the list.
        joined = re.sub(r"(?<=[,\[>\u2192])\s*\n\s*|\s*\n\s*(?=\])", " ", below)
        lines = joined.strip().partition("\n\n")[0].split("\n")
        one_a_line = self.exactly(", ".join(lines)) if 1 < len(lines) == len(self.truth) else None
        return one_a_line or super().claim(joined)

    def answer_in(self, said: str) -> Answer | None:
        words = fold(said)
        if words in ("none", "[]") and words not in self.truth:
            return ()
        # What a true item holds, such as the "and" of "salt and pepper", does not separate.
        separators = [each for each in _SEPARATORS if not any(re.search(each, item) for item in self.truth)]
        items = [_trim(item) or item.strip() for item in re.split("|".join([*separators, "\n"]), words) if item.strip()]
        if len(items) == 1 and len(self.truth) > 1:
            # "A C B" and "0110" have no separators.
            items = next((parts for parts in (words.split(), list(words)) if self._could_be(parts)), items)
        return tuple(items) or None

    def _could_be(self, parts: list[str]) -> bool:
        return len(parts) == len(self.truth) and set(parts) <= {*self.truth, "0", "1"}
