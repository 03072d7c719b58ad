from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from charts.queries import compiled
from contests.league.demo import rerun
from contests.league.your_move.hosting import suggestions
from contests.league.your_move.seasons import seasons_of
from contests.models import Contest
from contests.seasons.models import Season
from contests.seasons.stables.table import stable_standings
from contests.seasons.standings import standings
from contests.spoilers.missed import spoilers_of
from contests.tiles import on_now, up_next
from roster.access import LeagueRequest
from roster.sharing import watch_url


@require_safe
def league(request: LeagueRequest) -> HttpResponse:
    here = [each for each in seasons_of(request) if each.league == request.league]
    # A single season is loaded already, and there is no order to work out.
    under_way = [here[0].season] if len(here) == 1 else _under_way(request.league.pk)
    for each in under_way:
        each.league = request.league
    season = under_way[0] if under_way else request.league.seasons.current()
    table = standings(season) if season and not spoilers_of(request).missed else None
    context = {
        "live": on_now(request.league, 4),
        "rerun": rerun(request.league),
        "upcoming": up_next(request.league, 2),
        "recent": _recent(request.league.pk),
        "season": season,
        "table": table,
        "other_seasons": under_way[1:],
        "stables": season and table and season.has_stables and stable_standings(season, table),
        "own_stable": next((each.mine for each in here if each.mine), None),
        "suggestions": suggestions(request, season, table),
        "share_url": watch_url(request, request.league.get_absolute_url()),
    }
    return render(request, "league/home.html", context)


@compiled
def _under_way(league: int) -> QuerySet[Season]:
    return Season.objects.filter(league=league).under_way()[:3]


@compiled
def _recent(league: int) -> QuerySet[Contest]:
    return Contest.objects.filter(league=league).over().with_winners()[:4]
