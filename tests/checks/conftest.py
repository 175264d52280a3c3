"""A tiny task in which tests plant faults: which of four discs has a dot on it?"""

from dataclasses import dataclass, field, replace
from typing import Annotated

import pytest

from trueink.engine import registry
from trueink.legacy.entry import OldEntry
from trueink.legacy.shortcuts import Shortcuts, extremes
from trueink.legacy.task import Question, Solution, Task, only
from trueink.legacy.vocabulary import Axis, FourLetters, TaskParams, queries
from trueink.picture import Box, Outline, path

LETTERS = "ABCD"


class Params(TaskParams):
    answer: FourLetters
    query_id: Annotated[str, queries("first", "second")]
    texture: Annotated[str, Axis("The page.", ("plain",))]
    dot_radius: Annotated[int, Axis("The dot's size.", range(2, 5))]


def discs(picture):
    return {disc.facts["label"]: disc for disc in picture.find("disc")}


def features(case):
    return {letter: [disc.box.width, disc.paint.width] for letter, disc in discs(case.picture).items()}


def solve(picture):
    dotted = only((disc for disc in discs(picture).values() if disc.box.contains(picture["dot"].box)), "dotted disc")
    return Solution(dotted.facts["label"], dotted)


@dataclass
class Toy:
    """`disc` gives a disc's radius and stroke, and may leak whether it is the answer; `order` may leak its place."""

    id = "task_toy__discs__dotted_label"
    # It stands in for three modules: the task's, its scene's and its shortcuts'.
    __package__ = "trueink.tasks.symbolic.radial_code_wheel"
    VERSION = 1
    disc: object = lambda rng, is_answer: (rng.uniform(10, 20), rng.uniform(1, 3))
    order: object = lambda rng, params: rng.shuffled(LETTERS)
    wander: int = 200
    title: str = "DISCS E"
    title_size: int = 13
    title_fill: str = ""
    params: type = Params
    solve: object = solve
    version: int = 1
    SHORTCUTS: dict = field(
        default_factory=lambda: {
            "dotted_label": Shortcuts(
                extremes("width", lambda case: {k: row[0] for k, row in features(case).items()}), features, discs
            )
        }
    )

    def build(self, rng, params, style):
        top = 60 + rng.randint(0, self.wander)
        centres = {letter: (40 + 60 * slot, top) for slot, letter in enumerate(self.order(rng, params))}
        elements = [style.text(self.title, (130, 16), self.title_size, "title", self.title_fill, id="title")]
        for letter, centre in centres.items():
            radius, stroke = self.disc(rng, letter == params.answer)
            outline = Outline.ellipse(centre, radius)
            elements.append(path(outline, style.theme.card, style.theme.ink, stroke, id=f"disc-{letter}", label=letter))
        elements.append(path(Outline.ellipse(centres[params.answer], params.dot_radius), style.theme.ink, id="dot"))
        return Question(style.page(Box(0, 0, 260, 300), elements), overlaps=["dot"])

    @property
    def TASK(self):
        return Task(self.params, self.build, self.solve, "option_letter", "bbox", self.version)

    def declare(self, **changes):
        self.SHORTCUTS["dotted_label"] = replace(self.SHORTCUTS["dotted_label"], **changes)


@pytest.fixture
def toy(monkeypatch):
    """The toy, registered as the only task. It borrows the wheel's wording."""
    made, wheel = Toy(), registry.find("code_output_label")
    query = wheel.wording.queries["single"].model_copy(update={"solution": "It is {answer}."})

    class ToyEntry(OldEntry):
        bundle = wheel.bundle
        wording = wheel.wording.model_copy(update={"queries": {"first": query, "second": query}})

        def module(self, name):
            return made

    made.entries = {made.id: ToyEntry("toy", "discs", "dotted_label")}
    made.real_entries = registry._entries()
    monkeypatch.setattr(registry, "_entries", lambda: made.entries)
    return made
