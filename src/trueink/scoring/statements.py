"""Find the last answer that prose commits to. A cue, a line of its own or a closing sentence makes one."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Sequence

from trueink.scoring.answers import PHRASE_LENGTH, Answer, AnswerKind, Claim, Letters, Lists, Text, plain
from trueink.scoring.endings import closing_claim, revised_claim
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
        rf"(?:{_IS}|:- |[:=\u2014]|\u2013(?!\d)|- |(?=\r?\n|[-\u2013]\d))",
        rf'answer to (?:the|this|your) question,? "[^"\n]{{1,300}}+",? {_IS}',
        rf"answer,? (?:that|which|to|based|among|from)\b[^.!?:\n]{{1,80}}? {_IS}",
        r"final answer(?= \(?[a-z0-9]\)?(?:\.|\s{0,9}$))",
        rf"correct (?:option|choice|letter|label|one|count|number|value){_TRIM}(?:{_IS}|:)",
        *(rf"{word} (?:option|choice){_TRIM}(?:{_IS}|:)" for word in ("right", "best", "final", "my", "selected")),
        r"i(?:'ll|'d| will| would)? (?:choose|pick|select|go with|answer)\b",
        r"change my answer to\b",
        r"\u7b54\u6848(?:\u5e94\u8be5)?[\u662f\u4e3a:]",
    ),
    "picks": (rf"correct (?:[a-z]{{2,20}}+ ?){{1,8}}?{_TRIM}(?:{_IS}|:)",),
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
    r"\b(?:if|whether|unless|suppose|assume|assuming|i thought|(?:might|may|could) think|e\.g|example"
    r"|(?:check|verify|confirm|make sure) that)\b"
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
_NUMBERED = re.compile(r" *\d{1,2}\. ")
_OPTION_LABEL = re.compile(r"^[\W_]{0,6}(?:[Oo]ption )?[A-Z][*_]{0,2}(?:[).:]|[*_]{0,2}\s*$| - )", re.M)


def last_answer(
    text: str, start: int, values: Sequence[Found], kind: AnswerKind, earlier: Claim | None
) -> tuple[Claim | None, int]:
    """The claim that stands at the end of `text` and where it was made, given the `earlier` one at `start`.

    Cues inside `values`, the reply's JSON, are not prose.
    """
    denied: set[Answer | None] = set()
    added: set[Answer | None] = set()
    standing, made_at = earlier, start
    for role, claim, at in _claims_backwards(text, start, values, kind):
        if role == "adds":
            added.add(claim.answer)
        elif claim.denied:
            denied.add(claim.answer)
        else:
            standing, made_at = claim, at
            break
    if standing is None:
        standing, made_at = _uncued(text, kind)
    if standing and (revised := revised_claim(text, made_at, kind)) and revised.answer != standing.answer:
        standing, made_at = revised, len(text)
    if standing and (standing.denied or standing.answer in denied or added - {standing.answer}):
        return Claim(), made_at
    return standing, made_at


def _uncued(text: str, kind: AnswerKind) -> tuple[Claim | None, int]:
    """The claim of a reply that states no answer, and where it was made."""
    if isinstance(kind, Text):
        if len(text) <= PHRASE_LENGTH and (whole := kind.exactly(text.strip().removeprefix("```json"))):
            return whole, len(text)
        line_start, line = _closing_line(text, 0, kind)
        if line and line.answer and not text.startswith(("- ", "* "), line_start):
            return line, line_start
    opening, closing = _opening_line(text, kind), closing_claim(text, kind)
    # A closing sentence may be a remark on the opening answer, so it cannot replace one.
    return (opening, 0) if opening or not closing else (closing, len(text))


def _claims_backwards(
    text: str, start: int, values: Sequence[Found], kind: AnswerKind
) -> Iterator[tuple[str, Claim, int]]:
    # The dotted capital I is the one letter that grows when lowered, which would shift every position.
    lowered = text.replace("\u0130", "I").replace("\u2019", "'").lower()
    starts = [found.start for found in values]
    # Any short line looks like free text, so such a line does not overrule a stated answer.
    line_start, closing = (0, None) if isinstance(kind, Text) else _closing_line(text, start, kind)
    for cue in reversed(deque(_CUE.finditer(lowered, start), maxlen=_MAX_CUES)):
        role, at = _BRANCHES[(cue.lastindex or 0) - 1][0], cue.start()
        if closing and at < line_start:
            yield "states", closing, line_start
            closing = None
        inside = (index := bisect_right(starts, at)) and at < values[index - 1].end
        mid_word = at and lowered[at - 1].isalpha() and lowered[at].isascii() and lowered[at].isalpha()
        if not inside and not mid_word and (claim := _read_cue(role, cue, text, kind)):
            yield "adds" if _ONE_MORE.search(lowered, max(0, at - 24), at) else role, claim, cue.end()
    if closing:
        yield "states", closing, line_start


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
    if role == "picks" and not isinstance(kind, Letters):
        return None
    counterfactual = "would" in cue[0] and re.search(r"\b(?:if|otherwise)\b", before)
    if counterfactual or _SUPPOSING.search(before) or (_LIST_BELOW.match(after) and not isinstance(kind, Lists)):
        return None
    if role in ("judges", "rejects"):
        return _read_subject(text[max(0, cue.start() - 40) : cue.start()], kind, denied=role == "rejects")
    if not (claim := kind.claim(after)):
        return None
    if role in ("corrects", "adds", "excludes"):
        named = not isinstance(kind, Text) or kind.is_named(claim, after)
        return claim if named and _SENTENCE_OVER.match(claim.rest) else None
    if role == "denies" or _DISBELIEVING.search(before):
        return Claim(claim.answer, denied=True)
    if role == "doubts" or _WAVERING.search(before):
        return Claim()
    return claim


def _read_enclosed(after: str, kind: AnswerKind) -> Claim | None:
    """A box or a tag holds an answer and nothing else, unless what it holds is a list of coordinates."""
    inside = _enclosed(after)
    if isinstance(kind, Text) and (right := kind.exactly(inside)):
        return Claim() if re.match(r"\W*or\b", after[len(inside) :].replace("end_of_box", "")) else right
    if re.match(r"[{\s]*[\[(]+ ?\d[\d.]*, ?\d", after):
        return None
    if claim := kind.claim(inside if isinstance(kind, Text) else after.replace("<|end_of_box|>", "\n")):
        return claim
    # What cannot be read still replaces an earlier answer, but a letter's working may end in a boxed number.
    replaces = "</answer>" in after if isinstance(kind, Letters) else re.search(r"\w", inside)
    return Claim() if replaces and not re.search(r"[<\[\"]|:.*\}", inside) else None


def _enclosed(after: str) -> str:
    """`after`, as far as the brace or the tag that closes what was just opened."""
    if not after.lstrip().startswith("{"):
        return re.split(r"</(?:final_)?answer>|<\|end_of_box\|>", after, maxsplit=1)[0]
    depth = 0
    for brace in re.finditer(r"[{}]", after):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return after[: brace.end()]
    return after


def _read_subject(before: str, kind: AnswerKind, denied: bool) -> Claim | None:
    """The answer just before words such as "is correct"."""
    if isinstance(kind, Text):
        said = re.split(r"[.!?\n]\s|\n|^(?:so|therefore|thus),? ", plain(before), flags=re.I)[-1]
        right = kind.exactly(said)
        return right and Claim(right.answer, denied)
    if not (subject := _SUBJECT.search(plain(before))):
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
    if line_start < start or len(body) - line_start > PHRASE_LENGTH:
        return line_start, None
    claim = _lone_answer(body[line_start:], kind)
    if claim and "because" in claim.rest:  # At the end, such a line may be about a rejected option.
        return line_start, None
    line_above = body[:line_start].rstrip().rpartition("\n")[2]
    if _NUMBERED.match(line_above) and _NUMBERED.fullmatch(body[line_start:] + " "):  # A list that was cut.
        return line_start, None
    above = _lone_answer(line_above, kind) if claim else None
    return line_start, Claim() if claim and above and above.answer != claim.answer else claim


def _lone_answer(line: str, kind: AnswerKind) -> Claim | None:
    claim = kind.claim(line.removeprefix("- "))
    if not claim or not _NOTHING_MORE.match(claim.rest):
        return None
    if isinstance(kind, Text):
        return claim if kind.is_named(claim, line) and not line.rstrip("* ").endswith(":") else None
    # A sum on a line of its own is working, and counts only as a closing sentence.
    return None if "=" in line[:PHRASE_LENGTH].lstrip("=> ") else claim


def _opening_line(text: str, kind: AnswerKind) -> Claim | None:
    """A reply that opens with its answer, as in "B" or "B) the red car", and is not a list of options."""
    body = text.lstrip()
    if not isinstance(kind, Letters):
        first, _, others = body.partition("\n")
        if isinstance(kind, Text) and (right := kind.exactly(first[:PHRASE_LENGTH].partition(". ")[0])) and not others:
            return right
        claim, second = _lone_answer(first, kind), _lone_answer(others.partition("\n")[0], kind)
        if isinstance(kind, Text) and not (claim and claim.answer and kind.is_right(claim.answer)) and others:
            return None  # A heading, for all that we know.
        return None if claim and second and second.answer != claim.answer else claim
    if _OPTION_LABEL.match(body) and len(_OPTION_LABEL.findall(body[:10_000])) > 1:
        return None
    if _OPTION_LABEL.match(body):
        return kind.claim(body)
    return _lone_answer(body.partition("\n")[0], kind)
