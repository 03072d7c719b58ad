"""What a host does to a draft."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from charts.requests import showing_rule_errors
from contests.seasons.stables import draft, draft_clock, undoing
from contests.seasons.stables.forms import TurnForm
from contests.seasons.stables.timing_form import TimingForm
from contests.seasons.stables.views.draft import open_season_with_stables
from roster.access import Can, MemberRequest, needs


@needs(Can.HOST)
def timing(request: MemberRequest, pk: int) -> HttpResponse:
    season = open_season_with_stables(request, pk)
    form = TimingForm(request.POST or None, season, request.user)
    if form.submit(request):
        messages.success(request, "The draft’s timing is saved.")
        return redirect("draft", request.slug, pk)
    return render(request, "stables/timing.html", {"season": season, "form": form})


@require_POST
@needs(Can.HOST)
def start(request: MemberRequest, pk: int) -> HttpResponse:
    with showing_rule_errors(request):
        draft.start(open_season_with_stables(request, pk))
    return redirect("draft", request.slug, pk)


@require_POST
@needs(Can.HOST)
def pause(request: MemberRequest, pk: int) -> HttpResponse:
    season = open_season_with_stables(request, pk)
    with showing_rule_errors(request):
        draft_clock.set_paused(season, request.user, paused="resume" not in request.POST)
    return redirect("draft", request.slug, pk)


@require_POST
@needs(Can.HOST)
def undo(request: MemberRequest, pk: int) -> HttpResponse:
    season, form = open_season_with_stables(request, pk), TurnForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    with showing_rule_errors(request):
        undoing.undo(season, form.cleaned_data["seen"], request.user)
    return redirect("draft", request.slug, pk)


@require_POST
@needs(Can.HOST)
def finish(request: MemberRequest, pk: int) -> HttpResponse:
    with showing_rule_errors(request):
        draft.finish(open_season_with_stables(request, pk), request.user)
    return redirect("draft", request.slug, pk)
