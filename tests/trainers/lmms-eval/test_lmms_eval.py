"""Whole evaluations, started by lmms-eval's own command with the export's config."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support.command import run
from support.exported import json_lines
from support.stored import FORMAT_1

import trueink


def evaluated(export, task, *flags):
    """The task's results, and its log of samples."""
    out, command = export.with_name("results"), Path(sys.executable).with_name("lmms-eval")
    subprocess.run([command, "--config", export / "config.yaml", "--output_path", out, *flags], check=True)
    (results,), (log,) = out.rglob("*_results.json"), out.rglob(f"*_samples_{task}.jsonl")
    return json.loads(results.read_text())["results"][task], log


def test_a_model_answers_every_row_and_trueink_scores_the_log_alike(exported, tiny_qwen):
    export = exported(FORMAT_1, "lmms-eval", "--mode", "answer_only", "--scale", 0.5, name="l'été: #1")
    pixels = yaml.safe_load((export / "config.yaml").read_text())["model_args"]
    model = ["--model", "qwen2_5_vl", "--model_args", f"pretrained={tiny_qwen},device_map=cpu,{pixels}"]
    flags = ["--device", "cpu", "--tasks", "trueink_train", "--gen_kwargs", "max_new_tokens=1"]
    results, log = evaluated(export, "trueink_train", *model, *flags)
    lines, samples = json_lines(log), trueink.open_dataset(FORMAT_1)
    assert [line["instance_id"] for line in lines] == [sample.record()["instance_id"] for sample in samples]
    assert all(line["filtered_resps"] in set("ABCDEF") for line in lines) and not results.get("annotation,none")
    scored = run("score", FORMAT_1, log, "--mode", "answer_only", "--split", "train", "--json")
    assert json.loads(scored.out)["overall"]["accuracy"] == pytest.approx(results["answer,none"])


def test_the_scorer_sees_a_whole_reply_with_its_thought(exported, private_caches):
    export = exported(FORMAT_1, "lmms-eval", "--thinking", "--mode", "answer_only")
    answer = trueink.open_dataset(FORMAT_1, "test")[0].record()["answer_gt"]["value"]
    reply = f"<think>Let me see.</think>\n\n{json.dumps({'answer': answer})}"
    results, _ = evaluated(export, "trueink_test", "--model", "dummy", "--model_args", f"response={reply}")
    assert [results[f"{name},none"] for name in ("score", "answer", "format", "parsed")] == [1] * 4
