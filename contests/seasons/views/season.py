"""Reading a season."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Prefetch, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from charts.queries import compiled, one_or_404
from contests.models import Contest, Stage
from contests.seasons.absences import absences
from contests.seasons.models import Fixture, Season, Simulation
from contests.seasons.notices import changes_with, notices
from contests.seasons.points_race import points_race
from contests.seasons.stables.models import Stable
from contests.seasons.standings import standings
from roster.access import LeagueRequest
from roster.sharing import watch_url


def open_season(request: LeagueRequest, pk: int) -> Season:
    season = one_or_404(_seasons(request.league.pk, pk))
    season.league = request.league
    return season


@compiled
def _seasons(league: int, pk: int) -> QuerySet[Season]:
    return Season.objects.select_related("simulation").filter(league=league, pk=pk)


@compiled
def _finals(season: int) -> QuerySet[Fixture]:
    return Fixture.objects.filter(season=season).finals().in_order()


def _final_absences(season: Season) -> dict[str, object]:
    if final := next(iter(_finals(season.pk)), None):
        final.season = season
    return {"fixture": final, "absences": final and absences(final)}


@require_safe
def current(request: LeagueRequest) -> HttpResponse:
    season = request.league.seasons.current()
    return redirect(season) if season else seasons(request)


@require_safe
def seasons(request: LeagueRequest) -> HttpResponse:
    top = Stable.objects.shown().filter(place=1, points__gt=0, season__closed_at__isnull=False)
    seasons = (
        request.league.seasons.prefetch_related("champions")
        .prefetch_related(Prefetch("stables", top, "top_stables"))
        .in_order()
        .reverse()
    )
    page = Paginator(seasons, 12).get_page(request.GET.get("page"))
    rows = [(season, season.champions.all()) for season in page]
    return render(request, "seasons/seasons.html", {"page": page, "rows": rows})


@require_safe
def season(request: LeagueRequest, pk: int) -> HttpResponse:
    season = open_season(request, pk)
    table = standings(season)
    rounds = len(_rounds(season.pk))
    page: Page[Any] = Paginator(notices(season, table), 10).get_page(request.GET.get("page"))
    page.object_list = changes_with(list(page))
    context = {
        "season": season,
        "table": table,
        **_final_absences(season),
        "rounds": rounds,
        "race": points_race(table, rounds) if table.rounds else "",
        "voids": _voids(season.pk),
        "page": page,
    }
    return render(request, "seasons/standings.html", context)


@compiled
def _rounds(season: int) -> QuerySet[Fixture, int]:
    regular = Fixture.objects.filter(season=season).regular()
    return regular.exclude(contest__stage=Stage.VOID).values_list("pk", flat=True)


@compiled
def _voids(season: int) -> QuerySet[Contest]:
    return Contest.objects.filter(fixture__season=season, stage=Stage.VOID).over()


@require_safe
def calendar(request: LeagueRequest, pk: int) -> HttpResponse:
    season = open_season(request, pk)
    contests = Contest.objects.filter(fixture__season=season).select_related("fixture")
    context = {
        "season": season,
        "contests": contests.order_by("fixture__is_final", "starts_at", "pk").with_winners(),
        "missed": set(season.fixtures.missed().values_list("pk", flat=True)),
        **_final_absences(season),
        "feed": watch_url(request, reverse("league-calendar", args=[request.slug])),
    }
    return render(request, "seasons/calendar.html", context)


@require_safe
def progress(request: LeagueRequest, pk: int) -> HttpResponse:
    """A simulation's progress bar. When it ends, the page that shows it is loaded again."""
    season = open_season(request, pk)
    if not request.htmx:
        return redirect(season)
    if not Simulation.objects.running().filter(season=season).exists():
        return HttpResponseClientRefresh()
    return render(request, "seasons/simulation.html", {"season": season})
