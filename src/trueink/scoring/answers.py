"""Read one answer from the start of a phrase: a letter, a number or a few words."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction

PHRASE_LENGTH = 300

_MARKUP = re.compile(
    r"\\(?:boxed|fbox|text\w*|math\w*|rm|bf|left|right|displaystyle|quad)\b|\\[()\[\],;!]|</?(?:b|strong|em|i|u)>"
    r"|\\(?=\")|[*`$\"{}\u201c\u201d\u2018\u300c\u300d\u3010\u3011]|(?<!\w)_+|_+(?!\w)|(?<!\w)['\u2019]|['\u2019](?!\w)"
)
_LATEX_FRACTION = re.compile(r"\\+[dt]?frac\{(\d+)\}\{(\d+)\}")
_FILLER = (
    r"(?:[\s:=>\#(\[~\u2013\u2014\u2192\u2248\u2705]|-\s|(?:therefore|thus|so|then|indeed|clearly|definitely|actually"
    r"|certainly|obviously|simply|just|still|exactly|probably|most likely|likely|about|approximately"
    r"|i think|i believe|it is|it['\u2019]s)\b,?)*+"
)
_LEAD = re.compile(_FILLER, re.I)
_DENIAL = re.compile(rf"(?:not|never|neither)\b{_FILLER}", re.I)
_INSTEAD = re.compile(rf"[)\]]?[\s,;.\u2014-]*(?:but(?: rather)?\b|it is\b|it['\u2019]s\b){_FILLER}", re.I)
_NO_ANSWER = re.compile(
    r"(?:either|both|between|one of|any of|all of|none|maybe|perhaps|possibly|at least|at most|n/a"
    r"|(?:a bit |quite )?(?:unclear|unknown|uncertain|ambiguous)|not (?:clear|known|certain|sure))\b",
    re.I,
)
# Other options may be named freely once the sentence turns to reasons or contrasts.
_CLAUSE_END = re.compile(
    r"[.!](?:\s|$)|\n|</|\b(?:not|because|since|as|than|while|whereas|unlike|neither|which|where|with)\b",
    re.I,
)
_DOUBT = r"\b(?:or|maybe|perhaps|possibly|alternatively|otherwise|else|(?:could|might|may)(?: also| well)? be)\b"
_JOINER = r"(?:[/|&+~\\\u2013-]|\b(?:and|to|vs|versus|through)\b|[\u6216\u548c]\u8005?)"
_NOUN = (
    r"(?:(?:the )?(?:(?:option|choice|letter|label|answer|candidate|lamp|light|source|icon|card|piece|shape"
    r"|object|shadow|count|number|total)s?\b[ :]*){1,2}|\u9009\u9879"
    r"|the (?:[a-z-]+ ){1,4}?(?:(?:labell?ed|marked|lettered) |(?=\()))?[(\[ ]*"
)
_NUMBER_WORDS = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen"
    "|seventeen|eighteen|nineteen|twenty"
)
Answer = str | Fraction | tuple[str, ...]


@dataclass(frozen=True)
class Claim:
    """What a phrase says: `answer`, or that it is `denied`. No answer at all is a hedge or a withdrawal.

    `rest` is what follows the answer.
    """

    answer: Answer | None = None
    denied: bool = False
    rest: str = ""


class _Tokens:
    """The patterns around an answer that is one token."""

    def __init__(self, token: str) -> None:
        other = rf"[\s(\[]*+{_NOUN}({token})"
        ends = r"(?=[)\]]|\s*(?:$|[^\w\s]|\n|or\b|and\b|\w\b))"
        self.first = re.compile(rf"{_NOUN}({token})", re.I)
        self.joined = re.compile(rf"[)\]]?\.? *(?:\([^()]*\) *)?{_JOINER}\.?{other}(?! is )", re.I)
        self.listed = re.compile(rf"[)\]]?(?: *[,;](?: and)?| (?!\()|\s(?=\w\s*$)){other}{ends}", re.I)
        self.doubted = re.compile(
            rf"{_DOUBT},?{other}|(?<!\w)({token}) (?:is (?:also|equally) |(?:could|might|may) (?:also|be))",
            re.I,
        )

    def rivals(self, rest: str) -> list[str]:
        """The further answers that `rest` offers beside the one just before it."""
        clause = _CLAUSE_END.split(rest, maxsplit=1)[0]
        matches = [self.joined.match(rest), self.listed.match(rest), *self.doubted.finditer(clause)]
        return [match[match.lastindex or 0] for match in matches if match]


# "A lamp" and "a bit" start with an article, and "I see" with a pronoun; "A because" is an option.
_LETTER = (
    r"(?![ai] +(?!(?:because|since|as|is|was|or|and|but|not|with|which|at|in|on|for|based|given|due|has|to"
    r"|vs|if|so|seems|[b-z])\b)\w)[a-z](?![a-z0-9_\u00c0-\u024f]|['\u2019-][a-z]{2}|['\u2019]\w|\.[a-z]\.)"
)
_NUMBER = (
    r"(?:[-+\u2212]?(?:\d{1,3}(?:,\d{3})++|\d++|(?=\.\d))(?:\.\d++)?+(?:e[-+]?\d{1,3})?+(?:/\d++)?+"
    rf"(?![a-z0-9_]|[.:]\d)|(?:{_NUMBER_WORDS})\b(?![- ](?:{_NUMBER_WORDS}|of|hundred|thousand)\b))"
)
_LETTERS, _NUMBERS = _Tokens(_LETTER), _Tokens(_NUMBER)
_LABELS = re.compile(r"(?<!\w)([A-Z])(?:\)|[.:] )")
_WORKING = re.compile(r"[\d(][\d\s.+×x/()-]*= *")
_OPEN_ENDED = re.compile(r"\+|\s*[\^×]|(?: \w+)? or (?:more|less|fewer|so)\b", re.I)


@dataclass(frozen=True)
class Letters:
    """One of the lettered options."""

    truth: str
    choices: frozenset[str]

    def read(self, phrase: str) -> Claim | None:
        if not (match := _LETTERS.first.match(phrase)):
            return None
        letter, rest = match[1].upper(), phrase[match.end() :]
        rivals = {rival.upper() for rival in _LETTERS.rivals(rest)}
        if re.match(r"\) *\w", rest):
            rivals.update(_LABELS.findall(_CLAUSE_END.split(rest, maxsplit=1)[0]))
        sole = letter in self.choices and not (rivals & self.choices) - {letter}
        return Claim(letter if sole else None, rest=rest)

    def is_right(self, answer: Answer) -> bool:
        return answer == self.truth


@dataclass(frozen=True)
class Numbers:
    """A count, if `whole`, or else any number."""

    truth: float
    whole: bool
    tolerance: float = 0
    unit: str = ""

    def read(self, phrase: str) -> Claim | None:
        working = _WORKING.match(phrase)
        if not (match := _NUMBERS.first.match(phrase, working.end() if working else 0)):
            return None
        number, rest = self._value(match[1]), phrase[match.end() :]
        hedged = _OPEN_ENDED.match(rest) or any(self._value(each) != number for each in _NUMBERS.rivals(rest))
        return Claim(None if hedged else number, rest=rest)

    def is_right(self, answer: Answer) -> bool:
        if self.whole:
            return answer == self.truth
        if not isinstance(answer, Fraction) or abs(answer) >= 1e300:
            return False
        # The slack keeps an answer that is off by just the tolerance from failing on binary rounding.
        return math.isclose(answer, self.truth, abs_tol=self.tolerance * (1 + 1e-9))

    def _value(self, token: str) -> Fraction | None:
        if token.lower() in (words := _NUMBER_WORDS.split("|")):
            return Fraction(words.index(token.lower()))
        if self.whole and "/" in token:
            return None
        try:
            return Fraction(token.replace(",", "").replace("\u2212", "-"))
        except (ValueError, ZeroDivisionError):
            return None


@dataclass(frozen=True)
class Words:
    """Free text, compared without case, markup or the punctuation around it."""

    truth: str

    def read(self, phrase: str) -> Claim | None:
        said = re.split(r"[.!](?:\s|$)|\n|</|,? (?:because|since)\b|, not\b", phrase, maxsplit=1)[0]
        words = _fold_words(said)
        # A long run of words after "the answer is" is an explanation.
        if words in ("", "correct") or len(words.split()) > len(self.truth.split()) + 2:
            return None
        return Claim(None if " or " in words else words, rest=phrase[len(said) :])

    def is_right(self, answer: Answer) -> bool:
        return answer == _fold_words(self.truth)


@dataclass(frozen=True)
class Lists:
    """Several texts, in their order if `ordered`."""

    truth: tuple[str, ...]
    ordered: bool

    def read(self, phrase: str) -> Claim | None:
        said = re.split(r"[.!](?:\s|$)|\n|</", phrase, maxsplit=1)[0]
        items = tuple(map(_fold_words, re.split(r",|->|\u2192", said)))
        return Claim(items, rest=phrase[len(said) :]) if all(items) else None

    def is_right(self, answer: Answer) -> bool:
        arrange = list if self.ordered else sorted
        return isinstance(answer, tuple) and arrange(answer) == arrange(map(_fold_words, self.truth))


AnswerKind = Letters | Numbers | Words | Lists


def plain(text: str) -> str:
    """The start of `text`, without Markdown, LaTeX or quotation marks."""
    text = _LATEX_FRACTION.sub(r"\1/\2", text[:PHRASE_LENGTH])
    return re.sub(r"[^\S\n]+", " ", _MARKUP.sub("", text).replace("\\ ", " "))


def read_claim(text: str, kind: AnswerKind) -> Claim | None:
    """What the start of `text` claims, or None if it does not start with an answer."""
    phrase = plain(text)
    # A free-text truth may itself look like a filler, a denial or a hedge: "none", "not visible".
    if isinstance(kind, Words) and kind.is_right(words := _fold_words(phrase.lstrip().partition("\n")[0])):
        return Claim(words)
    phrase = _LEAD.sub("", phrase, count=1)
    if _NO_ANSWER.match(phrase):
        return Claim(rest=phrase)
    if denial := _DENIAL.match(phrase):
        if not (denied := kind.read(phrase[denial.end() :])):
            return None
        if instead := _INSTEAD.match(denied.rest):
            return kind.read(denied.rest[instead.end() :])
        return Claim(denied.answer, denied=True, rest=denied.rest)
    claim = kind.read(phrase)
    if claim and re.match(r"[)\]]?(?: ?\?|,? or (?:maybe )?not\b)", claim.rest):
        return Claim(rest=claim.rest)
    if claim and re.match(r"\)? is (?:wrong|incorrect|not (?:right|correct|it))\b", claim.rest):
        return Claim(claim.answer, denied=True, rest=claim.rest)
    return claim


def _fold_words(text: str) -> str:
    return " ".join(plain(text).casefold().split()).strip(" .,;:!()[]")
