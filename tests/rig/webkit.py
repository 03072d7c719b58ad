"""Selenium, driving WebKit, the engine of every iPhone, on a screen that nobody sees."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

from tests.rig.browser import missing
from tests.rig.server import wait_for

NO_WEBKIT = "No WebKit to drive: install it with `sudo apt install webkit2gtk-driver xvfb`."
# With no graphics card to do it, compositing would be two thirds of WebKit's work.
ON_XVFB = {"GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}


@pytest.fixture
def display():
    """The name of a new X display."""
    if not (shutil.which("Xvfb") and shutil.which("WebKitWebDriver")):
        missing(NO_WEBKIT)
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture
def new_window(display):
    """Opens a browser with cookies of its own."""
    with ExitStack() as windows:

        def open_window(width, height):
            service = WebKitGTKService(env=os.environ | ON_XVFB | {"DISPLAY": display})
            options = WebKitGTKOptions()
            options.accept_insecure_certs = True  # The tests' proxies sign their own.
            window = windows.enter_context(WebKitGTK(options=options, service=service))
            window.set_window_size(width, height)
            return window

        yield open_window


class Page:
    """One more window of a browser, which answers to the same calls as Playwright's pages."""

    def __init__(self, browser, width, height):
        browser.switch_to.new_window("window")
        browser.set_window_size(width, height)
        self._browser, self._handle = browser, browser.current_window_handle

    def goto(self, url):
        self._browser.switch_to.window(self._handle)
        self._browser.get(url)  # Can return before the page's scripts have run.
        wait_for(lambda: self.evaluate("document.readyState") == "complete", url)

    def evaluate(self, expression):
        self._browser.switch_to.window(self._handle)
        return self._browser.execute_script(f"return {expression}")
