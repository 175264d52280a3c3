import json
import multiprocessing
import os
import pickle
from concurrent.futures import ProcessPoolExecutor
from operator import getitem

import numpy as np
import pytest
from support.command import run
from support.stored import FIRST_SHARD, FORMAT_1, bless, copy_of_format_1, edit_manifest, edit_row, flip_a_byte

import trueink
from trueink.dataset.storage.reading import records, split_sizes


def test_the_kept_dataset_of_format_1_opens_whole_and_is_valid(load_dataset):
    assert split_sizes(FORMAT_1) == {"train": 3, "test": 1}
    assert load_dataset(FORMAT_1).num_rows == {"train": 3, "test": 1}
    found = []
    for split in ("train", "test"):
        for index, sample in enumerate(trueink.open_dataset(FORMAT_1, split)):
            found.append((split, index, sample.record()))
            record = sample.record(scale=0.5, frame="unit1000")
            assert sample.image(scale=0.5).size == (record["width"], record["height"])
            reply = json.dumps({"answer": record["answer_gt"]["value"], "annotation": record["annotation_gt"]["value"]})
            assert trueink.score(reply, record)["score"] == 1
    assert len(found) == 4 and list(records(FORMAT_1)) == found
    assert run("validate", FORMAT_1).status == 0


def test_a_split_is_a_sequence():
    samples = trueink.open_dataset(str(FORMAT_1))
    listed = list(samples)
    assert len(samples) == len(set(listed)) == 3
    assert [samples[-1], samples[np.int64(1)], samples[-3]] == samples[::-1] == listed[::-1]
    for index in (3, -4):
        with pytest.raises(IndexError):
            samples[index]
    assert len(pickle.dumps(samples)) < 5000


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_datasets_and_streams_work_in_worker_processes(method):
    samples, fresh = trueink.open_dataset(FORMAT_1), trueink.stream("code_output_label")
    first, _ = samples[0], next(fresh)
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        assert list(pool.map(getitem, [samples] * 2, [0, 2])) == [first, samples[2]]
        assert pool.submit(next, fresh).result() == next(fresh)


def test_wrong_names_are_usage_errors(tmp_path):
    with pytest.raises(trueink.UsageError, match="Did you mean 'test'"):
        trueink.open_dataset(FORMAT_1, "tset")
    for path in (tmp_path, tmp_path / "none", None):
        with pytest.raises(trueink.UsageError, match="dataset"):
            trueink.open_dataset(path)


def first_shard(**fields):
    return lambda folder: edit_manifest(folder, lambda it: it["splits"]["train"]["shards"][0].update(fields))


def linked_outside(folder):
    (folder / FIRST_SHARD).rename(folder.parent / "outside")
    (folder / FIRST_SHARD).symlink_to(folder.parent / "outside")


def replaced_by(data):
    def harm(folder):
        (folder / FIRST_SHARD).write_bytes(data(folder))
        bless(folder, FIRST_SHARD)

    return harm


def in_row(change):
    return lambda folder: edit_row(folder, 1, change)


ROW = f"{FIRST_SHARD}, row 1: "
HARMS = {
    "unknown format version 2": lambda folder: edit_manifest(folder, lambda it: it.update(format_version=2)),
    "not valid JSON": lambda folder: os.truncate(folder / "manifest.json", 50),
    "splits": lambda folder: edit_manifest(folder, lambda it: it.pop("splits")),
    "'../outside' is not of the form": first_shard(path="../outside"),
    "lists a shard twice": first_shard(path="data/train-00001.parquet"),
    "not the sum": first_shard(rows=7),
    "leads outside": linked_outside,
    f"{FIRST_SHARD} is missing": lambda folder: (folder / FIRST_SHARD).unlink(),
    f"{FIRST_SHARD} is truncated": lambda folder: os.truncate(folder / FIRST_SHARD, 1000),
    f"{FIRST_SHARD} is damaged": lambda folder: flip_a_byte(folder / FIRST_SHARD),
    f"{FIRST_SHARD} is damaged or truncated": replaced_by(lambda folder: b"not Parquet"),
    f"{FIRST_SHARD} has 1 rows": replaced_by(lambda folder: (folder / "data/test-00000.parquet").read_bytes()),
    f"{ROW}The column svg is empty": in_row(lambda row: row.update(svg=None)),
    f"{ROW}The record is damaged: Expecting": in_row(lambda row: row.update(record="{")),
    f"{ROW}The record is damaged: 'level'": in_row(lambda row: row["record"].update(level="3")),
    f"{ROW}The record is damaged: it lacks 'query_spec'": in_row(lambda row: row["record"]["trace"].pop("query_spec")),
    f"{ROW}The record has the unknown format": in_row(lambda row: row["record"]["versions"].update(record_format=2)),
    f"{ROW}The record is not in the pixels": in_row(lambda row: row["record"].update(width=5)),
}


@pytest.mark.parametrize("words", HARMS)
def test_damage_gets_a_clear_error_from_every_reader(tmp_path, words):
    folder = copy_of_format_1(tmp_path)
    HARMS[words](folder)
    for read in (list, lambda samples: samples[1]):
        with pytest.raises(trueink.DataError) as error:
            read(trueink.open_dataset(folder))
        assert words in str(error.value)
    for command in (["validate"], ["export", "--format", "files", "--out", tmp_path / "files"]):
        result = run(*command, folder, "--workers", 1)
        assert result.status == 1 and words in result.out + result.err
    assert not list(tmp_path.glob("*files*"))
