"""What stables do about the news from the floors below."""

from zoneinfo import ZoneInfo

from django.dispatch import receiver

from contests.models import Contest
from contests.seasons.models import Season, fixture_of
from contests.seasons.postponing import make_time_to_enter
from contests.seasons.signals import season_closed
from contests.seasons.stables.condition import conditions, drift_after
from contests.seasons.stables.draft_clock import keep_time_of_day, restart_clocks
from contests.seasons.stables.joining import give_stables
from contests.seasons.stables.managers import put_on_autopilot
from contests.seasons.stables.models import Draft
from contests.seasons.stables.signals import draft_over
from contests.seasons.stables.table import store_places
from contests.signals import contest_finished, shifts_wanted
from roster.log import log
from roster.models import League, Membership
from roster.signals import member_joined, member_left, time_zone_changed


@receiver(member_left)
def _put_on_autopilot(member: Membership, **_: object) -> None:
    for stable in member.stables.filter(season__closed_at=None):
        log(member.league, member.user, "no longer runs", stable.name, season_id=stable.season_id)
        put_on_autopilot(stable)


@receiver(member_joined)
def _give_a_stable(league: League, **_: object) -> None:
    for season in league.seasons.filter(has_stables=True, closed_at=None).order_by("pk"):
        give_stables(season)


@receiver(time_zone_changed)
def _follow_time_zone(league: League, old: ZoneInfo, **_: object) -> None:
    keep_time_of_day(league, old)


@receiver(draft_over)
def _let_contests_go_ahead(season: Season, **_: object) -> None:
    make_time_to_enter(season)


@receiver(contest_finished)
def _drift(contest: Contest, **_: object) -> None:
    if (fixture := fixture_of(contest)) and fixture.season.has_stables:
        drift_after(fixture)


@receiver(shifts_wanted)
def _give_conditions(contest: Contest, **_: object) -> dict[int, int]:
    fixture = fixture_of(contest)
    return conditions(fixture.season) if fixture and fixture.season.has_stables else {}


@receiver(season_closed)
def _store_places(season: Season, **_: object) -> None:
    if season.has_stables:
        store_places(season)
        restart_clocks(Draft.objects.filter(season=season))
