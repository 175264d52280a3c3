"""The kinds of answer. Each reads one answer from a phrase or a sentence, and knows whether it is right."""

from trueink.scoring.answers.claims import PHRASE_LENGTH, Answer, AnswerKind, Claim
from trueink.scoring.answers.letters import Letters
from trueink.scoring.answers.markup import plain
from trueink.scoring.answers.numbers import Numbers
from trueink.scoring.answers.texts import Lists, Text, Words, fold

__all__ = [
    "PHRASE_LENGTH",
    "Answer",
    "AnswerKind",
    "Claim",
    "Letters",
    "Lists",
    "Numbers",
    "Text",
    "Words",
    "fold",
    "plain",
]
