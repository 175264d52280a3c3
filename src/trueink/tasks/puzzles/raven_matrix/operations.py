"""A matrix in which each layer of a row's third figure is a set operation on the first two."""

from collections.abc import Iterator
from dataclasses import replace

from trueink.protocol.vocabulary import Operands, Rng, Shortcut, Solution, Step, Task, most, only, require
from trueink.tasks.puzzles.raven_matrix import options
from trueink.tasks.puzzles.raven_matrix.figures import LAYERS, Figure, Puzzle, Site, merged, scattered, sites
from trueink.tasks.puzzles.raven_matrix.scene import SCENE, Params

# A case is whether a mark is in the first figure, and whether it is in the second.
Case = tuple[bool, bool]
_BOTH, _FIRST, _SECOND, _NEITHER = (True, True), (True, False), (False, True), (False, False)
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


def _applied(operation: str, first: Figure, second: Figure) -> Figure:
    return frozenset(site for site in first | second if (site in first, site in second) in _KEPT[operation])


def _operands(rng: Rng, operation: str, result: Figure, every: Figure, disputed: Figure) -> list[Figure]:
    """Two figures that give the result. A disputed mark is in at least one, where the operation allows it."""
    kept = _KEPT[operation]
    dropped = [case for case in (_BOTH, _FIRST, _SECOND) if case not in kept] or [_NEITHER]
    cases: dict[Site, Case] = {}
    for site in sorted(every):
        if site in result or site in disputed or rng.chance(0.4):
            cases[site] = rng.choice(kept if site in result else dropped)
    return [frozenset(site for site, case in cases.items() if case[side]) for side in (0, 1)]


def _propose(rng: Rng, params: Params, aim: str) -> tuple[Puzzle, Operands]:
    size, variants, disputed = options.SIZES[params.level - 1], {}, {}
    share = _SHARES[params.level - 1]
    for layer, many in zip(LAYERS, options.VARIANTS[params.level - 1], strict=False):
        # Variants differ only in which one of a few sites is marked, so all have the same count.
        disputed[layer] = frozenset(rng.sample(sorted(sites(size, layer)), many))
        shared = scattered(rng, size, layer, share) - disputed[layer]
        variants[layer] = [shared | {site} for site in sorted(disputed[layer])]
    ways, columns = options.crossed(rng, variants), []
    for (layer, ninth), operation in zip(ways[aim].items(), rng.shuffled(_KEPT), strict=False):
        every, parts = sites(size, layer), []
        for result in (scattered(rng, size, layer, share), scattered(rng, size, layer, share)):
            parts += [*_operands(rng, operation, result, every, frozenset()), result]
        columns.append(parts + _operands(rng, operation, ninth, every, disputed[layer]))
    given = tuple(map(merged, zip(*columns, strict=True)))
    return Puzzle(size, given, {letter: merged(way.values()) for letter, way in ways.items()}), {}


def _operation(seen: Puzzle, layer: str) -> str:
    """Both whole rows must show every case that the operation could treat in another way."""
    rows = options.layer_rows(seen, layer)[:2]
    name = only((name for name in _KEPT if all(_applied(name, a, b) == c for a, b, c in rows)), "operation")
    cases = {(site in a, site in b) for a, b, _ in rows for site in sites(seen.size, layer)}
    require(len(cases) == 4, "the rows leave a case open")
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
    """In the last row, two disputed sites trade their marks."""
    for layer in rng.shuffled(content.layers):
        one, *others = rng.shuffled(sorted(_disputed(content, layer)))
        for pair in ({one, other} for other in others):
            traded = (figure ^ pair if len(figure & pair) == 1 else figure for figure in content.given[6:])
            yield replace(content, given=(*content.given[:6], *traded))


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
    shortcuts=[*options.matrix_shortcuts(_fits), *map(_always, _KEPT)],
)
