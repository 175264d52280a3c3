"""No sample is ever shown under another's title, in Chromium."""

from playwright.sync_api import expect
from support.inspected import index_of, sampled, showing, viewed, visiting, wait_for_sample


def test_a_page_left_open_on_a_rewritten_site_asks_to_be_reloaded(page, bench, tmp_path):
    site = viewed(bench.folder, tmp_path / "site", "--limit", 1)
    earlier = {file.name for file in (site / "samples").iterdir()}
    page.goto((site / "index.html").as_uri() + "#view=gallery")
    record = sampled(tmp_path / "made")
    viewed(tmp_path / "made", site)
    assert not earlier & {file.name for file in (site / "samples").iterdir()}

    page.locator(".card").click()
    expect(page.get_by_role("alert").filter(has_text="reload the page")).to_be_visible()
    expect(page.locator("#_stage")).to_be_hidden()
    page.reload()
    page.locator(".card").click()
    wait_for_sample(page, record)


def test_while_a_sample_loads_the_one_before_is_not_shown(page, bench):
    slow = next(row["file"] for row in index_of(bench.site)["rows"] if row["key"] == "long")
    held = []
    with (
        page.route(f"**/{slow}", lambda route: held.append(route)),
        showing(page, bench.site, bench.records["original"]),
    ):
        page.evaluate("location.hash = 'sample=long'")
        expect(page.locator("#_title")).to_have_text("long")
        expect(page.locator("#_stage, #_answer, #_question, #_tree, #_family").filter(visible=True)).to_have_count(0)
        expect(page.get_by_text("Loading")).to_be_visible()
        held.pop().continue_()
        wait_for_sample(page, bench.records["long"])
        expect(page.locator("#_answer")).to_have_text("B")


def test_a_file_that_comes_late_does_not_replace_the_open_sample(page, bench):
    with visiting(page, bench.site):
        page.evaluate("""async () => {
          await files.load(ROWS[3]);
          for (const row of [ROWS[4], ROWS[3]]) route.change({ sample: row.key });
          await files.load(ROWS[4]);
        }""")
        expect(page.locator("#_answer")).to_have_text("12.5 kg")
