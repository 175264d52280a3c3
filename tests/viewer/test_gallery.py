"""The gallery and the controls that all views share, in Chromium."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect
from support.inspected import index_of, viewed, visiting, wait_for_sample
from support.stored import column


def test_filters_narrow_the_gallery_and_live_in_the_link(page, demo):
    ranked = demo.first("reference_distance_rank_label").record()
    with visiting(page, demo.site, "#view=gallery"):
        cards = page.locator(".card")
        expect(cards).to_have_count(18)
        page.wait_for_function("() => document.querySelector('.card img').naturalWidth > 0")
        page.get_by_role("button", name="Wrong 6").click()
        for name, value, left in [("Split", "train", 6), ("Domain", "icons", 1), ("Task", ranked["task"], 1)]:
            page.get_by_label(name, exact=True).select_option(value)
            expect(cards).to_have_count(left)
        page.reload()
        expect(page.locator("#_count")).to_have_text("1 of 18 samples")
        expect(cards).to_contain_text(re.compile("reference_distance_rank_label.*Level 2.*Wrong"))

        page.get_by_role("button", name="Clear filters").click()
        page.get_by_label("Level", exact=True).select_option("2")
        at_level = column(demo.folder, "level").count(2)
        expect(cards.locator("small")).to_contain_text(["Level 2"] * at_level)
        expect(cards).to_have_count(at_level)
        page.get_by_label("Level", exact=True).select_option("")
        page.get_by_label("Query", exact=True).select_option(ranked["query_id"])
        assert set(cards.locator("strong").all_inner_texts()) == {"reference_distance_rank_label"}

        page.evaluate("location.hash = 'split=test&verdict=right&sample=gone'")
        expect(page.get_by_text("No sample matches")).to_be_visible()
        expect(page.get_by_text("does not hold the sample")).to_be_visible()


def test_the_keyboard_alone_goes_through_the_filtered_samples_and_back(page, demo):
    wrong = [record for sample in demo.train if (record := sample.record())["level"] == 2]
    with visiting(page, demo.site, "#verdict=wrong"):
        for key in ("ArrowRight", "ArrowRight", "Enter"):
            page.keyboard.press(key)
        wait_for_sample(page, wrong[1])
        for key, place in [("ArrowLeft", 0), ("ArrowLeft", 0), ("ArrowRight", 1), ("ArrowRight", 2)]:
            page.keyboard.press(key)
            wait_for_sample(page, wrong[place])
            expect(page.locator("#_position")).to_have_text(f"{place + 1} of 6")
            assert wrong[place]["instance_id"] in page.url
        page.keyboard.press("Escape")
        expect(page.locator(".card").nth(2)).to_be_focused()
        page.go_back()
        wait_for_sample(page, wrong[2])
        page.get_by_label("Next sample").click()
        wait_for_sample(page, wrong[3])
        page.keyboard.press("?")
        expect(page.get_by_text("Previous or next sample")).to_be_visible()


def test_a_limited_site_says_how_many_rows_it_left_out(page, demo, tmp_path):
    with visiting(page, viewed(demo.folder, tmp_path / "site", "--limit", 2, "--workers", 1), "#view=gallery"):
        expect(page.locator(".card")).to_have_count(2)
        expect(page.get_by_text("16 of 18 rows left out")).to_be_visible()
        expect(page.get_by_text("Wrong").or_(page.get_by_text("Accuracy"))).to_have_count(0)


def test_of_5000_rows_only_those_near_the_window_exist(page, demo, tmp_path):
    site = shutil.copytree(demo.site, tmp_path / "moved")
    text = (site / "index.html").read_text(encoding="utf-8")
    listed = re.search(r'type="application/json">(.*)</script>', text)[1]
    index = index_of(site)
    index["rows"] = [row | {"key": f"row-{n}"} for n, row in enumerate((index["rows"] * 300)[:5000])]
    (site / "index.html").write_text(text.replace(listed, json.dumps(index)), encoding="utf-8")
    with visiting(page, site, "#view=gallery"):
        assert 15 < page.locator(".card").count() < 150
        page.evaluate("scrollTo(0, document.body.scrollHeight / 2)")
        expect(page.locator(".card[href$='row-2505']")).to_be_attached()
        page.keyboard.press("End")
        last = page.locator(".card[href$='row-4999']")
        expect(last).to_be_in_viewport()
        assert page.locator(".card").count() < 150
        last.click()
        expect(page.locator("#_position")).to_have_text("5,000 of 5,000")
        page.go_back()
        expect(last).to_be_in_viewport()
        expect(last).to_be_focused()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_theme_follows_the_system_until_it_is_switched(page, demo, scheme):
    def is_dark():
        return int(re.search(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0]) < 128

    with visiting(page, demo.site, "#view=accuracy", color_scheme=scheme):
        assert is_dark() == (scheme == "dark")
        page.get_by_label("Switch between light and dark").click()
        assert is_dark() == (scheme == "light")


@pytest.mark.parametrize("width", [340, 900])
def test_nothing_spills_out_of_a_narrow_window(page, bench, width):
    tabs = [(f"#_to-{view}", view) for view in ("accuracy", "overview", "gallery")]
    with visiting(page, bench.site, width=width):
        for link, view in [*tabs, (".card", "sample")]:
            page.locator(link).first.click()
            expect(page.locator(f"#_{view}:not([aria-busy=true])")).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") <= width
        expect(page.locator("#_scene > svg")).to_be_in_viewport(ratio=0.99)
        assert page.locator("#background").bounding_box()["width"] > width / 2
