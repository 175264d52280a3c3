"""Replies of every answer type, right and wrong. All are model-written and model-labelled."""

import json
from pathlib import Path

import pytest
from support.scoring_records import make_record

from trueink import score

STORED = [json.loads(line) for line in Path(__file__).with_name("more_replies.jsonl").read_text("utf-8").splitlines()]

# Each row: the answer's type, the truth, the rest of the contract, replies that earn it, replies that do not.
NUMBERS = [
    ("integer", 3, {},
     ["Answer: 3 (2 + 1 = 3)", "Answer: 3, since x = 5", r"\boxed{x = 1 + 2 = 3}", "Answer: (4 + 2) / 2 = 3",
      "The answer is 3 dots in row 2.", "Answer: 3 out of 5", "The answer is 3!", r"$\boxed{3}$ of them",
      "Answer: 3 - the red ones", r"\boxed{3 \text{ cm}^2}", "Answer: 3 m/s", "Answer: 3cm\u00b2", "Answer:\n- 3",
      "Answer: 3 triangles, 2 of which are red", "**3**\n\nRow 1 has 2 dots.", "Answer: +3", "Answer: f(2) = 3",
      "Answer: 3\n4 - 1 = 3", "Answer: 3.\n\nCheck: 3 + 4 = 7.", "<|begin_of_box|>3<|end_of_box|>", "x = 3"],
     [r"\boxed{3\pi}", "Answer: 3\u03c0", "Answer: 3 pi", "Answer: 3x", "Answer: 3 x", r"\boxed{3^{2}}",
      "Answer: 3\u00b2", "Answer: 3 squared", "Answer: 3 + 4", "Answer: 3 - 1", "Answer: 3 * 2", "Answer: 3(2)",
      "Answer: 3 times 4", "Answer: 3 and a half", "Answer: 3\u00bd", "Answer: 3:4", "Answer: 3 / 4", "Answer: > 3",
      r"\boxed{\sqrt{3}}", r"\boxed{\frac{3}{x}}", "Answer: 3k", "Answer: 3 dozen", "Answer: three hundred",
      "Answer: 3 hours 20 minutes", "Answer: 3 stars and 4 moons", "Answer: 3 stars, 4 moons", "Answer: 3 cm to 5 cm",
      "Answer: x = 3 or x = 4", "Answer: x = 4, y = 3", "Answer: x = 4 and y = 3", "Answer: 3 \u00b1 1", "Answer: 3rd",
      "Answer: minus 3", "Answer: \u22123", r"The answer is 3. \boxed{\sqrt{3}}", "Answer: 3 sqrt(2)", "Answer: x + 3",
      r"\boxed{3 \div 2}", "Answer: less than 3", "Answer: twenty-three", '{"answer": 3', r"\boxed{3",
      "Answer: 3 = n + 1", r"\boxed{(3, 4)}", "Answer: 3 over 4", "Answer: 3 at most"]),
    ("integer", 5, {}, ["Answer: 5 L-shaped pieces", "Answer: 5 x-intercepts", "Answer: 5 two-way streets",
                        "\u7b54\u6848\u662f5\u4e2a", "The path has a length of 5.", "The gap between 12 and 7 is 5."],
     [r"\boxed{5!}", "Answer: 5\u4e07", "Answer: 5 to the power of 2", "Answer: 5 more than x", "Answer: 5 sin x",
      r"\boxed{5.\overline{3}}", "Let x = 5.", "Answer: 5% of 80", "Answer: 5 thousandths", "Answer: x >= 5"]),
    ("integer", 12, {"unit": "\u03c0"}, [r"\boxed{12\pi}", "Answer: 12 units\u00b2"], ["Answer: 12\u03c0 + 1"]),
    ("integer", 1000, {}, ["Answer: one THOUSAND"], ["Answer: 1 thou\u017fand", "Answer: 1/0"]),
    ("integer", 35, {}, ["Answer: 35\u00b0", r"\boxed{35^{\circ}}", "Answer: 35 degrees", "Answer: thirty-five",
                         r"\boxed{35\%}", "Answer: \u20ac35", "Answer: 35 \u00b0C", r"\boxed{\angle ABC = 35^\circ}"],
     ["Answer: 3*5", "Answer: 3**5", r"\boxed{3\;5}", "Answer: 35\u00b0 20'", "Answer: 35.5"]),
    ("integer", 12400, {}, ["Answer: 12,400", r"\boxed{12{,}400}", r"\boxed{12\,400}", "Answer: $12,400.00",
                            "Answer: 12.4k", "Answer: 12.4 thousand", "Answer: 1.24e4", "The total is 12,400 units."],
     ["Answer: 12.400", "Answer: 12,40", "Answer: 12,400,000", "Answer: 124,00"]),
    ("integer", -8, {}, ["Answer: -8", "Answer: \u22128", "Answer: negative eight", "Answer: -$8", r"\boxed{- 8}",
                         "So the change is -8.", '{"answer": -8}'], ["Answer: 8", "Answer - 8", "Answer: 5-8"]),
    ("integer", 7, {"unit": "million"}, ["Answer: 7", "Answer: 7 million", "Answer: $7M", "Answer: 7m",
                                         "Answer: 0.007 billion", "Sales were 7 million dollars."],
     ["Answer: 7 billion", "Answer: 7 thousand", "Answer: 7k"]),
    ("number", 2.5, {"unit": "kg", "tolerance": 0.1},
     ["Answer: 2.5kg", "Answer: 2.6 kilograms", "Answer: 2.4", "Answer: \u2248 2.45 kg", r"\boxed{2.5\,\mathrm{kg}}",
      r"\boxed{\dfrac52}", "Answer: 2\u00bd kg", r"\boxed{2\tfrac{1}{2}}", "The scale reads about 2.5 kg.",
      "The needle points to 2.55.", "Answer: 2.5 kg (2,500 g)"],
     ["Answer: 2.61", "Answer: 2.5 g", "Answer: 2.5 lb", "Answer: 2.4-2.6", "Answer: 2,5", "Answer: -2.5",
      "It is between 2.5 and 3 kg."]),
    ("number", 0.375, {}, ["Answer: 3/8", r"\boxed{\frac{6}{16}}", "Answer: 6/16 = 3/8", "Answer: \u215c"],
     ["Answer: 0.38", "Answer: 3/8/2", r"\boxed{\frac{3}{8}\pi}", "Answer: 3/8 + 1", r"\boxed{-\frac{3}{8}}"]),
    ("number", 42.5, {"unit": "%"}, ["Answer: 42.5%", "Answer: 42.5 percent", "So the share is 42.5%."],
     ["Answer: 0.425", "Answer: 42.5\u00b0", "Answer: 42.5% + 3%"]),
]  # fmt: skip
CLOSING_SENTENCES = [
    ("integer", 4, {},
     ["There are 4 stars", "I count four stars.", "There are **4** bars above 50.", "The value in 2021 is 4.",
      "The top has 3 and the bottom has 1, so there are 4 in total.", "The curves cross 4 times.", "3 + 1 = 4",
      "In the picture, 4 stars are green.", "There are 4 stars. Hope that helps!", "Total: 4", "Only 4 fit.",
      "Row 1 has 3 dots. Row 2 has 1 dot. That makes 4 dots.", "There are 4 stars because 2 are hidden.",
      "There are 4 stars (2 red, 2 blue).", "There are 4 stars.\nPoints: [[1, 2], [3, 4]]", "4 stars",
      'Counting the <points coords="1 1 100 200 2 300 400">stars</points> shows a total of 4.',
      "Adding them gives 3 + 1 = 4.", "Therefore, the number of stars that are not red is 4."],
     ["There are 4 stars and 2 moons.", "There are 4 or 5 stars.", "There might be 4 stars.", "Are there 4 stars?",
      "There are at least 4 stars.", "There are more than 4 stars.", "There are not 4 stars.", "Row 4 is empty.",
      "If there are 4 stars, it fits.", "Row 1 has 3 dots. Row 2 has 4 dots.", "So far I have 4 stars.",
      "There are 4 stars in the top row and", "First, there are 4 rows.", "- Left: 3\n- Right: 4",
      "There are 4 stars at the top, and 2 below.", "There are 4 stars. The answer is 5.", "I don't think it is 4.",
      "I looked. There are 4 stars in the upper left", "There are 4 million stars.", "It is in column 4."]),
    ("integer", 0, {}, ["There are no green stars.", "None of the cards fit.", "Answer: None"],
     ["There is no way to tell.", "Answer: none of the above", "No idea.", "I have no clue."]),
    ("integer", 1, {}, ["Only one piece fits.", "The lines cross once."], ["The red one is larger."]),
    ("option_letter", "C", {},
     ["The shadow falls left, so the lamp is C", "Only C fits.", "Therefore, piece C is the match.", "Vehicle C",
      "Lamp C casts the shadow.", "The shadow is cast by lamp C.", "A and B are too small, so it must be C.",
      "That leaves option (C).", "The piece that does not fit is **C**.", "The nearest exit is C, not B.",
      "The best fit is:\n\n**C. the van**\n\nIt has the notch.", "The wire leads to terminal C.", "Answer: Gear C",
      "The correct net for this cube is C.", "Since B is blocked, the exit is C.", "Answer: C) A, B, D",
      "The one that matches: C", "Answer: C faces the wall, unlike B."],
     ["Piece C has a notch.", "So C is too small.", "So C does not fit.", "It is left of C.", "Now check C",
      "The first is B and the second is C.", "The first piece is B. The second piece is C.", "So it is C or D.",
      "The options are:\nC) the van", "Let me look at each:\nC) the van is", "So C is ruled out.", "Not C",
      "It could be C.", "Is it C?", "So piece C and piece D fit.", "Answer: Gear C or gear D", "Answer: near C",
      "Answer: [C][D]", "Answer: C \u2192 A", "Answer: (C) (D)", "Vitamin C is in oranges.", "Consider C"]),
    ("option_letter", "B", {}, ["The value is 42, which corresponds to option B.", "The angle is 42 (option B).",
                                "Based on the shadows, **Lamp B** is the light source.", "I would say B."],
     ["Answer: B then C", "Option B fails the test.", "The least likely is B.", "A fits. B fits."]),
    ("option_letter", "D", {}, ["So the ball lands in bin D.", "Therefore, the rope is tied to hook **D**.", "Bus D"],
     ["The shadow misses D.", "So the ball is next to D.", "So it does not land in D.", "So C leads to D or B."]),
    ("option_letter", "A", {}, ["So A fills the hole.", "The nearest one is A.", "Point A"],
     ["So a piece fills the hole.", "It is a square.", "A piece fits the hole."]),
]  # fmt: skip
TEXTS = [
    ("string", "North America", {},
     ["north  america", "NorthAmerica", "Answer: **North America**", r"\boxed{\text{North America}} leads",
      "The answer is North America, with 42%.", "Answer: North America (42%)", "North America\n\nIts bar is tallest.",
      "So the largest region is North America.", "North America has the highest value.", 'Answer: "North America".',
      "The answer is the North America bar.", "Answer: Asia. Wait, no, it's North America.",
      "Answer: North America\nThe answer is based on the legend.", "North America is the correct answer.",
      "Answer: North America, not Asia", "<|begin_of_box|>North America<|end_of_box|>", '{"answer": ["North America"]}',
      "North America. It has the tallest bar."],
     ["America", "Answer: North", "Answer: North America or Asia", "Answer: North America, Asia", "Asia\nNorth America",
      "Answer: North America and Asia", "Answer: not North America", "North America is on the left.",
      "Answer: North America (or Asia)", "Answer: North America. Wait, no, it's Asia.", "Answer: North America?",
      "Answer: North America. Or maybe Asia.", "It is larger than North America.", "Answer: North America/Asia",
      "Answer: North America, but it could be Asia", '{"answer": "North America', "- Asia\n- North America",
      "Answer: North America\nFinal answer: Isle of the Long Dead Kings", r"\boxed{North America} or \boxed{Asia}",
      "The smallest is Asia and the largest is North America.", "North America\nAsia"]),
    ("string", "Q3 2021", {}, ["Answer: q3 2021.", '{"answer": "Q3  2021"}', "The peak is Q3 2021."],
     ["Answer: Q3", "Answer: Q3 2021-Q4 2021", "Answer: Q3 2022"]),
    ("string", "3:47", {}, ["3:47", "Answer: 03:47", "The clock shows 3:47.", r"\boxed{3:47}", "Answer: 3 : 47"],
     ["Answer: 3:4", "Answer: 13:47", "Answer: 3:47:10", "Answer: 347", "Answer: 3:47 or 3:48"]),
    ("string", "St. Mary (East)", {}, ["The answer is St. Mary (East).", "st. mary (east)"], ["Answer: St. Mary"]),
    ("string", "Orange", {}, ["Answer: Orange - 42 units", "Answer: Orange: 42", "The tallest bar is orange."],
     ["Answer: Orange as well as Apple", "Answer: Orange with Apple", "Answer: Dark orange", "Apple: 4\nOrange: 5"]),
    ("string", "C3", {}, ["Answer: cell C3", '{"answer": "c3"}'], ["Answer: near C3", "Answer: C3 - D4"]),
    ("list", ["A", "C", "B"], {"ordered": True},
     ["Answer:\nA\nC\nB", '```json\n["A", "C", "B"]\n```', 'Answer: [\n "A",\n "C",\n "B"\n]', "Answer: A-C-B"],
     ["Answer: A, C, B,\nD", "Answer:\nA\nC\nB\nD", "Answer: A <- C <- B"]),
    ("string", "Both", {}, ["Answer: both", "The answer is Both. It shows two."], ["Answer: both Asia and Europe"]),
    ("string", "R&D", {}, [r"\boxed{\text{R\&D}}", "Answer: R & D"], ["Answer: RD"]),
    ("string", "*", {}, ['{"answer": "*"}', "*", "<answer>*</answer>"], ['{"answer": ""}', '{"answer": "..."}', " "]),
    ("list", ["red", "dark blue", "green"], {"ordered": True},
     ['{"answer": ["Red", "dark blue", "GREEN"]}', '{"answer": "red, dark blue, green"}', "red, dark blue, green",
      "Answer: red -> dark blue -> green", "Answer: red \u2192 dark blue \u2192 green.",
      r"\boxed{\text{red} \rightarrow \text{dark blue} \to \text{green}}", "Answer: red, dark blue, and green",
      'Answer: ["red", "dark blue", "green"]', "Answer:\n1. red\n2. dark blue\n3. green",
      "The order is:\n- red\n- dark blue\n- green", "So the order is red, dark blue, then green.",
      "I followed the wire.\n\nred; dark blue; green", "Answer: red, dark blue, green, because red is first."],
     ["Answer: green, dark blue, red", "Answer: red, dark blue", "Answer: red, dark blue, green, pink",
      "Answer: red, dark blue or green", '{"answer": ["red", "dark", "blue", "green"]}', '{"answer": []}', "",
      '{"answer": ["red", "dark blue", "green"', "Answer: red, dark blue, green (last), pink",
      "Answer:\n1. red\n2. dark blue\n3. green\n4. pink", '{"answer": [["red", "dark blue", "green"], ["red"]]}']),
    ("list", ["B", "E"], {"ordered": False}, ["Answer: E and B", '{"answer": ["e", "b"]}', "B, E", "Answer: B E",
                                              "The twins are B and E."],
     ["Answer: B", "Answer: B, E, E", "Answer: B or E", "Answer: B, E, F"]),
    ("list", ["1", "0", "1"], {"ordered": True}, ['{"answer": [1, 0, 1]}', "Answer: 101", "Answer: [1, 0, 1]",
                                                  r"\boxed{1, 0, 1}", "<answer>[1, 0, 1]</answer>"],
     ["Answer: 110", '{"answer": [1, 0]}', "Answer: 1010"]),
    ("list", ["Salt and Pepper", "Oil"], {"ordered": True}, ["Answer: salt and pepper, oil"], ["Answer: salt, oil"]),
    ("list", ["b, c"], {"ordered": True}, ['{"answer": ["b, c"]}', '["b, c"]'], ['{"answer": ["b", "c"]}']),
    ("list", ["a", "b, c"], {"ordered": True}, ['{"answer": ["a", "b, c"]}', '["a", "b, c"]', 'Answer: ["a", "b, c"]'],
     ['Answer: ["a, b", "c"]', 'Answer: ["a", "b", "c"]', 'Answer: ["a", "b, c"] or ["b, c", "a"]']),
    ("list", [], {"ordered": False}, ['{"answer": []}', "Answer: none", "Answer: []"], ["", "Answer:", "Answer: B"]),
]  # fmt: skip


