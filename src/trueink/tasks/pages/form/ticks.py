"""The task on a checklist."""

from collections.abc import Collection
from typing import NamedTuple

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task, Text, most, only
from trueink.tasks.pages.form.content import Check, Checklist, vocabulary
from trueink.tasks.pages.form.scene import SCENE, Params


class Level(NamedTuple):
    """With no `starred` rows, each row has one tick, and one row is asked about."""

    sections: int
    rows: int
    options: int
    starred: int
    others: tuple[str, ...]


_UNTIDY = ("", "", "cross", "scribble")
_LEVELS = {
    1: Level(2, 5, 4, 0, ("",)),
    2: Level(4, 7, 5, 0, _UNTIDY),
    3: Level(4, 6, 5, 12, _UNTIDY),
    4: Level(6, 7, 6, 26, _UNTIDY),
    5: Level(6, 9, 6, 40, ("", "cross", "scribble")),
}


def propose(rng: Rng, params: Params, aim: float) -> tuple[Checklist, Operands]:
    level = _LEVELS[params.level]
    title, topic = rng.choice(list(vocabulary()["checklists"].items()))
    captions = sorted(rng.sample(topic["captions"], level.rows), key=topic["captions"].index)
    names = [(section, caption) for section in rng.sample(topic["sections"], level.sections) for caption in captions]
    rows, options, winner = range(len(names)), range(level.options), int(aim * level.options)
    starred = rng.sample(rows, level.starred)
    if starred:
        ticks = {(row, option) for row in rows for option in options if row not in starred and rng.chance(0.5)}
        lead = level.starred // 2 + rng.randint(0, 2)
        for option in options:
            count = lead if option == winner else lead - rng.choice((1, 1, 1, 2))
            ticks |= {(row, option) for row in rng.sample(starred, count)}
        asked = {"rows": "starred"}
    else:
        row = rng.choice(rows)
        ticks = {(each, winner if each == row else rng.choice(options)) for each in rows}
        asked = {"rows": "row", "section": names[row][0], "caption": names[row][1]}
    marks = [tuple("tick" if (row, n) in ticks else rng.choice(level.others) for n in options) for row in rows]
    checks = tuple(Check(*names[row], row in starred, marks[row]) for row in rows)
    return Checklist(title, tuple(topic["options"][: level.options]), checks), {"noun": topic["noun"], **asked}


def _asked(checklist: Checklist, section: str, caption: str) -> list[int]:
    return [n for n, row in enumerate(checklist.rows) if (row[:2] == (section, caption) if section else row.starred)]


def _leaders(checklist: Checklist, rows: Collection[int], counted: Collection[str] = ("tick",)) -> set[str]:
    options = enumerate(checklist.options)
    return most({name: sum(checklist.rows[row].marks[n] in counted for row in rows) for n, name in options})


def solve(checklist: Checklist, section: str = "", caption: str = "") -> Solution:
    rows = _asked(checklist, section, caption)
    winner = only(_leaders(checklist, rows), "option with the most ticks")
    ticks = {
        name: [f"tickbox-{row}-{n}" for row in rows if checklist.rows[row].marks[n] == "tick"]
        for n, name in enumerate(checklist.options)
    }
    if section:
        place, (tick,) = f"caption-{rows[0]}", ticks[winner]
        steps = [Step("ticked", section=section, caption=caption, place=place, tick=tick, option=winner)]
    else:
        steps = [Step("tally", option=name, places=places, count=len(places)) for name, places in ticks.items()]
    options = {name: f"option-0-{n}" for n, name in enumerate(checklist.options)}
    return Solution(winner, ticks[winner], steps, options=options)


def _counting_too(mark: str) -> Shortcut:
    def guess(checklist: Checklist, section: str = "", caption: str = "") -> set[str]:
        return _leaders(checklist, _asked(checklist, section, caption), ("tick", mark))

    return Shortcut(f"take a {mark} for a tick", guess)


def _first_half(checklist: Checklist, section: str = "", caption: str = "") -> set[str]:
    rows = _asked(checklist, section, caption)
    return _leaders(checklist, rows[: len(rows) // 2])


TICKED_OPTION_LABEL = Task(
    SCENE,
    "Which option is ticked in a checklist's row, or most often in its starred rows?",
    solve,
    propose=propose,
    answer=Text(shown_as="Dec"),
    annotation="bbox_set",
    shortcuts=[
        _counting_too("cross"),
        _counting_too("scribble"),
        Shortcut("count in every row", lambda checklist: _leaders(checklist, range(len(checklist.rows)))),
        Shortcut("count in half of the rows", _first_half),
    ],
)
