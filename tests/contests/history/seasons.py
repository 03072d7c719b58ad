"""Seasons with stables, in which the test chooses every place."""

from django.utils import timezone

from contests.models import Entry, Odds
from contests.seasons.closing import close_or_reopen
from contests.seasons.models import Fixture
from contests.seasons.picks.models import Pick
from contests.seasons.stables.models import Draft, Signing, StableSeat
from roster.models import Membership
from tests import cast
from tests.contests.history.results import eaters, played


def open_season(league, name="Spring", managers=(), **rules):
    """The nth manager's stable signs the nth of `eaters`. None stands for autopilot."""
    season = league.seasons.create(
        name=name,
        points=[10, 6, 3],
        field_size=4,
        final_size=4,
        starts_itself=False,
        has_stables=bool(managers),
        **rules,
    )
    if managers:
        Draft.objects.create(season=season, eaters_each=1, starts_each=9, phase=Draft.Phase.DONE)
    for number, (user, eater) in enumerate(zip(managers, eaters(league), strict=False)):
        member = user and Membership.objects.get(league=league, user=user)
        lasting, _ = league.stables.get_or_create(
            name=f"Stable {number}", defaults={"colour": number, "manager": member}
        )
        stable = season.stables.create(league_stable=lasting, name=lasting.name, manager=member)
        Signing.objects.create(season=season, number=number, stable=stable, eater=eater)
    return season


def play(season, *totals, chances=None, **fixture):
    """Add a finished contest, in which the nth of `eaters` ate the nth total."""
    contest = played(season.league, *totals, started_at=timezone.now())
    contest.refresh_from_db()
    Fixture.objects.create(season=season, contest=contest, **fixture)
    Odds.objects.filter(contest=contest).update(chances=chances or [1 / len(totals)] * len(totals))
    for signing in season.signings.all():
        for entry in Entry.objects.filter(contest=contest, eater=signing.eater):
            StableSeat.objects.create(entry=entry, stable=signing.stable)
    return contest


def closed_season(league, name, *contests, managers=()):
    season = open_season(league, name, managers)
    for totals in contests:
        play(season, *totals)
    close_or_reopen(season)
    return season


def back(user, contest, seat, pays):
    entry = contest.entries.get(seat=seat)
    Pick.objects.create(fixture_id=contest.pk, user=user, entry=entry, pays=pays)


def add_unplayed(season, **fixture):
    contest = cast.scheduled(season.league, size=4, name="Still to Come")
    Fixture.objects.create(season=season, contest=contest, **fixture)
    close_or_reopen(season)
    return contest
