from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from contests.tiles import on_now, up_next
from roster.access import LeagueRequest

SHOWN = 24


@require_safe
def contests(request: LeagueRequest) -> HttpResponse:
    contests = request.league.contests.all()
    context = {
        "live": on_now(request.league, SHOWN),
        "upcoming": up_next(request.league, SHOWN),
        "page": Paginator(contests.over().with_winners(), SHOWN).get_page(request.GET.get("page")),
    }
    return render(request, "contests/contests.html", context)
