"""What holds for every task. A new task gets these tests with no edit here. `trueink.testing` has the same checks."""

import pickle

import numpy as np
from support.pictures import pixels, stock_pixels
from support.scenes import STAND_INS, a_task_of_every_scene, every_scene, every_task, over

import trueink
from trueink.checks.contracts import tasks as contracts
from trueink.engine import registry
from trueink.picture import fastdraw

RECORD_KEYS = [
    *("instance_id", "content_id", "pair_id", "twin", "task", "domain", "scene_id", "query_id", "instance_seed"),
    *("level", "params", "width", "height", "frame", "prompt_variants", "answer_gt", "annotation_gt", "witness_ids"),
    *("reward_contract", "versions", "trace"),
]
TRACE_KEYS = ["scene_ir", "query_spec", "render_spec", "render_map", "execution_trace", "projected_annotation"]


@every_task
def test_every_level_query_and_twin_gives_a_whole_record_whose_truth_earns_full_marks(entry):
    contracts.records_and_twins(entry)


@over(filter(contracts.counts_nothing, registry.select(None)))
def test_a_count_of_nothing_is_taught_rightly(entry):
    contracts.count_of_nothing(entry)


@every_task
def test_every_value_of_every_parameter_gives_a_puzzle_and_every_level_another(entry):
    contracts.parameters_and_levels(entry)


@over(entry for entry in registry.select(None) if entry.task.ask)
def test_the_prompt_states_all_that_the_answer_depends_on(entry):
    contracts.prompt_states_the_question(entry)


@every_task
def test_the_shortcuts_run_and_none_is_sure_to_work(entry):
    contracts.shortcuts(entry)


@a_task_of_every_scene
def test_a_small_audit_passes(entry):
    contracts.small_audit(entry)


@every_scene
def test_every_look_can_be_pinned_and_is_never_faint(tasks):
    contracts.looks(tasks)


@a_task_of_every_scene
def test_the_tuned_raster_has_the_pixels_of_stock_cairosvg_and_the_record_its_keys(entry, monkeypatch):
    monkeypatch.setattr(fastdraw, "Tree", None)  # so that falling back to stock drawing fails
    for seed, scale in enumerate((1, 2 if STAND_INS.index(entry) % 2 else 0.37)):
        sample = trueink.generate(entry.id, seed)
        ours = pixels(sample.png(scale))
        stock = stock_pixels(sample.svg, ours.shape[1], ours.shape[0], "RGBA")
        assert np.array_equal(ours, stock[..., :3])
        assert stock[..., 3].min() == 255
        # A copy's text is parsed, where the sample's own document was remembered.
        assert np.array_equal(ours, pixels(pickle.loads(pickle.dumps(sample)).png(scale)))
        assert (list(sample.record()), list(sample.record()["trace"])) == (RECORD_KEYS, TRACE_KEYS)


def test_samples_are_the_same_in_any_process_and_order_and_with_no_system_font():
    contracts.any_process(STAND_INS)
