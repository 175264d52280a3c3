"""Each check of the audit passes on a sound task, and fails on a planted fault."""

import json
import random
from dataclasses import replace

import pytest
from support.command import run
from support.toy import LETTERS, SHORTCUTS

from trueink.authoring import Integer, Letter, Shortcut, Solution
from trueink.checks.audit import ceilings, observe, probe
from trueink.checks.audit import run as audit_run
from trueink.checks.audit.annotations import reuse_annotation
from trueink.checks.audit.ceilings import Ceiling, ceiling
from trueink.checks.audit.findings import rated
from trueink.checks.audit.run import audit
from trueink.checks.audit.subject import Subject
from trueink.checks.audit.trial import trial_digest
from trueink.engine import legibility, places, record, search
from trueink.engine.registry import find
from trueink.errors import require
from trueink.frames import map_parts
from trueink.scoring.contract import contract_of


def result_of(toy, count, level=3):
    (result,) = audit([Subject(find(toy.id), "first", level)], count, seed=0)
    return result


def findings(toy, count, level=3):
    return {finding.check: finding for finding in result_of(toy, count, level).findings}


def breaches(toy, count, level=3):
    return {check for check, finding in findings(toy, count, level).items() if finding.failed}


def dotted(seen):
    return next(disc.letter for disc in seen.discs if disc.dotted)


def test_a_sound_task_passes_with_each_query_and_level_apart(toy):
    status, out, _ = run("audit", "--count", 40, "--seed", 5, "--workers", 1, "--json")
    report = json.loads(out)
    assert (status, report["passed"], report["seed"], report["level"], report["levels"]) == (0, True, 5, 3, [1, 3, 5])
    assert [(result["query_id"], result["level"], result["samples"]) for result in report["results"]] == [
        (query, level, 40) for query in ("first", "second") for level in (1, 3, 5)
    ]
    widest = next(found for found in report["results"][1]["findings"] if found["check"] == "the widest")
    assert widest["interval"][0] < widest["value"] < widest["interval"][1]
    assert (widest["chance"], widest["kind"], widest["ceiling"]) == (0.25, "partial", 0.5)


def test_seeds_are_fresh_and_a_run_can_be_repeated_with_any_workers(toy):
    first, second = (run("audit", "--count", 3, "--level", 2, "--workers", 1).out for _ in range(2))
    assert first != second
    assert run("audit", "--workers", 2, "--level", 2, *first.split()[-4:]).out == first


def test_an_annotation_shifted_by_half_a_pixel_shows_at_4x(toy, monkeypatch):
    true = places.annotate

    def shifted(kind, witnesses):
        made = true(kind, witnesses)
        return replace(made, value=map_parts(kind, made.value, lambda box: [*box[:2], box[2] + 0.6, box[3]]))

    monkeypatch.setattr(places, "annotate", shifted)
    status, out, _ = run("audit", "--count", 3, "--level", 3, "--seed", 0, "--workers", 1)
    assert status == 1
    assert "BREACH dotted_label: first, level 3, ink at 4x" in out


def test_a_sampler_that_leaks_by_size(toy):
    toy.disc = lambda rng, is_answer: (21 if is_answer else rng.uniform(10, 20), 2)
    assert breaches(toy, 100) >= {"the widest", "the options alone: their ranks", "the options alone: learned probe"}
    assert "the widest" not in breaches(toy, 100, level=1)


def test_a_guess_that_is_never_right_is_learned_to_be_avoided(toy):
    wrong = Shortcut("two wrong ones", lambda seen: set([x for x in LETTERS if x != dotted(seen)][:3]), blind=True)
    toy.task_changes["shortcuts"] = (*SHORTCUTS, wrong)
    found = findings(toy, 60)["two wrong ones"]
    assert (found.status, found.value > 0.9) == ("breach", True)


def test_a_wrong_count_is_corrected_by_a_table_or_an_offset(toy):
    toy.solve = lambda seen: Solution(seen.top, "disc-A")
    toy.task_changes = {
        "answer": Integer(among=190),
        "propose": lambda rng, params, aim: toy.propose(rng, params, "A"),
        "features": None,
        "shortcuts": [Shortcut("off by 7", lambda seen: seen.top - 7), Shortcut("a clue", lambda seen: (seen.top, 1))],
    }
    assert breaches(toy, 60) - {"has a counterfactual twin"} == {"off by 7"}
    toy.wander = 3
    assert findings(toy, 60)["a clue"].detail == "above its ceiling; with a learned table"


