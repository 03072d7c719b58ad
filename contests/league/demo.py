"""The demo league. Its results come from really playing it."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

from django.db import transaction
from django.db.models import F
from django.db.models.functions import TruncDate

from charts.contents import LoadedFood, contents
from contests.seasons.calendar import fresh_calendar
from contests.seasons.models import Season
from contests.seasons.planning import make_season
from contests.seasons.points import USUAL_POINTS
from contests.seasons.simulation import play_next
from contests.seasons.stables.managers import name_stable
from contests.seasons.stables.models import USUAL_STABLE, Draft
from contests.seating import USUAL_FIELD
from roster.accounts.owner import owner
from roster.leagues.founding import DEMO, found_league
from roster.models import League, Visibility

_WEEK = timedelta(weeks=1)
_FIRST_SEASON = 10
_STABLES = (
    "Chew Crew",
    "Gut Feeling",
    "Elastic Bands",
    "Last Suppers",
    "Gravy Train",
    "Crumb Bums",
)


@transaction.atomic
def make_demo() -> League:
    """One season played out, and a second under way. Between them they have served every food."""
    league = found_league("County Fair Circuit", owner(), slug=DEMO)
    league.visibility = Visibility.PUBLIC
    league.save()
    menu = contents(league.box).menu
    first, rest = menu[:_FIRST_SEASON], menu[_FIRST_SEASON:]
    season = _season(league, "Blue Ribbon Season", first, 22, Draft(eaters_each=USUAL_STABLE))
    for name in _STABLES:
        name_stable(season, name, None)
    while play_next(season, None):
        pass
    second = _season(league, "Second Helpings", [*rest, *first[:3]], weeks_ago=len(rest))
    for _ in rest:
        play_next(second, None)
    # All of it was played just now, but it stands for a league that has met every week.
    league.contests.over().update(
        started_at=F("starts_at"), date=TruncDate("starts_at", tzinfo=league.zone)
    )
    return league


def _season(
    league: League,
    name: str,
    foods: Sequence[LoadedFood],
    weeks_ago: int,
    draft: Draft | None = None,
) -> Season:
    season = Season(
        league=league,
        name=name,
        points=USUAL_POINTS,
        field_size=USUAL_FIELD,
        final_size=6,
        starts_itself=False,
    )
    first = datetime.combine(league.today() + timedelta(days=3), time(20), league.zone)
    calendar = fresh_calendar(foods, first - weeks_ago * _WEEK, _WEEK, final=foods[0])
    return make_season(season, calendar, eater_count=16, by=None, draft=draft)
