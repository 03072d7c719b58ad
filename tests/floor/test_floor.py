"""All CSS and JavaScript keeps to iOS 15 and Chromium 87, by MDN's compatibility data."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.template import Context, Template

from tests.rig.browser import missing
from tests.rig.server import CHECKOUT

HERE = Path(__file__).parent
NO_CHECKER = "The check needs Node.js and its packages: run `npm ci --prefix tests/floor`."

# What an old browser does without, and nobody is the worse for it.
HARMLESS = {
    ":focus-visible": "the browser draws its own ring",
    "::backdrop": "it is only on browsers that have dialogs",
    "::file-selector-button": "the button keeps the browser's look",
    "::-moz-progress-bar": "it is for Firefox, and the others have a rule of their own",
    "outline": "its corners are square",
    "accent-color": "tick boxes keep the browser's colour",
    "text-wrap": "a last line may be one word",
    "cursor": "a phone has no pointer",
    "resize": "a text box keeps its size",
    "srcObject": "older browsers take only a MediaStream, which is what it is given",
    "@page": "paper is chosen in the print dialog",
    "size": "paper is chosen in the print dialog",
    "break-before: avoid": "a printed figure may start a page",
    "break-after: avoid": "a printed heading may end a page",
}
# What the check finds in the libraries, and why each is safe, from reading their source.
READ_IN_LIBRARIES = {
    "startViewTransition": "htmx tests for it, and the site asks for no transitions",
    "nonce": "htmx sets it only where a nonce is configured",
    "delay": "htmx's own name",
    "queue": "htmx's own name",
    "transition": "htmx's own name",
}


def too_new(*paths):
    """Each place that uses something too new, with the feature's name."""
    if not shutil.which("node") or not (HERE / "node_modules").is_dir():
        missing(NO_CHECKER)
    output = subprocess.check_output(["node", HERE / "check.js", *paths], text=True)
    return [tuple(line.split(": ", 1)) for line in output.splitlines()]


def features_in(folder, samples, kind):
    """What the check finds in each sample. They share one run, as the data is slow to load."""
    paths = {source: folder / f"{n}.{kind}" for n, source in enumerate(samples)}
    for source, path in paths.items():
        path.write_text(source)
    found = too_new(*paths.values())
    return {
        source: ", ".join(sorted({name for place, name in found if place.startswith(f"{path}:")}))
        for source, path in paths.items()
    }


@pytest.mark.parametrize("kind", ["css", "js"])
def test_the_sites_own_files_use_nothing_too_new(kind):
    paths = sorted((CHECKOUT / "static" / kind).rglob(f"*.{kind}"))
    assert len(paths) > 10
    faults = [
        f"{place}: {feature}"
        for place, feature in too_new(*paths)
        if not {feature, feature.split(": ")[0]} & HARMLESS.keys()
    ]
    assert not faults, "\n".join(faults)


def test_the_libraries_use_nothing_new_that_has_not_been_read():
    tag = Template("{% load django_htmx %}{% htmx_script %}").render(Context())
    htmx = finders.find(re.search(r"django_htmx/htmx[\w.-]*\.js", tag)[0])
    found = too_new(htmx, *(CHECKOUT / "static" / "vendor").rglob("*.js"))
    assert {feature for _, feature in found} == READ_IN_LIBRARIES.keys()


def test_the_check_finds_new_css(tmp_path):
    samples = {
        ":root { --text: light-dark(#000, #fff) }": "light-dark()",
        "a { color: color-mix(in srgb, red, blue) }": "color-mix()",
        "a { color: red; color: color-mix(in srgb, var(--red), blue) }": "color-mix()",
        "@media (width < 600px) { a { color: red } }": "range query",
        "@media (scripting: none) { a { color: red } }": "scripting",
        "@container (min-width: 5em) { a { color: red } }": "@container",
        "a { b { color: red } }": "nesting",
        "a { color: red; &.b { color: blue } }": "nesting",
        "a:has(b) { color: red }": ":has",
        ":is(a, b) { color: red }": ":is",
        "a:not(.b, .c) { color: red }": ":not() of several",
        "a:nth-child(2 of .b) { color: red }": ":nth-child(of)",
        "a { height: 100dvh }": "dvh",
        "a { width: 10cqw }": "cqw",
        "a { aspect-ratio: 1 }": "aspect-ratio",
        "a { overflow-wrap: anywhere }": "overflow-wrap: anywhere",
        "a { display: flex; align-items: start }": "align-items: start",
        "a { text-decoration: underline red }": "text-decoration of several parts",
        "@supports (display: grid) { a:has(b) { color: red } }": ":has",
    }
    assert features_in(tmp_path, samples, "css") == samples


def test_the_check_finds_new_javascript(tmp_path):
    samples = {
        "list.at(-1)": "at",
        "form.requestSubmit()": "requestSubmit",
        "event.submitter.value": "submitter",
        "structuredClone(thing)": "structuredClone",
        "AbortSignal.timeout(5)": "timeout",
        "Object.hasOwn(thing, 'a')": "hasOwn",
        "thing.matches(':is(a, b)')": ":is",
        "/(?<!a)b/": "look-behind",
        "await fetch('/')": "syntax after ES2021",
    }
    assert features_in(tmp_path, samples, "js") == samples


def test_the_check_allows_what_has_a_fallback_or_is_tested_for(tmp_path):
    css = [
        "a { height: 100vh; height: 100dvh }",
        "a { -webkit-appearance: none; appearance: none }",
        "@supports selector(:has(*)) { a:has(b) { color: red } }",
    ]
    scripts = ["if (form.requestSubmit) form.requestSubmit()", "navigator.wakeLock?.request()"]
    assert features_in(tmp_path, css, "css") == dict.fromkeys(css, "")
    assert features_in(tmp_path, scripts, "js") == dict.fromkeys(scripts, "")
