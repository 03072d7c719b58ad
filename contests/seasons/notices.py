"""What was changed while a season was on, shown beside its table so that nobody tilts it unseen."""

from django.db.models import Q, QuerySet

from charts.models import Change
from contests.seasons.models import Season
from contests.seasons.standings import Standings
from roster.eaters.editing import OFF_SEASON_ACTIONS
from roster.leagues.settings import HOUSE_RULES


def notices(season: Season, table: Standings) -> QuerySet[Change]:
    eaters = Q(kind=Change.Kind.EATER, subject_id__in=[row.key for row in table.rows])
    eaters &= ~Q(action__in=OFF_SEASON_ACTIONS)  # They have a report of their own.
    rules = Q(kind=Change.Kind.CHART) | Q(kind=Change.Kind.LEAGUE, subject=HOUSE_RULES)
    meanwhile = Q(at__gte=season.made_at)
    if season.closed_at:
        meanwhile &= Q(at__lte=season.closed_at)
    own = Q(kind=Change.Kind.SEASON, subject_id=season.pk)
    changes = season.league.box.changes.filter(own | (eaters | rules) & meanwhile)
    return changes.select_related("by").order_by("-pk")
