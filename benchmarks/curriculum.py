"""How many groups of tries a Curriculum wastes on a simulated learner, against even sampling. Nothing is drawn.

A group is wasted when its tries are all right or all wrong, since GRPO then has no advantage to learn from.
"""

import argparse
import math
import random
import statistics
from collections import deque

import trueink

# Only their number matters, since nothing is drawn.
TASKS = (
    "light_source_label",
    "reference_distance_rank_label",
    "code_output_label",
    "intersection_nearest_label",
    "hole_fill_piece_label",
)
TRIES = 8
GROUPS_A_STEP = 16
STEPS_LATE = 2
LEVELS = range(1, 6)
# What one group teaches at most, in levels.
LEARNING_RATE = 0.005


def wasted_share(use_curriculum, seed, slope=2.0, steps=200):
    """Each task has a skill, in levels. The odds of a right try fall by e**slope a level, give or take the sample."""
    rng, curriculum = random.Random(seed), trueink.Curriculum(TASKS, seed)
    skill = {task: rng.uniform(0, 4) for task in curriculum.levels()}
    on_the_way, wasted = deque(), 0
    for _ in range(steps):
        rewards = []
        for _ in range(GROUPS_A_STEP):
            source, _, level = curriculum._next_request()
            level = level if use_curriculum else rng.choice(LEVELS)
            chance = 1 / (1 + math.exp(slope * (level - skill[source.task]) + rng.gauss(0, 1)))
            tries = [float(rng.random() < chance) for _ in range(TRIES)]
            wasted += len(set(tries)) == 1
            skill[source.task] += LEARNING_RATE * 4 * statistics.fmean(tries) * (1 - statistics.fmean(tries))
            rewards.append(({"task": source.task, "level": level}, tries))
        on_the_way.append(rewards)
        if len(on_the_way) > STEPS_LATE:
            for record, tries in on_the_way.popleft():
                curriculum.update(record, tries)
    return wasted / (steps * GROUPS_A_STEP)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20, help="runs to average")
    seeds = range(parser.parse_args().seeds)
    print("| Slope | Even sampling | `Curriculum` |\n| --- | --- | --- |")
    for slope in (0.5, 1.0, 2.0):
        runs = [[wasted_share(use, seed, slope) for seed in seeds] for use in (False, True)]
        cells = [f"{statistics.fmean(shares):.1%} ± {statistics.stdev(shares):.1%}" for shares in runs]
        print(f"| {slope:g} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
