"""Each check of the audit passes on a sound task, and fails on a planted fault."""

import json
import random
from dataclasses import replace
from itertools import count as counter
from typing import Annotated

import pytest
from support.command import run, run_apart

import trueink
from trueink.checks.audit import leaks, observe, probe
from trueink.checks.audit.findings import rated
from trueink.checks.audit.run import audit, subjects_of
from trueink.engine import generate, legibility
from trueink.engine.registry import find
from trueink.errors import require
from trueink.frames import map_parts
from trueink.legacy.shortcuts import Strategy
from trueink.legacy.task import Solution
from trueink.legacy.vocabulary import Axis
from trueink.scoring.contract import contract_of


def findings(task, count):
    (result,) = audit(subjects_of([find(task)])[:1], count, seed=0)
    return {finding.check: finding for finding in result.findings}


def breaches(task, count):
    return {check for check, finding in findings(task, count).items() if finding.failed}


@pytest.mark.parametrize("task", trueink.list_tasks())
def test_every_task_passes_a_small_audit(task):
    status, out, _ = run(
        "audit", "--task", task, "--count", 36 // len(find(task).query_ids), "--seed", 1, "--workers", 1
    )
    assert status == 0, out


def test_a_sound_task_passes_with_each_query_apart(toy):
    status, out, _ = run("audit", "--count", 60, "--seed", 5, "--workers", 1, "--json")
    report = json.loads(out)
    assert (status, report["passed"], report["seed"]) == (0, True, 5)
    assert [(result["query_id"], result["samples"]) for result in report["results"]] == [("first", 60), ("second", 60)]
    widest = next(found for found in report["results"][0]["findings"] if found["check"] == "highest width")
    assert widest["interval"][0] < widest["value"] < widest["interval"][1]
    assert (widest["chance"], widest["floor"], widest["ceiling"]) == (0.25, 0.125, pytest.approx(0.29))


def test_seeds_are_fresh_and_a_run_can_be_repeated(toy):
    first, second = (run("audit", "--count", 3, "--workers", 1).out for _ in range(2))
    assert first != second
    assert run("audit", "--workers", 1, *first.split()[-4:]).out == first


def test_workers_change_nothing():
    arguments = ("audit", "--task", "light_source_label", "--count", 30, "--seed", 2, "--json")
    apart = run_apart(*arguments, "--workers", 2)
    assert apart.status == 0, apart.err
    assert apart.out == run(*arguments, "--workers", 1).out


@pytest.mark.parametrize(
    ("task", "shift"), [("hole_fill_piece_label", (0, 0, 0.5, 0)), ("code_output_label", (0.5, 0))]
)
def test_an_annotation_shifted_by_half_a_pixel_shows_at_4x(monkeypatch, task, shift):
    true = generate.annotate

    def shifted(kind, witnesses):
        made = true(kind, witnesses)
        move = lambda mark: [a + b for a, b in zip(mark, shift, strict=True)]  # noqa: E731
        return replace(made, value=map_parts(kind, made.value, move))

    monkeypatch.setattr(generate, "annotate", shifted)
    status, out, _ = run("audit", "--task", task, "--count", 3, "--seed", 0, "--workers", 1)
    assert status == 1
    assert f"BREACH {task}, ink at 4x" in out


def test_a_solver_that_reads_more_than_the_svg(toy):
    calls, honest = counter(), toy.solve
    # Honest only while generating, as a solver that shared state with its builder would be.
    toy.solve = lambda picture: Solution("A", picture["disc-A"]) if next(calls) % 2 else honest(picture)
    assert breaches(toy.id, 8) == {"solved differently from the SVG"}


def test_a_sampler_that_leaks_by_size(toy):
    toy.disc = lambda rng, is_answer: (22 if is_answer else rng.uniform(10, 20), 2)
    found = findings(toy.id, 100)
    assert (found["highest width"].status, found["highest width"].value) == ("breach", 1)
    assert (found["lowest width"].status, found["lowest width"].detail) == ("breach", "so low that avoiding it pays")


def test_a_leak_that_only_the_probe_finds(toy):
    def disc(rng, is_answer):
        """Width and stroke are each distributed alike on all discs. Only on the answer do they rise together."""
        share = rng.random()
        stroke = 1 + 2 * (share if is_answer else 1 - share)
        return 12 + 10 * share - stroke / 2, stroke

    toy.disc = disc
    assert breaches(toy.id, 120) == {"learned probe"}


def test_leaks_in_a_row_for_the_whole_picture(toy):
    build = toy.build

    def leaking(rng, params, style):
        toy.title = "I" * " ABCD".index(params.answer)
        return build(rng, params, style)

    def length(case):
        return len(case.picture["title"].facts["text"])

    toy.build = leaking
    toy.declare(features=lambda case: [length(case)], lookups={"the title": length})
    assert breaches(toy.id, 80) == {"learned probe", "guess from the title"}


def test_an_answer_that_keeps_its_place(toy):
    toy.wander, toy.order = 0, lambda rng, params: sorted(rng.shuffled("ABCD"), key=params.answer.__ne__)
    assert breaches(toy.id, 60) == {"commonest place", "commonest region", "commonest annotation"}


