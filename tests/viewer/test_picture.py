"""Picking, marks, zoom and touch on the picture, in Chromium."""

import io
import math
from itertools import combinations

import pytest
from PIL import Image
from playwright.sync_api import expect
from support.inspected import centre_of, sampled, showing, viewed
from support.workbench import LETTER_AT


def on_screen(page, x, y):
    return page.evaluate(
        "([x, y]) => (p => [p.x, p.y])(new DOMPoint(x, y).matrixTransform(_world.getScreenCTM()))", [x, y]
    )


def test_the_middle_of_a_label_or_of_a_hollow_object_picks_it(page, bench):
    meant = {
        "letter": LETTER_AT,
        "ring": (300, 450),
        "wire": (700, 450),
        "lid": (1000, 450),  # and not the ring that it covers
    }
    beside = [(190, 340), (850, 350)]  # within the boxes of the ring and the wire
    with showing(page, bench.site, bench.records["point"]):
        for name, at in [*meant.items(), *(("background", at) for at in beside)]:
            page.mouse.click(*on_screen(page, *at))
            expect(page.get_by_role("treeitem", selected=True)).to_have_accessible_name(name)


def test_every_label_on_the_rim_of_a_wheel_can_be_picked(page, tmp_path):
    record = sampled(tmp_path / "made", "code_output_label", "--level", 5)
    with showing(page, viewed(tmp_path / "made", tmp_path / "site"), record):
        picked = page.evaluate("""() => [...document.querySelectorAll("[data-role=terminal_label]")].map(label => {
          const { x, y, width, height } = label.getBoundingClientRect();
          _stage.dispatchEvent(new PointerEvent("pointermove", { clientX: x + width / 2, clientY: y + height / 2 }));
          return _tip.querySelector("b").textContent === label.id;
        })""")
        assert len(picked) > 20
        assert all(picked)


def test_a_point_leaves_the_letter_that_it_marks_uncovered(page, bench):
    def pixels(margin):
        box = page.locator("#letter").bounding_box()
        clip = {key: value + (-margin if key in "xy" else 2 * margin) for key, value in box.items()}
        return Image.open(io.BytesIO(page.screenshot(clip=clip))).tobytes()

    with showing(page, bench.site, bench.records["point"]):
        marked = pixels(0), pixels(12)
        page.locator("#_truth, #_marks").evaluate_all("layers => layers.forEach(layer => layer.remove())")
        assert pixels(0) == marked[0]
        assert pixels(12) != marked[1]


def test_a_long_path_is_a_line_whose_numbers_do_not_collide(page, bench):
    with showing(page, bench.site, bench.records["list"]):
        assert len(page.locator("#_truth polyline.line").get_attribute("points").split()) == 80
        assert page.locator("#_annotation").evaluate("box => box.scrollHeight") < 500
        numbers, counts = page.locator("#_truth .step:not(.off)"), []
        for _ in range(2):
            assert {"1", "80"} <= set(numbers.all_text_contents())
            places = numbers.evaluate_all("all => all.map(each => each.getBoundingClientRect()).map(b => [b.x, b.y])")
            assert min(math.dist(*pair) for pair in combinations(places, 2)) > 20
            counts.append(len(places))
            for _ in range(3):
                page.keyboard.press("+")
        assert 2 * counts[0] < counts[1]


def test_zooming_keeps_the_selected_element_in_the_middle(page, bench):
    with showing(page, bench.site, bench.records["point"]):
        page.get_by_role("treeitem", name="crate").click()
        for _ in range(4):
            page.get_by_label("Zoom in").click()
        assert centre_of(page.locator("#crate")) == pytest.approx(centre_of(page.locator("#_stage")), abs=2)


def test_on_a_phone_a_swipe_scrolls_and_the_picked_facts_are_under_the_picture(browser, bench):
    def swipe():
        x, y = centre_of(page.locator("#_stage"))
        for step, kind in enumerate(["touchStart", *["touchMove"] * 5, "touchEnd"]):
            touches = [{"x": x, "y": y - 20 * step}] * (kind != "touchEnd")
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    with browser.new_context(has_touch=True, is_mobile=True, offline=True) as phone:
        page = phone.new_page()
        devtools, world = phone.new_cdp_session(page), page.locator("#_world")
        with showing(page, bench.site, bench.records["point"], width=390):
            page.touchscreen.tap(*centre_of(page.locator("#ring")))
            expect(page.locator("#_picked").get_by_text("hoop")).to_be_in_viewport()
            stage = page.locator("#_stage").bounding_box()
            assert page.locator("#_picked").bounding_box()["y"] == pytest.approx(stage["y"] + stage["height"], abs=1)

            page.get_by_label("Zoom in").tap()
            zoomed = world.get_attribute("transform")
            swipe()
            expect(world).not_to_have_attribute("transform", zoomed)
            assert page.evaluate("scrollY") == 0

            page.keyboard.press("0")
            fitted = world.get_attribute("transform")
            page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
            swipe()
            page.wait_for_function("() => scrollY > 40")
            assert world.get_attribute("transform") == fitted
