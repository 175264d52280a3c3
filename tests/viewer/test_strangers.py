"""Replies, records and SVGs that someone else wrote: text stays text, and the rest is refused."""

import json
import shlex
from xml.sax.saxutils import quoteattr

import pytest
from playwright.sync_api import expect
from support.command import run
from support.inspected import centre_of, sampled, saved, showing, viewed
from support.stored import copy_of_format_1, edit_row

from trueink.viewer.sample_files import command

MARKUP = """</script><!--<img src=x onerror=alert(1)><b class="planted">'&amp;{{ 7 * 7 }}\u2028"""


def replace(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_markup_is_shown_as_plain_text(page, tmp_path):
    made = tmp_path / "<i class=planted>"
    record = sampled(made)
    record["prompt_variants"]["answer_and_annotation"] = MARKUP
    record["params"] = {"x": "$(touch y); 'z'"}
    record["trace"] |= {MARKUP: {"__proto__": MARKUP}}
    record["trace"]["execution_trace"]["worked_solution"] = MARKUP
    (made / "sample.json").write_text(json.dumps(record))
    replace(made / "sample.svg", 'id="footprint"', f'id="footprint" data-note={quoteattr(MARKUP)}')
    replace(made / "sample.svg", 'id="object"', 'id="object" data-note="x"')
    replace(made / "sample.svg", "<defs>", "<!-- a comment of the stranger's --><defs>")
    for old, new in [("floor", "sample"), ("shadow", "location"), ("lamp-A-base", "ROWS"), ("lamp-A-pole", "tree")]:
        replace(made / "sample.svg", f'id="{old}"', f'id="{new}"')
    reply = f"{MARKUP}\ud800 The answer is A."
    replies = saved(tmp_path, [(record, reply), ({"instance_id": MARKUP}, "B")], made.name)

    with showing(page, viewed(made, tmp_path / "site", "--replies", replies), record):
        page.get_by_role("treeitem", name="footprint").click()
        for place in ("#_question", "#_solution", ".reply-text", "#_details", "#_tree", "#_trace", "#_accuracy"):
            assert MARKUP[:-1] in page.locator(place).text_content(), place
        assert "__proto__" in page.locator("#_trace").text_content()
        assert "x=$(touch y); 'z'" in shlex.split(page.locator("#_command").inner_text())
        expect(page.locator(".source")).to_have_text(made.name)
        page.mouse.move(*centre_of(page.locator("#object")))
        expect(page.locator("#_tip")).to_contain_text("note")
        expect(page.locator(".planted, img[src=x]")).to_have_count(0)
        own_ids = page.evaluate("[...document.querySelectorAll('[id]:not(#_scene *)')].map(element => element.id)")
        assert {id[0] for id in own_ids} == {"_"}
        with page.expect_download() as download:
            page.get_by_label("Download SVG").click()
        assert "stranger" not in download.value.path().read_text(encoding="utf-8")


def test_the_page_runs_no_inline_script(page, demo):
    page.goto((demo.site / "index.html").as_uri())
    refused = page.evaluate("""() => new Promise(resolve => {
      document.addEventListener("securitypolicyviolation", event => resolve(event.effectiveDirective));
      window.ran = resolve;
      document.body.append(html("script", {}, "ran('it ran')"));
    })""")
    assert refused == "script-src-elem"


def test_a_runaway_reply_is_drawn_within_bounds(page, tmp_path):
    record = sampled(tmp_path / "made", "lit_lamp_count")
    boxes = [[-1e200, 0, 1e200, 50], "none", *[[n, n, n + 9, n + 9] for n in range(300)]]
    replies = saved(tmp_path, [(record, "3"), (record, json.dumps({"answer": 10**30, "annotation": boxes}))])
    with showing(page, viewed(tmp_path / "made", tmp_path / "site", "--replies", replies), record):
        expect(page.locator("#_marks .mark")).to_have_count(200)
        for note in ("✕ Wrong", "1 more of its replies", "not drawn: 1", "first 200 of its 301 marks"):
            expect(page.locator("#_replies")).to_contain_text(note)


def test_the_command_carries_no_control_character(demo):
    assert command(demo.train[0].record() | {"params": {"x": "\x1b[201~\x03\nrm y"}}).isprintable()


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        ("sample.svg", "<defs>", "<script>alert(1)</script><defs>", "<script> is not allowed"),
        ("sample.svg", 'id="floor"', 'id="floor" onclick="alert(1)"', "onclick"),
        ("sample.svg", 'id="floor"', 'id="_scene"', "_scene"),
        ("sample.json", '"instance_id": "', '"instance_id": "../', "instance_id"),
        ("sample.json", '"trace": {', '"trace": {"odd": NaN,', "damaged"),
        ("sample.json", '"witness_ids": ', '"witness_ids": {}, "was": ', "damaged"),
        ("sample.json", "{", "[", "damaged"),
    ],
)
def test_a_sample_that_is_not_ours_is_refused_and_leaves_nothing(tmp_path, file, old, new, named):
    sampled(tmp_path / "made")
    replace(tmp_path / "made" / file, old, new)
    result = run("view", tmp_path / "made", "--out", tmp_path / "site")
    assert (result.status, result.out) == (1, "")
    assert named in result.err
    assert [path.name for path in tmp_path.iterdir()] == ["made"]


@pytest.mark.parametrize("spoil", [lambda png: b"<html>", lambda png: png[:-40], lambda png: png[:900] + png[901:]])
def test_a_damaged_png_is_named_by_shard_and_row(tmp_path, spoil):
    folder = copy_of_format_1(tmp_path)
    edit_row(folder, 1, lambda row: row["image"].update(bytes=spoil(row["image"]["bytes"])))
    result = run("view", folder, "--workers", 1, "--out", tmp_path / "site")
    assert result.status == 1
    assert "train-00000.parquet, row 1: The PNG is damaged." in result.err
