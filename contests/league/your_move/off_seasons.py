"""An off-season, which is news until the league next plays a contest of a season."""

from collections.abc import Collection, Iterator
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef, QuerySet
from django.urls import reverse

from charts.queries import compiled
from contests.league.your_move.reminder import Need, Reminder
from contests.league.your_move.seasons import SeasonForUser
from contests.models import Stage
from contests.seasons.models import Season
from contests.seasons.stables.models import Holding
from roster.models import User


def off_season_reminders(user: User, seasons: list[SeasonForUser]) -> Iterator[Reminder]:
    unplayed = (Stage.SCHEDULED, Stage.LOCKED)
    begun = {s.league.pk for s in seasons if any(d.stage not in unplayed for d in s.calendar)}
    waiting = {s.league.pk: s.league for s in seasons if s.league.pk not in begun}
    for pk, off_season, names in _last_closed(waiting, user.pk):
        if off_season:
            text = "The off-season has changed the eaters’ cards."
            if names:
                verb = "have" if names[1:] else "has"
                text = f"{' and '.join(names)} {verb} retired from your stable."
            url = reverse("off-season", args=[waiting[pk].slug, off_season])
            yield Reminder(waiting[pk], text, "Read the report", url, need=Need.NONE)


@compiled
def _last_closed(leagues: Collection[int], user: int) -> QuerySet[Season, tuple[Any, ...]]:
    """Each league, its latest off-season, and who has retired from this person's stable."""
    lost = Holding.objects.filter(
        season=OuterRef("pk"), stable__manager__user=user, eater__retired=True
    )
    return (
        Season.objects.own()
        .filter(league__in=leagues, closed_at__isnull=False)
        .order_by("league", "-closed_at")
        .distinct("league")
        .values_list("league", "off_season", ArraySubquery(lost.values("eater__name")))
    )
