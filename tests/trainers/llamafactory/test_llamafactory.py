"""LLaMA-Factory's own loader on the export, and one real step, started by its own command."""

import json
import math
import subprocess
import sys
from pathlib import Path

import pytest
from support.stored import FORMAT_1

import trueink


def settings_for(model, out):
    return [f"model_name_or_path={model}", f"output_dir={out}", "template=qwen2_vl", "use_cpu=true", "report_to=none"]


@pytest.mark.parametrize("scale", [1, 1.5])
def test_every_row_is_read_whole_and_at_its_size(scale, exported, tiny_qwen, tmp_path, monkeypatch):
    from llamafactory.data import get_dataset, get_template_and_fix_tokenizer
    from llamafactory.hparams import get_train_args
    from llamafactory.model import load_tokenizer
    from support.tiny_qwen import size_seen

    config = exported(FORMAT_1, "llamafactory", "--scale", scale, name="l'été: #1") / "config.yaml"
    monkeypatch.setattr(sys, "argv", ["train", str(config), *settings_for(tiny_qwen, tmp_path / "out")])
    model_args, data_args, training_args, *_ = get_train_args()
    loaded = load_tokenizer(model_args)
    template = get_template_and_fix_tokenizer(loaded["tokenizer"], data_args)
    splits = get_dataset(template, model_args, data_args, training_args, "sft", **loaded)
    for split, rows in (("train", splits["train_dataset"]), ("test", splits["eval_dataset"])):
        taught = {loaded["tokenizer"].decode([id for id in row["labels"] if id >= 0]): row for row in rows}
        samples = trueink.open_dataset(FORMAT_1, split)
        assert len(taught) == len(samples)
        for sample in samples:
            row = sample.row("llamafactory", scale=scale)
            prompt, reply = (message["content"] for message in row["messages"])
            found = taught[f"{reply}<|im_end|>\n"]
            assert prompt.removeprefix("<image>") in loaded["tokenizer"].decode(found["input_ids"])
            inputs = template.mm_plugin._get_mm_inputs(found["images"], [], [], loaded["processor"])
            assert size_seen(inputs["image_grid_thw"]) == row["images"][0].size


def test_a_step(exported, tiny_qwen, tmp_path):
    config, out = exported(FORMAT_1, "llamafactory", "--scale", 0.25) / "config.yaml", tmp_path / "trained"
    one_step = ["max_steps=1", "logging_steps=1", "per_device_train_batch_size=1", "finetuning_type=full"]
    command = Path(sys.executable).with_name("llamafactory-cli")
    subprocess.run([command, "train", config, *settings_for(tiny_qwen, out), *one_step], check=True)
    logged = json.loads((out / "trainer_state.json").read_text())["log_history"][0]
    assert logged["step"] == 1 and logged["loss"] > 0 and 0 < logged["grad_norm"] < math.inf
