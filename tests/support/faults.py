"""Plants a fault in a real task, to show that the engine refuses it."""

from dataclasses import replace
from importlib import import_module

from trueink.engine import registry


def with_task(monkeypatch, task, **changes):
    """For this test, the task has these fields."""
    entry = registry.find(task)
    module = import_module(f"trueink.tasks.{entry.domain}.{entry.scene}.{entry.module_name}")
    monkeypatch.setattr(module, entry.name.upper(), replace(entry.task, **changes))


def with_drawing(monkeypatch, task, wrong):
    """For this test, the task is drawn by `wrong(draw, content, look)`, where `draw` is the scene's own."""
    scene = registry.find(task).task.scene
    with_task(monkeypatch, task, scene=replace(scene, draw=lambda content, look: wrong(scene.draw, content, look)))


def altered(picture, change):
    """The picture with `change` applied to every element, the innermost first. It may return None to remove one."""

    def each(elements):
        inner = [replace(e, children=each(e.children)) if e.children else e for e in elements]
        return tuple(changed for element in inner if (changed := change(element)) is not None)

    return replace(picture, elements=each(picture.elements))
