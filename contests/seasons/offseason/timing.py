"""When an off-season is due."""

from django.db.models import Exists, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from contests.models import Stage
from contests.seasons.models import Fixture, Season
from roster.models import League


def _start(contest: str) -> Coalesce:
    """A contest stored by release 0.1.0 has no time for its first card."""
    return Coalesce(f"{contest}__started_at", f"{contest}__ended_at")


def season_due(league: League) -> Season | None:
    """The season whose off-season should be held now, if any.

    Seasons are ordered by their first card, which no void or replayed final can move. So an old
    season never becomes the last again, and earns no second off-season for the same year.
    """
    finished = Fixture.objects.filter(season=OuterRef("pk"), contest__stage=Stage.FINISHED)
    last = (
        league.seasons.own()
        .filter(league__has_off_season=True)
        .filter(Q(Exists(finished), closed_at__isnull=False) | Q(off_season__isnull=False))
        .alias(began=Min(_start("fixtures__contest")))
        .select_related("off_season")
        .order_by("began", "pk")
        .last()
    )
    if not last or hasattr(last, "off_season"):
        return None
    began = last.fixtures.aggregate(at=Min(_start("contest")))["at"]
    # Cards must not change under a season that is being played. One long abandoned is no bar.
    playing = (
        Fixture.objects.filter(season__league=league, season__closed_at=None)
        .exclude(contest__stage=Stage.SCHEDULED)
        .filter(Q(season__gt=last.pk) | Q(contest__started_at__gte=began))
    )
    return None if playing.exists() else last


def waiting_seasons(league: League) -> QuerySet[Season]:
    """Those that have been made, and have locked nothing yet."""
    locked = Fixture.objects.filter(season=OuterRef("pk")).exclude(contest__stage=Stage.SCHEDULED)
    return league.seasons.filter(~Exists(locked), closed_at=None).order_by("pk")
