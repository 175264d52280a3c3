"""The wall time of whole commands: starting up, and building with one worker and with two."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import trueink

TRUEINK = (sys.executable, "-m", "trueink")


def seconds(*command, writes=False):
    with tempfile.TemporaryDirectory() as folder:
        out = ["--out", f"{folder}/out"] if writes else []
        start = time.perf_counter()
        subprocess.run([*map(str, command), *out], check=True, capture_output=True)
        return time.perf_counter() - start


def start_up(tasks):
    def median(*command, writes=False):
        return statistics.median(seconds(*command, writes=writes) for _ in range(5))

    cold = max(median(*TRUEINK, "sample", task, writes=True) for task in tasks)
    return [
        ("`import trueink`, seconds", median(sys.executable, "-c", "import trueink"), "at most", 0.3),
        ("`trueink --help`, seconds", median(*TRUEINK, "--help"), "at most", 0.3),
        ("`trueink list`, seconds", median(*TRUEINK, "list"), "at most", 0.3),
        ("`trueink sample`, the slowest task, seconds", cold, "at most", 1),
    ]


def building(tasks, rows):
    start = time.perf_counter()
    for row in range(rows):
        sample = trueink.generate(tasks[row % len(tasks)], 10**6 + row)
        sample.record(), sample.png()
    bare = time.perf_counter() - start
    command = [*TRUEINK, "build", "--count", rows, *(f"--task={task}" for task in tasks), "--workers"]
    one, two = (seconds(*command, workers, writes=True) for workers in (1, 2))
    print(f"\n{rows} rows on {os.cpu_count()} cores: {bare:.1f} s bare, {one:.1f} s by one worker, {two:.1f} s by two.")
    return [
        ("`build`, rows a second with two workers / with one", one / two, "at least", 1.8),
        ("`build` with one worker / bare samples", one / bare, "at most", 1.25),
    ]
