"""A sample at a capped size, and as a PDF."""

import io
import json

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from support.command import run
from support.exported import exported, json_lines
from support.stored import FORMAT_1

import trueink


def test_a_capped_sample_is_the_capped_export(tmp_path):
    out, sample = exported("files", tmp_path, "--max-pixels", 401_408), trueink.open_dataset(FORMAT_1)[0]
    line, size = json_lines(out / "train/metadata.jsonl")[0], {"max_pixels": 401_408, "multiple": 28}
    assert sample.record(**size) == sample.record(max_pixels=401_408) == json.loads(line["record"])
    for image in (Image.open(io.BytesIO(sample.png(**size))), sample.image(**size)):
        assert image.tobytes() == Image.open(out / "train" / line["file_name"]).tobytes()
    assert sample.mask("background", **size).shape == (line["height"], line["width"])


@pytest.mark.parametrize(
    ("size", "words"),
    [
        ({"scale": 2, "max_pixels": 10**6}, "^scale and max_pixels"),
        ({"multiple": 28}, "^multiple works only with max_pixels"),
        ({"max_pixels": 100}, "^max_pixels 100 .* at least"),
        ({"max_pixels": "many"}, "^max_pixels must be a whole number"),
    ],
)
def test_a_wrong_size_is_refused_in_pythons_names(size, words):
    with pytest.raises(trueink.UsageError, match=words):
        trueink.open_dataset(FORMAT_1)[0].png(**size)


def test_a_pdf_is_the_picture_as_vectors():
    sample = trueink.generate("light_source_label", seed=1, level=1)
    pdf, image = sample.pdf(), sample.image()
    (page,) = pypdfium2.PdfDocument(pdf)
    assert page.get_size() == (image.width * 0.75, image.height * 0.75)
    assert pypdfium2.raw.FPDF_PAGEOBJ_IMAGE not in {each.type for each in page.get_objects()}
    drawn = page.render(scale=4 / 3).to_pil().convert("RGB").crop((0, 0, *image.size))
    assert (np.abs(np.array(drawn, dtype=int) - np.array(image)).max(axis=2) > 48).mean() < 0.01
    assert pdf == sample.pdf()


def test_the_command_keeps_its_pdf_current_and_replaces_no_other(tmp_path):
    def sample(seed, *flags):
        return run("sample", "light_source_label", "--seed", seed, "--out", tmp_path, *flags).status

    pdf = tmp_path / "sample.pdf"
    assert sample(1) == 0 and not pdf.exists()
    for seed, flags in ((1, ["--pdf"]), (2, [])):
        assert sample(seed, *flags) == 0
        assert pdf.read_bytes() == trueink.generate("light_source_label", seed=seed).pdf()
    pdf.write_text("theirs")
    assert (sample(3, "--pdf"), sample(3), pdf.read_text()) == (2, 0, "theirs")
