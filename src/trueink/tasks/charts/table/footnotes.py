"""The task whose figures must be corrected as their footnotes say."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import product
from string import ascii_lowercase

from trueink.authoring import Integer, Operands, Rng, Solution, Step, Task, require
from trueink.tasks.charts.table.content import Note, Page, Table, Target, cell_at, note_at
from trueink.tasks.charts.table.sampling import SHAPES, table_of
from trueink.tasks.charts.table.scene import SCENE, Params
from trueink.tasks.charts.table.solving import first_of_its_name, found, misreading, slipped, unsigned
from trueink.wording.slots import as_sum

# Footnotes' letters widen the columns, so level 5 has fewer.
_SHAPES = SHAPES | {5: SHAPES[5]._replace(tiers=(2, 2, 3), dropped=2)}
_KINDS = {
    1: ("includes", "excludes"),
    2: ("unit", "includes", "excludes"),
    3: ("unit", "includes", "excludes", "remark"),
    4: ("unit", "unit", "includes", "excludes", "remark"),
    5: ("unit", "unit", "includes", "includes", "excludes", "excludes"),
}
_BLOCKS = {1: "cell", 2: "cell", 3: "section", 4: "section_across", 5: "sections_across"}
_FACTORS = (5, 10, 12, 20, 25)
_SHARE_IN_OTHER_UNITS, _SHARE_MARKED = 0.3, 0.25
# The chance that units change by rows, not columns. From level 3 it leaves half of each, once questions are rejected.
_BY_ROWS = {1: 0.6, 2: 0.6, 3: 0.44, 4: 0.5, 5: 0.5}


def sample(rng: Rng, params: Params) -> Page:
    """Units change for whole rows or for whole columns, never both. Figures in mixed units have no subtotals."""
    shape, kinds = _SHAPES[params.level], rng.shuffled(_KINDS[params.level])
    table = table_of(rng, shape._replace(subtotals=False))
    factors, amounts = rng.shuffled(_FACTORS), rng.sample(range(3, shape.typical // 3), len(kinds))
    notes = [
        Note(letter, kind, factors.pop() if kind == "unit" else 0 if kind == "remark" else amount)
        for letter, kind, amount in zip(ascii_lowercase, kinds, amounts, strict=False)
    ]
    rows, columns = range(len(table.rows)), range(len(table.columns))
    cells: list[Target] = list(product(rows, columns))
    by_rows = rng.chance(_BY_ROWS[params.level])
    lines: list[Target] = [(row, None) for row in rows] if by_rows else [(None, each) for each in columns]
    markers = _scattered(rng, [note for note in notes if note.kind == "unit"], lines, _SHARE_IN_OTHER_UNITS)
    markers |= _scattered(rng, [note for note in notes if note.kind != "unit"], cells, _SHARE_MARKED)
    return (_restated(replace(table, notes=tuple(notes), markers=markers)),)


def _scattered(rng: Rng, notes: list[Note], targets: list[Target], share: float) -> dict[Target, str]:
    chosen = rng.sample(targets, round(share * len(targets))) if notes else []
    return {target: notes[turn % len(notes)].letter for turn, target in enumerate(chosen)}


def _restated(table: Table) -> Table:
    """Figures in a larger unit are smaller numbers."""
    factors = {note.letter: note.amount for note in table.notes}
    rows = []
    for number, row in enumerate(table.rows):
        letters = [table.markers.get((number, None)) or table.markers.get((None, at)) for at in range(len(row.cells))]
        cells = [
            round(row.figure(at) / factors[each]) or 1 if each else row.cells[at] for at, each in enumerate(letters)
        ]
        rows.append(row._replace(cells=tuple(cells)))
    return replace(table, rows=tuple(rows))


def _notes_on(table: Table, row: int, column: int) -> list[Note]:
    """Those that change a figure, in the order in which they apply: the unit first."""
    letters = [table.markers.get(target) for target in ((row, None), (None, column), (row, column))]
    return [note for letter in letters for note in table.notes if note.letter == letter and note.kind != "remark"]


def _block(table: Table, rows: list[str], columns: list[int]) -> list[tuple[int, int]]:
    return list(product((row for name in rows for row in table.rows_named(name)), columns))


def ask(rng: Rng, page: Page, params: Params) -> Operands:
    (table,) = page
    block = _BLOCKS[params.level]
    if block == "cell":
        marked = [(row, at) for row, at in table.markers if row is not None and at is not None]
        row, number = rng.choice(marked)
        rows, column = [table.rows[row].label], table.column_names[number]
    else:
        sections = list(table.sections)
        rows = sorted(rng.sample(sections, 2 if block == "sections_across" else 1), key=sections.index)
        column = rng.choice(table.column_names) if block == "section" else rng.choice(table.columns)[-1]
    kinds = {note.kind for cell in _block(table, rows, table.columns_named(column)) for note in _notes_on(table, *cell)}
    require(params.level == 1 or ("unit" in kinds and len(kinds) > 1), "a kind of footnote plays no part")
    return {"block": block, "rows": rows, "column": column, "unit": table.unit}


def solve(page: Page, rows: list[str], column: str, unit: str) -> Solution:
    (table,) = page
    steps: list[Step] = []
    block = _block(table, rows, found(table, column, steps))
    applied = {cell: _notes_on(table, *cell) for cell in block}
    used = {note_at(at): note for at, note in enumerate(table.notes) if any(note in each for each in applied.values())}
    steps += [Step(f"note_{note.kind}", place=place, **note._asdict()) for place, note in used.items()]
    corrected = []
    for (row, under), notes in applied.items():
        figure = table.rows[row].figure(under)
        steps.append(Step("read", name=table.rows[row].label, places=[cell_at(row, under)], value=figure))
        for note in notes:
            before, figure = figure, _corrected(figure, note)
            steps.append(Step(f"by_{note.kind}", before=before, value=figure, **note._asdict()))
        corrected.append(figure)
    if len(corrected) > 1:
        steps.append(Step("total", terms=as_sum(corrected), value=sum(corrected)))
    witnesses = {"figures": [cell_at(*cell) for cell in block], "footnotes": list(used)}
    return Solution(sum(corrected), witnesses, steps, unit=unit)


def _corrected(figure: int, note: Note) -> int:
    return {"unit": figure * note.amount, "includes": figure - note.amount, "excludes": figure + note.amount}[note.kind]


def _taken_as(kinds: Mapping[str, str], table: Table) -> Table:
    return replace(table, notes=tuple(note._replace(kind=kinds.get(note.kind, note.kind)) for note in table.notes))


def _only_marked_by(axis: int, table: Table) -> Table:
    """The table with only the letters that belong to one row (axis 0), or to one column (axis 1)."""
    return replace(table, markers={at: letter for at, letter in table.markers.items() if at[axis] is not None})


_MISREADINGS: dict[str, Callable[[Table], Table]] = {
    "ignore the footnotes": lambda table: replace(table, markers={}),
    "ignore the change of unit": partial(_taken_as, {"unit": "remark"}),
    "miss the letters on headers": partial(_only_marked_by, 0),
    "miss the letters on labels": partial(_only_marked_by, 1),
    "only change the unit": partial(_taken_as, {"includes": "remark", "excludes": "remark"}),
    "add what is included, and take off what is excluded": partial(
        _taken_as, {"includes": "excludes", "excludes": "includes"}
    ),
    "take the first header of that name": first_of_its_name,
    "read negatives as positive": unsigned,
    "slip to the next row": slipped,
}

FOOTNOTE_ADJUSTED_VALUE = Task(
    SCENE,
    "What is a figure, or a sum of figures, once corrected as the footnotes say?",
    solve,
    sample=sample,
    ask=ask,
    answer=Integer(among=50),
    annotation="bbox_set_map",
    shortcuts=[misreading(name, solve, misread) for name, misread in _MISREADINGS.items()],
    version=2,
)
