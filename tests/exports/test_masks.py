"""`Sample.mask` and the format `coco`."""

import json

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pycocotools import mask as coco_masks
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from support.exported import exported, iou, visible_ink
from support.stored import FORMAT_1

import trueink
from trueink.dataset.export.coco import _bounds, _packed, kind_of
from trueink.frames import parts
from trueink.picture import Outline, Picture, group, path
from trueink.picture.masks import mask, runs
from trueink.picture.paint import Gradient

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pycocotools")


def rectangle(x0, y0, x1, y1):
    return Outline.polygon([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])


def test_only_opaque_paint_above_hides_and_the_canvas_crops():
    fading = Gradient.of((0, 0, 9, 0), "#000000", ("#000000", 0))
    card = group([path(rectangle(-5, 2, 30, 10), "#ff0000"), path(rectangle(1, 3, 3, 5), "#000000")], id="card")
    below, above = path(rectangle(0, 0, 40, 20), "#ffffff"), path(rectangle(20, 0, 25, 6), "#0000ff")
    tints = path(rectangle(0, 0, 9, 20), fading), path(rectangle(10, 0, 15, 20), "#000000", opacity=0.3)
    expected = np.zeros((40, 120), dtype=bool)
    expected[4:20, :90] = True
    expected[:12, 60:75] = False
    assert np.array_equal(mask(Picture(40, 20, (below, card, above, *tints)), card, (120, 40)), expected)
    assert not mask(Picture(40, 20, (card, below)), card, (40, 20)).any()


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.integers(0, 2**32))
def test_runs_are_the_pixel_centres_inside_and_pack_as_pycocotools_packs_them(seed):
    rng = np.random.default_rng(seed)
    discs = shapely.buffer(shapely.points(rng.uniform(-5, 65, (5, 2))), rng.uniform(1, 40, 5))
    region = shapely.union_all(discs[:3]).difference(shapely.union_all(discs[3:]))
    inside = shapely.contains_xy(region, *np.meshgrid(np.arange(60) + 0.5, np.arange(50) + 0.5))
    lengths = runs(Picture(60, 50, ()), region, (60, 50))
    theirs = coco_masks.encode(np.asfortranarray(inside, np.uint8))
    assert _packed(lengths.tolist()).encode() == theirs["counts"]
    if inside.any():
        x, y, width, height = coco_masks.toBbox(theirs)
        assert _bounds(lengths, 50).tolist() == [x, y, x + width, y + height]


@pytest.mark.parametrize("task", ["lane_ahead_object_label", "hole_fill_piece_label"])
def test_a_mask_agrees_with_the_ink(task):
    sample = trueink.generate(task, seed=1, level=1)
    record, size = sample.record(), {"max_pixels": 600_000, "multiple": 32}
    for id in parts(record["annotation_gt"]["type"], record["witness_ids"]):
        found = sample.mask(id, **size)
        assert found.dtype == bool and iou(found, visible_ink(sample.svg, id, sample.image(**size).size)) > 0.95


def test_an_unknown_id_is_refused():
    with pytest.raises(trueink.UsageError, match="Did you mean 'background'"):
        trueink.open_dataset(FORMAT_1)[0].mask("backgrund")


def test_pycocotools_loads_boxes_and_masks(tmp_path):
    out = exported("coco", tmp_path, "--scale", 0.5, "--frame", "unit1000")
    train, test = (COCO(out / f"annotations/instances_{split}.json") for split in ("train", "test"))
    assert train.cats == test.cats and len(train.anns) == len(train.dataset["annotations"])
    assert {file.suffix for file in (out / "images/train").iterdir()} == {".png"}
    for image, sample in zip(train.imgs.values(), trueink.open_dataset(FORMAT_1), strict=True):
        record = sample.record(0.5)
        assert Image.open(out / "images/train" / image["file_name"]).size == (image["width"], image["height"])
        assert (image["instance_id"], json.loads(image["ground_truth"])["frame"]) == (record["instance_id"], "unit1000")
        found = {each["element_id"]: each for each in train.imgToAnns[image["id"]]}
        witnesses = set(parts(record["annotation_gt"]["type"], record["witness_ids"]))
        assert "background" not in found and {id for id in found if found[id]["witness"]} == witnesses
        for id in witnesses:
            x, y, width, height = found[id]["bbox"]
            box = np.divide(record["trace"]["render_map"]["item_bboxes_px"][id], 2)
            assert [x, y, x + width, y + height] == pytest.approx(box, abs=0.05)
            pixels = train.annToMask(found[id])
            assert np.array_equal(pixels, sample.mask(id, 0.5)) and pixels.sum() == found[id]["area"]

    truths = [{key: each[key] for key in ("image_id", "category_id", "segmentation")} for each in test.anns.values()]
    judge = COCOeval(test, test.loadRes([truth | {"score": 1} for truth in truths]), "segm")
    for step in (judge.evaluate, judge.accumulate, judge.summarize):
        step()
    assert judge.stats[0] == pytest.approx(1)


@pytest.mark.parametrize(
    ("id", "kind"),
    [("hole", "hole"), ("cell-2-3", "cell"), ("bar-apples", "bar"), ("option-A-cell-0", "option-cell")],
)
def test_a_category_names_no_single_element(id, kind):
    assert kind_of(id) == kind
