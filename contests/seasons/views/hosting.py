"""What a host does to a season."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from charts.fields import add_faults
from charts.pieces.faults import RuleError
from charts.requests import refusal_shown
from contests.seasons import planning, simulation
from contests.seasons.forms.edit_season import EditSeasonForm
from contests.seasons.forms.new_season import NewSeasonForm
from contests.seasons.views.season import open_season
from roster.access import Can, MemberRequest, needs

_NAMES_OFFERED = 300


@needs(Can.HOST)
def new_season(request: MemberRequest) -> HttpResponse:
    form = NewSeasonForm(request.POST or None, request.league)
    if form.is_valid():
        try:
            return redirect("calendar", request.slug, form.save(request.user).pk)
        except RuleError as error:
            add_faults(form, error)
    return render(request, "seasons/new_season.html", {"form": form})


@needs(Can.HOST)
def edit_season(request: MemberRequest, pk: int) -> HttpResponse:
    season = open_season(request, pk)
    form = EditSeasonForm(request.POST or None, season, request.user)
    if form.submit(request):
        messages.success(request, "The season is saved.")
        return redirect("edit-season", request.slug, pk)
    others = request.league.eaters.active().exclude(seasons=pk).order_by("key")
    names = others.values_list("name", flat=True)[:_NAMES_OFFERED]
    context = {"form": form, "season": season, "names": names}
    return render(request, "seasons/edit_season.html", context)


@require_POST
@needs(Can.HOST)
def simulate(request: MemberRequest, pk: int) -> HttpResponse:
    season = open_season(request, pk)
    with refusal_shown(request):
        simulation.start_simulating(season, request.user)
    return redirect(season)


@require_POST
@needs(Can.HOST)
def stop_simulating(request: MemberRequest, pk: int) -> HttpResponse:
    season = open_season(request, pk)
    with refusal_shown(request):
        simulation.stop_simulating(season, request.user)
    return redirect(season)


@require_POST
@needs(Can.HOST)
def delete_season(request: MemberRequest, pk: int) -> HttpResponse:
    with refusal_shown(request):
        if season := request.league.seasons.filter(pk=pk).first():
            planning.delete_season(season, request.user)
    return redirect("seasons", request.slug)


def next_season(request: MemberRequest, pk: int) -> HttpResponse:
    raise NotImplementedError
