"""Hiding the answers, in Chromium."""

import re

from playwright.sync_api import expect
from support.inspected import centre_of, showing, visiting, wait_for_sample


def test_hiding_covers_the_scenes_the_gallery_and_the_table(page, bench):
    with visiting(page, bench.site, "#verdict=right&differ=1"):
        assert "Answer" in page.locator(".card").first.inner_text()
        page.get_by_role("switch", name="Hide answers").click()
        expect(page.locator("#_count")).to_have_text("14 samples")
        for fragment in ("#view=accuracy&hide=1", "#hide=1"):
            page.evaluate("fragment => location.hash = fragment", fragment)
            page.reload()
            assert not re.search(r"Answer|Right|Wrong|Unreadable|Accuracy|differ|%", page.locator("body").inner_text())


def test_hiding_covers_all_that_gives_a_sample_away_and_one_can_be_revealed_and_covered(page, bench):
    telling = "#_tiles, #_problems, #_solution, #_annotation, #_replies, #_trace, #_truth, #_marks, #_tree, #_details"
    with showing(page, bench.site, bench.records["two_boxes"]):
        shown, ring = page.locator(telling).filter(visible=True), centre_of(page.locator("#ring"))
        expect(shown).to_have_count(10)
        page.mouse.click(*ring)
        expect(page.locator("#_tip")).to_contain_text("hoop")
        page.keyboard.press("h")
        for _ in range(2):
            expect(shown).to_have_count(0)
            expect(page.locator("#_selected *, #_hovered *")).to_have_count(0)
            assert not re.search("ring|hoop|crate", page.locator("#_sample").inner_text())
            page.mouse.click(ring[0] + 9, ring[1])
            page.keyboard.press("e")
        expect(page.locator("#_question")).to_be_visible()

        for button, count in [("Reveal this one", 10), ("Cover it again", 0), ("Reveal this one", 10)]:
            page.get_by_role("button", name=button).click()
            expect(shown).to_have_count(count)
        page.keyboard.press("ArrowRight")
        wait_for_sample(page, bench.records["outside"])
        expect(shown).to_have_count(0)


def test_back_and_forward_leave_hiding_as_it_is(page, bench):
    with visiting(page, bench.site, "#view=gallery"):
        switch = page.get_by_role("switch", name="Hide answers")
        page.locator(".card").first.click()
        switch.click()
        page.go_back()
        expect(page.locator(".card").first).to_be_visible()
        expect(page.locator(".card .said").first).to_be_hidden()
        page.reload()
        expect(switch).to_be_checked()
        switch.click()
        page.go_forward()
        expect(page.locator("#_answer")).to_be_visible()
        page.evaluate("location.hash = 'hide=1'")
        expect(switch).to_be_checked()
