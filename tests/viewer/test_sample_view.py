"""One sample's view, in Chromium."""

import io
import json
import math
import re
import shlex

import numpy as np
import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect
from support.command import run
from support.inspected import centre_of, sampled, saved, showing, viewed, wait_for_sample

from trueink.frames import ANNOTATION_TYPES, parts

_ALONE = """(shape, alone) => {
  document.querySelector(".viewport").style.visibility = alone ? "hidden" : "";
  document.querySelector(".tip").style.visibility = alone ? "hidden" : "";
  document.querySelector(".stage").style.background = alone ? "#808" : "";
  shape.style.visibility = alone ? "visible" : "";
}"""


def ink_bounds(page, shape):
    """The bounds of the pixels that a shape paints when all else on the stage is hidden."""
    shape.evaluate(_ALONE, True)
    image = Image.open(io.BytesIO(page.screenshot(clip=page.locator("#_stage").bounding_box()))).convert("RGB")
    shape.evaluate(_ALONE, False)
    ink = ImageChops.difference(image, Image.new("RGB", image.size, "#880088")).point(lambda value: value > 24)
    return np.array(ink.getbbox())


def zoom_of(page):
    return page.locator("#_world").evaluate("world => world.getCTM().a")


@pytest.mark.parametrize(
    "task", ["light_source_label", "shadow_outcome_label", "code_output_label", "distance_order_label"]
)
def test_the_overlay_is_within_a_pixel_of_its_element_at_two_zooms(page, demo, task):
    record = demo.first(task).record()
    kind = record["annotation_gt"]["type"]
    is_box, witnesses = ANNOTATION_TYPES[kind][0] == "bbox", parts(kind, record["witness_ids"])
    with showing(page, demo.site, record):
        element, shape = page.locator(f"#{witnesses[0]}"), ".line" if is_box else "circle.line"
        marks, zooms = page.locator(f"#_truth {shape}"), []
        expect(marks).to_have_count(len(witnesses))
        for _ in range(2):
            off = ink_bounds(page, marks.first) - ink_bounds(page, element)
            # A box's line is 2 px wide, about the true edge. A point lies at the centre.
            assert abs(off - [-1, -1, 1, 1] if is_box else (off[:2] + off[2:]) / 2).max() <= 1
            # The reply is perfect, so its mark lies on the true one.
            assert math.dist(centre_of(page.locator(f"#_marks {shape}").first), centre_of(marks.first)) < 1
            zooms.append(zoom_of(page))
            page.mouse.move(*centre_of(element))
            page.mouse.down()
            page.mouse.move(*centre_of(page.locator("#_stage")), steps=2)
            page.mouse.up()
            page.keyboard.press("+")
            page.keyboard.press("+")
        assert zooms[1] > 2 * zooms[0]


def test_zoom_keeps_the_point_under_the_pointer_and_pan_follows_it(page, demo):
    with showing(page, demo.site, demo.first("light_source_label").record()):
        solid, fitted = page.locator("#footprint"), zoom_of(page)
        x, y = map(round, start := centre_of(solid))
        page.mouse.move(x, y)
        page.mouse.wheel(0, -200)
        expect(page.locator("#_zoom")).not_to_have_text(f"{fitted:.0%}")
        assert zoom_of(page) > 1.5 * fitted
        assert centre_of(solid) == pytest.approx(start, abs=1)
        page.mouse.down()
        page.mouse.move(x + 50, y - 30)
        page.mouse.up()
        page.keyboard.press("Shift+ArrowLeft")
        assert centre_of(solid) == pytest.approx((start[0] + 130, start[1] - 30), abs=1)
        expect(page.locator("[aria-selected]")).to_have_count(0)
        page.get_by_role("button", name="Fit").click()
        assert centre_of(solid) == pytest.approx(start)
        page.get_by_label("Zoom out").click()
        assert zoom_of(page) < fitted


def test_the_picture_and_the_tree_point_at_each_other(page, demo):
    sample = demo.first("light_source_label")
    record = sample.record()
    boxes = record["trace"]["render_map"]["item_bboxes_px"]
    with showing(page, demo.site, record):
        x, y = centre_of(page.locator("#lamp-B-base"))
        page.mouse.move(x + 10, y + 3)
        expect(page.locator("#_tip")).to_contain_text("lamp-B-base in lamp-B")
        assert json.loads(page.locator("#_tip dd").first.inner_text()) == boxes["lamp-B-base"]
        expect(page.locator(".row.hovered")).to_have_text("lamp-B-base")
        expect(page.locator(".row.hovered")).to_be_in_viewport()
        page.mouse.click(x + 10, y + 3)
        page.mouse.move(0, 0)
        expect(page.get_by_role("treeitem", selected=True)).to_have_accessible_name("lamp-B-base")

        page.get_by_role("treeitem", name="lamp-C", exact=True).hover()
        expect(page.locator("#_details")).to_contain_text(re.compile(r"lamp-C.*labelC.*box\["))
        assert math.dist(centre_of(page.locator("#_hovered .line")), centre_of(page.locator("#lamp-C"))) < 1.5

        page.mouse.move(0, 0)
        for key in ("e", "ArrowRight", "ArrowRight"):
            page.keyboard.press(key)
        expect(page.locator("#_details")).to_contain_text("path in lamp-B-base")
        page.keyboard.press("Escape")
        expect(page.locator("#_selected .line")).to_have_count(0)

        page.evaluate("""() => {
          for (let shut; (shut = document.querySelector("[aria-expanded=false] .twisty")); ) shut.click();
        }""")
        expect(page.get_by_role("treeitem")).to_have_count(len(re.findall("<(?:g|path)[ >]", sample.svg)))


