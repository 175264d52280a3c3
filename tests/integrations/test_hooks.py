import json
import runpy

import pytest
from support.scoring_records import BOX, make_record

from trueink import UsageError, score
from trueink.integrations import easyr1, trl, verl
from trueink.scoring import ground_truth

RECORD = make_record()
TRUTH = ground_truth(RECORD, "answer_and_annotation")
REPLIES = [json.dumps({"answer": "B", "annotation": BOX}), "The answer is B.", "", None]
REWARDS = [1, 0.5, 0, 0]


def loaded_by_path(module):
    return runpy.run_path(module.__file__)["compute_score"]


def test_verl():
    hook = loaded_by_path(verl)
    for reply in REPLIES:
        scores = hook(data_source="trueink", solution_str=reply, ground_truth=TRUTH, extra_info={}, other=1)
        assert scores == score(reply, RECORD) | {"acc": float(bool(reply))}


def test_easyr1():
    inputs = [{"response": reply, "response_length": 9, "ground_truth": TRUTH} for reply in REPLIES]
    assert [scores["overall"] for scores in loaded_by_path(easyr1)(inputs, other=1)] == REWARDS


@pytest.mark.parametrize(
    "wrap",
    [
        lambda text: text,
        lambda text: [{"role": "assistant", "content": text}],
        lambda text: [{"role": "assistant", "content": [{"type": "text", "text": text}]}],
    ],
)
def test_trl(wrap):
    completions = [wrap(reply) for reply in REPLIES]
    assert trl.reward(prompts=[[]] * 4, completions=completions, ground_truth=[TRUTH] * 4, task=[]) == REWARDS


def test_trl_logs_the_mean_of_the_other_scores():
    logged = {}
    trl.reward(completions=REPLIES, ground_truth=[TRUTH] * 4, log_metric=logged.__setitem__)
    assert logged == {"trueink/answer": 0.5, "trueink/annotation": 0.25, "trueink/format": 0.25, "trueink/parsed": 0.5}


@pytest.mark.parametrize(
    ("settings", "expected"),
    [({}, 0.5), ({"thinking": True}, 0), ({"strict": True}, 0), ({"format_weight": 0.5}, 0.25)],
)
def test_every_hook_follows_the_settings_in_the_ground_truth(settings, expected):
    reply, truth = "The answer is B.", ground_truth(RECORD, **settings)
    assert verl.compute_score("trueink", reply, truth)["score"] == expected
    assert easyr1.compute_score([{"response": reply, "ground_truth": truth}])[0]["overall"] == expected
    assert trl.reward(completions=[reply], ground_truth=[truth]) == [expected]


def test_trl_takes_a_thought_that_its_parser_set_apart_as_closed():
    said = [{"role": "assistant", "reasoning_content": "Hm.", "content": text} for text in (REPLIES[0], "")]
    truths = [ground_truth(RECORD, thinking=True)] * 2
    assert trl.reward(completions=[[message] for message in said], ground_truth=truths) == [1, 0]


def test_trl_names_a_missing_column():
    with pytest.raises(UsageError, match="ground_truth column"):
        trl.reward(prompts=[[]], completions=["B"])


def test_the_ground_truth_is_slim_and_carries_the_mode():
    truth = ground_truth(RECORD | {"trace": {"large": 1}}, "answer_only")
    assert "trace" not in truth
    assert verl.compute_score("trueink", "B", truth)["score"] == 1
