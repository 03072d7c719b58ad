"""What was changed while a season was on, shown beside its table so that nobody tilts it unseen."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Q, QuerySet

from charts.models import Change
from charts.queries import compiled
from contests.seasons.models import Season
from contests.seasons.standings import Standings
from roster.eaters.editing import OFF_SEASON_ACTIONS
from roster.leagues.settings import HOUSE_RULES


def notices(season: Season, table: Standings) -> list[int]:
    """The ids of the changes, the latest first."""
    eaters, box = [row.key for row in table.rows], season.league.box_id
    return _noticed(box, season.pk, eaters, season.made_at, season.closed_at)


@compiled
def _noticed(
    box: int, season: int, eaters: Collection[int], since: datetime, until: datetime | None
) -> QuerySet[Change, int]:
    cards = Q(kind=Change.Kind.EATER, subject_id__in=eaters)
    cards &= ~Q(action__in=OFF_SEASON_ACTIONS)  # They have a report of their own.
    rules = Q(kind=Change.Kind.CHART) | Q(kind=Change.Kind.LEAGUE, subject=HOUSE_RULES)
    meanwhile = Q(at__gte=since) if until is None else Q(at__gte=since, at__lte=until)
    own = Q(kind=Change.Kind.SEASON, subject_id=season)
    changes = Change.objects.filter(own | (cards | rules) & meanwhile, box=box)
    return changes.order_by("-pk").values_list("pk", flat=True)


@compiled
def changes_with(ids: Collection[int]) -> QuerySet[Change]:
    return Change.objects.filter(pk__in=ids).select_related("by").order_by("-pk")
