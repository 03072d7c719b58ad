"""Carries the small league on until it holds every kind of thing that a site can store."""

import json
from datetime import timedelta

from django.http import QueryDict
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from charts.sheets.reading import read_sheets
from charts.uploads import keep
from contests.keypad import scorekeeper, scoring
from contests.league.chat import actions as chat
from contests.league.chat.models import Service
from contests.league.past import jobs
from contests.league.past.headings import Reading
from contests.league.past.plan import plan_for
from contests.league.past.reenacting import reenact
from contests.models import Source, Stage
from contests.seasons import simulation
from contests.seasons.actions import choose_source
from contests.seasons.models import CardChange
from contests.seasons.next_season import NextSeason
from contests.seasons.picks.backing import back
from contests.seasons.planning import change_season
from contests.seasons.stables import draft, entries, managers, queues
from contests.seasons.stables.carrying_over import could_keep
from contests.seasons.stables.market import claiming, trades
from contests.seasons.stables.models import Draft
from contests.seasons.stables.outlook import Outlook
from contests.seasons.typed_results import play_on_paper
from contests.spoilers.seen import Seen
from roster.accounts.owner import set_sign_up
from roster.faces.parts import Face
from roster.leagues import members
from roster.models import Role, User
from tests import cast
from tests.contests.keypad.table import at_table
from tests.contests.spoilers.watching import played_live
from tests.contests.typed.typist import lines, rated, seated, typed

NOWHERE = "https://chat.invalid/hook"
"""No name under .invalid resolves, so not even a site that is served from this backup sends."""

PAST = b"""year,season,name,Ribs,stable
1999,Old Times,Bo Logna,9,Pioneers
1999,Old Times,Ann Chovy,7.5,Settlers
1999,Old Times,Cy Pickle,4,
"""


def carry_on(league):
    """After `lived_in`: Spring is over, Summer is under way, and Autumn is in its draft."""
    hana, ada, max_ = (User.objects.get(username=name) for name in ("Hana", "Ada", "Max"))
    host = cast.signed_in(hana)
    chat.connect(league, NOWHERE, Service.JSON, "https://eat.example.org", hana)
    chat.set_chat_id(league, max_, "max42")
    _change_a_face(league, host)
    spring = league.seasons.get()
    cast.simulate(spring)
    summer = _summer(spring, hana, ada, max_)
    _autumn(league, hana, ada, max_)
    _real_cards(league, hana, max_)
    _paper(league, hana, host)
    _past(league, hana)
    _people(league, hana, host, max_)
    simulation.start_simulating(summer, hana)


def _change_a_face(league, host):
    eater = league.eaters.latest("key")
    seen = Face.parse(eater.face)._asdict()
    form = seen | {"skin": "mint", "seen": json.dumps(seen)}
    assert host.post(reverse("edit-face", args=[league.slug, eater.pk]), form).status_code == 302


def _summer(spring, hana, ada, max_):
    """An off-season, keepers, a trade and a claim that are done, and one of each that waits."""
    following = NextSeason(spring)
    following.season.name, following.season.field_size = "Summer", 4
    following.draft = Draft.usual(contests=4, eaters_each=2)
    following.draft.starts_each = 3
    season = following.start(hana)
    assert set(CardChange.objects.values_list("kind", flat=True)) == set(CardChange.Kind)
    adas, maxs = (season.stables.get(manager__user=user) for user in (ada, max_))
    managers.change_stable(
        season.league, maxs.league_stable_id, max_, is_host=False, name="Max Capacity", colour=7
    )
    draft.choose_keepers(season, max_, [could_keep(season)[maxs.league_stable_id][0].pk])
    draft.finish(season)
    season.refresh_from_db()
    change_season(season, list(season.eaters.exclude(pk=Outlook(season).undrafted()[-1])), hana)

    def work_the_market():
        outlook = Outlook(season)
        hers, his = outlook.owned_by(adas.pk), outlook.owned_by(maxs.pk)
        claiming.claim(season, max_, outlook.undrafted()[0], his[1])
        return trades.propose(season, ada, maxs.pk, hers[:1], his[:1])

    trades.accept(season, work_the_market().pk, max_)
    first, second, third, *_ = cast.contests_of(season)
    back(cast.lock(first).fixture, max_, 0)
    played_live(first)
    work_the_market()
    able = season.league.eaters.rated_for(cast.food(season.league))
    entries.enter(season, adas.pk, ada, {second.pk: able.filter(holdings__stable=adas)[0].pk})
    choose_source(third.pk, Source.TABLE)
    return season


def _autumn(league, hana, ada, max_):
    """Made early. A manager is on the clock, and two have queues."""
    first = timezone.now() + timedelta(weeks=10)
    rules = Draft.usual(contests=2, eaters_each=3)
    rules.starts_each = 1
    season = cast.season(league, ["Ribs", "Gyoza"], None, first, rules, name="Autumn", field_size=4)
    managers.name_stable(season, "Leftovers", None)
    draft.start(season)
    draft.sign(season, Draft.objects.get(season=season).turn, None, hana, is_host=True)
    free = Outlook(season).undrafted()
    for user in (ada, max_, max_):
        queues.add(season, user, free.pop())


def _real_cards(league, hana, max_):
    """One contest is over. Max is keeping the score of another."""
    opening = ["start", "1", "2", "back", "3", "reshuffle", "1"]
    over, running = (
        at_table(cast.scheduled(league, "Cannoli", size=2, name=name))
        for name in ("Kitchen Cup", "Kitchen Rematch")
    )
    scorekeeper.hand_over(running.pk, max_)
    for contest, keeper in ((over, hana), (running, max_)):
        for seen, press in enumerate(opening):
            scoring.press(contest.pk, press, seen=seen, by=keeper)
    keep_score_to_the_end(over, hana)


def keep_score_to_the_end(contest, keeper):
    """Each card's top number is the count of presses so far, so none comes twice."""
    contest.refresh_from_db()
    while contest.stage != Stage.FINISHED:
        seen = contest.action_count
        scoring.press(contest.pk, f"{seen} last", seen=seen, by=keeper)
        contest.refresh_from_db()


def _paper(league, hana, host):
    sheets = [f"{'2.5 ' * 10} push 1", "20", "3 withdrew"]
    contest = typed(host, league, lines(rated(league), *sheets), name="Picnic")
    typed(host, contest, lines(seated(contest)[1:], 27), reason="Mustard on the sheet.")
    play_on_paper(cast.scheduled(league, size=3, name="Porch Open").pk, hana)


def _past(league, hana):
    """Imported as a long file is, by a job."""
    upload = keep(league.box, "past.csv", PAST)
    plan = plan_for(league, read_sheets(upload.name, PAST), Reading())
    jobs.start(league, upload.pk, QueryDict(), plan.digest(), hana)
    jobs.tick()
    real = league.contests.get(fixture__season__name="Old Times")
    cast.step(reenact(real.pk, hana), "end")


def _people(league, hana, host, max_):
    """Open sign-up, spoilers shown and switched off, an invite, a demotion, a wrong password."""
    set_sign_up(is_open=True)
    switch = reverse("spoilers", query={"league": league.slug})
    cast.signed_in(max_).post(switch, {"show": str(Seen(timezone.now()))})
    host.post(switch, {"switch": "off"})
    host.post(reverse("people", args=[league.slug]), {"role": Role.MEMBER, "lasts": "720"})
    demoted = cast.member(league, "Dee Moted", Role.ADMIN).memberships.get()
    members.change_role(league, demoted.pk, Role.MEMBER, hana)
    Client().post(reverse("sign-in"), {"username": "Max", "password": "ketchup"})
