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
        assert scores == score(reply, RECORD)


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


def test_trl_names_a_missing_column():
    with pytest.raises(UsageError, match="ground_truth column"):
        trl.reward(prompts=[[]], completions=["B"])


def test_the_ground_truth_is_slim_and_carries_the_mode():
    truth = ground_truth(RECORD | {"trace": {"large": 1}}, "answer_only")
    assert "trace" not in truth
    assert verl.compute_score("trueink", "B", truth)["score"] == 1