def test_the_panel_holds_both_prompts_the_answer_the_reply_and_the_trace(page, demo):
    record = demo.first("reference_distance_rank_label").record()
    with showing(page, demo.site, record):
        for button, mode in [("Answer only", "answer_only"), ("With annotation", "answer_and_annotation")]:
            page.get_by_role("button", name=button).click()
            shown = [page.locator(part).text_content() for part in ("#_question", "#_instructions")]
            assert "\n".join(shown) == record["prompt_variants"][mode]
        expect(page.locator("#_answer")).to_have_text(record["answer_gt"]["value"])
        assert json.loads(page.locator("#_annotation").inner_text()) == record["annotation_gt"]["value"]
        expect(page.locator("#_roles li")).to_contain_text(list(record["witness_ids"]))
        expect(page.locator(".reply .scores")).to_have_text("score1answer1grounding1format1")
        for button, layer in [("Annotation", "#_truth"), ("replies", "#_marks .marks")]:
            expect(page.locator(layer)).to_be_visible()
            page.get_by_role("button", name=button, exact=True).click()
            expect(page.locator(layer)).to_be_hidden()

        findings = page.locator("#_trace-parts details", has=page.get_by_text("execution_trace", exact=True))
        expect(findings).to_be_hidden()
        page.get_by_role("heading", name="Trace").click()
        findings.locator("summary").click()
        assert json.loads(findings.locator("pre").inner_text()) == record["trace"]["execution_trace"]


def test_a_scaled_sample_opens_at_once_with_its_files_and_the_command_that_made_it(page, tmp_path, monkeypatch):
    made = tmp_path / "made"
    pins = ("--param", "correct_option_letter=E", "--param", "object_scale=0.9")
    record = sampled(made, "light_source_label", "--seed", 5, "--level", 2, "--scale", 0.37, *pins)
    with showing(page, viewed(made, made / "site"), record):
        page.goto(page.url.partition("#")[0])
        wait_for_sample(page, record)
        assert math.dist(centre_of(page.locator("#_truth .line")), centre_of(page.locator("#lamp-E"))) < 1.5
        for kind in ("svg", "png"):
            with page.expect_download() as download:
                page.get_by_label(f"Download {kind.upper()}").click()
            assert download.value.suggested_filename == f"{record['task']}-{record['instance_id']}.{kind}"
            assert download.value.path().read_bytes() == (made / f"sample.{kind}").read_bytes()

        expect(page.locator("#_png")).to_be_hidden()
        page.get_by_role("button", name="PNG", exact=True).click()
        expect(page.locator("#_size")).to_contain_text(f"{record['width']} × {record['height']} px")
        assert page.locator("#_png").get_attribute("href") == page.get_by_label("Download PNG").get_attribute("href")
        assert page.locator("#_png").bounding_box() == pytest.approx(page.locator("#background").bounding_box())
        page.keyboard.press("p")
        expect(page.locator("#_png")).to_be_hidden()

        page.get_by_role("button", name="Copy").click()
        expect(page.locator("#_copy")).not_to_have_text("Copy")
        command = page.evaluate("getSelection().toString()")
        page.keyboard.press("h")
        assert "correct_option_letter" not in page.locator("body").inner_text()
    monkeypatch.chdir(tmp_path)
    assert run(*shlex.split(command)[1:]).status == 0
    assert (tmp_path / "sample" / "sample.json").read_bytes() == (made / "sample.json").read_bytes()


@pytest.mark.parametrize(
    ("options", "across", "down"),
    [(("--frame", "percent"), 100, 100), (("--scale", 0.5), 560, 448), (("--max-pixels", 200_000), 504, 392)],
)
def test_a_reply_is_drawn_in_the_frame_and_size_that_the_model_met(page, tmp_path, options, across, down):
    record = sampled(tmp_path / "made")
    # The lower left quarter, with its corners in the wrong order.
    replies = saved(tmp_path, [(record, json.dumps({"answer": "A", "annotation": [across / 2, down, 0, down / 2]}))])
    site = viewed(tmp_path / "made", tmp_path / "site", "--replies", replies, *options)
    with showing(page, site, record):
        drawn = [float(page.locator("#_marks .line").get_attribute(name)) for name in ("x", "y", "width", "height")]
        assert drawn == [0, 448, 560, 448]
