"""Every address, for someone who missed a contest."""

import re
from copy import copy
from datetime import timedelta

from django.urls import reverse
from django.utils.html import escape

from contests.league import big_screen
from contests.luck import LUCK
from contests.models import Contest
from contests.spoilers.pages import NEVER_VEILED, OF_ONE_CONTEST
from tests import cast
from tests.access.pages import pages
from tests.access.table import ADMITS, READABLE, ROUTES
from tests.access.test_secrets import UNSTEADY
from tests.access.world import undone
from tests.contests.spoilers.watching import is_veil, played_live

# These two show the seed or the number of cards, which differ with the result and do not tell it.
OF_THE_SHUFFLE = {"replay", "fair"}
# By htmx: the big screen's updates are for the room, and a replay opens the cards of a turn.
ASKED_FOR = {("screen", True), ("turn", True)}
TIMES = re.compile(r"t\d{16}|\d+:\d\d(:\d\d[.\d]*)?")


def everything(world, client, role):
    """Each answer, by name and path, with each contest's addresses for the missed and the next."""
    paths = {}
    for contest in (world.running, world.locked, world.scheduled):
        ids = copy(world)
        ids.running = ids.finished = ids.locked = ids.scheduled = contest
        for door in READABLE:
            if role in ADMITS[door.read] and door.name not in UNSTEADY:
                paths[world.path(door, ids)] = door.name
    answers = {}
    for path, name in paths.items():
        for headers in ({}, cast.HTMX) if role == "host" else ({},):
            answers[name, path, bool(headers)] = response = client.get(path, headers=headers)
            response.sent = response.getvalue().decode(errors="replace")
    return answers


def is_page(response):
    return response.get("Content-Type", "").startswith("text/html")


def tags(response):
    """Numbered, so that the same things in another order differ."""
    return set(enumerate(TIMES.sub("", cast.without_tokens(response.sent)).split("<")))


def play_and_look(world, clients, seed):
    Contest.objects.filter(pk=world.locked.pk).update(secret_seed=seed)
    LUCK.seed(1)
    contest = played_live(world.locked)
    # Commentary is shared by all spectators and may quote a new record, so the browser hides it.
    # Passing a new record on to a contest in play also raises its revision, which nobody reads.
    Contest.objects.in_play().update(record_to_beat=None, revision=1000)
    winner = contest.entries.get(place=1)
    seen = {role: everything(world, client, role) for role, client in clients.items()}
    return winner, {(role, *key): each for role in seen for key, each in seen[role].items()}


def test_no_page_depends_on_who_won_a_missed_contest(world, monkeypatch):
    """The contest is played twice, to different winners, and every page must be the same."""
    clients = {role: world.client(role) for role in ("host", "watcher")}
    world.back(0)
    world.eater, world.rival = (entry.eater for entry in world.locked.field[:2])
    # However long this takes, the big screen is on the podium.
    monkeypatch.setattr(big_screen, "PODIUM", timedelta(hours=1))
    monkeypatch.setattr(big_screen, "_PAUSED", timedelta())
    with undone(clients["host"]):
        one, first = play_and_look(world, clients, bytes(32))
    other, second = play_and_look(world, clients, b"\1" * 32)
    assert one.name != other.name

    shown = {key: response for key, response in second.items() if is_page(response)}
    differing = {
        key: min(changed)
        for key, response in shown.items()
        if key[1] not in OF_THE_SHUFFLE and (key[1], key[3]) not in ASKED_FOR
        if (changed := tags(response) - tags(first[key]))
    }
    assert differing == {}
    told = f"{escape(other.name)} wins"
    assert {key[1::2] for key, each in shown.items() if told in each.sent} == {("screen", True)}

    veiled = {key[1] for key, response in shown.items() if is_veil(response)}
    assert len(shown) > 200
    assert {"contest", "season", "stables", "picks", "records", "eater", "review"} <= veiled
    assert {"print-sheet", "screen"} <= veiled
    # Downloads and the API tell it to anyone who asks.
    files = {key[1] for key, r in second.items() if not is_page(r) and r.sent != first[key].sent}
    assert {"league-results", "contest-results", "record", "api-contest"} <= files


def test_a_missed_final_keeps_its_champion_off_the_home_and_the_lists(league, member):
    season = cast.season(league, ["Ribs"], field_size=6)
    regular, final = cast.contests_of(season)
    cast.step(cast.lock(regular), "end")
    winner = played_live(cast.lock(final)).entries.get(place=1)
    paths = [reverse(name, args=[league.slug]) for name in ("league", "contests", "seasons")]
    paths.append(reverse("calendar", args=[league.slug, season.pk]))
    Contest.objects.get(pk=regular.pk).entries.update(name="Someone Else")
    for path in paths:
        response = member.get(path)
        assert not is_veil(response)
        assert "Watch the replay" in response.text
        assert escape(winner.name) not in response.text
    assert escape(winner.name) not in member.get("/").text


def test_every_page_that_is_let_through_exists():
    assert (NEVER_VEILED | OF_ONE_CONTEST) - ROUTES.keys() == set()


def test_wherever_a_finished_contest_is_listed_so_is_its_replay(world):
    played = world.league.contests.finished().filter(draw_count__gt=0)
    replays = {c.get_absolute_url(): reverse("replay", args=[c.pk]) for c in played}
    listing, lacking = 0, set()
    for page in pages(world, world.client("host"), "host"):
        # A contest's own pages link back to it, and its page to the next one.
        listed = () if page.path.startswith("/contests/") else page.links & replays.keys()
        listing += bool(listed)
        lacking |= {page.path for path in listed if replays[path] not in page.links}
    assert listing > 8
    assert lacking == set()
