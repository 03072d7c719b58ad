"""What a host does to a season."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.views.decorators.http import require_POST

from charts.fields import add_faults
from charts.pieces.faults import RuleError
from charts.requests import showing_rule_errors
from contests.seasons import planning, simulation
from contests.seasons.forms.edit_season import EditSeasonForm
from contests.seasons.forms.new_season import NewSeasonForm
from contests.seasons.forms.next_season import NextSeasonForm
from contests.seasons.models import OffSeason, Season
from contests.seasons.next_season import NextSeason
from contests.seasons.views.season import open_season
from roster.access import Can, MemberRequest, needs

_NAMES_OFFERED = 300


@needs(Can.HOST)
def new_season(request: MemberRequest) -> HttpResponse:
    form = NewSeasonForm(request.POST or None, request.league)
    if form.is_valid():
        try:
            season = form.save(request.user)
            return redirect("draft" if season.has_stables else "calendar", request.slug, season.pk)
        except RuleError as error:
            add_faults(form, error)
    return render(request, "seasons/new_season.html", {"form": form})


@needs(Can.HOST)
def next_season(request: MemberRequest, pk: int) -> HttpResponse:
    """The button posts `as_before` and nothing else. The page has the settings."""
    last = open_season(request, pk)
    with showing_rule_errors(request):
        plan = NextSeason(last)
        if "as_before" in request.POST:
            return _begun(request, plan, plan.start(request.user))
        form = NextSeasonForm(request.POST or None, plan)
        if form.is_valid():
            try:
                return _begun(request, plan, form.save(request.user))
            except RuleError as error:
                add_faults(form, error)
        return render(request, "seasons/next_season.html", {"form": form, "plan": plan})
    return redirect(last)


def _begun(request: MemberRequest, plan: NextSeason, season: Season) -> HttpResponse:
    """On to the off-season's report if there is one, or else to whatever comes first."""
    messages.success(request, f"{season.name} starts on {date_format(plan.first)}.")
    if plan.left_off:
        names = ", ".join(plan.left_off)
        messages.warning(request, f"Left off, since the food is retired or has no field: {names}.")
    if OffSeason.objects.filter(season=plan.last).exists():
        return redirect("off-season", request.slug, plan.last.pk)
    return redirect("draft" if season.has_stables else "calendar", request.slug, season.pk)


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
    with showing_rule_errors(request):
        simulation.start_simulating(season, request.user)
    return redirect(season)


@require_POST
@needs(Can.HOST)
def stop_simulating(request: MemberRequest, pk: int) -> HttpResponse:
    season = open_season(request, pk)
    with showing_rule_errors(request):
        simulation.stop_simulating(season, request.user)
    return redirect(season)


@require_POST
@needs(Can.HOST)
def delete_season(request: MemberRequest, pk: int) -> HttpResponse:
    with showing_rule_errors(request):
        if season := request.league.seasons.filter(pk=pk).first():
            planning.delete_season(season, request.user)
    return redirect("seasons", request.slug)
