"""What the tests of scenes with cubes share: undrawn puzzles, planted faults, and sight lines traced in small steps."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles


def undrawn(task, levels=(1, 3, 5), seeds=range(4)):
    return [next(puzzles(checked_request(task, seed, level, {}), Counter())) for level in levels for seed in seeds]


def assert_refused(monkeypatch, task, wrong, level=2):
    with_drawing(monkeypatch, task, wrong)
    for seed in range(2):
        with pytest.raises(trueink.GenerationError, match="does not show its content"):
            trueink.generate(task, seed, level)


def drawn_with(**changes):
    """A fault: each named field of the content is replaced by a function of the content."""
    return lambda draw, content, look: draw(replace(content, **{k: f(content) for k, f in changes.items()}), look)


def with_children(id, change):
    """A fault: the group with this id has its children changed."""

    def changed(each):
        return replace(each, children=tuple(change(each.children))) if each.id == id else each

    return lambda draw, content, look: altered(draw(content, look), changed)


def without_its_last_face(children):
    last = [child for child in children if child.id.startswith("face")][-1]
    return [child for child in children if child is not last]


def relettered(things):
    letters = sorted(things)
    return dict(zip(letters[1:] + letters[:1], map(things.get, letters), strict=True))


def in_sight(points, cells, yaw, pitch):
    """For each point, whether the line from it to the viewer misses every cube."""
    a, p = np.radians([yaw, pitch])
    way = np.array([np.cos(p) * np.cos(a), np.cos(p) * np.sin(a), np.sin(p)])
    solid = np.zeros((32, 32, 32), dtype=bool)
    solid[tuple(np.transpose(list(cells)))] = True
    passed = (np.asarray(points)[:, None] + np.arange(0.02, 12, 0.06)[:, None] * way).astype(int)
    return ~solid[passed[..., 0], passed[..., 1], passed[..., 2]].any(axis=1)
