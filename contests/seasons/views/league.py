from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from roster.access import LeagueRequest
from roster.sharing import watch_url


@require_safe
def league(request: LeagueRequest) -> HttpResponse:
    contests = request.league.contests.all()
    context = {
        "live": contests.in_play()[:6],
        "upcoming": contests.upcoming()[:3],
        "recent": contests.over().with_winners()[:6],
        "share_url": watch_url(request, request.league.get_absolute_url()),
    }
    return render(request, "seasons/league.html", context)
