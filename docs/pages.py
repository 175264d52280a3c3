"""The pages that are written from the code and the measured figures: the catalogue, the scenes and the ceilings."""

import json
from importlib import import_module
from itertools import groupby
from pathlib import Path

from trueink.checks.audit.ceilings import CEILINGS
from trueink.checks.audit.report import SUMMARY_HEADINGS
from trueink.checks.audit.run import subjects_of
from trueink.engine.catalogue import parameter_row
from trueink.engine.entry import TYPES_FILE
from trueink.engine.registry import select
from trueink.protocol.params import LEVELS, TaskParams, axes

DOCS = Path(__file__).parent
PARAMETER_HEADINGS = ["Parameter", "Meaning", "Allowed", "Drawn at levels 1 to 5"]


def read_figures(name):
    file = DOCS / "figures" / f"{name}.json"
    return json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}


def write_figures(name, figures):
    """An entry a line, so that a new measurement makes a small difference."""
    lines = [f"{json.dumps(key)}: {json.dumps(figures[key])}" for key in sorted(figures)]
    (DOCS / "figures").mkdir(exist_ok=True)
    (DOCS / "figures" / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def scenes():
    """Each scene's tasks."""
    return [list(tasks) for _, tasks in groupby(select(None), lambda entry: (entry.domain, entry.scene))]


def table(headings, rows):
    lines = [f"| {' | '.join(map(str, row))} |" for row in (headings, ["---"] * len(headings), *rows)]
    return "\n".join(lines) if rows else ""


def page(*blocks):
    return "\n\n".join(block.strip() for block in blocks if block) + "\n"


def summary(entry):
    return " ".join((import_module(f"trueink.tasks.{entry.domain}.{entry.scene}").__doc__ or "").split())


def catalogue():
    universal = [name for name in axes(TaskParams) if name != "query_id"]
    all_scenes = scenes()
    blocks = [
        "# Task catalogue",
        "Each picture shows a scene at levels 1, 3 and 5, and leads to its tasks, parameters and measured figures. "
        "`make docs` writes these pages from the code. Every task takes these parameters:",
        table(PARAMETER_HEADINGS, [(f"`{n}`", *parameter_row(all_scenes[0][0], n)[1:]) for n in universal]),
    ]
    for domain, members in groupby(all_scenes, lambda tasks: tasks[0].domain):
        blocks.append(f"## {domain}")
        for tasks in members:
            first, link = tasks[0], f"scenes/{tasks[0].scene}.md"
            blocks.append(f"**[{first.scene}]({link})**, {len(tasks)} tasks. {summary(first)} {audited(tasks)}")
            blocks.append(f"[![{first.scene} at three levels](images/scenes/{first.scene}.png)]({link})")
    return page(*blocks)


def parameters(tasks):
    """A row for each parameter of the scene's own, with the tasks that take it in that form."""
    takers = {}
    for entry in tasks:
        for name in entry.axes:
            if name not in axes(TaskParams):
                takers.setdefault(parameter_row(entry, name), []).append(f"`{entry.name}`")
    rows = [
        (f"`{name}`", *rest, "all" if len(names) == len(tasks) else ", ".join(names))
        for (name, *rest), names in takers.items()
    ]
    return table([*PARAMETER_HEADINGS, "Tasks"], rows)


def audited(tasks):
    """In words, how much of a scene's audit has been run, and how it came out."""
    figures, wanted = read_figures(tasks[0].scene), len(subjects_of(tasks))
    breaches = sum(bool(result["failures"]) for result in figures.values())
    has_shortcuts = "## Shortcuts that work" in (tasks[0].folder / "about.md").read_text(encoding="utf-8")
    if len(figures) == wanted and not breaches:
        return f"It passes the whole audit{', but has shortcuts that are known to work' * has_shortcuts}."
    outcome = f", and {breaches} of those breach a ceiling" if breaches else ""
    return f"**The audit has covered {len(figures)} of its {wanted} queries and levels{outcome}.**"


def measured(tasks):
    figures, readers = read_figures(tasks[0].scene), read_figures(f"{tasks[0].scene}.readers")
    blocks = ["## Measured", f"{audited(tasks)} [Guarantees](../guarantees.md) gives the method and the ceilings."]
    if readers:
        scores = ", ".join(f"{right} of {total} at level {level}" for level, (right, total) in readers.items())
        blocks.append(f"A model that saw only the PNG and the prompt answered {scores} (model-labelled).")
    tried = {}
    for key, result in figures.items():
        tried.setdefault(key.split()[0], {}).update(dict.fromkeys(result["tried"]))
    return [
        *blocks,
        table(SUMMARY_HEADINGS, [result["row"] for result in figures.values()]),
        "\n".join(f"- {failure.strip()}" for result in figures.values() for failure in result["failures"]),
        tried and "These are the shortcuts that were tried.",
        table(["Task", "Strategies"], [(name, "; ".join(checks)) for name, checks in tried.items()]),
    ]


def scene_page(tasks):
    first = tasks[0]
    rows = []
    for entry in tasks:
        queries = ", ".join(f"`{query}`" for query in entry.query_ids if query != "single")
        rows.append((f"`{entry.name}`", entry.task.question, entry.task.answer.kind, entry.task.annotation, queries))
    own_parameters = parameters(tasks)
    return page(
        f"# {first.domain} / {first.scene}",
        summary(first),
        f"![The scene at levels 1, 3 and 5](../images/scenes/{first.scene}.png)",
        "## Tasks",
        table(["Task", "Question", "Answer", "Annotation", "Queries"], rows),
        (first.folder / "about.md").read_text(encoding="utf-8"),
        own_parameters and "## Parameters",
        own_parameters,
        *measured(tasks),
    )


def ceilings():
    def levels(row):
        return "all" if list(row.levels) == list(LEVELS) else ", ".join(map(str, row.levels))

    rows = [(f"`{row.task}`", f"`{row.check}`", levels(row), f"{row.value:.0%}", row.reason) for row in CEILINGS]
    return page(
        "# Other ceilings",
        "These are all the departures from the [usual ceilings](guarantees.md#ceilings), stricter or looser. "
        "`make docs` writes this page from `checks/audit/ceilings.py`. A `*` stands for any text.",
        table(["Task", "Strategy", "Levels", "Ceiling", "Reason"], rows),
    )


def types(tasks):
    lines = [f'"{entry.name}": {json.dumps([entry.task.answer.kind, entry.task.annotation])}' for entry in tasks]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def pages():
    """The text of each page, and of each scene's note of its tasks' types, by its file."""
    own = {DOCS / "scenes" / f"{tasks[0].scene}.md": scene_page(tasks) for tasks in scenes()}
    own |= {tasks[0].folder / TYPES_FILE: types(tasks) for tasks in scenes()}
    return {DOCS / "catalogue.md": catalogue(), DOCS / "ceilings.md": ceilings(), **own}


def write_pages():
    for file, text in pages().items():
        file.write_text(text, encoding="utf-8")
