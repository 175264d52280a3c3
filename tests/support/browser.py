"""The system's Chromium, through Playwright, and its Firefox, through Marionette.

Import the fixture into a test module (`from support.browser import browser  # noqa: F401`), then call
`browser.new_page()`.
"""

import contextlib
import os
import shutil
import socket

import pytest

_CHROMIUM = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_FIREFOX = ("firefox-esr", "firefox")


def _find(names):
    """The browser's path. Without one the test is skipped, or fails if CI is set."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    reason = (
        f"{names[0].capitalize()} is not on PATH, so its tests cannot run. Install it: sudo apt-get install {names[0]}"
    )
    if os.environ.get("CI", "").lower() not in ("", "0", "false"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def find_chromium():
    return _find(_CHROMIUM)


@contextlib.contextmanager
def launch_firefox(folder):
    """A Marionette session in a Firefox whose profile and log are in `folder`."""
    executable = _find(_FIREFOX)
    from marionette_driver.marionette import Marionette

    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    firefox = Marionette(
        bin=os.path.realpath(executable), port=port, headless=True, workspace=str(folder), gecko_log=str(folder)
    )
    try:
        firefox.start_session()
        yield firefox
    finally:
        firefox.cleanup()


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
