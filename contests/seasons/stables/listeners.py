"""What stables do about the news from the floors below."""

from django.dispatch import receiver

from contests.models import Contest
from contests.seasons.models import Season, fixture_of
from contests.seasons.signals import season_closed
from contests.seasons.stables.condition import conditions, drift_after
from contests.seasons.stables.managers import hand_over
from contests.seasons.stables.table import store_places
from contests.signals import contest_finished, shifts_wanted
from roster.log import log
from roster.models import Membership
from roster.signals import member_left


@receiver(member_left)
def _put_on_autopilot(member: Membership, **_: object) -> None:
    for stable in member.stables.filter(season__closed_at=None):
        log(member.league, member.user, "no longer runs", stable.name, season_id=stable.season_id)
        hand_over(stable, None)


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
