"""`trueink list` and `trueink sample`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from trueink.cli.sample_folder import holds_own_pdf, write_sample
from trueink.engine.entry import Entry
from trueink.engine.registry import find, select
from trueink.errors import UsageError

app = typer.Typer()


@app.command("list")
def list_(
    task: Annotated[
        str | None, typer.Argument(help="A task to describe; or a domain, a scene, a glob or a suite.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List the tasks, or describe one with its parameters."""
    entries = select(task)
    one = task is not None and entries[0].id.endswith(task.replace("/", "__"))
    if one or as_json:
        _describe(entries, one=one, as_json=as_json)
        return
    width = max(len(entry.id) for entry in entries)
    for entry in entries:
        answer, annotation = entry.types
        print(f"{entry.id:{width}}  {answer:13}  {annotation}")
    if task is None:
        _mention_plugins()


def _mention_plugins() -> None:
    from trueink.engine.plugins import entries_of, installed

    for domain in installed():
        if entries := entries_of(domain):
            print(f"An installed package adds {len(entries)} more. See `trueink list {domain}`.", file=sys.stderr)


def _describe(entries: list[Entry], *, one: bool, as_json: bool) -> None:
    from trueink.engine.catalogue import description, parameter_row

    described = [description(entry) for entry in entries]
    if as_json:
        print(json.dumps(described[0] if one else described, indent=2))
        return
    print("{task}\n{question}\nAnswer: {answer_type}. Annotation: {annotation_type}.".format(**described[0]))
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
    return checked_pins(entry.params, pins, from_text=True)


@app.command()
def sample(
    task: Annotated[str, typer.Argument(help="A task id, or an unambiguous tail of one.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where sample.svg, sample.png and sample.json go.")],
    seed: Annotated[int, typer.Option(metavar="N")] = 0,
    level: Annotated[int, typer.Option(metavar="L", help="From 1 (easy) to 5.")] = 3,
    param: Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help="Pin a parameter. Repeatable.")] = None,
    scale: Annotated[float, typer.Option(metavar="S", help="The size of the PNG and the record's coordinates.")] = 1.0,
    twin: Annotated[str | None, typer.Option(metavar="KIND", help="Its counterfactual or restyled twin.")] = None,
    pdf: Annotated[bool, typer.Option("--pdf", help="Also write sample.pdf, as vectors.")] = False,
) -> None:
    """Make one sample."""
    entry = find(task)
    from trueink.engine.generate import generate

    made = generate(entry.id, seed, level, parsed_pins(entry, param or []), twin=twin)
    record = json.dumps(made.record(scale), indent=2) + "\n"
    files = {"sample.svg": made.svg.encode(), "sample.png": made.png(scale), "sample.json": record.encode()}
    if pdf or holds_own_pdf(out):  # An earlier sample's PDF must not outlive it.
        files["sample.pdf"] = made.pdf()
    write_sample(out, files)
