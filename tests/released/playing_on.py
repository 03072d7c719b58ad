"""Runs inside a restored site: its host looks round, ends the season and plays in the next."""

import re
from datetime import timedelta
from html import unescape
from urllib.parse import urldefrag, urljoin, urlsplit

from django.test import Client
from django.urls import resolve
from django.utils import timezone

from contests.league.chat.models import Message
from contests.models import Contest, Source, Stage
from contests.seasons import simulation
from contests.seasons.actions import choose_source
from contests.seasons.models import CardChange, OffSeason, Simulation
from contests.seasons.stables import draft
from contests.seasons.stables.market import trades
from contests.seasons.stables.models import Claim, Queue, Trade
from roster.leagues.settings import change_settings
from roster.models import League, User
from tests import cast
from tests.contests.typed.typist import lines, seated, typed
from tests.released.later_years import keep_score_to_the_end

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
    return league, hana, host


def from_0_1_0():
    league, hana, host = _as_restored()
    spring = league.seasons.get()
    assert spring.lead_time == timedelta(minutes=10)
    assert not league.has_off_season
    assert [eater.name for eater in league.eaters.filter(pinned=True)] == [PINNED]
    assert len(look_round(host, ["/", *UNLINKED])) > 90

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
    assert simulation.play_next(following, hana)
    homes = [each.get_absolute_url() for each in (following, spring)]
    assert {"off-season", "review", "draft"} <= look_round(host, homes, within="/seasons/")


def from_0_2_0():
    """Whatever was left half done is finished."""
    league, hana, host = _as_restored()
    summer, autumn = (league.seasons.get(name=name) for name in ("Summer", "Autumn"))
    max_ = User.objects.get(username="Max")
    assert len(look_round(host, ["/", *UNLINKED])) > 100
    assert not Message.objects.waiting().exists()

    wanted = {(queue.stable_id, queue.eaters[0]) for queue in Queue.objects.all()}
    draft.finish(autumn)
    assert len(wanted & set(autumn.holdings.values_list("stable", "eater"))) == 2

    keep_score_to_the_end(league.contests.get(name="Kitchen Rematch"), max_)
    porch = league.contests.get(name="Porch Open")
    result = typed(host, porch, lines(seated(porch), 9, 8, 7), date=league.today())
    assert result.stage == Stage.FINISHED

    # Seasons go in the order of play, and this machine's clock may be behind the backup's.
    ahead = league.contests.filter(fixture__season__name="Spring", started_at__gt=timezone.now())
    ahead.update(started_at=timezone.now())
    trades.accept(summer, summer.trades.get(status=Trade.Status.OFFERED).pk, max_)
    choose_source(summer.fixtures.get(contest__source=Source.TABLE).pk, Source.CARDS)
    for _ in summer.fixtures.unplayed():
        Simulation.objects.update(due_at=timezone.now())
        simulation.tick()
    assert summer.champions.exists()
    assert not Claim.objects.filter(status=Claim.Status.WAITING).exists()
    assert OffSeason.objects.count() == 2
    assert simulation.play_next(autumn, hana)
