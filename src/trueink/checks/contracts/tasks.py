"""The contracts of a task and of a scene. Each makes few samples, so that hundreds of tasks stay quick to check."""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import cycle, pairwise
from pathlib import Path
from typing import Any

from trueink.checks.audit import report, run
from trueink.checks.audit.leaks import content_leaks
from trueink.checks.audit.observe import observe
from trueink.checks.audit.subject import Subject
from trueink.checks.contracts.records import check_completions, check_record, check_svg, check_twins, expect
from trueink.engine.entry import Entry
from trueink.engine.generate import generate, with_twins
from trueink.engine.request import checked_request
from trueink.engine.search import Puzzle, puzzles, solved
from trueink.engine.twins import TWINS, NoTwin
from trueink.errors import Reject
from trueink.frames import FRAMES
from trueink.kit.rng import digest, named_stream
from trueink.protocol.params import LEVELS, Axis, Between
from trueink.protocol.solution import Solution
from trueink.records.sample import Sample
from trueink.wording.prompts import word_prompt

_AUDITED_SEEDS, _QUESTIONS_A_PICTURE = 9, 8


def _puzzle(entry: Entry, seed: int, level: int, pins: Mapping[str, Any]) -> Puzzle:
    return next(puzzles(checked_request(entry.id, seed, level, pins), Counter()))


def _twinned(entry: Entry, pins: Mapping[str, Any]) -> list[Sample]:
    """A sample of level 3 and its twins. A seed may have none, but three in a row may not."""
    for seed in range(2):
        with suppress(NoTwin):
            return with_twins(entry.id, seed, 3, pins, TWINS)
    return with_twins(entry.id, 2, 3, pins, TWINS)


def _values(axis: Axis) -> list[Any]:
    return [axis.allowed.low, axis.allowed.high] if isinstance(axis.allowed, Between) else list(axis.allowed)


def _pins_in_turn(entry: Entry, turn: int, *, look: bool) -> dict[str, Any]:
    """A value of each axis of the look, or of each other axis. As `turn` rises, each goes through all its values."""
    values = {name: _values(axis) for name, axis in entry.axes.items() if axis.look == look}
    return {name: allowed[(turn + shift) % len(allowed)] for shift, (name, allowed) in enumerate(values.items())}


def _turns(entries: Iterable[Entry], *, look: bool) -> range:
    return range(max(len(_values(axis)) for entry in entries for axis in entry.axes.values() if axis.look == look))


def records_and_twins(entry: Entry) -> None:
    """Every level, query and twin gives a whole record, whose truth earns full marks."""
    sample, *twins = _twinned(entry, {"query_id": entry.query_ids[0]})
    check_svg(sample)
    check_twins(sample.record(), *(twin.record() for twin in twins))

    levels = [level for level in LEVELS if level != 3]
    seeds = range(700, 700 + max(len(levels), len(entry.query_ids)))
    asked = zip(seeds, cycle(levels), cycle(entry.query_ids[::-1]))
    others = [generate(entry.id, seed, level, {"query_id": query}) for seed, level, query in asked]
    for each, frame, scale in zip([sample, *others], cycle(FRAMES), cycle((1, 0.3))):
        check_record(entry, each.record(frame=frame))
        check_completions(each.record(scale, frame))

    record = others[0].record()
    again = generate(entry.id, seeds[0], levels[0], record["trace"]["query_spec"]["params"])
    is_same = again.svg == others[0].svg and again.record() | {"params": record["params"]} == record
    expect(is_same, f"{entry.id}: pinning the parameters that seed {seeds[0]} drew changes its sample.")


def counts_nothing(entry: Entry) -> bool:
    return entry.task.answer.kind == "integer" and 0 in entry.task.answer.at(1)


def count_of_nothing(entry: Entry) -> None:
    """An answer of 0 has no witness to speak of, and its worked solution must still teach a right reply."""
    for query in entry.query_ids:
        pins = {"query_id": query}
        seed = next(seed for seed in range(200) if _puzzle(entry, seed, 1, pins).solution.answer == 0)
        check_completions(generate(entry.id, seed, 1, pins).record())


