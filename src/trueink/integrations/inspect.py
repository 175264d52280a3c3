"""The Inspect AI task `trueink/tasks`. Inspect imports this module at every start, so heavy imports wait."""

import base64
import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from decimal import Context
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageUser, ContentImage, ContentText
from inspect_ai.scorer import Metric, Score, Scorer, Target, grouped, mean, scorer, stderr
from inspect_ai.solver import TaskState, generate

import trueink
from trueink.errors import UsageError, unknown, whole_number
from trueink.scoring import ground_truth, read_reply, score_ground_truth
from trueink.scoring.contract import load_record
from trueink.scoring.replies.inspect_log import said_in_output
from trueink.scoring.rules import Rules

if TYPE_CHECKING:
    from trueink.dataset.export.options import Options

__all__ = ["scores", "tasks"]

_DEFAULT_COUNT = 100
_MAX_COUNT = 50_000  # Inspect holds every sample, with its image, in memory.
_METRICS = {key: [mean(), stderr()] for key in ("score", "answer", "annotation", "format", "parsed")}
_PARAMETERS = "tasks count seed level dataset split mode frame scale max_pixels multiple thinking strict format_weight"
_METADATA = ("instance_id", "domain", "scene_id", "task", "query_id", "level", "instance_seed")

_Selectors = str | Sequence[str] | None
_Levels = int | str | Sequence[int | str] | None


@scorer(metrics=_METRICS)
def scores(thinking: bool | None = None, strict: bool | None = None, format_weight: float | None = None) -> Scorer:
    """The five scores of `trueink.score`, against the `ground_truth` in a sample's metadata.

    A setting given here replaces the one that the ground truth carries.
    """
    given: dict[str, Any] = {"thinking": thinking, "strict": strict, "format_weight": format_weight}
    settings = {name: value for name, value in given.items() if value is not None}
    Rules(**settings)

    async def score(state: TaskState, target: Target) -> Score:
        reply = said_in_output(state.output)[0].as_try().text
        truth = {**load_record(state.metadata["ground_truth"]), **settings}
        reading = read_reply(reply, truth)
        return Score(
            value=score_ground_truth(reply, truth),
            answer=None if reading.answer is None else _written(reading.answer),
            explanation=" ".join(reading.problems) or None,
        )

    return score


def _as_logged(**options: Any) -> Scorer:
    """Inspect logs a scorer's name without its package, and `inspect score` looks for it under that bare name."""
    if options.keys() != {"thinking", "strict", "format_weight"}:
        # On a ValueError, Inspect goes on to look in the logged task's own file.
        raise ValueError("The log names another scorer called scores.")
    return scores(**options)


_as_logged.__module__ = ""  # or Inspect would put the package before this name too
scorer(metrics=_METRICS, name="scores")(_as_logged)


@task
def tasks(
    tasks: _Selectors = None,
    count: int | None = None,
    seed: int | None = None,
    level: _Levels = None,
    dataset: str | os.PathLike[str] | None = None,
    split: str | None = None,
    mode: str = "answer_and_annotation",
    frame: str = "pixel",
    scale: float | None = None,
    max_pixels: int | None = None,
    multiple: int | None = None,
    thinking: bool = False,
    strict: bool = False,
    format_weight: float = 0.0,
    **misspelt: Any,
) -> Task:
    """Grounded visual questions: `count` fresh ones, or those of a `dataset` that `trueink build` made.

    With a dataset, `tasks` and `level` pick rows of the `split`, and `count` takes the first of them. The other
    parameters mean what they do in `trueink export`.
    """
    from trueink.dataset.export.options import checked_options

    if misspelt:  # Inspect would only warn, and then run another evaluation than was meant.
        raise unknown("task parameter", next(iter(misspelt)), _PARAMETERS.split())
    options = checked_options(scale, max_pixels, multiple, frame, mode)
    rules = Rules(mode, thinking, strict, format_weight)
    count = None if count is None else whole_number("count", count, 1, _MAX_COUNT)
    if dataset is None:
        if split is not None:
            raise UsageError("split names a part of a stored dataset. Add -T dataset=DIR, or leave it out.")
        fresh = trueink.stream(tasks, 0 if seed is None else seed, 3 if level is None else _levels(level))
        chosen: Iterable[trueink.Sample] = islice(fresh, count or _DEFAULT_COUNT)
    else:
        if seed is not None:
            raise UsageError("seed is for fresh samples, and a dataset's are already drawn. Leave one of them out.")
        chosen = _stored(Path(_text(dataset)).expanduser(), split, tasks, level, count)
    if not (samples := list(_questions(chosen, options, rules))):
        raise UsageError(f"No row of that split of {dataset} has the tasks and the level asked for. Ask for others.")
    return Task(
        MemoryDataset(samples, name="trueink"),
        solver=generate(),
        scorer=scores(thinking=thinking, strict=strict, format_weight=format_weight),
        metrics=_metrics(rules),
        version=trueink.__version__,
    )


