"""Two models' replies beside the truth, in Chromium."""

import re

import pytest
from playwright.sync_api import expect
from support.inspected import go_to, saved, showing, viewed, visiting


def test_two_models_are_both_shown_and_filtered_to_where_they_differ(page, bench):
    with visiting(page, bench.site, "#view=gallery"):
        lines = page.locator(".card", has_text="tallest_bar").locator(".said")
        expect(lines).to_have_text(["AnswerNorth Harbour", "basesouth quay✕ Wrong", "tunednorth harbour✓ Right"])
        page.get_by_role("button", name="Where they differ 9").click()
        shown = {
            link.partition("sample=")[2] for link in page.locator(".card").evaluate_all("all => all.map(a => a.href)")
        }
        # Two right numbers agree, and so do two right letters with other boxes.
        assert set(bench.records) - shown == {"original", "number", "two_boxes", "outside", "shape"}
        page.get_by_role("group", name="base").get_by_role("button", name="Right").click()
        page.get_by_role("group", name="tuned").get_by_role("button", name="Wrong").click()
        expect(page.locator(".card .verdict")).to_have_text(["✓ Right", "✕ Wrong", "✓ Right", "1 of 2 right"])


def test_unreadable_replies_have_a_filter_a_badge_and_a_count(page, bench):
    with visiting(page, bench.site, "#view=gallery"):
        buttons = page.get_by_role("group", name="base").get_by_role("button")
        expect(buttons).to_have_text(["Right 7", "Wrong 4", "Unreadable 2", "Cut off 1"])
        buttons.nth(2).click()
        expect(page.locator(".card strong")).to_have_text(["no_option", "silent"])
        expect(page.locator(".card .verdict.unreadable")).to_have_text(["Unreadable"] * 2)


def test_a_lost_score_is_explained_on_the_first_screen(page, bench):
    reasons = {
        "thought": "thought is never closed",
        "no_option": "option",
        "two_boxes": "(2|two).*one",
        "outside": "outside",
        "restyled": "marks miss the true ones",
        "shape": "wrong shape",
    }
    with showing(page, bench.site, bench.records["original"]):
        expect(page.locator("#_problems li")).to_have_count(0)
        for key, reason in reasons.items():
            go_to(page, bench.records[key])
            expect(page.locator("#_problems .model-0", has_text=re.compile(reason, re.I))).to_be_in_viewport(ratio=1)
            expect(page.locator("#_problems .model-1")).to_have_count(0)


@pytest.mark.parametrize("width", [1280, 390])
def test_every_type_of_answer_stands_beside_the_models_on_the_first_screen(page, bench, width):
    tiles = {
        "number": ["True12.5 kg± 0.25", "base12.6✓ Right", "tuned12.4✓ Right"],
        "list": ["Truekey → gemin order", "basegem → key✕ Wrong", "tunedkey → gem✓ Right"],
        "string": ["TrueNorth Harbour", "basesouth quay✕ Wrong", "tunednorth harbour✓ Right"],
        "changed": ["True1", "base0✕ Wrong", "tuned1✓ Right"],
        "silent": ["TrueB", "baseNo answerUnreadable", "tunedB✓ Right"],
    }
    with visiting(page, bench.site, "#view=gallery&scene=bars", width=width):
        expect(page.locator(".card").first).to_contain_text("12.5 ± 0.25 kg")
        for key, texts in tiles.items():
            go_to(page, bench.records[key])
            expect(page.locator(".tile")).to_have_text(texts)
            expect(page.locator("#_tiles")).to_be_in_viewport(ratio=1)
            expect(page.locator("#_scene > svg")).to_be_in_viewport(ratio=0.99)


def test_a_long_reply_opens_at_its_end_even_when_it_is_revealed_later(page, bench):
    at_end = """() => {
      const box = document.querySelector(".reply-text");
      return box.scrollTop > 1000 && box.scrollTop + box.clientHeight >= box.scrollHeight - 1;
    }"""
    with showing(page, bench.site, bench.records["long"]):
        page.wait_for_function(at_end)
        page.keyboard.press("h")
        for key in ("silent", "long"):
            go_to(page, bench.records[key])
        page.keyboard.press("r")
        page.wait_for_function(at_end)


def test_each_try_can_be_shown_and_the_wrong_one_comes_first(page, bench):
    with showing(page, bench.site, bench.records["point"]):
        tile, mark = page.locator(".tile").last, page.locator("#_marks .model-1 .line")
        expect(tile).to_have_text("tunedC✕ Wrong")
        expect(mark).to_have_attribute("cx", "600")
        page.get_by_role("button", name="Try 1: Right").click()
        expect(tile).to_have_text("tunedB✓ Right")
        expect(mark).to_have_attribute("cx", "300")


@pytest.mark.parametrize(
    ("flags", "outcome"),
    [(["--mode", "answer_only"], "✓ Right"), (["--thinking"], "Cut off"), (["--strict"], "Unreadable")],
)
def test_the_flags_decide_how_replies_are_scored(page, bench, tmp_path, flags, outcome):
    replies = saved(tmp_path, [(bench.records["point"], "The answer is B.")])
    site = viewed(bench.folder, tmp_path / "site", "--replies", replies, "--limit", 1, *flags)
    with showing(page, site, bench.records["point"]):
        expect(page.locator(".tile .verdict")).to_have_text(outcome)
        page.get_by_role("link", name="Accuracy").click()
        expect(page.locator("#_accuracy")).to_contain_text(" ".join(flags))
        expect(page.get_by_role("columnheader", name="Grounding")).to_have_count(int("--mode" not in flags))
