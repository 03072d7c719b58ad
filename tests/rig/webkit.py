"""Selenium, driving WebKit, the engine of every iPhone, on a screen that nobody sees."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from selenium.webdriver import WebKitGTK, WebKitGTKService

from tests.rig.browser import missing

NO_WEBKIT = "No WebKit to drive: install it with `sudo apt install webkit2gtk-driver xvfb`."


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
            service = WebKitGTKService(env=os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"})
            window = windows.enter_context(WebKitGTK(service=service))
            window.set_window_size(width, height)
            return window

        yield open_window
