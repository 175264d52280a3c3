"""Find what a model said to the user: the text of its turn, after any thought."""

import re
from collections import deque
from collections.abc import Mapping

MAX_REPLY = 1 << 20

_MAX_DEPTH = 6
_THOUGHT_FIELDS = ("reasoning_content", "reasoning", "thinking")
_THOUGHT_BLOCKS = ("thinking", "reasoning", "redacted_thinking", "reasoning_text")
_MARKER = re.compile(
    r"(?=[<\[\u25c1a])(?:(?P<closes>[<\u25c1]/(?:seed:)?think(?:ing)?[>\u25b7]|\[/think\]|<channel\|>"
    r"|<\|channel\|>final(?: ?<\|constrain\|>\w{1,9})?(?:<\|message\|>)?|assistantfinal)"
    r"|[<\u25c1](?:seed:)?think(?:ing)?[>\u25b7]|\[think\]|<\|channel\|?>"
    # gpt-oss, decoded without its special tokens, reads "analysisWe need...assistantfinalB".
    r"|\A(?-i:analysis(?=[A-Z])))",
    re.I,
)
_END_TOKENS = (
    "<|im_end|>", "<|endoftext|>", "<|eot_id|>", "<end_of_turn>", "<end_of_utterance>", "</s>", "<turn|>", "<eos>",
    "<|return|>", "<|end|>", "<|user|>",
)  # fmt: skip


def final_text(reply: object, thinking: bool) -> str | None:
    """The end of `reply`, after its thought. None if the thought never ends, or if `thinking` and there is none."""
    text, thought_apart = _contents(reply, 0)
    if last := deque(_MARKER.finditer(text), maxlen=1):
        if not last[0]["closes"]:
            return None
        text = text[last[0].end() :]
    # A server that takes the thought out has seen its end, provided that any text followed.
    elif not text.strip() if thought_apart else thinking:
        return None
    text = text[-MAX_REPLY:]
    for token in _END_TOKENS * 2:
        text = text.rstrip().removesuffix(token)
    return text.lstrip("\ufeff")


def _contents(reply: object, depth: int) -> tuple[str, bool]:
    """The text of a string, a message, a conversation or content blocks, and whether a thought came apart from it."""
    if isinstance(reply, bytes):
        reply = reply.decode(errors="replace")
    if isinstance(reply, str):
        return reply, False
    if reply is None or depth > _MAX_DEPTH:
        return "", False
    if isinstance(reply, list | tuple):
        if any(_field(item, "role") for item in reply):
            said = [item for item in reply if _field(item, "role") in ("assistant", "model", None)]
            reply = [item for item in said[:-1] if not _field(item, "role")] + said[-1:]
        parts = [_contents(item, depth + 1) for item in reply]
        texts = [text for text, _ in parts if text]
        # Blocks are paragraphs, unless they split one JSON object between them.
        glue = "" if any(text.count("{") != text.count("}") for text in texts) else "\n"
        return glue.join(texts), any(apart for _, apart in parts)
    if _field(reply, "type") in _THOUGHT_BLOCKS or _field(reply, "thought") is True:
        return "", True
    inner = (_field(reply, name) for name in ("message", "content", "parts", "text"))
    text, apart = _contents(next((value for value in inner if value is not None), None), depth + 1)
    return text, apart or any(_contents(_field(reply, name), _MAX_DEPTH)[0] for name in _THOUGHT_FIELDS)


def _field(holder: object, name: str) -> object:
    """A field of a mapping, or of an object such as a client library's message."""
    return holder.get(name) if isinstance(holder, Mapping) else getattr(holder, name, None)
