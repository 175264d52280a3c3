"""verl's own config, dataset class and reward loader on the export. Nothing is trained, and Ray is not started."""

import json
import subprocess
import sys

import pytest
from omegaconf import OmegaConf
from support.stored import built
from transformers import AutoProcessor, Qwen2VLImageProcessor

import trueink

ROWS = 4


def config_of(export):
    """What verl's own command makes of the export's config. With --cfg it prints that and stops."""
    command = [sys.executable, "-m", "verl.trainer.main_ppo", "--config-dir", export, "--config-name", "config"]
    command += ["--cfg", "job", "data.filter_overlong_prompts=true"]
    return OmegaConf.create(subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout)


@pytest.mark.parametrize("scale", [0.25, 2])
def test_verl_reads_the_export_and_its_reward(scale, exported, model, tmp_path):
    from verl.trainer.ppo.reward import get_custom_reward_fn
    from verl.utils.dataset.rl_dataset import RLHFDataset

    stored = built(tmp_path / "stored", "--count", ROWS, "--workers", 1)
    export = exported(stored, "verl", "--scale", scale, name="l'été ${x} [1]")
    config, processor = config_of(export), AutoProcessor.from_pretrained(model)
    dataset = RLHFDataset(config.data.train_files, processor.tokenizer, config.data, processor)
    assert len(dataset) == ROWS  # verl drops a row that it cannot read, or whose tokens pass max_prompt_length
    assert config.actor_rollout_ref.actor.ppo_mini_batch_size <= config.data.train_batch_size <= ROWS

    compute_score = get_custom_reward_fn(config)
    qwen = Qwen2VLImageProcessor(size={"shortest_edge": 262_144, "longest_edge": 2**30})
    for index, sample in enumerate(trueink.open_dataset(stored)):
        row, record = dataset[index], sample.record(scale)
        image, text = row["raw_prompt"][0]["content"]
        assert image["image"].size == (record["width"], record["height"])
        assert text["text"] == record["prompt_variants"]["answer_and_annotation"]
        qwen_tokens = qwen.get_number_of_image_patches(record["height"], record["width"], {}) // qwen.merge_size**2
        assert qwen_tokens + len(processor.tokenizer.encode(text["text"])) < config.data.max_prompt_length

        reply = json.dumps({"answer": record["answer_gt"]["value"], "annotation": record["annotation_gt"]["value"]})
        given = {key: row[key] for key in ("data_source", "extra_info")}
        scores = compute_score(solution_str=reply, ground_truth=row["reward_model"]["ground_truth"], **given)
        assert set(scores.values()) == {1}
