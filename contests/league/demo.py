"""The demo league. Its results come from really playing it."""

from dataclasses import replace
from datetime import datetime, time, timedelta
from itertools import cycle, islice, zip_longest
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import TruncDate
from django.utils import timezone

from charts.contents import contents
from charts.queries import compiled
from contests.league import demo_managers
from contests.models import Contest
from contests.seasons.actions import lock_contest
from contests.seasons.calendar import Slot, fresh_calendar
from contests.seasons.models import Season
from contests.seasons.planning import make_season
from contests.seasons.points import USUAL_POINTS
from contests.seasons.simulation import play_next
from contests.seasons.stables.draft import finish
from contests.seasons.stables.managers import name_stable
from contests.seasons.stables.models import Draft
from contests.seating import USUAL_FIELD
from roster.accounts.owner import owner
from roster.leagues.founding import DEMO, found_league
from roster.models import League, Role, Visibility

_WEEK = timedelta(weeks=1)
_NAMES = ("Blue Ribbon Season", "Second Helpings", "Third Time Peckish", "Back for More")
_CONTESTS = 6
_PLAYED_OF_THE_LAST = 3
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
    """Three seasons played out, and a fourth under way. Between them they serve every food."""
    league = found_league("County Fair Circuit", None, slug=DEMO)
    league.visibility = Visibility.PUBLIC
    league.save()
    final, *foods = contents(league.box).menu
    annual, others = foods[:2], cycle(foods[2:])
    weeks_ago = (len(_NAMES) - 1) * (_CONTESTS + 3) + _PLAYED_OF_THE_LAST
    first = datetime.combine(league.today() + timedelta(days=3), time(20), league.zone)
    events: dict[int, UUID] = {}
    for number, name in enumerate(_NAMES):
        start = first - (weeks_ago - number * (_CONTESTS + 3)) * _WEEK
        menu = [*islice(others, _CONTESTS - len(annual)), *annual]
        calendar = [
            replace(slot, series=events.setdefault(slot.food.id, uuid4()))
            for slot in fresh_calendar(menu, start, _WEEK, final, majors=1)
        ]
        season = _season(league, name, calendar)
        playing = _PLAYED_OF_THE_LAST if name == _NAMES[-1] else len(calendar)
        for played, fixture in enumerate(season.fixtures.in_order()[:playing]):
            if played == 2:
                demo_managers.work_the_market(season)
            demo_managers.back_winners(lock_contest(fixture.pk))
            play_next(season, None)
    demo_managers.leave(league)
    if host := owner():  # Only now, or they would have been given a stable in the past seasons.
        league.memberships.create(user=host, role=Role.HOST)
    # All of it was played just now, but it stands for a league that has met every week.
    league.contests.over().update(
        started_at=F("starts_at"), date=TruncDate("starts_at", tzinfo=league.zone)
    )
    return league


def _season(league: League, name: str, calendar: list[Slot]) -> Season:
    rules = {"points": USUAL_POINTS, "field_size": USUAL_FIELD, "final_size": 6}
    season = Season(league=league, name=name, starts_itself=False, **rules)
    make_season(season, calendar, eater_count=16, by=None, draft=Draft.usual(_CONTESTS))
    if not season.stables.exists():
        for stable, manager in zip_longest(_STABLES, demo_managers.join(league)):
            name_stable(season, stable, manager)
    finish(season)
    return season


def rerun(league: League) -> Contest | None:
    """For the demo, one of its past contests, and another each hour, so there is always a show."""
    if league.slug != DEMO:
        return None
    latest = _latest_played(league.pk)
    return latest[timezone.now().hour % len(latest)] if latest else None


@compiled
def _latest_played(league: int) -> QuerySet[Contest]:
    played = Contest.objects.filter(league=league, draw_count__gt=0).finished()
    return played.only("name", "league").reverse()[:24]
