"""The table of scores, in Chromium."""

import pytest
from playwright.sync_api import expect
from support.inspected import viewed, visiting


def names(page):
    return page.locator("#_tallies th span")


def line(page, name):
    """The first model's."""
    return page.locator("#_tallies tr", has=page.get_by_text(name, exact=True))


def test_accuracy_and_chance_are_drawn_by_task_and_level_with_their_counts(page, demo):
    with visiting(page, demo.site):
        page.get_by_role("link", name="Accuracy").click()
        expect(page.locator(".figures")).to_contain_text("50.0%")
        expect(page.get_by_text("Missing (rows with no reply, left out of the rates): 6.")).to_be_visible()
        cells = line(page, "shadow_outcome_label").locator(".cell")
        expect(cells.locator("b")).to_have_text(["50%", "100%", "0%", "50%", "50%", "0"])
        expect(cells.locator("small")).to_have_text(["2", "1", "1", "2", "2"])
        track, fill, chance = (cells.first.locator(name).bounding_box() for name in (".track", ".fill", ".chance"))
        assert fill["width"] == pytest.approx(track["width"] / 2, abs=1)
        assert chance["x"] + chance["width"] / 2 - track["x"] == pytest.approx(track["width"] / 4, abs=1)
        cells.nth(2).click()
        expect(page.locator(".card")).to_contain_text(["shadow_outcome_labelLevel 2"])
        expect(page.locator(".card")).to_have_count(1)


def test_pairs_unreadable_replies_and_the_lead_of_a_model_are_scored(page, bench):
    with visiting(page, bench.site, "#view=accuracy"):
        for kind, base, tuned in [("both", "0%", "100%"), ("same", "100%", "0%"), ("unreadable", "2", "0")]:
            expect(page.locator(f".of-all .{kind} b")).to_have_text([base, tuned])
        expect(page.locator(".figures").last).to_contain_text("+39.3 points against run-base on the 14 rows")
        page.locator(".of-all .unreadable a").click()
        expect(page.locator(".card strong")).to_have_text(["no_option", "silent"])


def test_the_table_folds_and_sorts(page, bench):
    with visiting(page, bench.site, "#view=accuracy"):
        page.get_by_role("button", name="Fold all").click()
        expect(names(page)).to_have_text(["All tasks", "charts", "games", "puzzles"])
        for name in ("charts", "bars"):
            page.get_by_role("button", name=name).click()
        charts = ["charts", "bars", "bar_value", "tallest_bar", "pie"]
        expect(names(page)).to_have_text(["All tasks", *charts, "games", "puzzles"])
        page.get_by_role("button", name="Accuracy").click()
        expect(names(page)).to_contain_text(["puzzles", "charts", "tallest_bar", "bar_value"])
        page.get_by_role("button", name="charts").click()
        page.get_by_role("button", name="Accuracy").click()
        expect(names(page)).to_have_text(["All tasks", "charts", "games", "puzzles"])
        page.get_by_role("button", name="By task").click()
        page.reload()
        expect(page.locator(".of-task.first .accuracy b")).to_have_text(["100%"] * 5 + ["67%"] + ["0%"] * 6)


@pytest.mark.parametrize("width", [1280, 390])
def test_the_table_keeps_its_headings_and_its_scroll_position(page, bench, width):
    with visiting(page, bench.site, "#view=accuracy", width=width, height=500):
        link = line(page, "items").locator(".format a")
        link.scroll_into_view_if_needed()
        page.evaluate("new Promise(requestAnimationFrame)")
        expect(line(page, "All tasks")).not_to_be_in_viewport()
        expect(page.get_by_role("columnheader", name="Format")).to_be_in_viewport(ratio=0.9)
        expect(line(page, "items").locator("th")).to_be_in_viewport()
        before = link.bounding_box()
        for way_back in (page.go_back, page.get_by_role("link", name="Accuracy").click):
            link.click()
            expect(page.locator(".card")).to_have_count(1)
            way_back()
            expect(link).to_be_visible()
            assert link.bounding_box() == before


def test_under_a_limit_every_link_leads_to_a_sample_and_wrong_ones_are_kept(page, demo, tmp_path):
    site = viewed(demo.folder, tmp_path / "site", "--replies", demo.replies, "--limit", 6, "--workers", 1)
    with visiting(page, site, "#view=accuracy"):
        expect(page.locator(".of-task span.cell[title*='holds none']")).to_have_count(6)
        links = page.locator("a.cell").evaluate_all("all => all.map(a => a.hash)")
        assert len(set(links)) > 12
        for link in set(links):
            assert page.evaluate("link => (location.hash = link, showRoute(), _cards.children.length)", link) > 0
        page.evaluate("location.hash = 'view=gallery'")
        expect(page.locator(".card .verdict")).to_have_text(["✕ Wrong"] * 6)
