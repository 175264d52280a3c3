"""One row of each trainer's or harness's format, for exports and for `Sample.row`."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from trueink.records.completion import as_taught, completion
from trueink.scoring import ground_truth
from trueink.scoring.rules import Rules

Row = dict[str, Any]

LABELS = ("instance_id", "task", "query_id", "level")
UNNAMED_MODEL = "MODEL"
_IMAGE_MARKER = "<image>"


@dataclass(frozen=True)
class Item:
    """Row `index` of a split. `png` and `record` have the size and frame asked for."""

    split: str
    index: int
    svg: str
    png: bytes
    record: Mapping[str, Any]
    rules: Rules

    @property
    def prompt(self) -> str:
        return str(self.record["prompt_variants"][self.rules.mode])

    @property
    def labels(self) -> Row:
        return {key: self.record[key] for key in LABELS}

    @property
    def ground_truth(self) -> str:
        return ground_truth(self.record, **asdict(self.rules))

    @property
    def completion(self) -> str:
        return completion(self.record, self.rules.mode, self.rules.thinking)


def _message(role: str, content: object) -> list[Row]:
    return [{"role": role, "content": content}]


def _verl(item: Item, image: object) -> Row:
    return {
        "data_source": f"trueink/{item.record['task']}",  # verl reports its validation scores by source
        "prompt": _message("user", _IMAGE_MARKER + item.prompt),
        "images": [{"bytes": item.png}],  # verl decodes its images itself
        "reward_model": {"style": "rule", "ground_truth": item.ground_truth},
        "extra_info": {"split": item.split, "index": item.index, **item.labels},
    }


def _easyr1(item: Item, image: object) -> Row:
    return {"problem": _IMAGE_MARKER + item.prompt, "answer": item.ground_truth, "images": [image], **item.labels}


def _trl(item: Item, image: object) -> Row:
    prompt = _message("user", item.prompt)
    return {"prompt": prompt, "ground_truth": item.ground_truth, "images": [image], **item.labels}


def _taught(item: Item, image: object) -> Row:
    """What a row with a completion has besides its messages."""
    truth = ground_truth(as_taught(item.record), **asdict(item.rules))
    return {"ground_truth": truth, "images": [image], **item.labels}


def _sft(item: Item, image: object) -> Row:
    prompt, reply = _message("user", item.prompt), _message("assistant", item.completion)
    return {"prompt": prompt, "completion": reply, **_taught(item, image)}


def _conversation(item: Item, image: object) -> Row:
    messages = _message("user", _IMAGE_MARKER + item.prompt) + _message("assistant", item.completion)
    return {"messages": messages, **_taught(item, image)}


def _lmms_eval(item: Item, image: object) -> Row:
    return {"prompt": item.prompt, "ground_truth": item.ground_truth, "image": image, **item.labels}


def _openai_batch(item: Item, image: object) -> Row:
    # Only pixel coordinates need the image kept at its size, and older models know no "original".
    detail = "original" if item.rules.grounded and item.record["frame"] == "pixel" else "high"
    url = f"data:image/png;base64,{base64.b64encode(item.png).decode()}"
    content = [
        {"type": "image_url", "image_url": {"url": url, "detail": detail}},
        {"type": "text", "text": item.prompt},
    ]
    return {
        "custom_id": item.record["instance_id"],
        "method": "POST",
        "url": "/v1/chat/completions",
        "body": {"model": UNNAMED_MODEL, "messages": _message("user", content)},
    }


# Each takes the value for a column that `datasets` decodes: the PNG's bytes to store it, or an image to use it.
ROWS: Mapping[str, Callable[[Item, object], Row]] = {
    "verl": _verl,
    "easyr1": _easyr1,
    "trl": _trl,
    "sft": _sft,
    "swift": _conversation,
    "llamafactory": _conversation,
    "lmms-eval": _lmms_eval,
    "openai-batch": _openai_batch,
}
