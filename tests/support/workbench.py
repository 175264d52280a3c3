"""A dataset made to order for the inspector: twins, every type of answer, a long path, and two models' replies.

Its records are a stored one with keys replaced, so it owes nothing to what any task draws.
"""

import copy
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from support.inspected import saved, true_reply, viewed
from support.stored import CHEAP_TASK, FIRST_SHARD, FORMAT_1, bless, built, column

from trueink.dataset.storage.parquet import write_rows
from trueink.dataset.storage.rows import SCHEMA, record_columns
from trueink.frames import FRAMES
from trueink.picture import Box, Outline, Picture, load_font, path, raster, text
from trueink.picture.writer import write_svg
from trueink.records.reframe import reframed

SIZE = 1120, 896
LETTER_AT = [300, 200]
ROUTE = [[100 + 30 * (n % 20 if n // 20 % 2 == 0 else 19 - n % 20), 700 + 30 * (n // 20)] for n in range(80)]
BOX = [700, 100, 800, 180]


def picture(paper="#fafafa", coin=None):
    elements = [
        path(Outline.rect(Box(0, 0, *SIZE)), paper, id="background"),
        text("O", LETTER_AT, load_font("go"), 20, "#000000", role="label", id="letter"),
        path(Outline.ellipse((300, 450), 120), stroke="#334455", width=4, id="ring", kind="hoop"),
        path(Outline.line([(500, 300), (900, 600)]), stroke="#334455", width=4, id="wire"),
        path(Outline.ellipse((1000, 450), 30), stroke="#334455", width=4, id="buried"),
        path(Outline.rect(Box(940, 380, 1060, 520)), "#99aabb", id="lid"),
        path(Outline.rect(Box(*BOX)), "#cc8844", id="crate"),
        *([path(Outline.ellipse(coin, 20), "#ddbb00", id="coin")] if coin else []),
    ]
    return Picture(*SIZE, tuple(elements))


def _row(key, task, answer, marks=("bbox", BOX), drawn=None, rules=None, **keys):
    record = copy.deepcopy(_stored())
    (kind, value), trace = marks, record["trace"]
    radii = {"bbox": None, "point": 24, "point_sequence": [14] * len(value)}[kind]
    trace["projected_annotation"] = {"type": kind, kind: value, "point_radius_px": radii}
    trace["render_map"]["changed_ids"] = keys.pop("changed", [])
    trace["render_spec"]["canvas"] = dict(zip(("width", "height"), SIZE, strict=True))
    trace["execution_trace"]["worked_solution"] = "It is so."
    question = keys.pop("question", "Which one is it?")
    templates = {mode: f"{question}\nReply by {mode}." for mode in record["prompt_variants"]}
    trace["query_spec"]["prompt"] |= {"templates": templates, "example": {"answer": "A", "annotation": value}}
    domain, scene, _ = task.split("/")
    record |= {
        "instance_id": key,
        "task": f"task_{task.replace('/', '__')}",
        "domain": domain,
        "scene_id": scene,
        "answer_gt": dict(zip(("type", "value"), answer, strict=True)),
        "annotation_gt": {"type": kind},
        "witness_ids": ["crate"] * len(value) if kind == "point_sequence" else "crate",
        "reward_contract": {"choices": list("ABCD") if answer[0] == "option_letter" else None, "chance": 0.25}
        | (rules or {}),
        **keys,
    }
    record, svg = reframed(record, SIZE, FRAMES["pixel"]), write_svg(drawn or picture())
    return {"image": _png(svg), "svg": svg, "record": json.dumps(record), **record_columns(record)}


@cache
def _stored():
    return json.loads(column(FORMAT_1, "record")[0])


@cache
def _png(svg):
    return raster.to_png(svg, *SIZE)


def _rows():
    coins, letter = "games/board/coin_count", ("option_letter", "B")
    family = {"pair_id": "p", "instance_seed": 7, "question": "How many coins lie on the board?"}
    changed, restyled = picture(coin=(600, 200)), picture("#ddeeff")
    return [
        _row("original", coins, ("integer", 0), **family),
        _row("changed", coins, ("integer", 1), drawn=changed, twin="counterfactual", changed=["coin"], **family),
        _row("restyled", coins, ("integer", 0), drawn=restyled, twin="restyled", **family),
        _row("number", "charts/bars/bar_value", ("number", 12.5), rules={"tolerance": 0.25, "unit": "kg"}, level=2),
        _row("string", "charts/bars/tallest_bar", ("string", "North Harbour"), question="Which port ships most?"),
        _row("point", "charts/pie/marked_slice", letter, ("point", LETTER_AT)),
        _row(
            "list", "puzzles/maze/items", ("list", ["key", "gem"]), ("point_sequence", ROUTE), rules={"ordered": True}
        ),
        *(_row(key, f"puzzles/faults/{key}", letter) for key in _FAULTY),
    ]


def _said(answer, annotation=BOX):
    return json.dumps({"answer": answer, "annotation": annotation})


_FAULTY = {
    "thought": "<think>It could be B, or",
    "no_option": _said("Q"),
    "two_boxes": _said("B", [BOX, [10, 10, 90, 90]]),
    "outside": _said("B", [2000, 100, 2100, 180]),
    "shape": _said("B", [750, 140]),
    "silent": "I cannot tell.",
    "long": "Let me look again.\n" * 200 + _said("C"),
}
_BASE = _FAULTY | {
    "restyled": _said(0, [10, 10, 90, 90]),
    "changed": _said(0),
    "number": _said(12.6),
    "string": _said("South Quay"),
    "list": _said(["gem", "key"], ROUTE[:60]),
}
_TUNED = {"number": _said(12.4), "restyled": _said(2), "point": [_said("B", LETTER_AT), _said("C", [600, 600])]}


class Workbench(NamedTuple):
    """The models are `run-base` and `run-tuned`. Each is right on every row that it is not listed with above."""

    folder: Path
    replies: list
    site: Path
    records: dict


@cache
def workbench(base_temp):
    (root := base_temp / "workbench").mkdir()
    rows = _rows()
    folder = built(
        root / "bench", "--task", CHEAP_TASK, "--level", 1, "--count", len(rows), "--shard-size", 99, "--workers", 1
    )
    write_rows(folder / FIRST_SHARD, SCHEMA, rows)
    bless(folder, FIRST_SHARD)
    records = {row["instance_id"]: json.loads(row["record"]) for row in rows}
    replies = []
    for name, said in [("base", _BASE), ("tuned", _TUNED)]:
        given = [(record, said.get(key, true_reply(record))) for key, record in records.items()]
        replies += ["--replies", saved(root, given, f"run-{name}")]
    return Workbench(folder, replies, viewed(folder, root / "site", *replies, "--workers", 1), records)
