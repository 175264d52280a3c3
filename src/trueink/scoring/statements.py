"""Find the last answer that prose commits to. Only a cue, or a line of its own, makes a word an answer."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Sequence

from trueink.scoring.answers import PHRASE_LENGTH, Answer, AnswerKind, Claim, Words, plain, read_claim
from trueink.scoring.loose_json import Found

# Only a runaway reply has more cues than this after its last JSON answer.
_MAX_CUES = 1_000

_TRIM = r"[ \t*_`\"'}\\\u201d]{0,8}+"
_IS = r"(?:is|(?:would|should|must|will|has to|seems to|appears to) be|remains|becomes)\b"
# Matched against lower case. Each branch starts with a plain character and ends in a group that names it,
# which lets the regex engine pass over ordinary text quickly.
_CUES = {
    "gives up": (r"(?:actually|wait),? i(?:'m| am) (?:not sure|unsure)(?= ?[.!\n]|$)",),
    "states": (
        rf"answer{_TRIM}(?:(?:to|for) (?:the|this|your) \w{{1,12}} |here |,? therefore,? |then )?"
        rf"(?:{_IS}|[:=\u2013\u2014]|- |(?=\r?\n))",
        r"final answer(?= \(?[a-z0-9]\)?(?:\.|\s{0,9}$))",
        rf"correct (?:(?:option|choice|letter|label|one|count|number|lamp|light|source|icon|piece|shape|object) ?)"
        rf"{{1,2}}{_TRIM}(?:{_IS}|:)",
        *(rf"{word} (?:option|choice){_TRIM}(?:{_IS}|:)" for word in ("right", "best", "final", "my", "selected")),
        r"i(?:'ll|'d| will| would)? (?:choose|pick|select|go with|answer)\b",
        r"change my answer to\b",
        r"\u7b54\u6848(?:\u5e94\u8be5)?[\u662f\u4e3a:]",
    ),
    "encloses": (r"\\boxed\b", r"\\fbox\b", r"<answer>", r"<final_answer>", r"<\|begin_of_box\|>"),
    "doubts": (r"answer (?:might|may|could)(?: also)? be\b",),
    "denies": (r"answer (?:isn't|cannot be|can't be)",),
    "judges": (
        r"is (?:the (?:correct |right |best |final )?answer|the (?:correct|right|best) (?:option|choice|one)"
        r"|my (?:final )?answer|correct(?= ?[.,!\n]|$| because))\b",
    ),
    "rejects": (r"is (?:wrong|incorrect|not (?:correct|the answer))\b",),
    "corrects": tuple(
        rf"{word}\b[,.!: \u2014-]{{1,4}}+(?:no[,.] )?"
        r"(?:it's|it is|it (?:should|must) be|i meant?|make (?:it|that))?"
        for word in ("actually", "wait", "no(?=,)", "sorry", "correction", "on reflection", "second thought")
    ),
    "excludes": (r"it(?:'s| is) (?=not )",),
    "adds": (r"or\b(?: maybe| perhaps| possibly)?", r"it (?:could|might|may) also be\b", r"alternatively\b"),
    "withdraws": (
        r"that(?:'s| is| was) (?:wrong|incorrect|not (?:right|correct)|a mistake)\b",
        r"scratch that\b",
        r"ignore (?:that|my answer|the above)(?= ?[.,!;\n]|$)",
        r"i (?:take (?:that|it) back|retract|withdraw|was wrong)\b",
        r"i (?:cannot|can't|don't|do not) (?:tell|know|decide|determine|answer)"
        r"(?= ?[.,!\n]|$| the answer| which (?:one|option))",
    ),
}
_BRANCHES = [(role, pattern) for role, patterns in _CUES.items() for pattern in patterns]
_CUE = re.compile("|".join(f"{pattern}()" for _, pattern in _BRANCHES))
_SENTENCE_BREAK = re.compile(r"[.!?;\n}]|\bbut\b|, (?:so|then|therefore)\b")
_SUPPOSING = re.compile(
    r"\b(?:if|whether|unless|suppose|assume|assuming|i thought|(?:might|may|could) think|e\.g|example)\b"
    r"(?:(?!, ).)*$|\b(?:wrong|incorrect|previous|earlier|initial|first|original|tempting) $"
)
_DISBELIEVING = re.compile(r"(?:n't|not) (?:think|believe|say)\b|\bdoubt (?:that )?the $")
_WAVERING = re.compile(r"\b(?:maybe|perhaps|possibly|not sure)\b[^,]*$")
_ONE_MORE = re.compile(r"(?:\bor|(?:\}|</answer>)\$? ?(?:,|/|and)) *(?:the )?[$\\(]*$")
_LIST_BELOW = re.compile(r"[ :*]*\n\W*\w[.)]\W.+\n\W*\w[.)]\W")
# "One might pick C, but that is wrong" rejects C, not the answer given before.
_OBJECTION = re.compile(r"\b(?:might|may|could|tempting|seems?|looks?)\b[^.!?\n]*\bbut $")
_INTERJECTION = re.compile(r"(?:\W|but|wait|actually|no|sorry|oops|hmm|oh|so|well|on)*+")
_SUBJECT = re.compile(r"(?:\w+ )?\(?\w+\)?(?:(?: or | and |/|, )\(?\w\)?)* $")
_NOTHING_MORE = re.compile(r"[\s.!)\]]*+(?:$|<|[\[(]+ ?\d|,? ?because\b)")
_SENTENCE_OVER = re.compile(r"[)\]]? *(?:$|[.!?,\n<]|because\b|instead\b)")
_OPTION_LABEL = re.compile(r"^[\W_]{0,6}(?:[Oo]ption )?[A-Z][*_]{0,2}(?:[).:]|[*_]{0,2}\s*$| - )", re.M)


def last_answer(
    text: str, start: int, values: Sequence[Found], kind: AnswerKind, earlier: Claim | None
) -> Claim | None:
    """The claim that stands at the end of `text`, given the `earlier` one that stood at `start`.

    Cues inside `values`, the reply's JSON, are not prose.
    """
    denied: set[Answer | None] = set()
    added: set[Answer | None] = set()
    standing = earlier
    for role, claim in _claims_backwards(text, start, values, kind):
        if role == "adds":
            added.add(claim.answer)
        elif claim.denied:
            denied.add(claim.answer)
        else:
            standing = claim
            break
    if standing is None and not isinstance(kind, Words):
        standing = _opening_line(text, kind)
    elif standing is None and "\n" not in text.strip():
        standing = read_claim(text.strip(), kind)
    if standing and (standing.denied or standing.answer in denied or added - {standing.answer}):
        return Claim()
    return standing


def _claims_backwards(text: str, start: int, values: Sequence[Found], kind: AnswerKind) -> Iterator[tuple[str, Claim]]:
    # The dotted capital I is the one letter that grows when lowered, which would shift every position.
    lowered = text.replace("\u0130", "I").replace("\u2019", "'").lower()
    starts = [found.start for found in values]
    line_start, closing = _closing_line(text, start, kind)
    for cue in reversed(deque(_CUE.finditer(lowered, start), maxlen=_MAX_CUES)):
        role, at = _BRANCHES[(cue.lastindex or 0) - 1][0], cue.start()
        if closing and at < line_start:
            yield "states", closing
            closing = None
        inside = (index := bisect_right(starts, at)) and at < values[index - 1].end
        mid_word = at and lowered[at - 1].isalpha() and lowered[at].isascii() and lowered[at].isalpha()
        if not inside and not mid_word and (claim := _read_cue(role, cue, text, kind)):
            yield "adds" if _ONE_MORE.search(lowered, max(0, at - 24), at) else role, claim
    if closing:
        yield "states", closing


def _read_cue(role: str, cue: re.Match[str], text: str, kind: AnswerKind) -> Claim | None:
    before = _SENTENCE_BREAK.split(cue.string[max(0, cue.start() - 80) : cue.start()])[-1]
    after = text[cue.end() : cue.end() + PHRASE_LENGTH]
    if role in ("withdraws", "adds", "corrects", "excludes") and not _INTERJECTION.fullmatch(before):
        return None
    if role == "withdraws" and _OBJECTION.search(cue.string[max(0, cue.start() - 80) : cue.start()]):
        return None
    if role in ("withdraws", "gives up"):
        return Claim()
    if role == "encloses":
        return _read_enclosed(after, kind)
    counterfactual = "would" in cue[0] and re.search(r"\b(?:if|otherwise)\b", before)
    if counterfactual or _SUPPOSING.search(before) or _LIST_BELOW.match(after):
        return None
    if role in ("judges", "rejects"):
        return _read_subject(text[max(0, cue.start() - 40) : cue.start()], kind, denied=role == "rejects")
    if not (claim := read_claim(after, kind)):
        return None
    if role in ("corrects", "adds", "excludes"):
        whole_sentence = _SENTENCE_OVER.match(claim.rest) and not isinstance(kind, Words)
        return claim if whole_sentence else None
    if role == "denies" or _DISBELIEVING.search(before):
        return Claim(claim.answer, denied=True)
    if role == "doubts" or _WAVERING.search(before):
        return Claim()
    return claim


def _read_enclosed(after: str, kind: AnswerKind) -> Claim | None:
    """A box or a tag holds an answer and nothing else, unless what it holds is a list of coordinates."""
    if re.match(r"[{\s]*[\[(]+ ?\d[\d.]*, ?\d", after):
        return None
    claim = read_claim(after.replace("<|end_of_box|>", "\n"), kind)
    return claim or (Claim() if re.match(r"[^<{\[]*</answer>", after) else None)


def _read_subject(before: str, kind: AnswerKind, denied: bool) -> Claim | None:
    """The answer just before words such as "is correct"."""
    if isinstance(kind, Words) or not (subject := _SUBJECT.search(plain(before))):
        return None
    words = subject[0].strip()
    if re.match(r"(?:or|and|nor|neither)\b", words, re.I):
        return None if denied else Claim()
    if re.match(r"(?:of|to|from|than|by|near|beside|opposite|above|below|behind)\b", words, re.I):
        return None
    claim = kind.read(words) or kind.read(words.partition(" ")[2])
    return claim and Claim(claim.answer, denied)


def _closing_line(text: str, start: int, kind: AnswerKind) -> tuple[int, Claim | None]:
    """Where the last line starts, and its claim if the line is an answer and no more."""
    body = text.rstrip("` \t\r\n")
    line_start = body.rfind("\n") + 1
    if line_start < start or isinstance(kind, Words) or len(body) - line_start > PHRASE_LENGTH:
        return line_start, None
    claim = _lone_answer(body[line_start:], kind)
    if claim and "because" in claim.rest:  # At the end, such a line may be about a rejected option.
        return line_start, None
    above = _lone_answer(body[:line_start].rstrip().rpartition("\n")[2], kind) if claim else None
    return line_start, Claim() if claim and above and above.answer != claim.answer else claim


def _lone_answer(line: str, kind: AnswerKind) -> Claim | None:
    claim = read_claim(line, kind)
    return claim if claim and _NOTHING_MORE.match(claim.rest) else None


def _opening_line(text: str, kind: AnswerKind) -> Claim | None:
    """A reply that opens with its answer, as in "B" or "B) the red car", and is not a list of options."""
    body = text.lstrip()
    if _OPTION_LABEL.match(body) and len(_OPTION_LABEL.findall(body[:10_000])) > 1:
        return None
    if _OPTION_LABEL.match(body):
        return read_claim(body, kind)
    return _lone_answer(body.partition("\n")[0], kind)
