from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from contests.seasons.champions import champions
from contests.seasons.chores import hosts_chores
from contests.seasons.picks.chores import pickers_chores
from contests.seasons.stables.chores import managers_chores
from contests.seasons.stables.table import stable_standings
from contests.seasons.standings import standings
from roster.access import LeagueRequest
from roster.sharing import watch_url


@require_safe
def league(request: LeagueRequest) -> HttpResponse:
    contests = request.league.contests.all()
    unfinished = list(request.league.seasons.unfinished()[:3])
    season = unfinished[0] if unfinished else request.league.seasons.current()
    table = standings(season) if season else None
    context = {
        "live": contests.in_play()[:4],
        "upcoming": contests.upcoming()[:2],
        "recent": contests.over().with_winners()[:4],
        "season": season,
        "table": table,
        "other_seasons": unfinished[1:],
        "stables": season and season.has_stables and stable_standings(season, table),
        "champions": season and champions(season),
        "chores": [
            *pickers_chores(request),
            *(chore for each in unfinished for chore in managers_chores(request, each)),
            *hosts_chores(request, season, table),
        ],
        "share_url": watch_url(request, request.league.get_absolute_url()),
    }
    return render(request, "seasons/league.html", context)
