import pytest
from playwright.sync_api import expect
from support.browser import launch
from support.inspected import inspected
from support.workbench import workbench

expect.set_options(timeout=30_000)  # for a busy machine


@pytest.fixture(scope="package")
def browser():
    """One for this folder, which is a package for no other reason."""
    with launch() as chromium:
        yield chromium


@pytest.fixture(scope="package")
def tab(browser):
    """Opening a tab costs more than most tests."""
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


@pytest.fixture
def bench(tmp_path_factory):
    return workbench(tmp_path_factory.getbasetemp())
