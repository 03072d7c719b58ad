"""What was changed while a season was on, shown beside its table so that nobody tilts it unseen."""

from django.db.models import Max, Q, QuerySet

from charts.models import Change
from contests.seasons.models import Season
from contests.seasons.standings import Standings
from roster.leagues import HOUSE_RULES


def notices(season: Season, table: Standings) -> QuerySet[Change]:
    eaters = Q(kind=Change.Kind.EATER, subject_id__in=[row.key for row in table.rows])
    rules = Q(kind=Change.Kind.CHART) | Q(kind=Change.Kind.LEAGUE, subject=HOUSE_RULES)
    meanwhile = Q(at__gte=season.made_at)
    if not season.under_way:
        ended = season.fixtures.aggregate(at=Max("contest__ended_at"))["at"]
        meanwhile &= Q(at__lte=ended or season.made_at)
    own = Q(kind=Change.Kind.SEASON, subject_id=season.pk)
    changes = season.league.box.changes.filter(own | (eaters | rules) & meanwhile)
    return changes.select_related("by").order_by("-pk")
