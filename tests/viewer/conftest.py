import pytest
from playwright.sync_api import expect
from support.browser import browser  # noqa: F401
from support.inspected import inspected

expect.set_options(timeout=30_000)  # for a busy machine


@pytest.fixture(scope="module")
def tab(browser):  # noqa: F811
    """One for the module, since opening a tab costs more than most tests."""
    return browser.new_page(offline=True)


@pytest.fixture
def page(tab):
    yield tab
    tab.mouse.move(0, 0)
    tab.evaluate("location.protocol === 'file:' && localStorage.clear()")
    tab.goto("about:blank")


@pytest.fixture
def demo(tmp_path_factory):
    return inspected(tmp_path_factory.getbasetemp())
