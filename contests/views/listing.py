from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from roster.access import LeagueRequest

SHOWN = 24


@require_safe
def contests(request: LeagueRequest) -> HttpResponse:
    contests = request.league.contests.all()
    context = {
        "live": contests.on_now()[:SHOWN],
        "upcoming": contests.up_next()[:SHOWN],
        "page": Paginator(contests.over().with_winners(), SHOWN).get_page(request.GET.get("page")),
    }
    return render(request, "contests/contests.html", context)
