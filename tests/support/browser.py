"""The system's Chromium, through Playwright.

Import the fixture into a test module (`from support.browser import browser  # noqa: F401`), then call
`browser.new_page()`.
"""

import contextlib
import os
import shutil

import pytest

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find_chromium():
    """Chromium's path. Without one the test is skipped, or fails if CI is set."""
    if found := next(filter(None, map(shutil.which, _NAMES)), None):
        return found
    reason = "Chromium is not on PATH, so the browser tests cannot run. Install it: sudo apt-get install chromium"
    if os.environ.get("CI", "").lower() not in ("", "0", "false"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@contextlib.contextmanager
def launch():
    executable = find_chromium()
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        arguments = ["--force-color-profile=srgb", "--disable-gpu"]
        with contextlib.closing(playwright.chromium.launch(executable_path=executable, args=arguments)) as chromium:
            yield chromium


# Not for the session: Playwright's event loop, while open, stops other modules' tests from running their own.
@pytest.fixture(scope="module")
def browser():
    with launch() as chromium:
        yield chromium
