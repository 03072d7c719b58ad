"""What only a host can do."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from charts.queries import compiled
from contests.league.your_move.reminder import Need, Reminder
from contests.league.your_move.seasons import SeasonForUser, seasons_of
from contests.models import Stage
from contests.seasons.finals import left_out_of_final
from contests.seasons.models import Fixture, Season
from contests.seasons.standings import Standings
from contests.spoilers.missed import leagues_with_missed, spoilers_of
from roster.access import Can, LeagueRequest
from roster.models import League, Role, User


def host_reminders(
    request: HttpRequest, user: User, seasons: list[SeasonForUser]
) -> Iterator[Reminder]:
    if not (leagues := [pk for pk, role in user.roles.items() if role == Role.HOST]):
        return
    hosted = [each for each in seasons if each.league.pk in leagues]
    yield from _failed_starts(request, hosted)
    yield from _missed_starts(hosted)


def _failed_starts(request: HttpRequest, hosted: list[SeasonForUser]) -> Iterator[Reminder]:
    failed = [
        (each, date)
        for each in hosted
        for date in each.calendar
        if date.start_error and date.stage == Stage.SCHEDULED
    ]
    # Why a final could not start names the eaters at the top of the table.
    veiled = leagues_with_missed(request, [each.league for each, date in failed if date.is_final])
    for each, date in failed:
        why = "" if date.is_final and each.league.pk in veiled else f" {date.start_error}"
        action, url = "Mend it", reverse("edit-contest", args=[date.pk])
        if each.season.has_stables and not each.is_drafted:
            action, url = "Go to the draft", each.url("draft")
        yield Reminder(
            each.league, f"{date.name} could not start.{why}", action, url, need=Need.NOW
        )


def _missed_starts(hosted: list[SeasonForUser]) -> Iterator[Reminder]:
    """The first of each season, since its contests are played in order."""
    untimed = [date.pk for each in hosted for date in each.calendar if date.may_be_missed]
    if not untimed:
        return
    missed = set(Fixture.objects.missed().filter(pk__in=untimed).values_list("pk", flat=True))
    for each in hosted:
        for date in [date for date in each.calendar if date.pk in missed][:1]:
            text, url = (
                f"{date.name} is due, and waits for a host.",
                reverse("contest", args=[date.pk]),
            )
            yield Reminder(each.league, text, "Start it", url, need=Need.NOW)


def suggestions(
    request: LeagueRequest, season: Season | None, table: Standings | None
) -> Iterator[Reminder]:
    """For a league's own home. Nothing waits on them, so they do not follow a host elsewhere."""
    if Can.HOST not in request.can:
        return
    league = request.league
    if season and season.under_way and table and table.rounds and not spoilers_of(request).missed:
        dates = [d for each in seasons_of(request) if each.season == season for d in each.calendar]
        for final in (d for d in dates if d.is_final and d.stage == Stage.SCHEDULED):
            for why in left_out_of_final(season, final.food_id, table)[:1]:
                text = f"A top eater would miss the final. {why}"
                url = reverse("edit-contest", args=[final.pk])
                yield Reminder(league, text, "Change the final", url, need=Need.NONE)
    members, chat_stopped = next(iter(_company(league.pk)), (0, None))
    if chat_stopped:
        text, url = "The league’s chat has stopped.", reverse("chat", args=[league.slug])
        yield Reminder(league, text, "See why", url, need=Need.NONE)
    if members == 1:
        text, url = "Nobody else has joined yet.", reverse("people", args=[league.slug])
        yield Reminder(league, text, "Invite friends", url, need=Need.NONE)
    if not season or season.is_imported:
        text = "A season adds a calendar, points and a champion."
        url = reverse("new-season", args=[league.slug])
        yield Reminder(league, text, "Make a season", url, need=Need.NONE)


@compiled
def _company(league: int) -> QuerySet[League, tuple[int, Any]]:
    """How many members the league has, and whether its chat has stopped."""
    return League.objects.filter(pk=league).values_list(Count("memberships"), "chat__stopped")
