"""Runs inside a restored site: its host looks round, ends the season and starts the next."""

import re
from datetime import timedelta
from html import unescape
from urllib.parse import urldefrag, urljoin, urlsplit

from django.test import Client
from django.urls import resolve

from contests.models import Contest
from contests.seasons.models import CardChange
from contests.seasons.simulation import play_next
from roster.leagues.settings import change_settings
from roster.models import League, User
from tests import cast

LINK = re.compile(r'<a [^>]*?href="([/?][^"]*)"')
# A contest's page has these links from the start, and hides them until they lead somewhere.
ONCE_PLAYED = {
    "replay",
    "contest-results",
    "sheet-csv",
    "draws-csv",
    "record",
    "print-sheet",
    "print-field",
    "commentary",
}
UNLINKED = [
    "/api/leagues/thursday-gluttons/",
    *(f"/api/leagues/thursday-gluttons/{path}/" for path in ("contests", "eaters", "seasons/1")),
    *(f"/leagues/thursday-gluttons/{path}" for path in ("preview.png", "calendar.ics")),
    *(f"/contests/1/{path}" for path in ("preview.png", "stakes/", "picks/")),
    "/api/contests/1/",
]
PINNED = "Agnes “Thirty-Two” Pruitt"


def look_round(client, starts, within="/"):
    """Follows links to every contest and season, and to one page of each other kind."""
    waiting, seen, kinds, broken = list(starts), set(), set(), {}
    while waiting:
        url = waiting.pop(0)
        match = resolve(urlsplit(url).path)
        kind = match.url_name
        if kind in ONCE_PLAYED and not Contest.objects.finished().filter(**match.kwargs):
            continue
        if (
            url in seen
            or within not in url
            or (kind in kinds and kind not in ("contest", "season"))
        ):
            continue
        seen.add(url)
        kinds.add(kind)
        page = client.get(url, follow=True)
        if page.status_code != 200:
            broken[url] = page.status_code
        if page["Content-Type"].startswith("text/html"):
            here = page.request["PATH_INFO"]
            waiting += [
                urldefrag(urljoin(here, unescape(to))).url for to in LINK.findall(page.text)
            ]
    assert not broken, broken
    return kinds


def _as_restored():
    league, hana = League.objects.get(), User.objects.get(username="Hana")
    host = Client(SERVER_NAME="localhost")
    host.force_login(hana, backend="roster.access.LeagueBackend")
    return league, league.seasons.get(), hana, host


def open_every_page():
    league, spring, _, host = _as_restored()
    assert spring.lead_time == timedelta(minutes=10)
    assert not league.has_off_season
    assert [eater.name for eater in league.eaters.filter(pinned=True)] == [PINNED]
    assert len(look_round(host, ["/", *UNLINKED])) > 90


def play_on():
    league, spring, hana, host = _as_restored()
    cast.simulate(spring)
    assert league.contests.finished().count() == 4
    change_settings(league, {"has_off_season": True}, hana)
    host.post(f"{spring.get_absolute_url()}next/", {"as_before": ""})
    aged = set(CardChange.objects.exclude(kind="rookie").values_list("eater__name", flat=True))
    assert aged
    assert PINNED not in aged

    following = league.seasons.latest("pk")
    for action in ("start", "finish"):
        host.post(f"{following.get_absolute_url()}draft/{action}/")
    names = set(following.stables.values_list("name", flat=True))
    assert names >= {"Ada’s Appetites", "Maximum Load"}
    assert following.holdings.count() == 2 * len(names)
    assert play_next(following, hana)
    homes = [each.get_absolute_url() for each in (following, spring)]
    assert {"off-season", "review", "draft"} <= look_round(host, homes, within="/seasons/")
