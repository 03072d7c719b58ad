"""Playwright, driving the Chromium on PATH."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.rig.workers import is_benchmarking

FULL_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# The same engine with no browser around it, which opens a page for half of the work.
BROWSERS = ("chromium-headless-shell", *FULL_BROWSERS)
NO_BROWSER = (
    "No Chromium on PATH: install it with `sudo apt install chromium-headless-shell` or "
    "`brew install --cask chromium` to run the browser tests."
)
COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"
NEXT_PAINT = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
PATIENCE_MS = 15_000

expect.set_options(timeout=PATIENCE_MS)


def missing(reason):
    """A missing tool skips the test, except in CI, which must run them all."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def launch(browser_type, names=BROWSERS, args=(), **options):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        missing(NO_BROWSER)
    return browser_type.launch(executable_path=path, args=["--disable-quic", *args], **options)


@contextmanager
def chromium(names=BROWSERS):
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Django takes its loop for async code.
        with launch(playwright.chromium, names) as launched:
            yield launched


# Playwright keeps an event loop running in this thread, which would break asyncio.run() in other
# modules' tests if it lasted the whole session.
@pytest.fixture(scope="module")
def browser(request):
    with chromium(FULL_BROWSERS if is_benchmarking(request.session) else BROWSERS) as launched:
        yield launched


@pytest.fixture
def new_page(browser):
    """Opens a page with cookies of its own. An uncaught JavaScript error fails the test."""
    contexts, errors = [], []

    def open_page(**context_options):
        context = browser.new_context(**context_options)
        context.set_default_timeout(PATIENCE_MS)
        context.on(
            "weberror", lambda event: errors.append(event.error.stack or event.error.message)
        )
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    if errors:
        pytest.fail("JavaScript errors:\n" + "\n".join(errors), pytrace=False)
