"""The replies in a log of Inspect AI, by Inspect's own reader."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from trueink.errors import DataError, UsageError
from trueink.scoring.replies.shapes import Said, said_in

if TYPE_CHECKING:
    from inspect_ai.model import ModelOutput

_Format = Literal["eval", "json"]
_JSON_LOG = re.compile(rb'\{\s*"version":\s*\d+,\s*"status":\s*"\w+",\s*"eval":')
# The images are in these.
_UNREAD = {"messages", "events", "store", "attachments"}


def format_of(head: bytes) -> _Format | None:
    """The kind of log that begins with these bytes, if any."""
    if head.startswith(b"PK\x03\x04"):
        return "eval"
    return "json" if _JSON_LOG.match(head) else None


def read(path: Path, log_format: _Format) -> tuple[str, dict[str, Any], list[tuple[str, list[Said]]]]:
    """The model, the arguments of the task if it is ours, and what was said in each sample and epoch."""
    try:
        from inspect_ai.log import read_eval_log
    except ImportError:
        raise UsageError(f"{path} looks like an Inspect log. To read it: pip install 'trueink[inspect]'") from None
    try:
        log = read_eval_log(path.resolve(), format=log_format, exclude_fields=_UNREAD)
    except Exception as error:  # noqa: BLE001 (a damaged log raises whatever zip, zstd, JSON or pydantic make of it)
        cause = f"{type(error).__name__}: {error}"
        raise DataError(f"{path} is not a log that Inspect can read ({cause!r:.200}). Name a .eval file.") from None
    samples = [
        (str(sample.metadata.get("instance_id", sample.id)), said_in_output(sample.output))
        for sample in log.samples or ()
    ]
    is_ours = log.eval.task_registry_name == "trueink/tasks"
    return log.eval.model, log.eval.task_args if is_ours else {}, samples


def said_in_output(output: "ModelOutput") -> list[Said]:
    """A try for each choice. `output.completion` would have lost the thought."""
    if not output.choices:
        return [Said(output.completion or None)]
    return said_in([choice.model_dump(include={"message", "stop_reason"}) for choice in output.choices])
