import json
from pathlib import Path
from string import Template

import pytest
from support.scoring_records import BOX, make_record

from trueink import score
from trueink.scoring import read_reply

CASES = [json.loads(line) for line in Path(__file__).with_name("replies.jsonl").read_text().splitlines()]

# In these, @ is the letter that the reply commits to and % is another.
COMMITTED = [
    "Final answer: (@)", "the correct option is @", "@) the red car", "(@) the red car", "**@**", "Option @",
    "@. The lamp on the left casts it.", "@\n\nThe shadow points away from it.", "It points left.\n\n@",
    "The answer is @, not %", "The answer is @ because % is too far.", "The answer is @, not % or F.",
    "The answer is @ since it is closer than % or F.", "The answer is @, and % is too far.",
    "The answer is not %, it's @.", "The answer is not % but @.", "The answer is @. The answer is not %.",
    "**Answer:** @", "**Final Answer**\n\n@", "## Answer\n@\nIt is the nearest.", "ANSWER: @", "Answer - @",
    "The answer is: **@**", "The answer is $\\boxed{@}$.", "\\boxed{\\textbf{(@)}}", "\\[ \\boxed{@} \\]",
    "\\text{Answer: } @", "The answer is option @.", "The answer is lamp @.", "The answer is '@'.",
    "The answer is the lamp labelled @.", "The answer is the red car (@).", "Answer: [@]", "Answer: `@`",
    "I choose @.", "I'll go with option @", "Option @ is correct.", "So @ is the correct answer.",
    "The answer to the question is @", "The answer would be @.", "The answer is most likely @.",
    "\u7b54\u6848\uff1a@\u3002", "\u7b54\u6848\u662f@", "Answer\uff1a\uff08@\uff09", "@<|im_end|>",
    "<|begin_of_box|>@<|end_of_box|>", "<answer>\n@\n</answer>", "<THINK>%</THINK>@", "```\n@\n```",
    "The answer is %. Wait, no, it's @.", "Answer: %\nActually, @.", "Answer: %. That's wrong. Answer: @",
    "The answer is @. If the answer is %, the shadow would flip.", "The answer is @. Option % is wrong.",
    "The answer is @. One might pick %, but that is wrong.", "Answer: @. This answer is based on the shadow.",
    "The answer is @ - a lamp on the left.", "Answer: @ (the red car)", "The answer is @. A lamp is lit.",
    "Answer: @\nA lamp is lit.", "The answer is @.\n%) is too far.", "Answer: @, a red car",
    "If we trace the shadow back, the answer is @.", "Answer: @. If it fell north, the answer would be %.",
    "Answer: %. On second thought the answer is @.", "Answer: %. No, it's not %, it's @.",
    '{"answer": "%", "annotation":\n{"answer": "@"}',
    "The answer is @ and % is wrong", "@, because it is nearest",
    "The correct light source is @.", '{"answer": "\\boxed{@}"}', "Answer: @. It is not %.",
    '{"answer": "@", "note": "the answer is %"}',
    '{"why": "a } and a \\" and {\\"answer\\": \\"%\\"}", "answer": "@"}',
    '{"answer": "@", "runner_up": {"answer": "%"}}', '{"result": {"answer": "@"}}', '[{"answer": "@"}]',
    '{"answer": "%", "answer": "@"}', '{"answer": "@", "annotation": [1, 2', '{"answer": "@"', "{answer: @}",
    '{"why": "the "red" one", "answer": "@"}', '{"answer": "%\n{"answer": "@"}', '{"answer": ["@"]}',
    '{"answer": "@) the red car"}', '{"answer": "The answer is @."}', '{"answer": "@", // nearest\n "x": 1}',
    "{\u201canswer\u201d\uff1a\u201c@\u201d}", '{{"answer": "@"}}', '\\boxed{{"answer": "@"}}', '{"answer": (@)}',
    '\ud800{"answer": "@", "x": "\\ud800"}', '{"answer": "@", "annotation": ' + "[" * 5000,
    '{"answer": "@"}\nLamp % is on the other side.', '"{\\"answer\\": \\"@\\"}"',
]  # fmt: skip
UNCOMMITTED = [
    "Answer: A lamp on the left", "The answer is a bit unclear", "A lamp casts it.", "The answer is @/%",
    "The answer is either @ or %.", "Answer: @, %", "Answer: @ and %", "Answer: @ % F", "Answer: (@) or (%)",
    "The answer is @ (or maybe %).", "The answer is @, but it could be %.", "The answer is @. Or maybe %.",
    "The answer is @, though % is also possible.", "Answer: @) the car or %) the bus", "\\boxed{@, %}",
    "\\boxed{@} or \\boxed{%}", "@ or %", "@\n%", "@) car\n%) bus", "The answer is @?", "The answer might be @.",
    "Maybe the answer is @.", "I don't think the answer is @.", "The answer isn't @.", "Answer: not @",
    "If the answer is @, the shadow flips.", "The answer is @. Wait, that's wrong.", "The answer is Blue.",
    "The answer is @. No, the answer is not @.", "The answer is @'s neighbour.", "The answer is left of @.",
    "Either @ or % is correct.", "Neither % nor @ is correct.", "The incorrect answer is @.", "Answer: Z",
    "The answer is @ or the answer is %.", "Answer: @\n<think>but", "Option @ is near the top.",
    "Answer: @ <answer>no idea</answer>", "The answer is @ or maybe not.",
    "Check each answer:\n@. a car\n%. a bus", "The lamp next to @ is the correct one.", "\\boxed{%}, \\boxed{@}",
    "Answer: @. Actually, I'm not sure.", "Answer: @. But that is wrong.", "Answer: @. Hmm, it's not @.",
    '{"answer": "@"} I take that back.', '{"answer": "@"} The answer is unclear.', '{"answer": "@%"}',
    '{"answer": "@", "%"}', '{"answer": "@" or "%"}', '{"answer": "%"} or {"answer": "@"}', '{"answer": @/%}',
    '[{"answer": "%"}, {"answer": "@"}]', '{"answer": "@"} {"answer": null}', '{"answer": "not @"}',
    '{"answer": "@. Or %."}', '{"answer": true}', '{"answer": ""}',
]  # fmt: skip


