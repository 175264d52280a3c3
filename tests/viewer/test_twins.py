"""A sample beside its twins, in Chromium."""

import pytest
from playwright.sync_api import expect
from support.inspected import go_to, showing, viewed, wait_for_sample
from support.stored import built
from support.toy import register

import trueink


def test_twins_stand_side_by_side_with_the_change_outlined(page, bench):
    with showing(page, bench.site, bench.records["original"]):
        members = page.locator(".member")
        expect(members).to_contain_text(["originalAnswer0", "counterfactualAnswer1", "restyledAnswer0"])
        pictures = [each.bounding_box() for each in members.locator("image").all()]
        assert len({picture["y"] for picture in pictures}) == 1
        assert len({each.get_attribute("href") for each in members.locator("image").all()}) == 3
        expect(page.locator("#_family")).to_be_in_viewport(ratio=0.99)
        expect(page.locator("#_changed")).to_have_text("Changed: coin")
        # The coin was added, so the original has its empty place outlined.
        for member, picture in zip(members.all()[:2], pictures, strict=False):
            box, zoom = member.locator(".changed .line").bounding_box(), picture["width"] / 1120
            centre = box["x"] + box["width"] / 2 - picture["x"], box["y"] + box["height"] / 2 - picture["y"]
            assert centre == pytest.approx((600 * zoom, 200 * zoom), abs=1)
        expect(members.last.locator(".changed .line")).to_have_count(0)

        members.nth(1).click()
        wait_for_sample(page, bench.records["changed"])
        expect(members.nth(1)).to_have_attribute("aria-current", "true")
        go_to(page, bench.records["number"])
        expect(page.locator("#_twins")).to_be_hidden()


def test_twins_are_compared_at_full_size_and_close_up(page, bench):
    with showing(page, bench.site, bench.records["changed"]):
        page.keyboard.press("t")
        outline = page.locator(".member .changed .line").first
        assert page.locator(".member > svg").first.bounding_box()["width"] > 400
        expect(page.locator(".member").nth(1).locator(".verdict")).to_have_text(["✕ Wrong", "✓ Right"])
        whole = outline.bounding_box()["width"]
        page.get_by_role("button", name="Close-up").click()
        assert outline.bounding_box()["width"] > 3 * whole

        page.keyboard.press("h")
        expect(outline).to_be_hidden()
        expect(page.locator(".member > svg").first).to_have_attribute("viewBox", "0 0 1120 896")
        assert page.locator("#_family").inner_text().split() == ["original", "counterfactual", "restyled"]
        go_to(page, bench.records["number"])
        expect(page.locator("#_stage")).to_be_visible()


def test_twins_that_a_recipe_builds_are_kept_together_under_a_limit(page, tmp_path, monkeypatch):
    register(monkeypatch)
    (tmp_path / "recipe.toml").write_text('twins = ["counterfactual", "restyled"]\n[splits]\ntrain = 9')
    folder = built(tmp_path / "built", tmp_path / "recipe.toml", "--workers", 1)
    original, changed, *_ = (sample.record() for sample in trueink.open_dataset(folder))
    with showing(page, viewed(folder, tmp_path / "site", "--limit", 4, "--workers", 1), original):
        expect(page.locator("#_position")).to_have_text("1 of 3")
        answers = [record["answer_gt"]["value"] for record in (original, changed, original)]
        expect(page.locator(".member b")).to_have_text(answers)
        expect(page.locator(".member .changed .line")).to_have_count(
            2 * len(changed["trace"]["render_map"]["changed_ids"])
        )