def test_uneven_answers(toy):
    class Uneven(toy.params):
        answer: Annotated[str, Axis("Mostly A.", tuple("ABCD"), draw=tuple("AAAAAAAAAABCD"), is_answer=True)]

    toy.params = Uneven
    assert breaches(toy.id, 60) >= {"answer balance", "commonest answer"}


def test_an_example_that_gives_the_answer(toy, monkeypatch):
    true = generate.make_record

    def leaking(*arguments):
        record = true(*arguments)
        record["trace"]["query_spec"]["prompt"]["example"]["answer"] = record["answer_gt"]["value"]
        return record

    monkeypatch.setattr(generate, "make_record", leaking)
    assert breaches(toy.id, 20) == {"the example's answer"}


def test_content_repeated_under_other_themes(toy):
    toy.wander, toy.order, toy.disc = 0, lambda *_: "ABCD", lambda *_: (15, 2)
    assert "repeated content" in breaches(toy.id, 30)


def test_small_and_faint_text_once_the_engine_lets_it_by(toy, monkeypatch):
    monkeypatch.setattr(legibility, "MIN_CAP_HEIGHT_PX", 0)
    monkeypatch.setattr(legibility, "MIN_TEXT_CONTRAST", 0)
    toy.title_size, toy.title_fill = 9, "#808080"
    assert breaches(toy.id, 8) == {"smallest text", "lowest text contrast"}


def test_rejections_are_counted_and_failures_are_a_breach(toy, monkeypatch):
    toy.order = lambda rng, params: require(rng.chance(0.5), "bad luck") or rng.shuffled("ABCD")
    rejected = findings(toy.id, 9)["rejected attempts"]
    assert rejected.detail == f"bad luck ({round(9 / (1 - rejected.value)) - 9})"
    monkeypatch.setattr(generate, "MAX_ATTEMPTS", 1)
    failed = findings(toy.id, 9)["generation failures"]
    assert failed.failed
    assert f"seed {failed.seeds[0]}" in failed.detail


def test_a_task_or_query_without_shortcuts_is_a_breach(toy):
    toy.declare(strategies=[Strategy("for the other query", lambda case: "A", queries=["second"])])
    assert breaches(toy.id, 2) == {"declared shortcuts"}
    toy.SHORTCUTS.clear()
    assert breaches(toy.id, 2) == {"declared shortcuts"}


def test_a_bug_in_a_strategy_is_not_hidden(toy):
    toy.declare(strategies=[Strategy("broken", lambda case: case.picture["nothing"])])
    with pytest.raises(KeyError) as raised:
        findings(toy.id, 1)
    assert "query first, seed" in raised.value.__notes__[0]


def test_without_scikit_learn_the_audit_says_so_and_fails(toy, monkeypatch):
    monkeypatch.setattr(probe, "find_spec", lambda name: None)
    status, out, err = run("audit", "--count", 2, "--workers", 1)
    assert status == 1
    assert "trueink[audit]" in err
    assert "NOT RUN" in out


def test_a_count_reuses_the_empty_set_and_earns_its_share_of_zeros():
    def contract(index):
        boxes = [[20 * index, 20 * row, 20 * index + 9, 20 * row + 9] for row in range(index % 5)]
        truth = {"answer_gt": {"type": "integer", "value": len(boxes)}, "reward_contract": {}}
        truth["annotation_gt"] = {"type": "bbox_set", "value": boxes}
        return contract_of({"width": 2000, "height": 100, "frame": "pixel", **truth})

    assert sum(leaks._reuse_annotation([contract(index) for index in range(100)])) == 20


def test_a_tie_earns_its_share(toy):
    subject = observe.Subject(find(toy.id), "first")
    assert [subject.credit(guess, "A") for guess in ("A", "AB", "AAB", "BC", "")] == [1, 0.5, 0.5, 0, 0.25]


@pytest.mark.parametrize("count", [3, 10, 30, 100])
def test_luck_is_no_breach(count):
    rng = random.Random(count)
    results = [rated("luck", [rng.random() < 1 / 6 for _ in range(count)], 1 / 6, blind=True) for _ in range(5000)]
    assert not any(result.failed for result in results)


@pytest.mark.parametrize(
    ("right", "blind", "status"),
    [(470, True, "ok"), (476, True, "breach"), (130, True, "ok"), (120, True, "breach"), (120, False, "ok")],
)
def test_on_2000_seeds_the_interval_alone_decides(right, blind, status):
    assert rated("edge", [1] * right + [0] * (2000 - right), 1 / 6, blind=blind).status == status


def test_from_1000_seeds_a_ceiling_at_chance_gets_no_allowance_for_luck():
    assert [rated("edge", [0.3] * count, 0.25, 0.25).status for count in (900, 1000)] == ["unsure", "breach"]


@pytest.mark.parametrize(
    ("option", "value", "said"),
    [("--count", 0, "--count"), ("--count", 10**9, "50,000"), ("--seed", -1, "--seed"), ("--task", "stret", "street")],
)
def test_a_wrong_call(option, value, said):
    status, out, err = run("audit", option, value)
    assert (status, out) == (2, "")
    assert said in err