def earned(reply, kind, truth, contract):
    return score(reply, make_record(answer=(kind, truth), contract=contract))["answer"]


@pytest.mark.parametrize("case", STORED, ids=lambda case: ascii(case["reply"][:50]))
def test_stored_replies(case):
    contract = {"choices": case["choices"]}
    assert earned(case["reply"], case["answer_type"], case["truth"], contract) == case["expect_answer"]


@pytest.mark.parametrize(
    ("kind", "truth", "contract", "reply", "expected"),
    [
        pytest.param(kind, truth, contract, reply, reply in right, id=ascii(f"{truth}: {reply}"))
        for kind, truth, contract, right, wrong in NUMBERS + CLOSING_SENTENCES + TEXTS
        for reply in right + wrong
    ],
)
def test_replies(kind, truth, contract, reply, expected):
    assert earned(reply, kind, truth, contract) == expected


@pytest.mark.parametrize(
    ("reply", "earns"),
    [
        ('{"answer": "E", "options": ["A", "B", "C', "E"),
        ('{"answer": "E", "options": ["A", "B", "C"', "E"),
        ('{"answer": "E", "options": [\n"A",\n"C",', "E"),
        ('{"options": ["A", "B", "C', ""),
        ('{"answer": ["C', ""),
        ('The answer to the question "Which exit, A or B, is nearest?" is "C".', "C"),
    ],
)
def test_options_that_a_reply_only_lists_or_quotes_are_not_its_answer(reply, earns):
    def record(truth):
        answer = {"answer_gt": {"type": "option_letter", "value": truth}}
        return make_record() | answer | {"reward_contract": {"choices": list("ABCDE")}}

    assert "".join(truth for truth in "ABCDE" if score(reply, record(truth))["answer"]) == earns
