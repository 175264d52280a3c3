"""A matrix in which each count follows a rule along the rows, wherever the marks stand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from trueink.authoring import Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.puzzles.raven_matrix import options
from trueink.tasks.puzzles.raven_matrix.figures import LAYERS, Puzzle, count, merged, recounted, with_count
from trueink.tasks.puzzles.raven_matrix.scene import SCENE, Params

# By level: the counts that a figure may have, and those that an option may have.
_COUNTS = (range(1, 8), range(1, 8), range(1, 9), range(2, 16), range(4, 25))
_OFFERED = (range(2, 6), range(2, 6), range(3, 7), range(6, 11), range(11, 17))
_RULES, _TABLES_TRIED = ("steady", "sum", "difference", "shuffle"), 300

Table = Sequence[int]


def _third(rule: str, first: int, second: int, model: Table) -> int | None:
    """What ends a row that begins so. For `shuffle`, `model` has the three counts that every row holds."""
    if rule == "shuffle":
        rest = set(model) - {first, second}
        return rest.pop() if len(rest) == 1 and len(set(model)) == 3 else None
    return {"steady": 2 * second - first, "sum": first + second, "difference": first - second}[rule]


def _predictions(table: Table) -> dict[str, int]:
    """By each rule that the two whole rows follow, the ninth count."""
    rows, found = (table[:3], table[3:6]), {}
    for rule in _RULES:
        if all(_third(rule, a, b, rows[0]) == c for a, b, c in rows):
            found[rule] = _third(rule, table[6], table[7], rows[0])
    return {rule: third for rule, third in found.items() if third is not None}


def _settles(table: Table) -> bool:
    """Whether the rows give one count, and neither the columns nor a constant total gives another."""
    by_rows, by_columns = _predictions(table), _predictions([*table[0::3], *table[1::3], *table[2::3]])
    by_total = [sum(table[:3]) - sum(table[6:])] if sum(table[:3]) == sum(table[3:6]) else []
    return bool(by_rows) and len({*by_rows.values(), *by_columns.values(), *by_total}) == 1


def _table(rng: Rng, counts: range, ninth: int) -> list[int]:
    for _ in range(_TABLES_TRIED):
        rule = rng.choice(_RULES)
        openings = sorted(_openings(rule, counts, ninth))
        if openings and (table := _ending_with(rng, rule, counts, [*rng.choice(openings), ninth])):
            return table
    raise Reject("no rule ends on the count")


def _rival_tables(rng: Rng, counts: range, ninths: Sequence[int]) -> dict[int, list[int]]:
    """A table for each ninth count. If there are just two, they differ in their rule and not in their last row."""
    if len(ninths) > 2:
        return {ninth: _table(rng, counts, ninth) for ninth in ninths}
    for _ in range(_TABLES_TRIED):
        rules = dict(zip(ninths, rng.sample(_RULES, 2), strict=True))
        if shared := frozenset.intersection(*(_openings(rule, counts, ninth) for ninth, rule in rules.items())):
            opening = rng.choice(sorted(shared))
            tables = {ninth: _ending_with(rng, rule, counts, [*opening, ninth]) for ninth, rule in rules.items()}
            if all(tables.values()):
                return tables
    raise Reject("no two rules end on the counts")


def _ending_with(rng: Rng, rule: str, counts: range, last: list[int]) -> list[int]:
    """Eight counts, with two rows drawn at random above this one; or none, if they do not settle the ninth."""
    above = [last[1:] + last[:1], last[2:] + last[:2]] if rule == "shuffle" else _rows(rule, counts)
    rows = [*rng.sample(above, 2), last]
    table = [each for row in rows for each in row][:8]
    return table if len(set(map(tuple, rows))) == 3 and _settles(table) else []


@cache
def _rows(rule: str, counts: range) -> list[list[int]]:
    return [[a, b, c] for a in counts for b in counts for c in counts if c == _third(rule, a, b, ())]


@cache
def _openings(rule: str, counts: range, third: int) -> frozenset[tuple[int, int]]:
    """The first two counts of the rows that the rule can end on this one."""
    return frozenset((a, b) for a in counts for b in counts if _third(rule, a, b, (a, b, third)) == third)


def _propose(rng: Rng, params: Params, aim: str) -> tuple[Puzzle, Operands]:
    level = params.level - 1
    size, offered, variants = options.SIZES[level], _OFFERED[level], {}
    for layer, many in zip(LAYERS, options.VARIANTS[level], strict=False):
        lowest = rng.choice(offered[: len(offered) - many + 1])
        variants[layer] = range(lowest, lowest + many)
    ways = options.crossed(rng, variants)
    cards = {key: merged(with_count(rng, size, *pair) for pair in way.items()) for key, way in ways.items()}
    tables = {layer: _rival_tables(rng, _COUNTS[level], variants[layer])[ninth] for layer, ninth in ways[aim].items()}
    given = [merged(with_count(rng, size, layer, table[n]) for layer, table in tables.items()) for n in range(8)]
    return Puzzle(size, tuple(given), cards), {}


def _counted(seen: Puzzle, layer: str) -> Table:
    return [count(figure, layer, seen.size) for figure in seen.given]


def _fits(seen: Puzzle, layer: str) -> set[str]:
    wanted = _predictions(_counted(seen, layer)).values()
    return {letter for letter, figure in seen.options.items() if count(figure, layer, seen.size) in wanted}


def _solve(seen: Puzzle) -> Solution:
    steps, rules, left = [], {}, set(seen.options)
    for layer in seen.layers:
        table, fitting = _counted(seen, layer), _fits(seen, layer)
        require(_settles(table), "no rule fits, or two disagree")
        rules[layer], ninth = next(iter(_predictions(table).items()))
        rows = {"top": table[:3], "middle": table[3:6], "bottom": table[6:]}
        words = {"things": Step(f"{layer}_counted"), "rule": Step(rules[layer]), "letters": sorted(fitting)}
        steps.append(Step("counts", **rows, **words, ninth=ninth))
        left &= fitting
    return options.chosen(seen, left, steps, rules=rules, last_row=options.row_places(2))


def _edits(content: Puzzle, rng: Rng) -> Iterator[Puzzle]:
    """One layer gets counts that end on another option's: in the last row if that will do, or else throughout."""
    size, tables = content.size, []
    for layer in rng.shuffled(content.layers):
        table = _counted(content, layer)
        counts = range(1, max(7, *table) + 1)
        rivals = {count(figure, layer, size) for figure in content.options.values()} - {*_predictions(table).values()}
        near = [[*table[:6], a, b] for a in counts for b in counts]
        near = [new for new in near if _settles(new) and rivals & {*_predictions(new).values()}]
        tables += [(layer, table, new) for new in near or [_table(rng, counts, min(rivals))]]
    for layer, _, new in sorted(tables, key=lambda each: sum(abs(a - b) for a, b in zip(*each[1:], strict=True))):
        given = (recounted(rng, figure, layer, size, wanted) for figure, wanted in zip(content.given, new, strict=True))
        yield replace(content, given=tuple(given))


def _by_any_rule(seen: Puzzle, layer: str) -> set[str]:
    """What any rule of arithmetic makes of the last row, or else every option."""
    first, second = _counted(seen, layer)[6:]
    thirds = {_third(rule, first, second, ()) for rule in _RULES}
    fitting = {letter for letter, figure in seen.options.items() if count(figure, layer, seen.size) in thirds}
    return fitting or set(seen.options)


RAVEN_FEATURE_BINDING_LABEL = Task(
    SCENE,
    "Which option completes a matrix whose counts of discs, diamonds and regions each follow a rule?",
    _solve,
    answer=options.MATRIX_ANSWER,
    annotation="bbox",
    propose=_propose,
    edits=_edits,
    features=options.features,
    shortcuts=[
        *options.matrix_shortcuts(_fits),
        Shortcut("the last row alone", lambda seen: options.sifted(seen, _by_any_rule, seen.layers)),
    ],
)