@pytest.mark.parametrize(("right", "wrong"), ["AB", "BA", "FC"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_model_written_replies(case, right, wrong):
    reply = Template(case["reply"]).substitute(RIGHT=right, WRONG=wrong, BOX=BOX)
    scores = score(reply, make_record(answer=("option_letter", right)))
    assert {key: scores[key] for key in case["expect"]} == case["expect"]


@pytest.mark.parametrize("template", COMMITTED + UNCOMMITTED, ids=lambda template: ascii(template[:60]))
def test_letters(template):
    for letter, other in ("AC", "BA", "DE"):
        reply = template.replace("@", letter).replace("%", other)
        assert read_reply(reply, make_record()).answer == (letter if template in COMMITTED else None)


@pytest.mark.parametrize("reply", ["b", "the answer is b.", '{"answer": " b "}', "\uff22"])
def test_letter_rules_apply_to_a_string_with_choices(reply):
    assert score(reply, make_record(answer=("string", "B")))["answer"] == 1


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (
            ("integer", 3),
            ["3", "3.0", '"3"', '"three"', '"3 icons"', '"2 + 1 = 3"', "3e0"],
            ["true", '"3-4"', "3-4", '"3 or 4"', '"3 to 5"', "[3, 4]", "3.5", "-3", "33", '"3+"', '"3/1"',
             '"at least 3"', '"3 or more"', "9" * 5000, "3e999999999", "3.0000000000000000001", '"3,5"'],
        ),
        (("integer", 1), ["1"], ["true", '"one of them"', '"1,000"']),
        (("integer", 0), ["0", '"zero"'], ["false", "null", '""']),
        (("number", 0.75), ["0.75", '"3/4"', '".75"', '"\\frac{3}{4}"'.replace("\\", "\\\\")],
         ["0.7", '"1/0"', "1e999"]),
        (("string", "Dark red"), ['"dark  RED."', '"**dark red**"'], ['"red"', '"dark red or blue"', '"not dark red"']),
        (("string", "none"), ['"None"'], ['"some"', "null"]),
    ],
)  # fmt: skip
def test_other_answer_types(answer, right, wrong):
    for value in right + wrong:
        for reply in (f'{{"answer": {value}}}', f"I looked twice. The answer is {value}."):
            assert score(reply, make_record(answer=answer))["answer"] == (value in right), reply[:80]


@pytest.mark.parametrize("reply", ["There are 3 icons and 4 cards.", "3. Count the icons.\n4. Add them."])
def test_a_number_is_not_fished_out_of_prose(reply):
    assert score(reply, make_record(answer=("integer", 3)))["parsed"] == 0
