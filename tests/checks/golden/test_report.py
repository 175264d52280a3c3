"""The page of differences, on the disk and in a browser."""

from datetime import UTC, datetime, timedelta
from io import BytesIO

import pytest
from PIL import Image
from support.browser import browser  # noqa: F401
from support.command import run
from support.goldens import CASE, PAGE, edit, failure

import trueink


@pytest.fixture
def opened(browser):  # noqa: F811
    page = browser.new_page(viewport={"width": 1280, "height": 900})

    def open_report():
        failure("check")
        page.goto(PAGE.absolute().as_uri())
        return page

    yield open_report
    page.close()


def dot_of_the_stored_svg():
    (line,) = ("<" + tag for tag in CASE.with_suffix(".svg").read_text().split("<") if ' id="dot"' in tag)
    return line


@pytest.mark.parametrize("foreign", ["", ' onload="document.title=1" class="edited"'])
def test_a_stored_svg_that_alone_differs_is_drawn_and_its_change_outlined(golden, opened, foreign):
    square = f'<path d="M130 240L156 240L156 270L130 270Z" fill="#00ff00" id="dot"{foreign} />'
    edit(CASE.with_suffix(".svg"), dot_of_the_stored_svg(), square)
    page = opened()
    expected, actual = (page.locator("figure", has=page.get_by_alt_text(name)) for name in ("Expected", "Actual"))
    assert "stored SVG" in expected.inner_text()
    for figure, is_green in ((expected, True), (actual, False)):
        shot = Image.open(BytesIO(figure.locator("img").screenshot())).convert("RGB")
        assert (shot.getpixel((shot.width * 0.55, shot.height * 0.85)) == (0, 255, 0)) == is_green
        assert [mark.get_attribute("title") for mark in figure.locator(".mark").all()] == ["dot"]
    image, mark = expected.locator("img").bounding_box(), expected.locator(".mark").bounding_box()
    assert mark["x"] - image["x"] == pytest.approx(image["width"] * 0.5, abs=1)
    assert mark["y"] - image["y"] == pytest.approx(image["height"] * 0.8, abs=1)
    assert mark["width"] == pytest.approx(image["width"] * 0.1, abs=1)
    assert page.title() == "Golden differences"


def test_the_page_is_dated_and_says_that_two_sizes_differ(golden, opened):
    png = CASE.with_suffix(".png")
    Image.open(png).resize((130, 150)).save(png)
    page = opened()
    assert "the stored image is 130×150 px, and the actual one 260×300 px" in page.locator("section").inner_text()
    written = datetime.fromisoformat(page.locator("time").get_attribute("datetime"))
    assert abs(datetime.now(UTC) - written) < timedelta(minutes=10)
    assert f"{written:%Y-%m-%d}" in page.locator("time").inner_text()


def test_a_passing_check_removes_the_page_of_an_earlier_failure(golden):
    case, title = trueink.golden_cases()[0], golden.title
    golden.title = "OTHER"
    failure("check")
    with pytest.raises(AssertionError):
        case.check()
    assert len(list(PAGE.parent.iterdir())) == 2
    golden.title = title
    assert run("golden", "check").status == 0
    case.check()
    assert not list(PAGE.parent.iterdir())


def test_a_users_own_index_is_neither_removed_nor_overwritten(golden):
    PAGE.parent.mkdir(parents=True)
    PAGE.write_text("<title>Golden differences</title> My notes")
    assert run("golden", "check").status == 0
    golden.title = "OTHER"
    said = failure("check", "--report", PAGE.parent)
    assert "is not a golden report" in said
    assert "data-text changed on title" in said
    assert PAGE.read_text().endswith("My notes")
