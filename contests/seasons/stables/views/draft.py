"""The draft room."""

from http import HTTPStatus

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_POST, require_safe

from charts.fields import add_faults, ids
from charts.pieces.faults import RuleError
from charts.requests import showing_rule_errors
from contests.seasons.models import Season
from contests.seasons.stables import draft, managers
from contests.seasons.stables.carrying_over import could_keep, season_before
from contests.seasons.stables.forms import SigningForm, StableNameForm
from contests.seasons.stables.models import Draft, Stable
from contests.seasons.stables.outlook import Outlook
from contests.seasons.stables.pool import pool
from contests.seasons.stables.reminders import stable_of
from contests.seasons.stables.strategy import value
from roster.access import Can, LeagueRequest, MemberRequest, needs, require
from roster.models import Eater


def open_season_with_stables(request: LeagueRequest, pk: int) -> Season:
    seasons = request.league.seasons.select_related("draft")
    return get_object_or_404(seasons, pk=pk, has_stables=True)


@require_safe
def room(request: LeagueRequest, pk: int) -> HttpResponse:
    return _room(request, open_season_with_stables(request, pk), StableNameForm())


def _room(request: LeagueRequest, season: Season, form: StableNameForm) -> HttpResponse:
    stables = list(season.stables.shown())
    made, phase = season.signings.count(), season.draft.phase
    state = [phase, made, [(stable.name, stable.colour, stable.manager_id) for stable in stables]]
    key = salted_hmac("draft room", repr(state)).hexdigest()[:12]
    if request.htmx and request.GET.get("showing") == key:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    signings = list(season.signings.select_related("eater")[:made])
    mine, outlook = stable_of(request, stables), Outlook(season)
    context = {
        "season": season,
        "form": form,
        "key": key,
        "made": made,
        "follows": phase == Draft.Phase.GATHERING and season_before(season),
        "mine": mine,
        "up": draft.next_to_sign(stables, made, season.draft.eaters_each)
        if phase == Draft.Phase.SIGNING
        else None,
        "board": [(s, [each for each in signings if each.stable_id == s.pk]) for s in stables],
        "pool": None if phase == Draft.Phase.DONE else pool(outlook, season.draft.starts_each),
    }
    if mine and phase == Draft.Phase.GATHERING and season.draft.keeps and not request.htmx:
        context["keepers"] = _keepers(mine, outlook)
    return render(request, f"stables/draft.html{'#room' if request.htmx else ''}", context)


def _keepers(stable: Stable, outlook: Outlook) -> list[tuple[Eater, bool, str]]:
    """Each eater who could be kept, whether they will be, and the points to expect of them."""
    rules, could = outlook.season.draft, could_keep(outlook.season)[stable.league_stable_id]
    kept = draft.keepers_of(stable, could, outlook, rules)
    worth = {eater: value(outlook.worths, eater.pk, rules.starts_each) for eater in could}
    best_first = sorted(could, key=worth.__getitem__, reverse=True)
    return [(eater, eater.pk in kept, f"{worth[eater]:.0f}") for eater in best_first]


@require_POST
@needs(Can.TAKE_PART)
def keep(request: MemberRequest, pk: int) -> HttpResponse:
    season, eaters = open_season_with_stables(request, pk), set(ids(request.POST.getlist("keep")))
    with showing_rule_errors(request):
        draft.choose_keepers(season, request.user, sorted(eaters))
        messages.success(request, "Your keepers are saved." if eaters else "You will keep nobody.")
    return redirect("draft", request.slug, pk)


@require_POST
@needs(Can.TAKE_PART)
def name_stable(request: MemberRequest, pk: int) -> HttpResponse:
    season, form = open_season_with_stables(request, pk), StableNameForm(request.POST)
    if form.is_valid():
        if on_autopilot := form.cleaned_data["autopilot"]:
            require(request, Can.HOST)
        try:
            manager = None if on_autopilot else request.user
            managers.name_stable(season, form.cleaned_data["name"], manager)
            return redirect("draft", request.slug, pk)
        except RuleError as error:
            add_faults(form, error)
    return _room(request, season, form)


@require_POST
@needs(Can.TAKE_PART)
def remove_stable(request: MemberRequest, pk: int, stable_id: int) -> HttpResponse:
    season = open_season_with_stables(request, pk)
    with showing_rule_errors(request):
        managers.remove_stable(season, stable_id, request.user, is_host=Can.HOST in request.can)
    return redirect("draft", request.slug, pk)


@require_POST
@needs(Can.HOST)
def start(request: MemberRequest, pk: int) -> HttpResponse:
    with showing_rule_errors(request):
        draft.start(open_season_with_stables(request, pk))
    return redirect("draft", request.slug, pk)


@require_POST
@needs(Can.TAKE_PART)
def sign(request: MemberRequest, pk: int) -> HttpResponse:
    season, form = open_season_with_stables(request, pk), SigningForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    seen, eater = form.cleaned_data["seen"], form.cleaned_data["eater"]
    with showing_rule_errors(request):
        draft.sign(season, seen, eater, request.user, is_host=Can.HOST in request.can)
    return redirect("draft", request.slug, pk)


@require_POST
@needs(Can.HOST)
def finish(request: MemberRequest, pk: int) -> HttpResponse:
    with showing_rule_errors(request):
        draft.finish(open_season_with_stables(request, pk), request.user)
    return redirect("draft", request.slug, pk)
