"""Keeping 8 pm at 8 pm when a league changes its time zone."""

from zoneinfo import ZoneInfo

from django.template.defaultfilters import pluralize
from django.utils import timezone

from contests.models import Stage
from contests.revisions import publish
from contests.seasons.lead_time import SHORT_NOTICE
from contests.seasons.models import Fixture
from contests.seasons.timers import set_timer
from roster.models import League


def keep_times_of_day(league: League, old: ZoneInfo) -> str:
    """Move each contest still to start to the same time on the new clock, and say what was done.

    One that this would start at once keeps its moment instead, since draws cannot be undone.
    """
    now, moved, kept = timezone.now(), 0, []
    waiting = Fixture.objects.filter(
        season__league=league,
        contest__stage__in=[Stage.SCHEDULED, Stage.LOCKED],
        contest__starts_at__gt=now,
    )
    for fixture in waiting.in_order().select_related("season"):
        contest = fixture.contest
        start = timezone.localtime(contest.starts_at, old).replace(tzinfo=league.zone)
        if start > now + SHORT_NOTICE:
            contest.starts_at, moved = start, moved + 1
            set_timer(fixture)
        else:
            kept.append(contest)
        contest.date = timezone.localdate(contest.starts_at, league.zone)
        publish(contest, "starts_at", "date")
    with timezone.override(league.zone):
        lines = [f"{each.name} would have started at once, so is at {each.when}." for each in kept]
    if moved:
        keep = pluralize(moved, "contest keeps its,contests keep their")
        lines.insert(0, f"{moved} {keep} time of day, in the new zone.")
    return " ".join(lines)
