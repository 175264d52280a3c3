"""Small datasets for tests: building them, reading their rows, and planting faults in them."""

import hashlib
import json
import shutil
import subprocess
import time
from pathlib import Path

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
from support.command import COMMAND, run

TASK = "task_symbolic__radial_code_wheel__code_output_label"
OTHER_TASK = "task_symbolic__radial_code_wheel__output_code_match_label"
CHEAP_TASK = "task_puzzles__polyomino_assembly__hole_fill_piece_label"
FORMAT_1 = Path(__file__).parents[1] / "dataset" / "format_1"
FIRST_SHARD = "data/train-00000.parquet"


def built(out, *args):
    result = run("build", *args, "--out", out)
    assert result.status == 0, result.err
    return out


def copy_of_format_1(tmp_path):
    return Path(shutil.copytree(FORMAT_1, tmp_path / "stored"))


def shards(folder):
    return sorted((folder / "data").glob("*.parquet"))


def column(folder, name):
    return [value for file in shards(folder) for value in pq.read_table(file, columns=[name])[name].to_pylist()]


def contents(folder):
    """The hash of every file under a folder, hidden ones too."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


def times(paths):
    return {path: path.stat().st_mtime_ns for path in paths}


def edit_manifest(folder, change):
    manifest = json.loads((folder / "manifest.json").read_text())
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


def bless(folder, shard):
    """Makes the manifest agree with a shard as it now is."""
    data = (folder / shard).read_bytes()

    def change(manifest):
        (entry,) = (s for split in manifest["splits"].values() for s in split["shards"] if s["path"] == shard)
        entry.update(bytes=len(data), sha256=hashlib.sha256(data).hexdigest())

    edit_manifest(folder, change)


def edit_row(folder, number, change, shard=FIRST_SHARD):
    """Changes one row, its record as a dict, and mends the checksum, so that only the row can give it away."""
    table = pq.read_table(folder / shard)
    rows = table.to_pylist()
    row = rows[number]
    row["record"] = json.loads(row["record"])
    change(row)
    if isinstance(row["record"], dict):
        row["record"] = json.dumps(row["record"])
    pq.write_table(pa.Table.from_pylist(rows, table.schema), folder / shard)
    bless(folder, shard)


def flip_a_byte(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 3] ^= 0xFF
    file.write_bytes(data)


def start(*args):
    """The command in a process group of its own, as a shell would start it."""
    command = [*COMMAND, *map(str, args)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, process_group=0)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
