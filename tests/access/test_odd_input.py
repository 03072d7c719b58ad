"""Odd values in every field and address. ODD_VALUES=all tries each with every button."""

import os
import re
from collections import defaultdict
from itertools import cycle, product
from random import Random

import pytest

from contests import seating
from roster.models import League
from tests import cast
from tests.access.attempts import attempt
from tests.access.pages import posts
from tests.access.table import DOORS, READABLE
from tests.access.world import undone

ODD = ["", "-1", "9" * 30, "1e999", "²", "🌭" * 300, "a\0b", "[]", "9999-12-31"]
QUERY = [
    *("q", "page", "food", "sort", "show", "kind", "eater", "before"),
    *("at", "step", "showing", "into", "typed", "minutes", "contest"),
]
FIELDS_A_FORM = 9
WITH_EVERY_BUTTON = os.environ.get("ODD_VALUES") == "all"


def crashes(client, requests):
    client.raise_request_exception = False
    found = []
    for method, path, data in requests:
        with undone(client):
            response = getattr(client, method)(path, data)
            response.getvalue()
        if response.status_code >= 500:
            found.append((path, repr(data)[:300], repr(response.exc_info and response.exc_info[1])))
    return found


def spoilt(client, action, buttons):
    """Each odd value in each field, with a button that saves and one that shows the form again."""
    kinds = defaultdict(list)
    for at, fields in enumerate(buttons):
        answer, _ = attempt(client, "post", action, fields)
        kinds[at if WITH_EVERY_BUTTON else answer.status_code].append(fields)
    names = list(buttons[0])
    pairs = list(product(names[: FIELDS_A_FORM - 2] + names[FIELDS_A_FORM - 2 :][-2:], ODD))
    Random(re.sub(r"\d", "", action)).shuffle(pairs)
    for alike in kinds.values():
        yield from (fields | {name: odd} for (name, odd), fields in zip(pairs, cycle(alike)))


@pytest.mark.parametrize("role", ["host", "member"])
def test_no_odd_value_in_a_form_gives_a_500(world, role):
    client, forms = world.client(role), defaultdict(list)
    for action, fields in posts(world, client, role):
        if role == "host" or "/seasons/" in action or "/contests/" in action:
            forms[action, *fields].append(fields)
    requests = [
        ("post", action, fields)
        for (action, *_), buttons in forms.items()
        for fields in spoilt(client, action, buttons)
    ]
    assert len(requests) > 50
    assert crashes(client, requests) == []


def test_no_odd_value_in_an_address_gives_a_500(world):
    requests = [
        ("get", world.path(door).partition("?")[0], dict.fromkeys(QUERY, odd))
        for door in READABLE
        for odd in ODD[1:6]
    ]
    requests += [
        (method, re.sub(r"/\d+(?=[/.])", f"/{'9' * 30}", world.path(door)), None)
        for door in DOORS
        if door.ids
        for method in ("get", "post")
    ]
    assert crashes(world.client("host"), requests) == []


def test_an_account_is_told_when_it_reaches_its_limit_of_leagues(host, monkeypatch):
    monkeypatch.setattr("roster.leagues.founding.MOST_LEAGUES", 1)
    assert "can host 1 leagues" in host.post("/leagues/new/", {"name": "One more"}).text
    assert League.objects.count() == 1


def test_an_account_is_told_when_it_reaches_its_limit_of_contests(host, hana, league, monkeypatch):
    monkeypatch.setattr(seating, "MOST_CONTESTS", 1)
    contest = cast.scheduled(league)
    league.contests.update(made_by=hana)
    form = {"do": "save", "food": contest.food_id, "date": "2030-01-01"}
    form["seat"] = [entry.eater_id for entry in contest.field]
    assert "can make 1 contests" in host.post(f"/leagues/{league.slug}/contests/new/", form).text
    assert league.contests.count() == 1
