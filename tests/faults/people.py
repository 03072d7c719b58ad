"""A host and a spectator, who know the site only over HTTP."""

import re
import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

import httpx

from tests.cast import HTMX
from tests.contests.live.listening import listening
from tests.rig.server import PATIENCE


@dataclass(frozen=True)
class Frame:
    html: str

    @property
    def revision(self):
        return int(re.search(r'data-revision="(\d+)"', self.html)[1])

    @property
    def drawn(self):
        return int(re.search(r'name="seen" value="(\d+)"', self.html)[1])

    @property
    def finished(self):
        return 'data-stage="finished"' in self.html


@dataclass(frozen=True)
class Receipt:
    """The site's word that this request, and no other, drew this card."""

    contest: int
    number: int
    asked: datetime
    answered: datetime


class Host:
    """Each request raises `httpx.HTTPError` unless the site carried it out."""

    def __init__(self, site, cookies, **options):
        token = "x" * 32
        self.receipts = []
        self.client = httpx.Client(
            base_url=site.url,
            cookies={**cookies, "csrftoken": token},
            headers={"X-CSRFToken": token, "Origin": site.url},
            limits=httpx.Limits(max_keepalive_connections=0),
            timeout=PATIENCE,
            trust_env=False,
            **options,
        )

    def get(self, contest, path=""):
        return self.client.get(f"/contests/{contest.pk}/{path}").raise_for_status()

    def post(self, contest, path, **data):
        url = f"/contests/{contest.pk}/{path}"
        return self.client.post(url, data=data, headers=HTMX).raise_for_status()

    def look(self, contest):
        return Frame(self.get(contest, "?spoilers=show").text)

    def draw(self, contest, seen):
        asked = datetime.now(UTC)
        answer = self.post(contest, "advance/", step="card", seen=seen)
        frame = Frame(answer.text)
        if "HX-Trigger" not in answer.headers:  # The note that the table had moved on.
            self.receipts.append(Receipt(contest.pk, frame.drawn, asked, datetime.now(UTC)))
        return frame

    def finish(self, contest):
        frame = self.look(contest)
        return Frame(self.post(contest, "advance/", step="end", seen=frame.drawn).text).finished


class Spectator(threading.Thread):
    """Does as static/js/live.js does: keeps the newest frame, and reconnects until the end."""

    def __init__(self, site, contest, link, chance, **options):
        super().__init__(daemon=True)
        self.contest = contest
        self.frame = None
        self.connections = 0
        self.leaving = threading.Event()
        self._listen = lambda: listening(site, contest, link, **options)
        self._chance = chance
        self.start()

    def has_seen(self, frame):
        return self.frame is not None and self.frame.revision >= frame.revision

    def run(self):
        while not self.leaving.is_set():
            with suppress(httpx.HTTPError), self._listen() as events:
                self.connections += 1
                for event in events:
                    if event["event"] == "frame" and not self.has_seen(Frame(event["data"])):
                        self.frame = Frame(event["data"])
                        if self.frame.finished:
                            return
            self.leaving.wait(self._chance.uniform(0.5, 2))
