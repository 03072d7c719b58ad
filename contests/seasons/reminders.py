"""What is waiting for one person in a league."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse

from contests.models import Stage
from contests.seasons.finals import left_out_of_final
from contests.seasons.models import Fixture, Season
from contests.seasons.standings import Standings
from roster.access import Can, LeagueRequest

_MOST = 3


@dataclass(frozen=True)
class Reminder:
    text: str
    action: str
    url: str


def hosts_reminders(
    request: LeagueRequest, season: Season | None, table: Standings | None
) -> Iterator[Reminder]:
    if Can.HOST not in request.can:
        return
    fixtures = Fixture.objects.filter(season__league=request.league)
    scheduled = fixtures.filter(contest__stage=Stage.SCHEDULED)
    for fixture in scheduled.exclude(start_error="").in_order()[:_MOST]:
        text = f"{fixture.contest.name} could not start. {fixture.start_error}"
        yield Reminder(text, "Mend it", reverse("edit-contest", args=[fixture.pk]))
    for contest in request.league.contests.filter(stage=Stage.RUNNING, pace="")[:_MOST]:
        yield Reminder(
            f"{contest.name} is waiting for a card.", "Carry on", contest.get_absolute_url()
        )
    for fixture in fixtures.missed().in_order()[:1]:
        text = f"{fixture.contest.name} is due, and waits for a host."
        yield Reminder(text, "Start it", fixture.contest.get_absolute_url())
    if season and table and table.rounds:
        for final in scheduled.finals().filter(season=season).in_order():
            final.season = season
            for why in left_out_of_final(final, table)[:1]:
                text = f"A top eater would miss the final. {why}"
                yield Reminder(text, "Change the final", reverse("edit-contest", args=[final.pk]))
    if request.league.memberships.count() == 1:
        text = "You have the table to yourself."
        yield Reminder(text, "Invite friends", reverse("people", args=[request.slug]))
    if not season or season.is_imported:
        text = "A season adds a calendar, points and a champion."
        yield Reminder(text, "Make a season", reverse("new-season", args=[request.slug]))
