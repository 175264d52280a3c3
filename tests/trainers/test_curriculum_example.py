"""The TRL example of docs/online-training.md, as it is printed there, on the tiny Qwen."""

import re
import runpy
import sys
from pathlib import Path

import trueink

PAGE = Path(__file__).parents[2] / "docs/online-training.md"
STEPS, TRIES = 4, 4
FLAGS = (
    f"--max_steps {STEPS} --per_device_train_batch_size {TRIES} --num_generations {TRIES} --max_completion_length 1"
    " --use_cpu --bf16 false --gradient_checkpointing false --save_strategy no --report_to none"
)


def test_rewards_reach_the_curriculum_while_the_trainer_draws_from_it(tiny_qwen, tmp_path, monkeypatch):
    drawn, updates = [], []

    class Watched(trueink.Curriculum):
        def __next__(self):
            drawn.append(self)
            return super().__next__()

        def update(self, record, reward):
            super().update(record, reward)
            updates.append((len(drawn), reward))

    script = tmp_path / "train.py"
    script.write_text(re.search(r'title="train.py"\n(.*?)```', PAGE.read_text(encoding="utf-8"), re.DOTALL)[1])
    monkeypatch.setattr(trueink, "Curriculum", Watched)
    paths = ["--model_name_or_path", str(tiny_qwen), "--output_dir", str(tmp_path / "trained")]
    monkeypatch.setattr(sys, "argv", [script.name, *paths, *FLAGS.split()])
    curriculum = runpy.run_path(str(script))["curriculum"]

    assert all(each is curriculum for each in drawn)  # and not a copy, which no reward would reach
    assert [len(rewards) for _, rewards in updates] == [TRIES] * STEPS
    assert {reward for _, rewards in updates for reward in rewards} == {0, 1}
    first = updates[0][0]
    assert first <= 4  # nothing draws far ahead of the rewards
    assert [count for count, _ in updates] == list(range(first, first + STEPS))
