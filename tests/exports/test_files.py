import json
import resource

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support.command import run, run_apart
from support.stored import FIRST_SHARD, FORMAT_1, contents, copy_of_format_1, edit_row

import trueink
from trueink.records.sizing import capped_size


def export(out, *flags, folder=FORMAT_1):
    return run("export", folder, "--format", "files", "--out", out, *flags)


def lines(out, split="train"):
    return [json.loads(line) for line in (out / split / "metadata.jsonl").read_text().splitlines()]


def test_files_load_as_an_image_folder(tmp_path, load_dataset):
    out = tmp_path / "été"
    result = export(out)
    assert result.status == 0 and "Warning" not in result.err
    for splits in (load_dataset(out), load_dataset("imagefolder", data_dir=str(out))):
        assert splits.num_rows == {"train": 3, "test": 1}
        for row, sample in zip(splits["train"], trueink.open_dataset(FORMAT_1), strict=True):
            assert row["image"].tobytes() == sample.image().tobytes()
            assert (out / "train" / row["svg_path"]).read_text() == sample.svg
            assert json.loads(row["record"]) == sample.record()


def test_scale_frame_and_mode_reach_every_row_whatever_the_workers(tmp_path):
    flags = ("--scale", 1.5, "--frame", "unit1000_yx", "--mode", "answer_only")
    for workers in (1, 3):
        assert export(tmp_path / str(workers), *flags, "--workers", workers).status == 0
    assert contents(tmp_path / "1") == contents(tmp_path / "3")
    for line, sample in zip(lines(tmp_path / "3"), trueink.open_dataset(FORMAT_1), strict=True):
        record = sample.record(scale=1.5, frame="unit1000_yx")
        assert (tmp_path / "3/train" / line["file_name"]).read_bytes() == sample.png(scale=1.5)
        assert (json.loads(line["record"]), line["prompt"]) == (record, record["prompt_variants"]["answer_only"])
        assert json.loads(line["annotation"]) == record["annotation_gt"]["value"]


def test_max_pixels_carries_the_annotation_along_each_axis_and_warns_of_small_text(tmp_path):
    result = export(tmp_path, "--max-pixels", 300_000, "--multiple", 32)
    assert result.status == 0 and "below the legible size of 13 px in 4 of 4 rows" in result.err
    for line, sample in zip(lines(tmp_path), trueink.open_dataset(FORMAT_1), strict=True):
        stored, (width, height) = sample.record(), Image.open(tmp_path / "train" / line["file_name"]).size
        assert (width, height) == (line["width"], line["height"]) and f"{width}x{height}" in line["prompt"]
        assert width % 32 == height % 32 == 0 and 260_000 < width * height <= 300_000
        if stored["annotation_gt"]["type"] == "point_map":
            for role, (x, y) in stored["annotation_gt"]["value"].items():
                moved = [x * width / stored["width"], y * height / stored["height"]]
                assert json.loads(line["annotation"])[role] == pytest.approx(moved, abs=0.0051)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.integers(500, 1400), st.integers(500, 1400), st.integers(130_000, 3_000_000), st.sampled_from([1, 28, 32]))
def test_a_capped_size_fits_keeps_the_aspect_and_cannot_grow(width, height, cap, multiple):
    w, h = capped_size(width, height, cap, multiple)
    assert w % multiple == h % multiple == 0 and w * h <= cap and w <= width and h <= height
    assert abs(w / width - h / height) <= multiple / min(width, height)
    assert (w + multiple) * (h + multiple) > cap or w + multiple > width or h + multiple > height


def test_capped_sizes_that_are_plain_to_see():
    assert capped_size(1120, 896, 10**7, 28) == (1120, 896)
    assert capped_size(1120, 896, 560 * 448, 28) == (560, 448)
    assert capped_size(1000, 800, 10**7, 28) == (980, 784)
    assert capped_size(1120, 896, 401_408, 28) == (700, 560)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--scale", 0.2], "from 0.25"),
        (["--scale", "nan"], "from 0.25"),
        (["--scale", 100], "16,384 px a side and 128 megapixels"),
        (["--max-pixels", 1000], "limit of scale 0.25"),
        (["--max-pixels", 10**6, "--multiple", 5000], "--multiple 5000"),
        (["--scale", 1, "--max-pixels", 10**6], "Give one"),
        (["--multiple", 32], "only with --max-pixels"),
        (["--frame", "pixels"], "Did you mean 'pixel'?"),
        (["--mode", "answer"], "Unknown mode"),
        (["--format", "file"], "Did you mean 'files'?"),
    ],
)
def test_a_wrong_call_is_refused_before_any_work(tmp_path, flags, words):
    result = export(tmp_path / "out", *flags)
    assert result.status == 2 and words in result.err
    assert not any(tmp_path.iterdir())


def test_a_folder_in_use_is_refused_untouched(tmp_path, monkeypatch):
    folder = copy_of_format_1(tmp_path)
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    before = contents(tmp_path)
    for out in (tmp_path, folder / "files", "."):
        assert export(out, folder=folder).status == 2
    assert contents(tmp_path) == before


def test_a_strangers_svg_is_neither_drawn_nor_written(tmp_path):
    folder = copy_of_format_1(tmp_path)
    edit_row(folder, 1, lambda row: row.update(svg=row["svg"].replace("<path ", '<image href="x.png"/><path ', 1)))
    result = export(tmp_path / "out", folder=folder)
    assert result.status == 1 and f"{FIRST_SHARD}, row 1: Not an SVG" in result.err
    assert list(tmp_path.iterdir()) == [folder]


def test_a_file_that_cannot_grow_leaves_nothing(tmp_path):
    args = ("export", FORMAT_1, "--format", "files", "--out", tmp_path / "out")
    result = run_apart(*args, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)))
    assert result.status == 1 and "File too large" in result.err and "Traceback" not in result.err
    assert not any(tmp_path.iterdir())
