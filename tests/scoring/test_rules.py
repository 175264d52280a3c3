import json

import pytest
from support.scoring_records import BOX, make_record

from trueink import UsageError, score
from trueink.scoring import ground_truth, read_reply, score_ground_truth

RECORD = make_record()
RIGHT = json.dumps({"answer": "B", "annotation": BOX})
WRONG = json.dumps({"answer": "C", "annotation": BOX})


def test_thinking_needs_the_closing_marker():
    assert score(f"So far I have {RIGHT}", RECORD)["score"] == 1
    assert not any(score(f"So far I have {RIGHT}", RECORD, thinking=True).values())
    assert read_reply(RIGHT, RECORD, thinking=True).unfinished
    assert score(f"Hm.</think>{RIGHT}", RECORD, thinking=True)["score"] == 1


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (f"The answer is C.\n```json\n{RIGHT}\n```", 1),
        (f'<box>{BOX}</box> {{"answer": "B"}}', 0.5),
        ("The answer is B.", 0),
        (f"{RIGHT} Hope that helps.", 0),
        (RIGHT[:-1], 0),
    ],
)
def test_strict_reads_only_the_closing_object(reply, expected):
    assert score(reply, RECORD, strict=True)["score"] == expected


@pytest.mark.parametrize(("reply", "expected"), [(RIGHT, 1), (WRONG, 0.2), ("The answer is B.", 0.4), ("", 0)])
def test_the_format_weight_is_a_share_of_the_score(reply, expected):
    assert score(reply, RECORD, format_weight=0.2)["score"] == pytest.approx(expected)


@pytest.mark.parametrize("settings", [{"thinking": True}, {"strict": True}, {"format_weight": 0.25}])
def test_a_ground_truth_carries_each_setting(settings):
    scores = score_ground_truth("B", ground_truth(RECORD, "answer_only", **settings))
    assert scores == score("B", RECORD, "answer_only", **settings) != score("B", RECORD, "answer_only")


def test_a_ground_truth_without_settings_has_the_defaults():
    assert score_ground_truth("B", json.dumps(RECORD | {"mode": "answer_only"}))["score"] == 1


def test_reading_follows_the_ground_truth_unless_told_otherwise():
    truth = ground_truth(RECORD, strict=True)
    assert (read_reply("B", truth).answer, read_reply("B", truth, strict=False).answer) == (None, "B")


@pytest.mark.parametrize("weight", [-0.1, 1.5, float("nan"), "0.1", True, None])
def test_a_bad_format_weight_is_refused(weight):
    with pytest.raises(UsageError, match="from 0 to 1"):
        ground_truth(RECORD, format_weight=weight)


def test_a_flag_given_as_text_is_refused():
    with pytest.raises(UsageError, match="strict must be True or False"):
        score("B", RECORD, strict="false")
