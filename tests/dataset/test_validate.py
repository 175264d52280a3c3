import io
import json
import shutil

import pyarrow.parquet as pq
import pytest
from PIL import Image, ImageChops, ImageDraw
from support.command import run
from support.stored import FIRST_SHARD, copy_of_format_1, edit_manifest, edit_row, flip_a_byte


def repainted(change):
    def harm(row):
        image, saved = Image.open(io.BytesIO(row["image"]["bytes"])), io.BytesIO()
        (change(image) or image).save(saved, "PNG", compress_level=1)
        row["image"]["bytes"] = saved.getvalue()

    return harm


def moved_point(row):
    assert row["record"]["annotation_gt"]["type"] == "point"
    row["record"]["annotation_gt"]["value"][0] += 0.5


def other_witness(row):
    record = row["record"]
    record["witness_ids"] = min(set(record["trace"]["render_map"]["item_bboxes_px"]) - {record["witness_ids"]})


def in_svg(old, new):
    return lambda row: row.update(svg=row["svg"].replace(old, new, 1))


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (moved_point, "annotation does not follow"),
        (other_witness, "annotation does not follow"),
        (lambda row: row["record"].update(witness_ids="nothing"), "no element 'nothing'"),
        (lambda row: row["record"].update(witness_ids={}), "record is damaged"),
        (lambda row: row["record"]["trace"]["execution_trace"].update(answer="Z"), "answer is not"),
        (lambda row: row.update(answer="Z"), "column answer differs"),
        (in_svg("<path ", '<path data-more="1" '), "instance_id"),
        (in_svg("<path ", "<script/><path "), "<script> is not allowed"),
        (in_svg("<path ", " " * 2**23 + "<path "), "limit of 8 MB"),
        (repainted(lambda image: ImageDraw.Draw(image).point((5, 5), "#ff00ff")), "PNG does not match"),
        (repainted(lambda image: ImageChops.offset(image, 1, 0)), "PNG does not match"),
        (repainted(lambda image: image.point(lambda value: value ^ 8)), "PNG does not match"),
        (repainted(lambda image: image.resize((50, 40))), "50×40"),
        (lambda row: row["image"].update(bytes=row["image"]["bytes"][:999]), "PNG is damaged"),
    ],
)
def test_a_planted_fault_is_named_by_shard_and_row(tmp_path, harm, words):
    folder = copy_of_format_1(tmp_path)
    edit_row(folder, 1, harm)
    result = run("validate", folder, "--workers", 1)
    assert result.status == 1 and "with 1 fault:" in result.out
    assert result.out.startswith(f"{FIRST_SHARD}, row 1: ") and words in result.out


def test_another_encoder_slight_shading_and_old_versions_are_valid(tmp_path):
    folder = copy_of_format_1(tmp_path)
    edit_row(folder, 0, repainted(lambda image: image.point(lambda value: value ^ 1)))

    def from_a_task_since_changed(row):
        row["record"]["versions"].update(task=0, kit=0, package="0.0.1")

    edit_row(folder, 1, from_a_task_since_changed)
    edit_manifest(folder, lambda manifest: manifest.update(versions={"task_gone": {"task": 0}}, added_later=1))
    result = run("validate", folder)
    assert (result.status, result.out) == (0, "No content repeats.\nValid: 4 rows in 3 shards.\n")


def test_every_bad_shard_is_listed_and_so_is_a_stray_one(tmp_path):
    folder = copy_of_format_1(tmp_path)
    shutil.copy(folder / FIRST_SHARD, folder / "data/train-00007.parquet")
    for shard in (FIRST_SHARD, "data/test-00000.parquet"):
        flip_a_byte(folder / shard)
    result = run("validate", folder, "--workers", 2)
    assert result.status == 1 and result.out.count("does not match its checksum") == 2
    assert f"{FIRST_SHARD} is damaged in rows 0 to 1" in result.out
    assert "data/train-00007.parquet is not in the manifest" in result.out


def test_repeats_are_reported_within_and_across_splits(tmp_path):
    folder = copy_of_format_1(tmp_path)
    original = pq.read_table(folder / FIRST_SHARD).to_pylist()[1]
    for shard in ("data/train-00001.parquet", "data/test-00000.parquet"):
        edit_row(folder, 0, lambda row: row.update(original), shard)
    assert "Repeated content: 1 within splits, 1 across splits." in run("validate", folder).out
    report = json.loads(run("validate", folder, "--json").out)
    places = ["data/test-00000.parquet, row 0", f"{FIRST_SHARD}, row 1", "data/train-00001.parquet, row 0"]
    assert report["valid"] and report["repeats"] == {"within_splits": 1, "across_splits": 1, "examples": [places]}


def test_one_puzzle_in_two_pictures_is_a_repeat_unless_it_is_a_restyled_twin(tmp_path):
    folder = copy_of_format_1(tmp_path)
    edit_row(folder, 0, lambda row: row["record"].update(content_id="same"))
    edit_row(folder, 1, lambda row: row["record"].update(content_id="same", twin="restyled"))
    assert "No content repeats." in run("validate", folder, "--workers", 1).out
    edit_row(folder, 0, lambda row: row["record"].update(content_id="same"), "data/test-00000.parquet")
    assert "0 within splits, 1 across splits." in run("validate", folder, "--workers", 1).out


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda manifest: manifest.update(recipe={}), "manifest.json has a damaged recipe"),
        (lambda manifest: manifest["recipe"].update(tasks=[]), "damaged recipe: 'tasks'"),
        (lambda manifest: manifest["recipe"].update(splits={"train": 3}), "but its recipe asks for {'train': 3}"),
        (lambda manifest: manifest.update(versions={}), "lacks the versions"),
        (lambda manifest: manifest["recipe"]["tasks"].pop(), "train-00001.parquet, row 0: The manifest's recipe"),
        (lambda manifest: manifest["recipe"]["tasks"][0].update(levels=[2]), "in train at level 1"),
        (lambda manifest: manifest["recipe"]["tasks"][0].update(splits=["train"]), "in test at level 1"),
        (lambda manifest: manifest["recipe"]["tasks"][0].update(params={"theme": "snow"}), "parameters {}"),
        (lambda manifest: manifest["recipe"]["tasks"][0].update(params={"theme": {}}), "damaged recipe"),
    ],
)
def test_a_manifest_whose_recipe_does_not_describe_the_rows_is_a_fault(tmp_path, harm, words):
    folder = copy_of_format_1(tmp_path)
    edit_manifest(folder, harm)
    result = run("validate", folder, "--workers", 1)
    assert result.status == 1 and words in result.out
