"""The id and the replies in one entry, in the shapes that scripts, servers and harnesses give them."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from trueink.scoring.loose_json import fold_key
from trueink.scoring.tries import Try

# Keys are compared folded. Where an entry has several, the first that is not null counts.
ID_KEYS = ("instanceid", "customid")
REPLY_KEYS = ("reply", "response", "completion", "output", "replies", "responses", "completions", "outputs")
_LMMS_KEYS = ("resps", "filteredresps")  # lmms-eval keeps the first only if it differs, as when it holds a thought
_THOUGHT_KEYS = ("reasoning", "reasoningcontent", "thinking")
_ANSWER_KEYS = ("answer", "finalanswer", "correctanswer", "annotation")

_TEXT_BLOCKS = ("text", "output_text", "refusal")
_THOUGHT_BLOCKS = ("reasoning", "thinking", "redacted_thinking")
_OUT_OF_TOKENS = ("length", "max_tokens", "model_length", "max_output_tokens")
_THINK_TAG = re.compile(r"</?think(?:ing)?>", re.I)

_Fields = Mapping[str, Any]


class UnknownShape(Exception):
    """Its message goes on from "line 3,"."""


@dataclass(frozen=True, slots=True)
class Said:
    """One reply as it was saved, with the `thought` that a server took out of it."""

    text: str | None = None
    thought: str | None = None
    cut_off: bool = False

    @property
    def is_null(self) -> bool:
        return self == Said()

    def as_try(self) -> Try:
        """The server took the thought's markers too. They go back, but the closing one only if an answer followed."""
        text = self.text or ""
        if self.thought is not None:
            text = f"<think>{_THINK_TAG.sub('', self.thought)}" + (f"</think>{text}" if text.strip() else "")
        return Try(text, self.cut_off)


def folded(key: object) -> str:
    return fold_key(str(key)).replace("_", "")


def read_entry(entry: object) -> tuple[str, list[Said]]:
    fields = _fields(entry)
    is_lmms = "filteredresps" in fields
    instance_id = _first(fields, ID_KEYS) or _fields(fields.get("doc")).get("instanceid")
    if not isinstance(instance_id, str) or not instance_id.strip():
        hint = " lmms-eval logs no doc, so its process_results must return the id." if is_lmms else ""
        raise UnknownShape(f'has no "instance_id" string.{hint}')
    keys = _LMMS_KEYS if is_lmms else REPLY_KEYS
    if not any(key in fields for key in keys):
        raise UnknownShape('has no "reply", "response", "completion" or "output".')
    try:
        said = said_in(_first(fields, keys))
    except RecursionError:
        raise UnknownShape("has a reply that is nested too deeply.") from None
    # Outside a message, "thinking" is likelier a setting of the run than a thought.
    return instance_id.strip(), _with_notes(said, {**fields, "thinking": None})


def is_wrapped(value: object) -> bool:
    """Whether `value` holds replies, and is not JSON that the model itself wrote."""
    if isinstance(value, list):
        are_tries = all(item is None or isinstance(item, str) or is_wrapped(item) for item in value)
        return bool(value) and (are_tries or any(map(_is_block, value)))
    fields = _fields(value)
    return not fields.keys().isdisjoint(("role", "message", "choices", "content")) or _is_block(value)


def _fields(value: object) -> _Fields:
    fields: dict[str, Any] = {}
    for key, item in value.items() if isinstance(value, dict) else ():
        if item is not None or folded(key) not in fields:
            fields[folded(key)] = item
    return fields


def _first(fields: _Fields, keys: tuple[str, ...]) -> Any:
    """The first value that is not null, and if possible not empty."""
    values = [fields[key] for key in keys if fields.get(key) is not None]
    return min(values, key=lambda value: value in ("", []), default=None)


def said_in(value: Any) -> list[Said]:
    """The tries in a reply of any shape."""
    if value is None or value != value:  # pandas writes NaN for null
        return [Said()]
    if isinstance(value, str):
        return [Said(value)]
    if isinstance(value, int | float):
        return [Said(json.dumps(value))]
    if isinstance(value, list):
        return _said_in_list(value)
    fields = _fields(value)
    if "role" not in fields and not fields.keys().isdisjoint(_ANSWER_KEYS):
        return [Said(json.dumps(value, default=str))]
    if _is_block(value):
        return [_joined([value])]
    if _role(value) not in (None, "assistant", "model"):
        raise UnknownShape("has a chat message that is not the assistant's.")
    for key in ("body", "choices", "message", "content", "output", "text"):
        if key in fields:
            return _with_notes(_said_in_content(fields[key]) if key == "content" else said_in(fields[key]), fields)
    if "role" in fields or "error" in fields or "statuscode" in fields:
        return _with_notes([Said()], fields)
    raise UnknownShape("has a reply that is not text, a chat message, content blocks or a list of tries.")


def _said_in_list(items: list[Any]) -> list[Said]:
    if any(map(_is_block, items)):
        return [_joined(items)]
    if any(_role(item) in ("system", "developer", "user", "tool") for item in items):
        return said_in(items[-1])  # a conversation
    return [said for item in items for said in said_in(item)]


def _said_in_content(content: object) -> list[Said]:
    return [_joined(content)] if isinstance(content, list) else said_in(content)


def _role(value: object) -> str | None:
    role = _fields(value).get("role")
    return None if role is None else str(role).lower()


def _is_block(value: object) -> bool:
    return _fields(value).get("type") in _TEXT_BLOCKS + _THOUGHT_BLOCKS


def _joined(blocks: list[Any]) -> Said:
    """Content blocks as one reply. Those of other types, such as images and calls of tools, say nothing."""
    texts, thoughts = list[str](), list[str]()
    for block in blocks:
        fields = {"type": "text", "text": block} if isinstance(block, str) else _fields(block)
        kind = fields.get("type", "text" if "text" in fields else None)
        if kind in _THOUGHT_BLOCKS:
            thought = _first(fields, (*_THOUGHT_KEYS, "text"))
            thoughts.append(thought if isinstance(thought, str) and not fields.get("redacted") else "")
        elif kind in _TEXT_BLOCKS or kind == "message":
            inner = _said_in_content(_first(fields, ("text", "refusal", "content")))
            texts += [said.text for said in inner if said.text is not None]
        elif kind is None and block is not None:
            raise UnknownShape('has a content block with no "type".')
    return Said("\n".join(texts) if texts else None, "\n".join(thoughts) if thoughts else None)


def _with_notes(said: list[Said], fields: _Fields) -> list[Said]:
    """Adds the thought and the reason for stopping that stand beside the replies: one for all, or a list."""

    def for_each(note: object) -> list[Any]:
        return note if isinstance(note, list) and len(note) == len(said) else [note] * len(said)

    reason = _first(fields, ("finishreason", "stopreason")) or _fields(fields.get("incompletedetails")).get("reason")
    return [
        replace(
            each,
            thought=thought if thought and isinstance(thought, str) else each.thought,
            cut_off=each.cut_off or (isinstance(stop, str) and stop.strip().lower() in _OUT_OF_TOKENS),
        )
        for each, thought, stop in zip(said, for_each(_first(fields, _THOUGHT_KEYS)), for_each(reason), strict=True)
    ]
