"""A tiny scene in which tests plant faults: four lettered discs, one of which has a dot on it."""

import math
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from trueink.authoring import (
    Axis,
    Letter,
    Reading,
    Scene,
    Shortcut,
    Solution,
    Step,
    Task,
    TaskParams,
    least,
    most,
    only,
)
from trueink.engine import registry
from trueink.engine.entry import Entry
from trueink.picture import Box, Outline, path
from trueink.wording.bundles import Bundle

LETTERS = "ABCD"
_QUERY = {"variants": ["Which has the dot?", "Which is dotted?", "Where is the dot?"]}
BUNDLE = Bundle.model_validate(
    {
        "bundle_id": "toy_discs_v1",
        "version": 1,
        "scenes": {"discs": ["Here are discs.", "Four discs are shown.", "Look at the discs."]},
        "steps": {"dot": "The dot is on the disc at {disc:box}."},
        "tasks": {
            "dotted_label": {
                "scene_key": "discs",
                "answer_hint": "its letter",
                "annotation_hint": "that disc",
                "queries": {"first": _QUERY, "second": _QUERY},
            }
        },
    }
)


class Params(TaskParams):
    texture: Annotated[str, Axis("The page.", ("plain",), look=True)]
    dot_radius: Annotated[int, Axis("The dot's size.", range(2, 5), look=True)]


class Disc(NamedTuple):
    letter: str
    radius: float
    stroke: float
    dotted: bool


class Discs(NamedTuple):
    top: int
    discs: tuple[Disc, ...]


def read(ink):
    found, places = [], {}
    dots = ink.all("dot")
    for disc, label in zip(ink.all("disc"), ink.all("label"), strict=True):
        dotted = any(disc.box.contains(dot.box) for dot in dots)
        found.append(Disc(label.text, (disc.box.width - disc.paint.width) / 2, disc.paint.width, dotted))
        places[f"disc-{label.text}"] = disc
    return Reading(Discs(round(disc.centre[1]), tuple(found)), places)


def edits(content, rng):
    for letter in rng.shuffled(LETTERS):
        yield content._replace(discs=tuple(disc._replace(dotted=disc.letter == letter) for disc in content.discs))


def solve(seen):
    letter = only((disc.letter for disc in seen.discs if disc.dotted), "dotted disc")
    options = {disc.letter: f"disc-{disc.letter}" for disc in seen.discs}
    return Solution(letter, options[letter], [Step("dot", disc=options[letter])], options=options)


def features(seen):
    return {disc.letter: [disc.radius, disc.stroke] for disc in seen.discs}


SHORTCUTS = (
    Shortcut("the widest", lambda seen: most({disc.letter: disc.radius for disc in seen.discs})),
    Shortcut("the nearest to 15", lambda seen: least({d.letter: math.fabs(d.radius - 15) for d in seen.discs})),
)


@dataclass
class Toy:
    """`disc` gives a disc's radius and stroke, and may leak whether it is the answer; `order` may leak its place.

    `scene_changes` and `task_changes` replace fields of the scene and the task.
    """

    id = "task_toy__discs__dotted_label"
    VERSION = 1
    disc: object = lambda rng, is_answer: (rng.uniform(10, 20), rng.uniform(1, 3))
    order: object = lambda rng, answer: rng.shuffled(LETTERS)
    wander: int = 190
    title: str = "DISCS E"
    title_size: int = 13
    title_fill: str = ""
    params: type = Params
    solve: object = solve
    version: int = 1

    def __post_init__(self):
        self.scene_changes, self.task_changes, self._made = {}, {}, (None, None)

    def propose(self, rng, params, aim):
        top = 60 + rng.randint(0, self.wander)
        sizes = {letter: self.disc(rng, letter == aim) for letter in self.order(rng, aim)}
        discs = [Disc(letter, round(r, 1), round(s, 1), letter == aim) for letter, (r, s) in sizes.items()]
        return Discs(top, tuple(discs)), {}

    def draw(self, content, look):
        elements = [look.text(self.title, (130, 16), self.title_size, "title", self.title_fill, id="title")]
        for slot, disc in enumerate(content.discs):
            at, ink = (40 + 60 * slot, content.top), look.theme.ink
            outline = Outline.ellipse(at, disc.radius)
            elements.append(
                path(outline, look.theme.card, ink, disc.stroke, id=f"disc-{disc.letter}", label=disc.letter)
            )
            elements.append(look.text(disc.letter, (at[0], 289), 13, "label", id=f"label-{disc.letter}"))
            if disc.dotted:
                elements.append(path(Outline.ellipse(at, look.choices["dot_radius"]), ink, id="dot"))
        return look.page(Box(0, 0, 260, 300), elements)

    @property
    def task(self):
        """Made afresh whenever a test has turned a knob."""
        knobs = (self.params, self.solve, self.version, self.VERSION, dict(self.scene_changes), dict(self.task_changes))
        if self._made[0] != knobs:
            scene = Scene(
                version=self.VERSION, params=self.params, draw=self.draw, read=read, edits=edits, overlaps=["dot"]
            )
            task = Task(
                replace(scene, **self.scene_changes),
                "Which disc has a dot?",
                self.solve,
                answer=Letter(LETTERS, param="answer"),
                annotation="bbox",
                queries=("first", "second"),
                propose=self.propose,
                shortcuts=SHORTCUTS,
                features=features,
                version=self.version,
            )
            self._made = knobs, replace(task, **self.task_changes)
        return self._made[1]


class ToyEntry(Entry):
    toy = None
    bundle = property(lambda self: self.toy.bundle)
    task = property(lambda self: self.toy.task)


def register(monkeypatch):
    """A toy, registered as the only task of this process and of those that it forks."""
    made = Toy()
    made.bundle, made.real_entries = BUNDLE, registry._entries()
    made.entries = {made.id: ToyEntry("toy", "discs", "dotted_label", "toy")}
    monkeypatch.setattr(ToyEntry, "toy", made)
    monkeypatch.setattr(registry, "_entries", lambda: made.entries)
    return made
