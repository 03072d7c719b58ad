"""A contest with real cards, and a scorekeeper who talks to the site as the keypad does."""

import html
import json
import re
from dataclasses import dataclass
from uuid import uuid4

from django.urls import reverse

from contests.models import Source
from contests.seasons.actions import lock_contest
from tests import cast


def at_table(contest):
    return lock_contest(contest.pk, Source.TABLE)


def tops(contest, cards):
    """What a scorekeeper would enter for these cards."""
    deck = contest.setup().charts.deck.cards
    return [str(deck[card].event) if deck[card] else "event" for card in cards]


@dataclass
class Reply:
    page: str

    @property
    def state(self):
        return json.loads(html.unescape(re.search(r'data-state="([^"]*)"', self.page)[1]))

    @property
    def question(self):
        found = re.search(r'id="question".*?<h2>(.*?)</h2>', self.page, re.DOTALL)
        return found and html.unescape(found[1])

    @property
    def answers(self):
        found = re.findall(r'value="([^"]*)" data-answer>(.*?)<', self.page)
        return {label: press for press, label in found}


class Keypad:
    def __init__(self, client, contest):
        self.client, self.contest = client, contest

    def post(self, *presses, seen=None, keys=None):
        self.contest.refresh_from_db()
        fields = {
            "seen": self.contest.action_count if seen is None else seen,
            "shown": self.contest.draw_count,
            "press": presses,
            "key": keys or [uuid4().hex for _ in presses],
        }
        address = reverse("press", args=[self.contest.pk])
        response = self.client.post(address, fields, headers=cast.HTMX)
        self.contest.refresh_from_db()
        return response

    def press(self, *presses, **options):
        response = self.post(*presses, **options)
        assert response.status_code == 200
        return Reply(response.text)

    def play(self, presses):
        """Enter any number of cards, and return the last reply."""
        return [self.press(*presses[at : at + 20]) for at in range(0, len(presses), 20)][-1]

    @property
    def entered(self):
        self.contest.refresh_from_db()
        return tops(self.contest, self.contest.cards())
