"""A small league with some of everything in it, and all that a site gives out about its leagues."""

import json
from datetime import timedelta

from django.apps import apps
from django.test import Client

from charts.sheets.exports import FILES
from contests.models import Stage
from contests.seasons.actions import void_contest
from contests.seasons.picks.backing import back
from contests.seasons.picks.models import Pick
from contests.seasons.stables import draft, entries, managers
from contests.seasons.stables.models import Draft, SecretEntry
from roster.eaters.editing import save_eater
from roster.leagues.founding import found_league
from roster.leagues.invites import make_invite
from roster.leagues.settings import change_settings
from roster.models import League, Role
from tests import cast
from tests.rig.server import gurgitate

OF_A_LEAGUE = [f"{name}.csv" for name in ("roster", "results", "standings", "stables")]
OF_A_CONTEST = ["sheet.csv", "draws.csv", "record.json"]
# By name: a model, its way to the league, and the fields that no download holds.
_SINCE_0_2 = {
    "eaters": ("roster.Eater", "league", "name face pinned career"),
    "spoilers": ("roster.Membership", "league", "user user__veils_results user__results_seen"),
    "briefings": ("contests.Contest", "league", "briefing reenacts scorekeeper on_paper_at"),
    "presses": ("contests.TableAction", "contest__league", "contest number kind text by"),
    "corrections": ("contests.Correction", "contest__league", "contest reason changes before"),
    "awards": ("seasons.Award", "season__league", "season kind eater user reason"),
    "ageing": ("seasons.CardChange", "eater__league", "eater kind age ratings line"),
    "lasting": ("stables.LeagueStable", "league", "name colour manager"),
    "drafts": ("stables.Draft", "season__league", "season phase clock night_from up turn due_at"),
    "signings": ("stables.Signing", "season__league", "stable eater is_keeper how"),
    "holdings": ("stables.Holding", "season__league", "stable eater"),
    "queues": ("stables.Queue", "stable__season__league", "stable eaters at_once"),
    "condition": ("stables.ConditionNews", "season__league", "after eater grades line"),
    "trades": ("stables.Trade", "season__league", "proposer receiver gives gets status"),
    "claims": ("stables.Claim", "stable__season__league", "stable eater release status"),
    "chat": ("chat.Chat", "league", "service address key kinds"),
    "messages": ("chat.Message", "chat__league", "uuid kind subject title"),
    "mentions": ("chat.ChatId", "member__league", "member value"),
}


def lived_in(hana, name="Thursday Gluttons"):
    """Its season has a finished, a void, a running and two scheduled contests."""
    league = found_league(name, hana)
    ada, max_ = cast.member(league, "Ada", Role.ADMIN), cast.member(league, "Max", Role.MEMBER)
    make_invite(league, Role.MEMBER, timedelta(days=1), hana)
    change_settings(league, {"time_zone": "Europe/Zurich"}, hana)
    eater = league.eaters.earliest("key")
    save_eater(league, eater.pk, eater.values(), {"hometown": "São Paulo, “SP” 🌭"}, ada)
    season = cast.season(league, ["Hot Dogs"] * 4, draft=Draft(eaters_each=2, starts_each=2))
    managers.name_stable(season, "Ada’s Appetites", ada)
    managers.name_stable(season, "Maximum Load", max_)
    draft.finish(season)
    finished, void, running, ahead, _final = season.fixtures.in_order()
    stable = season.stables.get(manager__user=max_)
    entries.enter(season, stable.pk, max_, {ahead.pk: stable.signings.first().eater_id})
    for fixture, step in [(finished, "end"), (void, "card"), (running, "minute")]:
        contest = cast.lock(fixture.contest)
        backed = Pick.objects.filter(user=max_).values("entry__eater")
        back(fixture, max_, contest.entries.exclude(eater__in=backed).earliest("seat").seat)
        cast.step(contest, step)
    void_contest(void.pk, reason="The buns were damp.", by=hana)
    return league


def exports():
    """Every download by its address, and in plain rows whatever has no download."""
    found = {}
    for league in League.objects.order_by("pk"):
        home = league.get_absolute_url()
        urls = [home + name for name in OF_A_LEAGUE] + [f"{home}charts/{n}.csv" for n in FILES]
        for contest in league.contests.exclude(stage=Stage.SCHEDULED):
            names = ["sheet.csv"] if contest.is_typed else OF_A_CONTEST
            urls += [contest.get_absolute_url() + name for name in names]
        for url in urls:
            response = Client(SERVER_NAME="localhost").get(url, {"watch": league.watch_token})
            assert response.status_code == 200, url
            found[url] = cast.body(response)
        for name, rows in _rows(league).items():
            found[home + name] = "\n".join(json.dumps(r, default=str) for r in rows.order_by("pk"))
    return found


def _rows(league):
    in_league = {"fixture__season__league": league}
    return {
        "people": league.memberships.values_list("user__username", "user__password", "role"),
        "history": league.box.changes.values_list("by__username", "action", "subject", "edits"),
        "contests": league.contests.values_list("name", "stage", "starts_at", "seal"),
        "picks": Pick.objects.filter(**in_league).values_list("user__username", "entry", "pays"),
        "sealed": SecretEntry.objects.filter(**in_league).values_list("fixture", "eater__name"),
    } | {
        name: apps.get_model(model).objects.filter(**{path: league}).values_list(*fields.split())
        for name, (model, path, fields) in _SINCE_0_2.items()
    }


def in_site(code, **variables):
    """What `code` prints when another site runs it."""
    result = gurgitate("shell", "--no-imports", "-c", code, **variables)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def exports_of(**variables):
    code = f"import json, {__name__} as league; print(json.dumps(league.exports()))"
    return json.loads(in_site(code, **variables))
