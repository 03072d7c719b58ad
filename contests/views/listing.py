from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from contests.models import Contest
from roster.access import LeagueRequest, leagues_of
from roster.models import League, Visibility

SHOWN = 24


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    mine = list(leagues_of(request).order_by("archived", "name"))
    public = League.objects.filter(visibility=Visibility.PUBLIC, archived=False)
    live = Contest.objects.in_play().filter(
        league__in=[*mine, *public.values_list("pk", flat=True)], league__archived=False
    )
    others = public.exclude(pk__in=[league.pk for league in mine]).order_by("name")
    context = {
        "mine": mine,
        "page": Paginator(others, SHOWN).get_page(request.GET.get("page")),
        "live": live.select_related("league")[:SHOWN],
    }
    return render(request, "home.html", context)


@require_safe
def contests(request: LeagueRequest) -> HttpResponse:
    contests = request.league.contests.all()
    context = {
        "live": contests.in_play()[:SHOWN],
        "upcoming": contests.upcoming()[:SHOWN],
        "page": Paginator(contests.over().with_winners(), SHOWN).get_page(request.GET.get("page")),
    }
    return render(request, "contests/contests.html", context)
