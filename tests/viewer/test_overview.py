"""The first view and the search, in Chromium."""

from playwright.sync_api import expect
from support.inspected import visiting


def test_the_site_opens_on_its_domains_and_scenes_with_a_picture_each(page, bench):
    with visiting(page, bench.site):
        expect(page.locator("#_contents")).to_have_text("3 domains · 5 scenes · 12 tasks · 14 samples")
        expect(page.locator(".domain h2")).to_have_text(["charts", "games", "puzzles"])
        expect(page.locator(".scene strong")).to_have_text(["bars", "pie", "board", "faults", "maze"])
        page.wait_for_function(
            "() => [...document.querySelectorAll('.scene img')].filter(i => i.naturalWidth).length == 5"
        )
        expect(page.locator(".scene").first.locator(".model")).to_have_text(["50%", "100%"])
        page.locator(".scene").first.click()
        expect(page.locator(".card strong")).to_have_text(["bar_value", "tallest_bar"])
        page.go_back()
        page.get_by_role("link", name="games", exact=True).click()
        expect(page.locator(".card .twin")).to_have_text(["counterfactual", "restyled"])


def test_a_search_finds_tasks_by_name_and_by_prompt(page, bench):
    with visiting(page, bench.site):
        page.keyboard.press("/")
        page.keyboard.type("SHIPS port")
        expect(page.locator(".hit strong")).to_have_text(["tallest_bar"])
        expect(page.locator(".hit mark")).to_have_text(["port", "ships"])
        box = page.get_by_role("searchbox")
        for query, found in [("bars/bar_value", 1), ("charts", 3), ("(", 0), ("reply by", 0), ("coins", 1)]:
            box.fill(query)
            expect(page.locator(".hit")).to_have_count(found)
            expect(page.locator("#_no-hits")).to_be_visible(visible=not found)
        page.locator(".hit").click()
        page.reload()
        expect(page.locator(".card")).to_have_count(3)
        expect(box).to_have_value("coins")


def test_shortcuts_rest_while_a_filter_has_the_focus(page, bench):
    with visiting(page, bench.site, "#view=gallery"):
        for field in (page.get_by_label("Scene", exact=True), page.get_by_role("searchbox")):
            field.focus()
            for key in ("h", "?", "End"):
                page.keyboard.press(key)
            expect(field).to_be_focused()
            expect(page.get_by_role("switch")).not_to_be_checked()
            expect(page.locator("#_keys")).to_be_hidden()
        expect(field).to_have_value("h?")
        page.keyboard.press("Enter")
        page.keyboard.press("h")
        expect(page.get_by_role("switch")).to_be_checked()
