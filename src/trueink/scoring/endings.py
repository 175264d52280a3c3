"""How a reply ends: in a sentence that commits to an answer, or in the middle of second thoughts."""

import re

from trueink.scoring.answers import AnswerKind, Claim, Letters, Lists, plain

_TAIL = 3_000
_MAX_SENTENCE = 600
_MAX_SKIPPED = 30

# Stands in for a mark, whose numbers are no answer.
_MARK = "\0"
_MARKS = re.compile(
    r"<(b?box|\|(?:box|point)_start\|)>[^<]*+<[^<>]*+>|<points?\b[^<>]*+>|\{[^{}]*\"[^{}]*+\}"
    r"|[\[(]++ ?\d[\d.]*+(?:, ?\d[\d.]*+){1,3}+ ?[\])]++"
)
_TAGS = re.compile(r"</?\w{1,12}>|```\w*")
# "Mt. Vale" and the "2." of a numbered list end no sentence.
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])(?<!\b[A-Z][a-z]\.)(?<!^\d\.) +(?![a-z])|\s*\n\s*", re.M)
_COURTESY = re.compile(r"\W*(?:(?:i )?hope (?:that|this)|(?:please )?let me know|feel free|thank)|\W*$", re.I)
_SO = re.compile(
    r"(?:^\W*|[,;:] (?:and )?| and )(?:so(?! far| that)|therefore|thus|hence|in total|in all|altogether|overall"
    r"|in conclusion|in summary|consequently|as a result|(?:this|that|which) means(?: that)?)\b[,:]? ?",
    re.I,
)
_REASON_FIRST = re.compile(r"^(?:since|because|as|based on|given|after|looking at|comparing)\b[^:]*?, ", re.I)
_REASON_LAST = re.compile(
    r",? (?:because|since|rather than|instead of)\b.*|, (?:as|not|unlike|which(?!.* (?:option|choice) ))\b.*", re.I
)
_UNCOMMITTED = re.compile(
    r"\?|\b(?:if|whether|unless|suppose|assum\w+|maybe|perhaps|possibly|might|may(?-i:(?<=may))|could|either|neither"
    r"|unsure|unclear|not sure|guess|thought|example|e\.g|wrong|incorrect|tempting|rul(?:ed?|es) out|eliminated"
    r"|least likely|unlikely"
    r"|excluded|so far|for now|at first|initially|at least \w+ \w+\W*$|let me|let['\u2019]s|(?:need|have) to|i will"
    r"|i['\u2019]ll|to (?:check|consider|count|examine)|wait|hmm+|(?:previous|earlier|initial|first|original) answer)\b"
    r"|(?:n['\u2019]t|not) (?:think|believe|say|tell)\b|\bdoubt\b"
    r"|^\W*(?:first(?:ly)?|next|then|now|also|let|step \d+)\b",
    re.I,
)
_LIST_ITEM = re.compile(r" ?(?:[-\u2022]|\d{1,2}[.)]|[A-Z][.):]) ")
_OPTION_LINE = re.compile(r"^\W{0,6}(?:[Oo]ption )?[A-Z](?:[).:]| - )", re.M)
_ANNOUNCES_LIST = re.compile(r"\b(?:each|every|(?:option|choice|candidate)s(?: are)?$|are$)", re.I)

_DANGLING = re.compile(
    r"(?:\b(?:(?-i:a)|an|the|of|to|in|on|at|by|for|from|with|and|or|but|is|are|was|that|which|because|since|if|so"
    r"|then|than|as|its|has|have)|[,;:(=+×-]|\.\.\.|\u2026|\n ?\d{1,2}\.)$",
    re.I,
)
_FULL_STOP = re.compile(r"(?:[.!\])}>\u2705\u2713\u2714]|```)[\"'*_$\u201d]*$")
_PLAN = r"(?:let me|let['\u2019]s|let us|(?:i|we) (?:should|need to|must|want to|will|had better)|i['\u2019]ll)"
_REOPENS = re.compile(
    r"\b(?:wait|hmm+|hold on|hang on|on second thought|just to be (?:sure|safe)|double[- ]?check(?:ing)?"
    rf"|{_PLAN} (?:\w+ ){{0,2}}(?:check|verify|confirm|look|see|think|count|make sure|be sure|go|try|trace|compare|fix"
    r"|examine|consider|measure|re[\w-]{2,})|re-?(?:check|count|consider|examin)(?:e|ing)?"
    r"|(?:checking|looking|counting) (?:\w+ )?again|to (?:verify|confirm)|am i sure"
    r"|is (?:that|this|it) (?:really|right|correct))\b",
    re.I,
)
# These reopen an answer only in a reply that then stops short.
_TURNS = re.compile(
    r"[.!\n}][ *]{0,4}+(?:but|however|actually|although|alternatively|or|unless|then again|maybe|perhaps|checking"
    r"|oh|oops|no|sorry|on (?:closer|reflection)|upon|looking|i (?:missed|mis\w+|may|might|forgot|think|see|notice)"
    rf"|verifying|verification|check|now|{_PLAN}(?! know| explain))\b",
    re.I,
)
_CORRECTION = re.compile(r"(?:(?:wait|no|actually|sorry|oops|correction|on reflection)\b[,:]? )+", re.I)
_CONFIRMS = re.compile(
    r"\b(?:yes|yep|confirmed|(?:that|it|this)(?: still)? (?:holds|stands|checks out|works|fits|matches)"
    r"|(?:that|it|this)(?:['\u2019]s| is)(?: still)? (?:right|correct))\W*$",
    re.I,
)
_CUT_ANSWER = re.compile(r"\{[^{}]*\"answer\" ?: ?(?:\"[^\"}]*|-?[\d.]+|\[[^\]}]*)$|\\boxed\{[^{}]*$")


