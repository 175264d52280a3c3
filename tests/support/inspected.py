"""A small dataset with replies, and a browser page that fails its test on any error or request for the network."""

import json
import re
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from support.command import run
from support.stored import built

import trueink

# One task of each kind of mark and grouping.
TASKS = (
    "light_source_label",
    "lit_lamp_count",
    "shadow_outcome_label",
    "code_output_label",
    "reference_distance_rank_label",
    "distance_order_label",
)
_RECIPE = f"[splits]\ntrain = 12\ntest = 6\n[[tasks]]\ntask = {json.dumps(TASKS)}\nlevels = [1, 2]\n"


class Inspected(NamedTuple):
    """In train, replies at level 1 are perfect and those at level 2 are wrong. The test split has none."""

    folder: Path
    replies: Path
    site: Path
    train: list

    def first(self, task, level=1):
        return next(s for s in self.train if s.record()["task"].endswith(task) and s.record()["level"] == level)


@cache
def inspected(base_temp):
    (root := base_temp / "inspected").mkdir()
    (root / "recipe.toml").write_text(_RECIPE)
    folder = built(root / "données #1", root / "recipe.toml", "--workers", 1, "--shard-size", 5)
    train = list(trueink.open_dataset(folder))
    records = [sample.record() for sample in train]
    replies = saved(root, [(r, true_reply(r) if r["level"] == 1 else wrong_reply(r)) for r in records])
    return Inspected(folder, replies, viewed(folder, root / "my site #1", "--replies", replies, "--workers", 2), train)


def true_reply(record):
    return json.dumps({"answer": record["answer_gt"]["value"], "annotation": record["annotation_gt"]["value"]})


def wrong_reply(record):
    answer, choices = record["answer_gt"]["value"], record["reward_contract"]["choices"]
    return f"The answer is {next(c for c in choices if c != answer) if choices else answer + 1}."


def saved(folder, replies, name="replies"):
    """A replies file, from pairs of a record and its reply."""
    lines = [json.dumps({"instance_id": record["instance_id"], "reply": reply}) for record, reply in replies]
    (folder / f"{name}.jsonl").write_text("\n".join(lines) + "\n")
    return folder / f"{name}.jsonl"


def sampled(folder, task="light_source_label", *options):
    """Runs `trueink sample`, and returns the record."""
    result = run("sample", task, *options, "--out", folder)
    assert result.status == 0, result.err
    return json.loads((folder / "sample.json").read_text())


def viewed(folder, out, *options):
    result = run("view", folder, *options, "--out", out)
    assert result.status == 0, result.err
    return out


def index_of(site):
    """The data in a site's page."""
    return json.loads(re.search(r'json">(.*)</script>', (site / "index.html").read_text(encoding="utf-8"))[1])


@contextmanager
def visiting(page, site, fragment="", width=1360, height=800, color_scheme="light"):
    faults, own = [], (f"{site.as_uri()}/", "blob:", "data:")
    watchers = {
        "console": lambda message: faults.append(message.text),
        "pageerror": lambda error: faults.append(str(error)),
        "dialog": lambda dialog: (faults.append(dialog.message), dialog.dismiss()),
        "request": lambda request: request.url.startswith(own) or faults.append(request.url),
    }
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(color_scheme=color_scheme)
    with ExitStack() as stack:
        for event, watcher in watchers.items():
            page.on(event, watcher)
            stack.callback(page.remove_listener, event, watcher)
        page.goto((site / "index.html").as_uri() + fragment)
        yield
    assert faults == []


def wait_for_sample(page, record):
    page.wait_for_selector(f"#_sample[aria-busy=false] #_origin:has-text('Instance {record['instance_id']}')")


def go_to(page, record):
    page.evaluate("key => location.hash = `sample=${key}`", record["instance_id"])
    wait_for_sample(page, record)


@contextmanager
def showing(page, site, record, **window):
    with visiting(page, site, f"#sample={record['instance_id']}", **window):
        wait_for_sample(page, record)
        yield


def centre_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