def test_a_leak_that_only_the_probe_finds(toy):
    def disc(rng, is_answer):
        """Radius and stroke are each distributed alike on all discs. Only on the answer do they rise together."""
        share = rng.random()
        return 10 + 10 * share, 1 + 2 * (share if is_answer else 1 - share)

    toy.disc = disc
    assert breaches(toy, 120) == {"the options alone: learned probe"}


def test_a_leak_in_a_row_for_the_whole_picture(toy):
    toy.task_changes["features"] = lambda seen: [LETTERS.index(dotted(seen))]
    assert breaches(toy, 80) == {"the picture alone: learned probe", "declared shortcuts"}


def test_a_prompt_that_gives_the_answer_away(toy):
    toy.task_changes["propose"] = lambda rng, params, aim: (toy.propose(rng, params, aim)[0], {"hint": aim.lower()})
    assert breaches(toy, 60) == {"the prompt alone"}


def test_a_question_that_makes_no_difference(toy):
    toy.task_changes = {
        "propose": None,
        "sample": lambda rng, params: toy.propose(rng, params, rng.choice(LETTERS))[0],
        "ask": lambda rng, seen, params: {"idle": rng.randrange(9)},
    }
    assert breaches(toy, 60) == {"the picture alone: another question"}


def test_an_answer_that_keeps_its_place_has_every_seed_drawn(toy):
    assert result_of(toy, 100).drawn == 10
    toy.wander, toy.order = 0, lambda rng, answer: sorted(rng.shuffled(LETTERS), key=answer.__ne__)
    assert result_of(toy, 100).drawn == 100
    places_found = {"place: among the options", "place: in reading order", "place: in a 4 by 4 grid"}
    assert breaches(toy, 100) == {*places_found, "commonest annotation"}


def test_content_that_no_look_suits_has_every_seed_drawn(toy):
    toy.scene_changes["draw"] = lambda content, look: require(content.top % 2, "odd luck") or toy.draw(content, look)
    assert result_of(toy, 50).drawn == 50


def test_uneven_answers(toy):
    toy.task_changes["answer"] = Letter("AAAAAAAAAABCD", among=4)
    assert breaches(toy, 60) >= {"answer balance"}


def test_an_example_that_gives_the_answer(toy, monkeypatch):
    monkeypatch.setattr(record, "example_answer", lambda request: request.stream("param", "answer").choice(LETTERS))
    assert breaches(toy, 20) == {"the example's answer"}


def test_content_repeated_under_other_looks(toy):
    toy.task_changes["identity"] = dotted
    assert breaches(toy, 30) == {"repeated content"}
    assert breaches(toy, 30, level=1) == set()


def test_a_part_of_the_content_that_can_be_learned_by_heart(toy):
    recalled = [Shortcut("its letter", dotted, recalls=True), Shortcut("all", lambda seen: seen, recalls=True)]
    toy.task_changes["shortcuts"] = [*SHORTCUTS, *recalled]
    assert breaches(toy, 30) == {"its letter"}


def test_missing_twins(toy):
    toy.scene_changes["edits"] = lambda content, rng: ()
    assert breaches(toy, 80) == {"has a counterfactual twin"}


def test_small_and_faint_text_once_the_engine_lets_it_by(toy, monkeypatch):
    monkeypatch.setattr(legibility, "MIN_CAP_HEIGHT_PX", 0)
    monkeypatch.setattr(legibility, "MIN_TEXT_CONTRAST", 0)
    toy.title_size, toy.title_fill = 9, "#808080"
    assert breaches(toy, 8) == {"smallest text", "lowest text contrast"}


def test_rejections_are_counted_and_failures_are_a_breach(toy, monkeypatch):
    monkeypatch.setattr(audit_run, "_FEWEST_DRAWN", 9)
    toy.order = lambda rng, answer: require(rng.chance(0.5), "bad luck") or rng.shuffled(LETTERS)
    rejected = findings(toy, 9)["rejected attempts"]
    assert rejected.detail == f"bad luck ({round(9 / (1 - rejected.value)) - 9})"
    monkeypatch.setattr(search, "MAX_PROPOSALS", 1)
    failed = findings(toy, 9)["generation failures"]
    assert failed.failed
    assert f"seed {failed.seeds[0]}" in failed.detail


