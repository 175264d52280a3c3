"""The tasks on which to run a costly check of what a whole scene shares, such as its drawing."""

import os
from itertools import groupby

import pytest

from trueink.engine import registry

SCENES = [list(tasks) for _, tasks in groupby(registry.select(None), lambda entry: entry.scene)]
# `make audit` sets EVERY_TASK.
STAND_INS = [entry for tasks in SCENES for entry in (tasks if os.environ.get("EVERY_TASK") else tasks[-1:])]


def over(entries):
    return pytest.mark.parametrize("entry", list(entries), ids=lambda entry: f"{entry.scene}-{entry.name}")


every_task, a_task_of_every_scene = over(registry.select(None)), over(STAND_INS)
every_scene = pytest.mark.parametrize("tasks", SCENES, ids=lambda tasks: tasks[0].scene)