def _metrics(rules: Rules) -> dict[str, list[Metric]]:
    """The task groups its scores. The scorer cannot, since others' samples need only a ground truth."""
    metrics = {key: list(overall) for key, overall in _METRICS.items()}
    for key in ("answer", "annotation") if rules.grounded else ("answer",):
        metrics[key].append(grouped(mean(), "domain", all=False))
        metrics[key].append(grouped(mean(), "level", all=False, name_template="level_{group_name}"))
    return metrics


def _written(answer: object) -> str:
    if isinstance(answer, Fraction) and answer.denominator != 1:
        return f"{Context(prec=15).divide(answer.numerator, answer.denominator):g}"
    return json.dumps(answer, ensure_ascii=False) if isinstance(answer, list | tuple) else str(answer)


def _text(given: object) -> str:
    """Undoes how Inspect reads -T: digits become a number, and text with commas a list."""
    return ",".join(map(str, given)) if isinstance(given, list) else str(given)


def _levels(given: _Levels) -> list[int]:
    from trueink.dataset.planning.tables import checked_levels

    if isinstance(given, list):  # -T level=1,2 comes as text
        given = [int(each) if isinstance(each, str) and each.strip().isdecimal() else each for each in given]
    return checked_levels(given)


def _stored(
    folder: Path, split: str | None, tasks: _Selectors, level: _Levels, count: int | None
) -> Iterable[trueink.Sample]:
    from trueink.dataset.storage.reading import split_sizes
    from trueink.engine.registry import select

    if split is None:
        sizes = split_sizes(folder)
        split = "test" if "test" in sizes else next(iter(sizes))
    rows = trueink.open_dataset(folder, _text(split))
    if count is None and len(rows) > _MAX_COUNT:
        raise UsageError(f"The split {split} has {len(rows):,} rows, past the limit of {_MAX_COUNT:,}. Add -T count=N.")
    ids = None if tasks is None else {entry.id for entry in select(tasks)}
    levels = None if level is None else _levels(level)

    def is_wanted(row: trueink.Sample) -> bool:
        record = row.record()
        return (ids is None or record["task"] in ids) and (levels is None or record["level"] in levels)

    return islice(filter(is_wanted, rows), count)


def _questions(samples: Iterable[trueink.Sample], options: "Options", rules: Rules) -> Iterator[Sample]:
    from trueink.records.reframe import canvas_size
    from trueink.records.sample import png_at, record_at

    seen: Counter[str] = Counter()
    for sample in samples:
        size = options.size_for(*canvas_size(sample.record()))
        record = record_at(sample, size, options.frame)
        image = ContentImage(image=f"data:image/png;base64,{base64.b64encode(png_at(sample, size)).decode()}")
        name = record["instance_id"]
        seen[name] += 1
        yield Sample(
            input=[ChatMessageUser(content=[image, ContentText(text=record["prompt_variants"][options.mode])])],
            target=_written(record["answer_gt"]["value"]),
            id=name if seen[name] == 1 else f"{name}-{seen[name]}",  # Inspect refuses a repeated id
            metadata={
                **{key: record[key] for key in _METADATA},
                "ground_truth": ground_truth(record, **asdict(rules)),
            },
        )