def closing_claim(text: str, kind: AnswerKind) -> Claim | None:
    """The one answer that the last sentence of `text` commits to. Marks and courtesies may follow that sentence."""
    tail = text[-_TAIL:] if isinstance(kind, Lists) else _MARKS.sub(_MARK, text[-_TAIL:])
    tail = plain(_TAGS.sub("", re.sub(r"(?m)^ *\* ", "- ", tail))).strip()
    if isinstance(kind, Letters | Lists) and (below := _below_a_colon(tail, kind)):
        return below
    sentences = _SENTENCE_BREAK.split(tail)
    for _ in range(min(len(sentences), _MAX_SKIPPED)):
        sentence = sentences.pop()
        if _COURTESY.match(sentence):
            continue
        claim = _commitment(sentence, sentences[-1] if sentences else "", kind)
        if claim or _MARK not in sentence:
            return claim
    return None


def revised_claim(text: str, answered_at: int, kind: AnswerKind) -> Claim | None:
    """The conclusion that `text` comes to after it reopens the answer that stood at `answered_at`, if it does."""
    last = _SENTENCE_BREAK.split(text[max(answered_at, len(text) - _MAX_SENTENCE) :].rstrip())[-1]
    if correction := _CORRECTION.match(last):
        return closing_claim(last[correction.end() :], kind)
    if _SO.search(last) and _FULL_STOP.search(last) and _REOPENS.search(text, answered_at):
        return closing_claim(last, kind)
    return None


def breaks_off(text: str, answered_at: int) -> bool:
    """Whether `text` stops inside its answer, or reopens what stood at `answered_at` and never settles it."""
    tail = text[max(answered_at, len(text) - _TAIL) :].rstrip()
    if _CUT_ANSWER.search(text[-_MAX_SENTENCE:]):
        return True
    last = _SENTENCE_BREAK.split(tail)[-1]
    if _CONFIRMS.search(last) and not re.search(
        r"\?|\b(?:if|whether|sure|check|verify|confirm) (?:that|it|this)", last
    ):
        return False
    if _FULL_STOP.search(tail) and not _DANGLING.search(tail[-20:]):
        # "Let me check." promises a check, and "Let me check: 3 + 4 = 7." makes it.
        reopening = _REOPENS.search(last)
        return bool(reopening and not re.search(r"[:=\u2014]", last[reopening.end() :]))
    return bool(_REOPENS.search(text, answered_at) or _TURNS.search(text, max(0, answered_at - 1)))


def _below_a_colon(tail: str, kind: Letters | Lists) -> Claim | None:
    """A lone option, or a list in bullets, under a line that leads up to it."""
    lead, colon, below = tail.rpartition(":\n")
    lead = _SENTENCE_BREAK.split(lead)[-1]
    if not colon or _UNCOMMITTED.search(lead):
        return None
    below = below.strip()
    if isinstance(kind, Lists):
        claim = kind.claim(below) if _LIST_ITEM.match(below) else None
        return claim if claim and not claim.rest.strip() else None
    lone = _OPTION_LINE.match(below) and len(_OPTION_LINE.findall(below)) == 1
    if not lone or _ANNOUNCES_LIST.search(lead) or _DANGLING.search(below[-20:]):
        return None
    return kind.claim(below.removeprefix("- "))


def _commitment(sentence: str, previous: str, kind: AnswerKind) -> Claim | None:
    if len(sentence) > _MAX_SENTENCE or "?" in sentence:
        return None
    stopped = sentence.endswith((".", "!", _MARK))
    sentence = re.sub(rf"(?:[:,]| at| and)?[ \[]*{_MARK}[\]]*", " ", sentence).replace("  ", " ").strip()
    *premises, clause = _SO.split(sentence)
    if _DANGLING.search(sentence) or any(re.search(r"\b(?:if|suppose|assuming)\b", each, re.I) for each in premises):
        return None
    concluded = bool(premises) or bool(re.search(r"\b(?:total|in all|altogether)\b", clause, re.I))
    clause = _REASON_LAST.sub("", _REASON_FIRST.sub("", clause))
    if _UNCOMMITTED.search(clause):
        return None
    if not concluded and (_LIST_ITEM.match(sentence) or _is_parallel(sentence, previous)):
        return None
    claim = kind.conclusion(clause, concluded)
    # After other sentences, one with no full stop was probably cut, unless it ends with its answer.
    if claim and previous and not stopped and not concluded and len(claim.rest.split()) > 2:
        return None
    return claim if claim and (claim.answer is not None or claim.problem) else None


def _is_parallel(sentence: str, previous: str) -> bool:
    """Whether two sentences go through items in turn: "Row 1 has 3 dots. Row 2 has 4 dots." """
    ours, theirs = (set(re.findall(r"[a-z]{2,}", each.lower())) for each in (sentence, previous))
    differing = len(ours ^ theirs)
    return bool(ours) and sentence != previous and (differing == 0 or (differing <= 2 and len(ours & theirs) >= 3))
