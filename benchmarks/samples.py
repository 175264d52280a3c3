"""The CPU time of a whole sample by stage, interleaved with two references on the same SVG."""

import math
import time
from collections import Counter, defaultdict
from contextlib import contextmanager

import cairocffi
import cairosvg
import numpy as np
from cairosvg.parser import Tree
from cairosvg.surface import PNGSurface
from isal import isal_zlib

import trueink
from trueink.engine import generate as engine
from trueink.engine.collector import collector_paused
from trueink.engine.drawing import first_fair_drawing
from trueink.engine.request import checked_request

STAGES = ("generate", "svg", "record", "png")
WARM_UP = 200  # samples, enough to load every font


class Recorder(PNGSurface):
    """Keeps cairo's drawing calls, so that they can be replayed with no Python in between."""

    def _create_surface(self, width, height):
        return cairocffi.RecordingSurface(cairocffi.CONTENT_COLOR_ALPHA, (0, 0, width, height)), width, height


def paint_and_deflate(recording):
    width, height = int(recording.width), int(recording.height)
    surface = cairocffi.ImageSurface(cairocffi.FORMAT_ARGB32, width, height)
    context = cairocffi.Context(surface)
    context.set_source_surface(recording.cairo)
    context.paint()
    isal_zlib.compress(memoryview(surface.get_data())[: width * height * 3], 1)


def measure(tasks, count, first_seed):
    """Milliseconds, by task and then by stage or reference, with an entry for each seed."""
    times = {task: defaultdict(list) for task in tasks}

    @contextmanager
    def timed(task, name):
        start = time.process_time()
        yield
        times[task][name].append(1000 * (time.process_time() - start))

    for seed in range(math.ceil(WARM_UP / len(tasks))):
        for task in tasks:
            trueink.generate(task, seed).png()
    for index, seed in enumerate(range(first_seed, first_seed + count)):
        for task in tasks:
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
            svg = sample.svg
            with timed(task, "png"):
                sample.png()
            with timed(task, "stock"):
                cairosvg.svg2png(svg.encode())
            recording = Recorder(Tree(bytestring=svg.encode()), None, 96)
            with timed(task, "floor"):
                paint_and_deflate(recording)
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
