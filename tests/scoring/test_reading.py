import json
from types import SimpleNamespace

import pytest
from support.scoring_records import BOX, make_record

from trueink import score
from trueink.scoring import ground_truth, read_reply

RECORD = make_record()
RIGHT = json.dumps({"answer": "B", "annotation": BOX})
WRONG = json.dumps({"answer": "C", "annotation": BOX})
ANSWERS = [("option_letter", "B"), ("integer", 4), ("string", "North America"), ("list", ["red", "blue"])]

# In these, @ is the right answer.
BROKEN_OFF = [
    "Hmm, so the answer is @. Let me double check the shadow direction again, because the lamp at the",
    "The answer is @. Wait, the second one looks", "The answer is @. Let me verify.", "Answer: @\n\nBut the left",
    "The answer is @, but wait, the", "\\boxed{@}\nHold on. I should look at the top row. It has two dots and",
    '{"answer": "@"}\nActually, looking at the picture more close', "The answer is @. Is that right?",
    "The answer is @. Let's recount:\n1. the top one\n2.", "The answer is @. Hmm...", "@\n\nWait, I missed one at the",
    "The answer is @. Let me make sure that the answer is @, since the", "The answer is @. However, if the top",
    "The answer is @. Let me check. Yes, that holds. But then the other",
    '{"answer": "@"}\nLet me fix that:\n```json\n{"ans', "The answer is @. I need to check whether that is right",
    "The answer is @.\n\nOh, I see another one near the", "The answer is @. On closer inspection the last one is a",
]  # fmt: skip
SETTLED = [
    "The answer is @. Let me double check. Yes, that holds.", "The answer is @. Let me check. Yes, that holds",
    "The answer is @. Let me verify: the lines agree.", "The answer is @. Wait, let me look again. The answer is @",
    "The answer is @. Let me know if you need more", "The answer is @ because it is nearest to the",
    "Wait, let me look again. Hmm.\n\n@", 'The answer is @. Wait, let me look.\n{"answer": "@"}',
    "The answer is @. However, the picture is small.", "The answer is @. Let me check. The lines agree, as expected.",
    "Let me look at it. So the one we want is @", "The answer is @. I'll mark it at [100, 200, 300, 400]",
]  # fmt: skip


@pytest.mark.parametrize("template", BROKEN_OFF + SETTLED)
@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer[0])
def test_a_reopened_answer_must_be_settled(template, answer):
    reply = template.replace("@", ", ".join(answer[1]) if answer[0] == "list" else str(answer[1]))
    record = make_record(answer=answer)
    assert read_reply(reply, record).unfinished == (template in BROKEN_OFF)
    assert score(reply, record)["answer"] == (template in SETTLED)


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("The answer is 4. Wait, I missed one. So there are 5 stars.", 5),
        ('{"answer": 4}\nActually, there are 5 stars.', 5),
        ("The answer is 4. Let me check. The top row has 3.", 4),
        ("The answer is 4. Let me check. So the top row has 3", None),
        ("The answer is 4. So the other 3 are blue.", 4),
        ("The answer is 4. There are 9 shapes in all.", 4),
    ],
)
def test_a_closing_sentence_replaces_an_answer_only_as_a_correction(reply, answer):
    assert read_reply(reply, make_record(answer=("integer", 4))).answer == answer


def test_a_reopened_draft_earns_nothing_for_its_marks():
    assert not any(score(f"{RIGHT}\nWait, the other one is", RECORD).values())


@pytest.mark.parametrize(
    ("opens", "closes", "ends"),
    [
        ("<think>", "</think>", "<|im_end|>"),
        ("[THINK]", "[/THINK]", "</s>"),
        ("<|channel>thought\n", "<channel|>", "<turn|>"),
        ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>", "<|return|>"),
        ("analysisWe see ", "assistantfinal", ""),
    ],
)
@pytest.mark.parametrize("thinking", [False, True])
def test_each_marker_of_thought(opens, closes, ends, thinking):
    assert set(score(opens + WRONG + closes + RIGHT + ends, RECORD, thinking=thinking).values()) == {1}
    assert read_reply(opens + RIGHT, RECORD, thinking=thinking).unfinished
    assert score(opens + RIGHT + closes, RECORD, thinking=thinking)["score"] == 0


