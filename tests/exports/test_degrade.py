import io
import json

import numpy as np
import pytest
from PIL import Image
from support.command import run
from support.exported import exported, json_lines
from support.stored import FORMAT_1, contents

import trueink
from trueink.records.degrade import parsed_degradation


def degraded(how, pixels, instance_id="a"):
    png = parsed_degradation(how).applied(Image.fromarray(pixels).convert("RGB"), instance_id)
    return np.array(Image.open(io.BytesIO(png)), dtype=float)


def test_it_is_seeded_and_recorded_and_changes_only_the_images(tmp_path):
    flags = ("--scale", 0.3, "--degrade", "JPEG = 30, blur=1.5,", "--degrade", "noise=8")
    one, two = (exported("files", tmp_path / str(workers), *flags, "--workers", workers) for workers in (1, 2))
    assert contents(one) == contents(two)
    assert "--degrade blur=1.5,noise=8,jpeg=30,seed=0" in (one / "README.md").read_text()
    for line, sample in zip(json_lines(one / "train/metadata.jsonl"), trueink.open_dataset(FORMAT_1), strict=True):
        said = {"degrade": {"blur": 1.5, "noise": 8, "jpeg": 30, "seed": 0}}
        assert json.loads(line["record"]) == sample.record(0.3) | said
        change = np.array(Image.open(one / "train" / line["file_name"]), dtype=float) - np.array(sample.image(0.3))
        assert 1 < np.abs(change).mean() < 25


@pytest.mark.parametrize("how", ["blur=1.5", "blur=4", "jpeg=30", "jpeg=30,blur=1.5,noise=8"])
def test_no_pixel_moves(how):
    pixels = np.full((90, 100), 40, dtype=np.uint8)
    pixels[21:62, 35:78] = 220
    after = degraded(how, pixels).mean(axis=2)
    assert np.abs(after - pixels).max() > 5
    assert np.argwhere(after > 130).mean(axis=0) == pytest.approx(np.argwhere(pixels > 130).mean(axis=0), abs=0.1)


def test_noise_has_its_size_and_differs_by_seed_and_by_row():
    grey = np.full((300, 50), 128, dtype=np.uint8)
    noisy = degraded("noise=8", grey)
    assert (noisy.mean(), noisy.std()) == pytest.approx((128, 8), abs=0.2)
    assert np.array_equal(noisy, degraded("noise=8,seed=0", grey))
    assert not np.array_equal(noisy, degraded("noise=8,seed=1", grey))
    assert not np.array_equal(noisy, degraded("noise=8", grey, "b"))


@pytest.mark.parametrize(
    ("how", "words"),
    [
        ("jpg=30", "Did you mean 'jpeg'?"),
        ("blur", "needs a value"),
        ("", "needs blur, noise or jpeg"),
        ("seed=1", "needs blur, noise or jpeg"),
        ("blur=1,blur=2", "twice"),
        ("blur=nan", "from 0 to 50"),
        ("noise=-1", "from 0 to 255"),
        ("jpeg=30.5", "a whole number from 1 to 100"),
        ("jpeg=low", "not 'low'"),
    ],
)
def test_a_wrong_setting_is_refused(how, words, tmp_path):
    result = run("export", FORMAT_1, "--format", "files", "--out", tmp_path / "out", "--degrade", how)
    assert result.status == 2 and words in result.err and not any(tmp_path.iterdir())
