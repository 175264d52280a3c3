"""ms-swift's own loader on the export, and one real step of each trainer, started by its own command."""

import json
import math
import subprocess
import sys
from pathlib import Path

from support.stored import FORMAT_1

import trueink

ONE_STEP = "--max_steps 1 --logging_steps 1 --save_steps 1 --save_only_model true --report_to none --tuner_type full"
ON_THE_CPU = "--use_cpu true --bf16 false --fp16 false --torch_dtype float32 --dataloader_num_workers 0"


def flags_for(model, out):
    named = "--model_type qwen2_5_vl --template qwen2_5_vl --check_model false --add_version false --strict true"
    return ["--model", str(model), "--output_dir", str(out), *f"{named} {ONE_STEP} {ON_THE_CPU}".split()]


def step(command, config, model, flags=""):
    out = config.parent.with_name("trained")
    swift = Path(sys.executable).with_name("swift")
    subprocess.run([swift, command, config, *flags_for(model, out), *flags.split()], check=True)
    logged = json.loads((out / "checkpoint-1/trainer_state.json").read_text())["log_history"][0]
    assert logged["step"] == 1 and 0 < logged["grad_norm"] < math.inf
    return logged


def test_every_row_is_read_whole_and_at_its_size(exported, tiny_qwen, tmp_path):
    from support.tiny_qwen import size_seen
    from swift.cli.main import parse_yaml_args
    from swift.pipelines import SwiftSft

    for scale in (1, 1.5):  # the second export has the name of the first, and must not get its cached rows
        flags = [str(exported(FORMAT_1, "swift", "--scale", scale, name=f"{scale}/l'été: #1") / "sft.yaml")]
        parse_yaml_args(flags)
        pipeline = SwiftSft([*flags, *flags_for(tiny_qwen, tmp_path / "out")])
        for split, rows in zip(("train", "test"), pipeline._get_dataset(), strict=True):
            encoded = {row["messages"][1]["content"]: pipeline.template.encode(row) for row in rows}
            samples = trueink.open_dataset(FORMAT_1, split)
            assert len(encoded) == len(samples)
            for sample in samples:
                row = sample.row("swift", scale=scale)
                found = encoded[reply := row["messages"][1]["content"]]
                assert size_seen(found["image_grid_thw"]) == row["images"][0].size
                assert pipeline.tokenizer.decode([id for id in found["labels"] if id >= 0]).startswith(reply)


def test_an_sft_step(exported, tiny_qwen):
    assert step("sft", exported(FORMAT_1, "swift", "--scale", 0.25) / "sft.yaml", tiny_qwen)["loss"] > 0


def test_a_grpo_step(exported, tiny_qwen):
    config = exported(FORMAT_1, "swift", "--scale", 0.25, "--mode", "answer_only") / "grpo.yaml"
    flags = "--max_completion_length 1 --per_device_train_batch_size 8 --gradient_accumulation_steps 3"
    logged = step("rlhf", config, tiny_qwen, f"{flags} --eval_strategy no --per_device_eval_batch_size 8")
    assert 0 < logged["reward"] < 1  # The model's own guesses were scored, and not the rows' worked solutions.
