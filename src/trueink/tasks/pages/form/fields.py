"""The tasks on a filled form, whose arrows say that one field is the same as another."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, Text, least, require
from trueink.kit.words import labels
from trueink.tasks.pages.braids import Route, braid
from trueink.tasks.pages.form.content import Field, Form, vocabulary
from trueink.tasks.pages.form.scene import SCENE, Params
from trueink.tasks.pages.looms import far_routes


class Level(NamedTuple):
    """`trails` has the number of arrows in each chain, and `struck` is the share of fields with a struck entry.

    Arrows are braided in `stages`, or else each runs at least `span` tracks up or down.
    """

    sections: int
    captions: int
    struck: float
    trails: Sequence[int] = ()
    stages: int = 0
    span: int = 0


_LOOKUPS = {
    1: Level(2, 4, 0),
    2: Level(2, 5, 0.4),
    3: Level(4, 5, 0.6),
    4: Level(6, 4, 0.6, (4, 3, 3, 1, 1, 1), 8),
    5: Level(8, 4, 0.6, (8, 8, 7, 1, 1), span=8),
}
_COUNTS = _LOOKUPS | {
    3: Level(4, 5, 0.4),
    4: Level(6, 4, 0.4, (2, 2, 2, 1, 1, 1, 1), 8),
    5: Level(8, 4, 0.4, (3, 3, 3, 3, 3, 2, 2, 2), span=8),
}
_FIRST_LEVEL_OF_EITHER_SIDE = 3
_EMPTY = [range(1, 5), range(1, 6), range(2, 8), range(3, 11), range(5, 15)]
_LETTERS = "ABCDEFHJKLMNPRSTW"
_ENTRIES: dict[str, Callable[[Rng], str]] = {
    "name": lambda rng: f"{rng.choice(_LETTERS)}. {rng.choice(vocabulary()['surnames'])}",
    "street": lambda rng: f"{rng.randint(2, 98)} {rng.choice(vocabulary()['streets'])}",
    "town": lambda rng: rng.choice(labels("towns").names),
    "postcode": lambda rng: str(rng.randint(20100, 89999)),
    "phone": lambda rng: f"555-01{rng.randrange(100):02}",
    "code": lambda rng: f"{rng.choice('CHKR')}{rng.choice('AEMT')}-{rng.randint(200, 989)}",
    "date": lambda rng: f"{rng.randint(1, 28):02}/{rng.randint(1, 12):02}/24",
}


def _arrows(rng: Rng, level: Level) -> dict[int, tuple[int, Route]]:
    """By field, where its arrow ends and how it gets there.

    The routes join every box to two in the other column, which makes rings of boxes. The chains are cut from these.
    """
    count = level.sections * level.captions

    def field_at(side: int, track: int) -> int:
        band, row = divmod(track // 2, level.captions)
        return (2 * band + side) * level.captions + row

    ways: dict[int, list[tuple[int, Route]]] = {field: [] for field in range(count)}
    for route in rng.shuffled(far_routes(rng, count, level.span) if level.span else braid(rng, count, level.stages)):
        left, right = field_at(0, route[0]), field_at(1, route[-1])
        ways[left].append((right, route))
        ways[right].append((left, route[::-1]))
    free = rng.shuffled(ways)
    arrows: dict[int, tuple[int, Route]] = {}
    for length in level.trails:
        for start in free:
            trail = [start]
            chain: dict[int, tuple[int, Route]] = {}
            while len(chain) < length and (
                onward := [way for way in ways[trail[-1]] if way[0] in free and way[0] not in trail]
            ):
                chain[trail[-1]] = onward[0]
                trail.append(onward[0][0])
            if len(chain) == length:
                break
        require(len(chain) == length, "the routes have no room for a chain")
        arrows |= chain
        free = [field for field in free if field not in trail]
    return arrows


def _filled(rng: Rng, level: Level, blank: float) -> Form:
    """Arrows join fields drawn at random, so a form with arrows asks for the same kind of thing throughout."""
    links = _arrows(rng, level)
    title, topic = rng.choice(list(vocabulary()["uniform_forms" if level.trails else "mixed_forms"].items()))
    used = {""}

    def fresh(caption: str) -> str:
        entry = ""
        while entry in used:
            entry = _ENTRIES[topic["captions"][caption]](rng)
        used.add(entry)
        return entry

    captions = list(topic["captions"])[: level.captions]
    names = [(section, caption) for section in rng.sample(topic["sections"], level.sections) for caption in captions]
    fields = []
    for index, (section, caption) in enumerate(names):
        struck = fresh(caption) if rng.chance(level.struck) else ""
        entry = "" if index in links or rng.chance(blank) else fresh(caption)
        fields.append(Field(section, caption, rng.chance(0.4), struck, entry, *links.get(index, (None, ()))))
    return Form(title, tuple(fields))


def _pen_rule(form: Form) -> str:
    return "arrows" if form.has_arrows else "no_arrows"


def _name(field: Field) -> str:
    return f'"{field.caption}" under "{field.section}"'


def _index(form: Form, section: str, caption: str) -> int:
    return [field[:2] for field in form.fields].index((section, caption))


def sample(rng: Rng, params: Params) -> Form:
    """From level 3, a correction is written on either side of the entry that it replaces."""
    form = _filled(rng, _LOOKUPS[params.level], blank=0)
    if params.level < _FIRST_LEVEL_OF_EITHER_SIDE:
        return form
    fields = (field._replace(struck_last=_is_corrected(field) and rng.chance(0.5)) for field in form.fields)
    return replace(form, fields=tuple(fields))


def _is_corrected(field: Field) -> bool:
    return bool(field.struck and field.entry)


def ask(rng: Rng, form: Form, params: Params) -> Operands:
    """From level 3 the last box holds two entries, and only the stroke tells which of them stands.

    So does that of every long chain, or a correction at an arrow's tip would give the answer away.
    """
    arrows = max(_LOOKUPS[params.level].trails, default=0)
    trails = [trail for trail in map(form.trail, range(len(form.fields))) if len(trail) >= arrows]
    require(not arrows or all(_is_corrected(form.fields[trail[-1]]) for trail in trails), "a chain ends uncorrected")
    if params.level >= _FIRST_LEVEL_OF_EITHER_SIDE:
        trails = [trail for trail in trails if _is_corrected(form.fields[trail[-1]])]
    require(trails, "no field leads to a corrected entry")
    field = form.fields[rng.choice(trails)[0]]
    return {"pen": _pen_rule(form), "section": field.section, "caption": field.caption}


def solve_text(form: Form, section: str, caption: str) -> Solution:
    start, *onward = trail = form.trail(_index(form, section, caption))
    steps = [Step("field", name=_name(form.fields[start]), place=f"box-{start}")]
    steps += [Step("follow", name=_name(form.fields[index]), place=f"box-{index}") for index in onward]
    last, place = form.fields[trail[-1]], f"value-{trail[-1]}"
    steps.append(Step("rewritten" if last.struck else "entry", struck=last.struck, entry=last.entry, place=place))
    among = sum(bool(field.entry) for field in form.fields)
    return Solution(last.entry, {"caption": f"caption-{start}", "entry": place}, steps, among=among)


def _nearest_entry(form: Form, index: int) -> str:
    return form.fields[
        min((n for n, field in enumerate(form.fields) if field.entry), key=lambda n: abs(n - index))
    ].entry


def _stopping_after(arrows: int) -> Callable[..., str | None]:
    def guess(form: Form, section: str, caption: str) -> str | None:
        stop = form.trail(_index(form, section, caption))[: arrows + 1][-1]
        return _nearest_entry(form, stop) if form.has_arrows else None

    return guess


def _pointed_at(form: Form) -> set[str]:
    return {form.fields[field.same_as].entry for field in form.fields if field.same_as is not None} - {""}


def _nearest_pointed_at(form: Form, section: str, caption: str) -> set[str]:
    each, ends = len({field.caption for field in form.fields}), _pointed_at(form)
    rows = [index // (2 * each) * each + index % each for index in range(len(form.fields))]
    start = rows[_index(form, section, caption)]
    return least({f.entry: abs(row - start) for f, row in zip(form.fields, rows, strict=True) if f.entry in ends})


def _a_neighbour(form: Form, section: str, caption: str) -> set[str]:
    index = _index(form, section, caption)
    return {field.entry for field in form.fields[max(0, index - 1) : index + 2] if field.entry}


def _first_of_its_caption(form: Form, caption: str) -> str:
    return form.fields[form.trail([field.caption for field in form.fields].index(caption))[-1]].entry


def _in_the_box(position: int) -> Callable[..., str]:
    def guess(form: Form, section: str, caption: str) -> str:
        return form.fields[form.trail(_index(form, section, caption))[-1]].writing[position]

    return guess


def _corrected_and_pointed_at(form: Form) -> set[str]:
    return _pointed_at(form) & {field.entry for field in form.fields if field.struck}


def _ending_long_chains(form: Form) -> set[str]:
    """The corrected entries that two arrows in a row lead to."""
    ends = [form.fields[trail[-1]] for trail in map(form.trail, range(len(form.fields))) if len(trail) > 2]
    return {field.entry for field in ends if field.struck}


def _ending_in_the_other_column(form: Form, section: str, caption: str) -> set[str]:
    """Every arrow changes columns, so this would do if chains mostly had an odd number of them."""
    each = len({field.caption for field in form.fields})
    column = _index(form, section, caption) // each % 2
    return _ending_long_chains(form) & {f.entry for index, f in enumerate(form.fields) if index // each % 2 != column}


FIELD_TEXT = Task(
    SCENE,
    "What does a form give for a field, once its corrections and arrows are followed?",
    solve_text,
    sample=sample,
    ask=ask,
    version=2,
    answer=Text(shown_as="Some entry"),
    annotation="bbox_map",
    shortcuts=[
        Shortcut("take the nearest entry", _stopping_after(0)),
        Shortcut("follow one arrow, and take the nearest entry", _stopping_after(1)),
        Shortcut("take any entry that an arrow points at", _pointed_at),
        Shortcut("take the nearest entry that an arrow points at", _nearest_pointed_at),
        Shortcut("take any entry above or below the caption", _a_neighbour),
        Shortcut("take the first field with that caption", _first_of_its_caption),
        Shortcut("take the first entry in the box, struck or not", _in_the_box(0)),
        Shortcut("take the last entry in the box, struck or not", _in_the_box(-1)),
        Shortcut("take any corrected entry that an arrow points at", _corrected_and_pointed_at),
        Shortcut("take any corrected entry that two arrows lead to", _ending_long_chains),
        Shortcut("take such an entry in the other column", _ending_in_the_other_column),
        Shortcut(
            "take any entry under that caption",
            lambda form, caption: {field.entry for field in form.fields if field.entry and field.caption == caption},
        ),
    ],
)


def _is_empty(form: Form, index: int) -> bool:
    return not form.fields[form.trail(index)[-1]].entry


def propose_count(rng: Rng, params: Params, aim: int) -> tuple[Form, Operands]:
    """The stars come last. Their number is fixed by the level, so it says nothing of the answer."""
    form = _filled(rng, _COUNTS[params.level], blank=0.45)
    stars = _EMPTY[params.level - 1][-1] + params.level
    empty = [index for index in range(len(form.fields)) if _is_empty(form, index)]
    given = [index for index in range(len(form.fields)) if index not in empty]
    require(len(empty) >= aim and len(given) >= stars - aim, "too few fields are empty, or too many")
    starred = rng.sample(empty, aim) + rng.sample(given, stars - aim)
    fields = tuple(field._replace(starred=index in starred) for index, field in enumerate(form.fields))
    return replace(form, fields=fields), {"pen": _pen_rule(form)}


def solve_count(form: Form) -> Solution:
    steps, empty = [], []
    for index, field in enumerate(form.fields):
        if field.starred:
            _, *onward = form.trail(index)
            verdict = Step("is_empty" if _is_empty(form, index) else "is_filled")
            via = [f"box-{each}" for each in onward]
            steps.append(
                Step("leads" if via else "stays", name=_name(field), place=f"box-{index}", via=via, verdict=verdict)
            )
            empty += [f"box-{index}"] * _is_empty(form, index)
    return Solution(len(empty), empty, steps)


def _counting(name: str, counts: Callable[[Form, int, Field], object], *, needs_arrows: bool = False) -> Shortcut:
    def guess(form: Form) -> int | None:
        if needs_arrows and not form.has_arrows:
            return None
        return sum(bool(counts(form, *each)) for each in enumerate(form.fields))

    return Shortcut(name, guess)


EMPTY_REQUIRED_COUNT = Task(
    SCENE,
    "How many required fields are left without an entry, once corrections and arrows are followed?",
    solve_count,
    propose=propose_count,
    answer=Integer(levels=_EMPTY),
    annotation="bbox_set",
    shortcuts=[
        _counting("ignore the stars", lambda form, index, field: _is_empty(form, index)),
        _counting("ignore the arrows", lambda form, index, field: field.starred and not field.entry, needs_arrows=True),
        _counting(
            "take any arrow for an entry",
            lambda form, index, field: field.starred and not field.entry and field.same_as is None,
            needs_arrows=True,
        ),
        _counting(
            "take struck entries as standing",
            lambda form, index, field: (
                field.starred and _is_empty(form, index) and not any(form.fields[n].struck for n in form.trail(index))
            ),
        ),
    ],
)
