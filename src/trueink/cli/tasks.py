"""`trueink list` and `trueink sample`."""

import atexit
import gc
import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from trueink.engine.registry import Entry, find, select
from trueink.errors import UsageError

app = typer.Typer()


@app.command("list")
def list_(
    task: Annotated[str | None, typer.Argument(help="A task to describe; or a domain, a scene or a glob.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List the tasks, or describe one with its parameters."""
    from trueink.engine.catalogue import description, parameter_row

    entries = select(task)
    one = task is not None and entries[0].id.endswith(task)
    if as_json:
        described = [description(entry) for entry in entries]
        print(json.dumps(described[0] if one else described, indent=2))
    elif not one:
        width = max(len(entry.id) for entry in entries)
        for entry in entries:
            print(f"{entry.id:{width}}  {entry.task.answer:13}  {entry.task.annotation}")
    else:
        print(
            "{task}\n{question}\nAnswer: {answer_type}. Annotation: {annotation_type}.".format(
                **description(entries[0])
            )
        )
        for name in entries[0].axes:
            print("\n{}: {}\n  allowed: {}\n  drawn at levels 1 to 5: {}".format(*parameter_row(entries[0], name)))


def parsed_pins(entry: Entry, pairs: list[str]) -> dict[str, Any]:
    """The values of `--param KEY=VALUE` options, checked against the task."""
    from trueink.protocol.params import checked_pins

    pins: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise UsageError(f"--param takes KEY=VALUE, not {pair!r}.")
        if pins.setdefault(key, value) != value:
            raise UsageError(f"--param gives {key} twice, as {pins[key]!r} and {value!r}.")
    return checked_pins(entry.task.params, pins, from_text=True)


@app.command()
def sample(
    task: Annotated[str, typer.Argument(help="A task id, or an unambiguous tail of one.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where sample.svg, sample.png and sample.json go.")],
    seed: Annotated[int, typer.Option(metavar="N")] = 0,
    level: Annotated[int, typer.Option(metavar="L", help="From 1 (easy) to 5.")] = 3,
    param: Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help="Pin a parameter. Repeatable.")] = None,
    scale: Annotated[float, typer.Option(metavar="S", help="The size of the PNG and the record's coordinates.")] = 1.0,
) -> None:
    """Make one sample."""
    entry = find(task)
    # Nearly all this command does is start up, which makes many objects and no garbage. The collector can rest.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    from trueink.engine.generate import generate

    made = generate(entry.id, seed, level, parsed_pins(entry, param or []))
    record = json.dumps(made.record(scale), indent=2) + "\n"
    files = {"sample.svg": made.svg.encode(), "sample.png": made.png(scale), "sample.json": record.encode()}
    _make_room(out, files)
    for name, content in files.items():
        (out / name).write_bytes(content)
        print(out / name)


def _make_room(out: Path, files: dict[str, bytes]) -> None:
    """Only an earlier sample may be replaced, since what the note says of it makes it again."""
    from trueink.engine.record import instance_id

    if out.exists() and not out.is_dir():
        raise UsageError(f"--out must be a folder, but {out} is a file.")
    out.mkdir(parents=True, exist_ok=True)
    changed = [
        name for name, content in files.items() if (out / name).exists() and (out / name).read_bytes() != content
    ]
    if not changed:
        return
    try:
        old, svg = json.loads((out / "sample.json").read_bytes()), (out / "sample.svg").read_text(encoding="utf-8")
        ours = old["instance_id"] == instance_id(
            old["task"], old["query_id"], svg, old["trace"]["query_spec"]["operands"]
        )
        asked = f"{old['task']}, seed {old['instance_seed']}, level {old['level']}, params {old['params']}"
    except (OSError, ValueError, LookupError, TypeError):
        ours = False
    if not ours:
        raise UsageError(f"{out / changed[0]} exists, and is not part of an unedited sample. Choose another --out.")
    print(f"Replacing the sample in {out} ({asked}).", file=sys.stderr)
