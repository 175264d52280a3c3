"""The CPU time of a whole sample by stage, interleaved with two references on the same SVG."""

import math
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import product
from multiprocessing import get_context

import numpy as np
import references

import trueink
from trueink.engine import generate as engine
from trueink.engine.collector import collector_paused
from trueink.engine.drawing import first_fair_drawing
from trueink.engine.request import checked_request

STAGES = ("generate", "svg", "record", "png")
WARM_UP = 200  # samples, enough to load every font


def measure(tasks, count, first_seed):
    """Milliseconds, by task and then by stage or reference, with an entry for each seed."""
    times = {task: defaultdict(list) for task in tasks}

    @contextmanager
    def timed(task, name):
        start = time.process_time()
        yield
        times[task][name].append(1000 * (time.process_time() - start))

    # Stock CairoSVG leaves cyclic garbage. In this process, collecting it would be charged to our samples.
    with ProcessPoolExecutor(1, get_context("fork")) as apart:
        apart.submit(references.measure, trueink.generate(tasks[0]).svg).result()
        for seed, task in product(range(math.ceil(WARM_UP / len(tasks))), tasks):
            trueink.generate(task, seed).png()
        for (index, seed), task in product(enumerate(range(first_seed, first_seed + count)), tasks):
            # The steps of `trueink.generate`, one by one.
            with collector_paused():
                with timed(task, "generate"):
                    request, rejections = checked_request(task, seed, 3, None), Counter()
                    drawing = first_fair_drawing(request, rejections)
                with timed(task, "svg"):
                    made = engine.made(request, drawing, rejections)
                with timed(task, "record"):
                    sample = engine.sample_of(made)
                    sample.record()
                    del drawing, made
            with timed(task, "png"):
                sample.png()
            for name, milliseconds in apart.submit(references.measure, sample.svg).result().items():
                times[task][name].append(milliseconds)
            if index % 10 == 0:
                for name, scale in (("png at 1x", 1), ("png at 4x", 4)):
                    with timed(task, name):
                        sample.png(scale)
    return {task: {name: np.array(values) for name, values in found.items()} for task, found in times.items()}


def by_scene(times):
    """The times of each scene's tasks together."""
    scenes = defaultdict(lambda: defaultdict(list))
    for task, found in times.items():
        for name, values in found.items():
            scenes[task.split("__")[1]][name].extend(values)
    return {scene: {name: np.array(values) for name, values in found.items()} for scene, found in scenes.items()}


def report(times):
    """Prints the table. Returns each target as (name, figure, "at most", limit)."""
    print("| Task | " + " | ".join(STAGES) + " | whole | stock | floor | whole / stock | p99 / median | 4× / 1× |")
    print("| --- " * 11 + "|")
    rows = {}
    for task, found in times.items():
        whole = sum(found[stage] for stage in STAGES)
        means = [*(found[stage].mean() for stage in STAGES), whole.mean(), found["stock"].mean(), found["floor"].mean()]
        tail, zoom = np.percentile(whole, 99) / np.median(whole), found["png at 4x"].mean() / found["png at 1x"].mean()
        rows[task] = [*means, means[4] / means[5], tail, zoom]
    table = np.array(list(rows.values()))
    mean = table.mean(axis=0)
    for task, row in (*rows.items(), ("mean", [*mean[:7], mean[4] / mean[5]])):
        cells = [f"{value:.1f}" for value in row[:7]] + [f"{value:.2f}" for value in row[7:]]
        print(f"| {task.rpartition('__')[2]} | " + " | ".join(cells + [""] * (10 - len(cells))) + " |")
    return [
        ("Whole sample / stock, all tasks together", mean[4] / mean[5], "at most", 0.4),
        ("Whole sample / stock, the worst task", table[:, 7].max(), "at most", 0.7),
        ("99th percentile / median, the worst task", table[:, 8].max(), "at most", 4),
        ("4× raster / 1× raster, the worst task", table[:, 9].max(), "at most", 16),
    ]