def parameters_and_levels(entry: Entry) -> None:
    """Every value of every parameter gives a puzzle, and every level gives other puzzles than the one below."""
    for seed in _turns([entry], look=False):
        pins = _pins_in_turn(entry, seed, look=False)
        found = _puzzle(entry, seed, seed % 5 + 1, pins)
        expect(pins.items() <= found.params.model_dump().items(), f"{entry.id}: the pins {pins} were not kept.")
        answer = found.solution.answer
        expect(answer == pins.get(entry.task.answer.param or "", answer), f"{entry.id}: {pins} gave {answer!r}.")
    for lower, higher in pairwise(LEVELS):
        pairs = ((_puzzle(entry, seed, lower, {}), _puzzle(entry, seed, higher, {})) for seed in range(8))
        differ = any(easier.content != harder.content for easier, harder in pairs)
        expect(differ, f"{entry.id}: levels {lower} and {higher} give the same content.")


def prompt_states_the_question(entry: Entry) -> None:
    """No two questions on one picture have the same words and different answers."""
    task = entry.task
    assert task.ask, "only such a task can be asked again"
    for seed, query in zip(range(max(2, len(entry.query_ids))), cycle(entry.query_ids)):
        puzzle, answers = _puzzle(entry, seed, 3, {"query_id": query}), dict[str, Solution]()
        for attempt in range(_QUESTIONS_A_PICTURE):
            try:
                operands = task.ask(named_stream(seed, attempt), puzzle.seen, puzzle.params)
                solution = solved(task, puzzle.params, puzzle.content, puzzle.seen, operands).solution
            except Reject:
                continue
            kinds, example = (task.answer.kind, task.annotation), {"answer": None}
            prompt = word_prompt(entry.bundle, entry.name, query, operands, kinds, example, (seed,))
            words = prompt["templates"]["answer_only"]
            is_open = task.answer.differ(answers.setdefault(words, solution), solution)
            expect(not is_open, f"{entry.id}: the answer depends on one of {operands} that the prompt omits: {words}")


def shortcuts(entry: Entry) -> None:
    """Every shortcut runs, and none is sure to work."""
    subject = Subject(entry, entry.query_ids[-1], 3)
    findings = content_leaks(subject, [observe(subject, seed) for seed in range(_AUDITED_SEEDS)])
    failed = [f"{finding.check}: {finding.detail}" for finding in findings if finding.failed]
    expect(not failed, f"{subject}: {'; '.join(failed)}")


def small_audit(entry: Entry) -> None:
    failures = report.failures(run.audit([Subject(entry, entry.query_ids[-1], 3)], _AUDITED_SEEDS, seed=1))
    expect(not failures, "\n".join(failures))


def looks(scene: Sequence[Entry]) -> None:
    """Every look can be pinned, and is never faint. All at once, with each of the scene's tasks and levels in turn."""
    for seed, entry in zip(_turns(scene, look=True), cycle(scene)):
        pins = _pins_in_turn(entry, seed, look=True)
        trace = generate(entry.id, seed, seed % 5 + 1, pins).record()["trace"]
        expect(pins.items() <= trace["query_spec"]["params"].items(), f"{entry.id}: the pins {pins} were not kept.")
        faint = [reason for reason in trace["render_spec"]["rejections"] if "faint" in reason]
        expect(not faint, f"{entry.id}, seed {seed}, level {seed % 5 + 1}, with {pins}: {'; '.join(faint)}")


def sample_digests(tasks: Iterable[str]) -> dict[str, str]:
    samples = ((task, generate(task, 41)) for task in tasks)
    return {task: digest(sample.svg, json.dumps(sample.record())).hex() for task, sample in samples}


def any_process(entries: Sequence[Entry]) -> None:
    """Samples are the same in another process, in another order, and with no system font."""
    tasks = [entry.id for entry in entries]
    script = f"import json, sys, {__name__} as here; print(json.dumps(here.sample_digests(sys.argv[1:])))"
    with tempfile.TemporaryDirectory() as folder:
        (no_fonts := Path(folder) / "fonts.conf").write_text("<fontconfig/>")
        hash_seed = "3" if os.environ.get("PYTHONHASHSEED") == "2" else "2"
        environment = os.environ | {"PYTHONHASHSEED": hash_seed, "FONTCONFIG_FILE": str(no_fonts)}
        printed = subprocess.check_output([sys.executable, "-c", script, *tasks[::-1]], env=environment, text=True)
    theirs, ours = json.loads(printed.splitlines()[-1]), sample_digests(tasks)
    changed = [task for task in tasks if ours[task] != theirs[task]]
    expect(not changed, f"{changed} differ in another process. Take all chance from `rng`, and sort every set.")
