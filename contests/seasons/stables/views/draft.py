"""The draft room."""

from http import HTTPStatus

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_POST, require_safe

from charts.fields import ids
from charts.food_details import check_name
from charts.names import tidy
from charts.pieces.faults import RuleError
from contests.seasons.models import Season
from contests.seasons.stables import draft, managers
from contests.seasons.stables.chores import stable_of
from contests.seasons.stables.models import Draft
from contests.seasons.stables.outlook import Outlook
from roster import grid
from roster.access import Can, LeagueRequest, MemberRequest, needs, require


def open_stabled_season(request: LeagueRequest, pk: int) -> Season:
    seasons = request.league.seasons.with_progress().select_related("draft")
    return get_object_or_404(seasons, pk=pk, has_stables=True)


@require_safe
def room(request: LeagueRequest, pk: int) -> HttpResponse:
    season = open_stabled_season(request, pk)
    stables = list(season.stables.select_related("manager__user"))
    signings = list(season.signings.select_related("eater"))
    state = [season.draft.phase, len(signings), [(s.name, s.manager_id) for s in stables]]
    key = salted_hmac("draft room", repr(state)).hexdigest()[:12]
    if request.htmx and request.GET.get("showing") == key:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    picking = season.draft.phase == Draft.Phase.PICKING
    context = {
        "season": season,
        "key": key,
        "made": len(signings),
        "mine": stable_of(request, stables),
        "up": draft.whose_pick(stables, len(signings)) if picking else None,
        "board": [(s, [each for each in signings if each.stable_id == s.pk]) for s in stables],
    }
    if season.draft.phase != Draft.Phase.DONE:
        context |= _pool(season)
    return render(request, f"stables/draft.html{'#room' if request.htmx else ''}", context)


def _pool(season: Season) -> dict[str, object]:
    """The undrafted eaters on the season's foods, the most valuable first."""
    outlook = Outlook(season)
    foods = dict.fromkeys(fixture.contest.food_id for fixture in outlook.fixtures)
    menu = [outlook.reader.box.dishes[food] for food in foods]

    def value(pk: int) -> float:
        best = sorted((worth.get(pk, 0) for worth in outlook.worths), reverse=True)
        return sum(best[: season.draft.starts_each])

    eaters = [outlook.eaters[pk] for pk in sorted(outlook.undrafted(), key=value, reverse=True)]
    rows = [(eater, grid.cells(outlook.reader, menu, eater, editable=False)) for eater in eaters]
    return {"menu": menu, "pool": rows}


@require_POST
@needs(Can.TAKE_PART)
def act(request: MemberRequest, pk: int) -> HttpResponse:
    season = open_stabled_season(request, pk)
    try:
        _act(request, season)
    except RuleError as error:
        messages.error(request, " ".join(fault.message for fault in error.faults))
    return redirect("draft", request.slug, pk)


def _act(request: MemberRequest, season: Season) -> None:
    verb, _, whom = request.POST.get("do", "").partition(" ")
    user, is_host = request.user, Can.HOST in request.can
    if verb in {"autopilot", "start", "finish"}:
        require(request, Can.HOST)
    match verb, ids([whom]), ids(request.POST.getlist("seen")):
        case "name" | "autopilot", _, _:
            name = check_name(tidy(request.POST.get("name", "")), longest=30)
            managers.name_stable(season, name, user if verb == "name" else None)
        case "remove", [stable], _:
            managers.step_down(season, stable, user, is_host=is_host)
        case "start", _, _:
            draft.start(season)
        case "pick", eater, [seen]:
            draft.pick(season, seen, eater[0] if eater else None, user, is_host=is_host)
        case "finish", _, _:
            draft.finish(season, user)
        case "carry-on", _, _:
            draft.carry_on(season)
        case _:
            raise BadRequest
