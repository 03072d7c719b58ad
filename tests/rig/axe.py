"""axe, the accessibility checker."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

RUN = Path(__file__).with_name("axe.js").read_text()


def serious_violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return page.evaluate(RUN)
