"""A depth that is not given, but follows from a chain of dimensions in the top and right views."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, only, require
from trueink.tasks.three_d.technical_views.content import UNKNOWN, Dimension, Sheet, overall
from trueink.tasks.three_d.technical_views.dimensions import tiers
from trueink.tasks.three_d.technical_views.machining import Workpiece, box_cut, recess
from trueink.tasks.three_d.technical_views.parts import Cut, Part, Y
from trueink.tasks.three_d.technical_views.reconstruction import is_settled
from trueink.tasks.three_d.technical_views.scene import SCENE, Params

# By level: the block, its cuts, the dimensions in the chain, and the others.
_LEVELS = (
    ((8, 6, 5), 2, 2, 1),
    ((9, 7, 5), 3, 3, 1),
    ((10, 9, 6), 4, 4, 2),
    ((11, 10, 6), 5, 6, 2),
    ((11, 11, 6), 6, 9, 1),
)
_VIEWS = ("top", "right")
_BANDS = (range(8, 22), range(22, 36), range(36, 50))
_MOST_TIERS, _LONGEST_MM, _TRIES = 5, 99, 40
# A dimension, and 1 if the chain runs along it towards the back or -1 if towards the front.
Link = tuple[Dimension, int]


def _with_faces(rng: Rng, level: int) -> tuple[Part, list[int]]:
    """A part, and the depths at which it has a face. Each cut brings a new one."""
    size, count, _, _ = _LEVELS[level - 1]
    piece, depths = Workpiece(size, masked=level >= 4), {0, size[Y]}

    def fresh() -> list[Cut]:
        cut = recess(rng, size, Y, wide=False) if rng.chance(0.3) else box_cut(rng, size)
        wanted = 2 if len(depths) < size[Y] - 3 and rng.chance(0.7) else 1
        return [cut] if len(set(cut.spans[Y]) - depths) >= wanted else []

    for _ in range(count):
        depths.update(piece.reserve(fresh)[0].spans[Y])
    return piece.part, sorted(depths)


def propose(rng: Rng, params: Params, aim: range) -> tuple[Sheet, Operands]:
    _, _, links, others = _LEVELS[params.level - 1]
    part, depths = _with_faces(rng, params.level)
    require(len(depths) > links + others, "there are too few faces")
    require(is_settled(part), "the views fit several parts")
    for _ in range(_TRIES):
        faces, first = rng.sample(depths, links + others + 1), rng.randrange(2)
        pairs = [(faces[links], faces[0]), *pairwise(faces[: links + 1])]
        pairs += [(rng.choice(faces[:index]), faces[index]) for index in range(links + 1, len(faces))]
        mm = [0, *accumulate(rng.randint(4, 14) for _ in range(part.size[Y]))]
        dimensions = []
        for index, (start, end) in enumerate(map(sorted, pairs)):
            view = _VIEWS[(first + index * (params.level > 1)) % 2]
            dimensions.append(Dimension(view, Y, start, end, str(mm[end] - mm[start]) if index else UNKNOWN))
        fits = mm[-1] <= _LONGEST_MM and max(tiers(dimensions).values()) <= _MOST_TIERS
        if fits and abs(mm[faces[0]] - mm[faces[links]]) in aim:
            return Sheet(part, tuple(sorted([*overall(part, depth=False), *dimensions])), to_scale=False), {}
    raise Reject("no dimensions give such an answer")


def _given(sheet: Sheet) -> list[Dimension]:
    return [each for each in sheet.dimensions if each.axis == Y and each.label != UNKNOWN]


def _unknown(sheet: Sheet) -> Dimension:
    return only((each for each in sheet.dimensions if each.label == UNKNOWN), "dimension is unknown")


def _chains(given: Sequence[Dimension], start: int) -> dict[int, list[Link]]:
    """From one face to each that the dimensions reach."""
    chains: dict[int, list[Link]] = {start: []}
    for _ in given:
        for each in given:
            for here, there, sign in ((each.start, each.end, 1), (each.end, each.start, -1)):
                if here in chains and there not in chains:
                    chains[there] = [*chains[here], (each, sign)]
    return chains


def _length(chain: Sequence[Link]) -> int:
    return sum(sign * int(each.label) for each, sign in chain)


def _chain(sheet: Sheet) -> list[Link]:
    unknown = _unknown(sheet)
    chains = _chains(_given(sheet), unknown.start)
    require(all(_length(chains[a]) < _length(chains[b]) for a, b in pairwise(sorted(chains))), "faces are out of order")
    return chains[unknown.end]


def solve(sheet: Sheet) -> Solution:
    unknown, chain = _unknown(sheet), _chain(sheet)
    steps = [Step("from_face", view=unknown.view, end=f"start-{unknown.name}")]
    for index, (each, sign) in enumerate(chain, 1):
        found = {"value": each.label, "label": f"label-{each.name}", "view": each.view, "total": _length(chain[:index])}
        steps.append(Step("backwards" if sign > 0 else "forwards", **found))
    witnesses = [(f"start-{each.name}", f"end-{each.name}") for each, _ in chain]
    return Solution(_length(chain), witnesses, [*steps, Step("arrives", end=f"end-{unknown.name}")])


def edits(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    """One number of the chain is a little larger or smaller."""
    for change in (2, -2, 1, -1):
        for old, _ in rng.shuffled(_chain(sheet)):
            new = old._replace(label=str(int(old.label) + change))
            yield replace(sheet, dimensions=tuple(new if each == old else each for each in sheet.dimensions))


def _measured(sheet: Sheet) -> int:
    given, unknown = _given(sheet), _unknown(sheet)
    scale = sum(int(each.label) for each in given) / sum(each.end - each.start for each in given)
    return round(scale * (unknown.end - unknown.start))


def _in_one_view(sheet: Sheet) -> int:
    return abs(_length([link for link in _chain(sheet) if link[0].view == _unknown(sheet).view]))


DERIVED_DIMENSION_VALUE = Task(
    SCENE,
    "What is a missing dimension, which a chain of others in two views implies?",
    solve,
    answer=Integer(_BANDS, unit="mm"),
    annotation="segment_set",
    propose=propose,
    edits=edits,
    shortcuts=(
        Shortcut("measured against the other dimensions", _measured),
        Shortcut("one view's dimensions alone", _in_one_view),
        Shortcut("all added up", lambda sheet: sum(int(each.label) for each, _ in _chain(sheet))),
        Shortcut("the last link left out", lambda sheet: abs(_length(_chain(sheet)[:-1]))),
    ),
    features=lambda sheet: [_unknown(sheet).end - _unknown(sheet).start, _measured(sheet)],
)
