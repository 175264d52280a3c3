"""A matrix in which each layer of a row's third figure is a set operation on the first two."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task, most, only, require
from trueink.tasks.puzzles.raven_matrix import options
from trueink.tasks.puzzles.raven_matrix.figures import LAYERS, Figure, Puzzle, merged, sites
from trueink.tasks.puzzles.raven_matrix.scene import SCENE, Params

# A case is whether a mark is in the first figure, and whether it is in the second.
Case = tuple[bool, bool]
_BOTH, _FIRST, _SECOND = (True, True), (True, False), (False, True)
# By name, the cases that an operation keeps.
_KEPT = {
    "union": (_BOTH, _FIRST, _SECOND),
    "intersection": (_BOTH,),
    "exclusive": (_FIRST, _SECOND),
    "first_only": (_FIRST,),
    "second_only": (_SECOND,),
}
# By level, the share of sites that a third figure marks.
_SHARES = (0.3, 0.3, 0.25, 0.35, 0.35)
# Of the other sites, the share with a mark that the operation drops.
_DROPPED_SHARE = 0.4


def _applied(operation: str, first: Figure, second: Figure) -> Figure:
    return frozenset(site for site in first | second if (site in first, site in second) in _KEPT[operation])


def _rivals(rng: Rng, many: int) -> list[str]:
    """Two rivals keep some case in common, so that their results can be full and yet nearly the same."""
    while True:
        rivals = rng.sample(list(_KEPT), many)
        if many > 2 or set(_KEPT[rivals[0]]) & set(_KEPT[rivals[1]]):
            return rivals


def _operands(rng: Rng, size: int, layer: str, operations: Sequence[str], share: float) -> list[Figure]:
    """Two figures in which each case that the operations treat differently arises at just one site."""
    keepers = {case: sum(case in _KEPT[name] for name in operations) for case in (_BOTH, _FIRST, _SECOND)}
    kept = [case for case, many in keepers.items() if many == len(operations)]
    dropped = [case for case, many in keepers.items() if not many]
    every = rng.shuffled(sorted(sites(size, layer)))
    cases = [case for case in keepers if case not in kept + dropped]
    if kept:
        cases += [rng.choice(kept) for _ in range(round(share * len(every)))]
    if dropped:
        cases += [rng.choice(dropped) for _ in every[len(cases) :] if rng.chance(_DROPPED_SHARE)]
    return [frozenset(site for site, case in zip(every, cases, strict=False) if case[side]) for side in (0, 1)]


def _propose(rng: Rng, params: Params, aim: str) -> tuple[Puzzle, Operands]:
    """Every option is what some operations make of the last row, so only the rows above can tell which is right."""
    size, share = options.SIZES[params.level - 1], _SHARES[params.level - 1]
    rivals = {layer: _rivals(rng, n) for layer, n in zip(LAYERS, options.VARIANTS[params.level - 1], strict=False)}
    last = {layer: _operands(rng, size, layer, names, share) for layer, names in rivals.items()}
    ways = options.crossed(rng, rivals)
    cards = {key: merged(_applied(way[layer], *last[layer]) for layer in way) for key, way in ways.items()}
    columns = [_whole_rows(rng, size, layer, operation, share) + last[layer] for layer, operation in ways[aim].items()]
    return Puzzle(size, tuple(map(merged, zip(*columns, strict=True))), cards), {}


def _shows_every_case(pairs: Sequence[Sequence[Figure]], every: Figure) -> bool:
    return len({(site in a, site in b) for a, b, *_ in pairs for site in every}) == 4


def _whole_rows(rng: Rng, size: int, layer: str, operation: str, share: float) -> list[Figure]:
    """They are drawn again here, as rejecting the puzzle would count against some operations."""
    while True:
        pairs = [_operands(rng, size, layer, [operation], share) for _ in range(2)]
        if _shows_every_case(pairs, sites(size, layer)):
            return [part for pair in pairs for part in (*pair, _applied(operation, *pair))]


def _operation(seen: Puzzle, layer: str) -> str:
    """Both whole rows must show every case that the operation could treat in another way."""
    rows = options.layer_rows(seen, layer)[:2]
    name = only((name for name in _KEPT if all(_applied(name, a, b) == c for a, b, c in rows)), "operation")
    require(_shows_every_case(rows, sites(seen.size, layer)), "the rows leave a case open")
    return name


def _fits(seen: Puzzle, layer: str) -> set[str]:
    return options.showing(seen, layer, [_applied(_operation(seen, layer), *options.layer_rows(seen, layer)[2])])


def _disputed(seen: Puzzle, layer: str) -> Figure:
    return (merged(seen.options.values()) - frozenset.intersection(*seen.options.values())) & sites(seen.size, layer)


def _solve(seen: Puzzle) -> Solution:
    steps, rules = [], {layer: _operation(seen, layer) for layer in seen.layers}
    for layer, operation in rules.items():
        first, second = options.layer_rows(seen, layer)[2]
        checks = [
            Step(f"in_{int(site in first)}{int(site in second)}", x=site[0] / 2, y=site[1] / 2)
            for site in sorted(_disputed(seen, layer))
        ]
        steps.append(
            Step("operation", layer=layer, rule=Step(operation), checks=checks, letters=sorted(_fits(seen, layer)))
        )
    return options.chosen(seen, options.sifted(seen, _fits, rules), steps, rules=rules, last_row=options.row_places(2))


def _edits(content: Puzzle, rng: Rng) -> Iterator[Puzzle]:
    """One layer of the last column follows another operation."""
    for layer in rng.shuffled(content.layers):
        every, rows = sites(content.size, layer), options.layer_rows(content, layer)
        for operation in rng.shuffled(_KEPT):
            given = list(content.given)
            for index, (first, second, _) in zip((2, 5), rows, strict=False):
                given[index] = given[index] - every | _applied(operation, first, second)
            yield replace(content, given=tuple(given))


def _by_any_operation(seen: Puzzle, layer: str) -> set[str]:
    return options.showing(seen, layer, [_applied(name, *options.layer_rows(seen, layer)[2]) for name in _KEPT])


def _always(operation: str) -> Shortcut:
    def guess(seen: Puzzle) -> set[str]:
        result = _applied(operation, *seen.given[6:])
        return most({letter: -len(figure ^ result) for letter, figure in seen.options.items()})

    return Shortcut(f"always the operation {operation}", guess)


RAVEN_SET_OPERATION_LABEL = Task(
    SCENE,
    "Which option completes a matrix whose layers are each combined by a set operation?",
    _solve,
    answer=options.MATRIX_ANSWER,
    annotation="bbox",
    propose=_propose,
    edits=_edits,
    features=options.features,
    shortcuts=[
        *options.matrix_shortcuts(_fits),
        *map(_always, _KEPT),
        Shortcut("the last row alone", lambda seen: options.sifted(seen, _by_any_operation, seen.layers)),
    ],
)
