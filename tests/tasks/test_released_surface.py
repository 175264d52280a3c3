"""All that the first release offered of its 25 tasks remains. That release wrote released_surface.jsonl."""

import json
import re
from pathlib import Path

import pytest

import trueink
from trueink.engine.catalogue import description
from trueink.engine.registry import find

COMMON, *RELEASED = map(json.loads, Path(__file__).with_name("released_surface.jsonl").read_text().splitlines())


def surface_of(sample):
    """The record's keys as paths, and each family of ids with the keys of its entities."""
    record = sample.record()
    trace = record["trace"]

    def family(id):
        return re.sub(r"(?<=-)(\d+|[A-Z]+)\b", "*", id)

    def keys(value, path):
        if isinstance(value, dict) and not path.endswith(("item_bboxes_px", "mark_contrast", "rejections")):
            for key, inner in value.items():
                if not re.fullmatch(r"[A-Z]+|.*-.*\d", key):
                    yield f"{path}.{key}"
                    yield from keys(inner, f"{path}.{key}")

    ids = {f"id {family(id)}" for id in trace["render_map"]["item_bboxes_px"]}
    facts = {f"id {family(entity['id'])} {key}" for entity in trace["scene_ir"]["entities"] for key in entity}
    return {*keys(record, ""), *ids, *facts}


@pytest.mark.parametrize("released", RELEASED, ids=lambda released: released["task"])
def test_its_types_parameters_ids_and_keys_remain(released):
    now = description(find(released["task"]))
    assert (now["answer_type"], now["annotation_type"]) == (released["answer_type"], released["annotation_type"])
    for name, allowed in released["params"].items():
        wider = now["params"][name]["allowed"]
        if isinstance(allowed, dict):
            assert wider["min"] <= allowed["min"] < allowed["max"] <= wider["max"], name
        else:
            assert set(allowed) <= set(wider), name
    for query in released["params"]["query_id"]:
        offered = surface_of(trueink.generate(released["task"], 1, 3, {"query_id": query}))
        assert {*COMMON["names"], *released["names"]} - offered == set()