@pytest.mark.parametrize(
    "shortcuts",
    [
        (),
        SHORTCUTS[:1],
        (SHORTCUTS[0], Shortcut("constant", lambda seen: "A")),
        (SHORTCUTS[0], Shortcut("silent", lambda seen: None)),
        (SHORTCUTS[0], replace(SHORTCUTS[1], queries=["second"])),
    ],
)
def test_a_token_list_of_shortcuts_is_a_breach(toy, shortcuts):
    toy.task_changes |= {"shortcuts": shortcuts}
    assert breaches(toy, 20) == {"declared shortcuts"}


def test_a_shortcut_that_has_a_ceiling_of_its_own_must_be_there(toy, monkeypatch):
    monkeypatch.setattr(ceilings, "CEILINGS", [Ceiling("discs/*", "the narrowest", 0.3, "By contract.")])
    assert "'the narrowest'" in findings(toy, 4)["declared shortcuts"].detail


def test_a_bug_in_a_strategy_is_not_hidden(toy):
    toy.task_changes["shortcuts"] = [Shortcut("broken", lambda seen: {}["nothing"])]
    with pytest.raises(KeyError) as raised:
        findings(toy, 1)
    assert "query first, level 3, seed" in raised.value.__notes__[0]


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

    assert sum(reuse_annotation([contract(index) for index in range(100)])) == 20


def test_a_tie_earns_its_share_and_a_number_its_tolerance(toy):
    seen = replace(observe.observe(Subject(find(toy.id), "first", 3), 0), answer="A")
    assert [seen.credit(frozenset(guess)) for guess in ("A", "AB", "AAB", "BC", "")] == [1, 0.5, 0.5, 0, 0.25]
    assert [replace(seen, answer=2.5, tolerance=0.1).credit(guess) for guess in (2.4, 2.39, "2.5")] == [1, 0, 0]


@pytest.mark.parametrize("count", [3, 10, 30, 100])
def test_luck_is_no_breach(count):
    rng = random.Random(count)
    results = [rated("luck", [rng.random() < 1 / 6 for _ in range(count)], 1 / 6, 1 / 6 + 0.04) for _ in range(5000)]
    assert not any(result.failed for result in results)


@pytest.mark.parametrize(("right", "status"), [(470, "ok"), (476, "breach")])
def test_on_2000_seeds_the_interval_alone_decides(right, status):
    assert rated("edge", [1] * right + [0] * (2000 - right), 1 / 6, 1 / 6 + 0.04).status == status


def test_the_engine_sets_the_ceilings():
    kinds = ("blind", "partial", "memory", "annotation")
    assert [ceiling("a/b", 3, "any", kind, 0.25) for kind in kinds] == [0.29, 0.5, 0.1, 0.25]
    assert [ceiling("a/b", 1, "any", kind, 0.25) for kind in kinds] == [0.29, None, None, 0.25]
    assert ceiling("a/b", 5, "any", "partial", 0.5) == 0.6
    assert ceiling("radial_code_wheel/code_output_label", 3, "the inner ring only", "partial", 1 / 6) == 0.36


def test_from_1000_seeds_a_ceiling_at_chance_gets_no_allowance_for_luck():
    assert [rated("edge", [0.3] * count, 0.25, 0.25).status for count in (900, 1000)] == ["unsure", "breach"]


@pytest.mark.parametrize(
    ("option", "value", "said"),
    [
        ("--count", 0, "--count"),
        ("--count", 10**9, "50,000"),
        ("--seed", -1, "--seed"),
        ("--level", 6, "--level"),
        ("--task", "stret", "street"),
    ],
)
def test_a_wrong_call(option, value, said):
    status, out, err = run("audit", option, value)
    assert (status, out) == (2, "")
    assert said in err


def test_a_trial_tells_whether_an_edit_reaches_a_subject(toy):
    subject = Subject(find(toy.id), "first", 3)
    before = trial_digest(subject)
    toy.version += 1
    assert trial_digest(subject) == before
    toy.task_changes["shortcuts"] = [replace(SHORTCUTS[0], guess=dotted), *SHORTCUTS[1:]]
    assert trial_digest(subject) != before
