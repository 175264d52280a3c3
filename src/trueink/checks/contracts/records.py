"""What must hold for one sample, and between a sample and its twins."""

import json
from collections.abc import Mapping
from typing import Any

from trueink.checks.audit.ink import ink_errors
from trueink.checks.audit.soundness import MAX_INK_ERROR_PX
from trueink.engine.entry import Entry
from trueink.frames import MODES
from trueink.kit.look import CANVASES
from trueink.picture.reader import read_svg
from trueink.picture.writer import write_svg
from trueink.records.annotation import annotation_from
from trueink.records.completion import as_taught, completion
from trueink.records.reframe import worked_solution
from trueink.records.sample import Sample
from trueink.scoring import score

Record = Mapping[str, Any]
# What a slot leaves when it is empty, or is given the wrong kind of value.
_SLIPS = ("<<", "  ", " .", " ,", "..", "None", "['", "('")


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise AssertionError(otherwise)


def _named(record: Record) -> str:
    return f"{record['task']}, seed {record['instance_seed']}, level {record['level']}"


def _true_reply(record: Record) -> str:
    return json.dumps({"answer": record["answer_gt"]["value"], "annotation": record["annotation_gt"]["value"]})


def check_record(entry: Entry, record: Record) -> None:
    name, size = _named(record), (record["width"], record["height"])
    expect((0, 0, *size) in CANVASES, f"{name}: the canvas is {size}, which preprocessors would resize.")
    expect(list(record["trace"]["query_spec"]["params"]) == list(entry.axes), f"{name}: a parameter has no axis.")
    for words in (*record["prompt_variants"].values(), worked_solution(record)):
        slips = [slip for slip in _SLIPS if slip in words]
        expect(not slips, f"{name}: the wording holds {slips}: {words}")
    scores = score(_true_reply(record), record)
    expect(set(scores.values()) == {1}, f"{name}: its own answer and annotation score {scores}.")
    for mode, prompt in record["prompt_variants"].items():
        example = score(prompt[prompt.rindex('{"answer"') :], record, mode)
        expect(example["format"] == example["parsed"] == 1, f"{name}: the prompt's example is no valid reply: {prompt}")


def check_completions(record: Record) -> None:
    """What `sft` teaches earns full marks: no worked solution's prose misleads the scorer."""
    for mode in MODES:
        text = completion(record, mode)
        prose, final = text.rsplit("\n", 1)
        is_whole = prose.endswith(worked_solution(record)) and "<<" not in text
        expect(is_whole, f"{_named(record)}: the worked solution is not filled in: {text}")
        scores = dict(score(text, as_taught(record), mode))
        if mode == "answer_only":
            expect(list(json.loads(final)) == ["answer"], f"{_named(record)}: {final} is more than an answer.")
            del scores["annotation"]  # none was asked for
        expect(set(scores.values()) == {1}, f"{_named(record)}: the worked solution scores {scores}: {text}")


def check_svg(sample: Sample) -> None:
    record, picture = sample.record(), read_svg(sample.svg)
    name = _named(record)
    expect(write_svg(picture) == sample.svg, f"{name}: the SVG reads back as another picture.")
    expect(annotation_from(picture, record) == record["annotation_gt"]["value"], f"{name}: the SVG gives other marks.")
    error = max(ink_errors(sample.svg, record))
    expect(error <= MAX_INK_ERROR_PX, f"{name}: a box is {error:.2f} px from its ink.")


def check_twins(original: Record, counterfactual: Record, restyled: Record) -> None:
    name, all_three = _named(original), (original, counterfactual, restyled)
    expect(len({record["pair_id"] for record in all_three}) == 1, f"{name}: its twins have another pair_id.")
    expect(len({record["instance_id"] for record in all_three}) == 3, f"{name}: a twin has the very same picture.")
    for key in ("content_id", "answer_gt"):
        expect(original[key] == restyled[key], f"{name}: its restyled twin has another {key}.")
    is_same_prompt = original["prompt_variants"] == counterfactual["prompt_variants"]
    expect(is_same_prompt, f"{name}: its counterfactual twin has another prompt.")
    expect(score(_true_reply(original), counterfactual)["answer"] == 0, f"{name}: its answer suits its twin too.")
    changed = counterfactual["trace"]["render_map"]["changed_ids"]
    expect(changed, f"{name}: what its counterfactual twin changes has no id.")
