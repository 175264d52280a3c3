"""One real step of each TRL trainer on the CPU, started by TRL's own command with the export's config."""

import json
import math
import subprocess
import sys
from pathlib import Path

import pytest
from safetensors import safe_open
from support.stored import FORMAT_1
from transformers import AutoProcessor

from trueink.dataset.storage.rows import compact

ONE_STEP = "--max_steps 1 --logging_steps 1 --save_steps 1 --save_only_model --learning_rate 1e-4 --report_to none"
ON_THE_CPU = "--use_cpu --bf16 false --dtype float32 --gradient_checkpointing false"
WEIGHT = "model.text_model.layers.0.mlp.up_proj.weight"


@pytest.fixture(scope="module")
def small_model(model, tmp_path_factory):
    """The same weights, with a preprocessor that makes one small tile of an image."""
    folder = tmp_path_factory.mktemp("model")
    processor = AutoProcessor.from_pretrained(model)
    processor.image_processor.do_image_splitting = False
    processor.image_processor.size = processor.image_processor.max_image_size = {"longest_edge": 256}
    processor.image_seq_len = 16
    processor.save_pretrained(folder)
    for name in ("config.json", "generation_config.json", "model.safetensors"):
        (folder / name).symlink_to(Path(model, name))
    return folder


def weight(folder):
    with safe_open(folder / "model.safetensors", "pt") as weights:
        return weights.get_tensor(WEIGHT).float()


def step(trainer, export, model, flags):
    """What the trainer logged for its one step, which must have changed the model."""
    out = export.with_name("trained")
    command = [Path(sys.executable).with_name("trl"), trainer, "--config", export / "config.yaml"]
    command += ["--model_name_or_path", model, "--output_dir", out, *f"{ONE_STEP} {ON_THE_CPU} {flags}".split()]
    subprocess.run(command, cwd=export.parent, check=True)
    logged = json.loads((out / "checkpoint-1/trainer_state.json").read_text())["log_history"][0]
    assert logged["step"] == 1 and 0 < logged["grad_norm"] < math.inf
    assert 0 < (weight(out) - weight(model)).abs().max() < 1e-3
    return logged


def test_a_grpo_step(exported, small_model):
    """So small a model rarely answers at all, which gives no gradient. It is held to guessing one of the letters."""
    export = exported(FORMAT_1, "trl", "--scale", 0.25, "--mode", "answer_only")
    tokenizer = AutoProcessor.from_pretrained(small_model).tokenizer
    bias = [[tokenizer.encode(f" {letter}", add_special_tokens=False), 100.0] for letter in "ABCDEF"]
    guessing = f"--max_completion_length 1 --temperature 2 --generation_kwargs {compact({'sequence_bias': bias})}"
    logged = step("grpo", export, small_model, f"--per_device_train_batch_size 8 {guessing}")
    assert 0 < logged["reward"] < 1  # some replies were right and some wrong, so the gradient comes from our reward


def test_an_sft_step(exported, small_model):
    logged = step("sft", exported(FORMAT_1, "sft", "--scale", 0.25), small_model, "--per_device_train_batch_size 2")
    assert 0 < logged["loss"] < 10
