"""Each frame is compressed against the last and patched in, so one slip would last for ever."""

from contextlib import ExitStack, suppress

import pytest

from tests import cast
from tests.deploy.caddy import Caddy
from tests.deploy.choking import ChokingServer
from tests.deploy.nginx import Nginx
from tests.deploy.proxy import NAME
from tests.rig.server import wait_for
from tests.rig.webkit import Page, display, new_window  # noqa: F401

# Selenium warns of a call that it makes itself.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

WIDTH, HEIGHT = 500, 700
SHOWS_PODIUM = "Boolean(document.querySelector('.podium'))"
# A page that could not read its stream would connect again, and so hide the fault.
KEEP_COUNT = """(() => {
    window.counts = { revisions: [], reconnections: 0 };
    document.addEventListener("htmx:afterSettle", ({ target }) => {
        if (target.id === "frame") counts.revisions.push(Number(target.dataset.revision));
    });
    window.EventSource = class extends EventSource {
        constructor(url) {
            super(url);
            // After the finish it looks again from time to time, in case of a void.
            if (!document.querySelector(".podium")) counts.reconnections++;
        }
    };
    const later = setTimeout;
    window.setTimeout = (action, delay) => {
        if (delay === 40_000) window.endSilence = action;
        return later(action, delay);
    };
})()"""
# The introductions before the first card go round on each page's own timer.
CONTENTS = """(() => {
    const lines = (node) => !node.tagName ? [node.nodeValue] : [
        node.tagName,
        ...node.getAttributeNames().sort()
            .filter((name) => name !== "class" && name !== "data-introduction")
            .map((name) => `${name}=${node.getAttribute(name)}`),
        ...[...node.classList].filter((name) => name !== "introduced").sort(),
        ...[...node.childNodes].flatMap(lines),
        "end",
    ];
    const frame = document.getElementById("frame");
    const around = [...frame.parentNode.children].filter((each) => each !== frame);
    const shown = around.filter((each) => each.getClientRects().length);
    return [document.title, ...shown.map((each) => each.innerText), ...lines(frame)];
})()"""


class Crowd:
    """In each browser, one spectator on each route and one page to load afresh."""

    def __init__(self, browsers, routes, contest):
        self.contest = contest
        self.path = f"{contest.get_absolute_url()}?watch={contest.league.watch_token}"
        self.routes = routes
        self.fresh = {name: open_page() for name, open_page in browsers.items()}
        self.pages = {(name, route): browsers[name]() for name in browsers for route in routes}

    def join(self):
        for (_, route), page in self.pages.items():
            page.goto(self.routes[route] + self.path)
            page.evaluate(KEEP_COUNT)

    def follow(self, revision):
        shows = f"document.getElementById('frame').dataset.revision === '{revision}'"
        for who, page in self.pages.items():
            wait_for(lambda page=page: page.evaluate(shows), f"{who} to show {revision}")

    def assert_equal_to_a_fresh_load(self, reconnections=0):
        self.contest.refresh_from_db()
        self.follow(self.contest.revision)
        for page in self.fresh.values():
            page.goto(self.routes["direct"] + self.path)
        for who, page in self.pages.items():
            pair = (page, self.fresh[who[0]])

            def equal(pair=pair):
                return pair[0].evaluate(CONTENTS) == pair[1].evaluate(CONTENTS)

            with suppress(TimeoutError):  # What is outside the frame follows a moment later.
                wait_for(equal, "the rest of the page")
            assert page.evaluate(CONTENTS) == pair[1].evaluate(CONTENTS), who
            assert page.evaluate("counts.reconnections") == reconnections, who

    def skip_webkits_silence(self):
        """WebKitGTK reports no error when nginx cuts a stream, so its page waits 40 seconds."""
        if page := self.pages.get(("WebKit", "nginx")):
            page.evaluate("counts.reconnections || endSilence()")

    def revisions_shown(self):
        return {n for page in self.pages.values() for n in page.evaluate("counts.revisions")}


def watch_a_troubled_contest(browsers, league):
    contest = cast.scheduled(league)

    def play(*steps):
        for step in steps:
            contest.revision = cast.step(contest, step).revision
            server.wait_to_send(contest)
            yield contest.revision

    def play_for_all(*steps):
        for revision in play(*steps):
            crowd.follow(revision)

    with (
        ChokingServer.behind_proxies() as server,
        Nginx.before(server.port, server.port) as nginx,
        Caddy.before(server.port, changes={NAME: "localhost"}) as caddy,
        ExitStack() as first_to_end,
    ):
        first_to_end.callback(server.stop)  # Caddy would wait for open streams.
        routes = {
            each.program: f"https://localhost:{each.ports['https']}" for each in (nginx, caddy)
        }
        crowd = Crowd(browsers, {"direct": server.url} | routes, contest)
        crowd.join()
        cast.lock(contest)
        play_for_all("card", "turn", "minute")
        crowd.assert_equal_to_a_fresh_load()

        crowd.join()  # Late, to a stream that refers to frames from before.
        for _ in range(2):
            play_for_all("card")
            server.wait_for_heartbeat()
        with server.stalled():
            [held] = play("card")
        crowd.follow(held)
        play_for_all("turn")
        crowd.assert_equal_to_a_fresh_load()

        with server.stalled():
            skipped, *_, newest = play("card", "minute", "minute")
            server.wait_for_heartbeat()
        crowd.follow(newest)
        server.wait_for_heartbeat()
        play_for_all("card", "card")
        crowd.assert_equal_to_a_fresh_load()
        assert skipped not in crowd.revisions_shown()

        server.cut()
        [missed] = play("minute")
        crowd.skip_webkits_silence()
        crowd.follow(missed)
        play_for_all("card")
        crowd.assert_equal_to_a_fresh_load(reconnections=1)

        with server.stalled():
            list(play("minute", "end"))
        crowd.assert_equal_to_a_fresh_load(reconnections=1)
        assert all(page.evaluate(SHOWS_PODIUM) for page in crowd.pages.values())


def test_every_spectators_page_equals_a_fresh_load(transactional_db, league, new_page, new_window):  # noqa: F811
    webkit, size = new_window(WIDTH, HEIGHT), {"width": WIDTH, "height": HEIGHT}
    browsers = {
        "Chromium": lambda: new_page(viewport=size, ignore_https_errors=True),
        "WebKit": lambda: Page(webkit, WIDTH, HEIGHT),
    }
    watch_a_troubled_contest(browsers, league)