def test_a_thought_stays_open_however_long_it_runs():
    assert score("<think>" + "x" * 2**20 + RIGHT, RECORD)["score"] == 0


@pytest.mark.parametrize(
    "reply",
    [
        {"role": "assistant", "content": RIGHT},
        {"role": "assistant", "content": [{"type": "text", "text": RIGHT}], "reasoning": None},
        {"message": {"role": "assistant", "content": RIGHT}, "finish_reason": "stop"},
        {"role": "model", "parts": [{"text": RIGHT}, {"text": WRONG, "thought": True}]},
        {"type": "output_text", "text": RIGHT},
        [{"role": "user", "content": WRONG}, {"role": "assistant", "content": RIGHT}, {"role": "tool", "content": "C"}],
        [{"role": "assistant", "content": "<think>"}, {"role": "assistant", "content": RIGHT}],
        [{"type": "thinking", "thinking": WRONG}, {"type": "text", "text": RIGHT}, {"type": "image"}],
        [{"type": "text", "text": RIGHT[:5]}, {"type": "text", "text": RIGHT[5:]}],
        SimpleNamespace(role="assistant", content=[SimpleNamespace(type="text", text=RIGHT)]),
        f"<|begin_of_box|>{RIGHT}<|end_of_box|>",
    ],
)
def test_messages_and_blocks_are_read(reply):
    assert set(score(reply, RECORD).values()) == {1}


def test_only_what_the_model_said_is_read():
    assert score([{"role": "user", "content": RIGHT}], RECORD)["score"] == 0
    assert read_reply({"role": "assistant", "content": None, "reasoning": RIGHT}, RECORD).unfinished


@pytest.mark.parametrize(
    "annotation", ['"<points coords=\\"1 1 900 400\\">it</points>"', '<points coords="1 1 900 400">it</points>']
)
def test_molmo_points_inside_the_object(annotation):
    record = make_record("point", [900, 400], frame="unit1000")
    assert score(f'{{"answer": "B", "annotation": {annotation}}}', record)["score"] == 1


def test_strict_allows_a_further_key_that_format_does_not():
    scores = score(f'{{"why": "near", {RIGHT[1:]}', RECORD, strict=True)
    assert (scores["score"], scores["format"]) == (1, 0)


@pytest.mark.parametrize(
    ("reply", "record", "problem"),
    [
        ("<think>B", RECORD, "never closed"),
        ("Answer: B. Wait, the", RECORD, "breaks off"),
        (None, RECORD, "no text"),
        (f"Nice picture. {BOX}", RECORD, "No answer"),
        (RIGHT.replace("B", "Z"), RECORD, "Z is not one of the options"),
        (RIGHT.replace("B", "B or C"), RECORD, "does not commit"),
        (RIGHT.replace("B", "3 pi"), make_record(answer=("integer", 3)), "not a number alone"),
        (RIGHT.replace("B", "3 g"), make_record(answer=("integer", 3), contract={"unit": "kg"}), "unit"),
        ("B", RECORD, "No annotation"),
        (json.dumps({"answer": "B", "annotation": [BOX, BOX]}), RECORD, "2 boxes where one"),
        (RIGHT.replace("400", "900"), RECORD, "outside the picture"),
        (RIGHT.replace(", 400", ""), RECORD, "a box is four numbers"),
        (json.dumps({"answer": "B", "annotation": {"a": BOX}}), make_record("bbox_map", {"a": BOX, "b": BOX}), "for b"),
        ("B", ground_truth(RECORD, strict=True), "does not close"),
        ("B", ground_truth(RECORD, "answer_only", format_weight=0.1), "just the JSON object"),
    ],
)
def test_each_problem_is_named_alone(reply, record, problem):
    (named,) = read_reply(reply, record).problems
    assert problem in named


def test_a_sound_reply_has_no_problems():
    assert read_reply(RIGHT, RECORD).problems == read_reply("C", RECORD, mode="answer_only").problems == ()
