"""A season in review, and the hall of fame."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from contests.history import hall_of_fame as hall
from contests.history.review import review as look_back
from contests.history.views.tabs import tabs
from contests.seasons.views.season import open_season
from roster.access import LeagueRequest


@require_safe
def review(request: LeagueRequest, pk: int) -> HttpResponse:
    season = open_season(request, pk)
    context = {"season": season, "review": None if season.under_way else look_back(season)}
    return render(request, "history/review.html", context)


@require_safe
def hall_of_fame(request: LeagueRequest) -> HttpResponse:
    league = request.league
    context = {"hall": hall.hall_of_fame(league), "criteria": hall.CRITERIA, "tabs": tabs(league)}
    return render(request, "history/hall_of_fame.html", context)
