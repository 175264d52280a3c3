"""`make bench`: measures every speed target in one run, and exits with 1 if one is missed."""

import argparse
import sys

import commands
import samples

from trueink.engine.registry import select

CORE_TASKS = (
    "light_source_label",
    "reference_distance_rank_label",
    "code_output_label",
    "intersection_nearest_label",
    "hole_fill_piece_label",
)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--task", action="append", help="a task, domain or glob (default: the five core tasks)")
parser.add_argument("--count", type=int, default=200, help="seeds for each task")
parser.add_argument("--seed", type=int, default=1000, help="the first seed")
parser.add_argument("--rows", type=int, default=2500, help="rows to build; 0 times no command")
parser.add_argument("--by-scene", action="store_true", help="a row for each scene, not each task")
options = parser.parse_args()

tasks = [entry.id for entry in select(options.task or CORE_TASKS)]
times = samples.measure(tasks, options.count, options.seed)
targets = samples.report(samples.by_scene(times) if options.by_scene else times)
if options.rows:
    targets += commands.building(tasks, options.rows) + commands.start_up(tasks)
met = [figure <= limit if sense == "at most" else figure >= limit for _, figure, sense, limit in targets]
print("\n| Target | Measured | Limit | Met |\n| --- | --- | --- | --- |")
for (name, figure, sense, limit), ok in zip(targets, met, strict=True):
    print(f"| {name} | {figure:.2f} | {sense} {limit} | {'yes' if ok else 'NO'} |")
sys.exit(not all(met))
