"""The stables' table, and one stable's planner."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from charts.fields import ids
from charts.pieces.faults import RuleError
from charts.requests import refusal_shown
from charts.sheets.writing import csv_download
from contests.seasons.points_race import points_race
from contests.seasons.stables import entries, managers
from contests.seasons.stables.models import Draft
from contests.seasons.stables.planner import planner
from contests.seasons.stables.reminders import stable_of
from contests.seasons.stables.table import stable_rows, stable_standings
from contests.seasons.stables.views.draft import open_season_with_stables
from roster.access import Can, LeagueRequest, MemberRequest, needs


@require_safe
def stables(request: LeagueRequest, pk: int) -> HttpResponse:
    season = open_season_with_stables(request, pk)
    if season.draft.phase != Draft.Phase.DONE:
        messages.info(request, "The stables have a table once the draft is done.")
        return redirect("draft", request.slug, pk)
    table = stable_standings(season)
    context = {
        "season": season,
        "table": table,
        "mine": stable_of(request, list(season.stables.select_related("manager"))),
        "race": points_race(table, table.rounds, shorten=list) if table.rounds else "",
    }
    return render(request, "stables/stables.html", context)


def stable(request: MemberRequest, pk: int, stable_id: int) -> HttpResponse:
    season = open_season_with_stables(request, pk)
    stable = get_object_or_404(season.stables.select_related("manager__user"), pk=stable_id)
    is_mine = Can.TAKE_PART in request.can and stable_of(request, [stable]) is not None
    chosen = entries.entered(stable) if is_mine else None
    if request.method == "POST":
        if chosen is None:
            why = "Only this stable’s manager can enter its eaters."
            raise PermissionDenied("" if request.league.archived else why)
        choices = _choices(request)
        try:
            late = entries.enter(season, stable_id, request.user, choices)
        except RuleError as error:
            messages.error(request, f"Nothing was saved. {error}")
            chosen = {fixture: eater for fixture, eater in choices.items() if eater}
        else:
            level = messages.WARNING if late else messages.SUCCESS
            messages.add_message(request, level, " ".join([*late, "Your entries are saved."]))
            return redirect(stable)
    context = {
        "season": season,
        "stable": stable,
        "is_mine": is_mine,
        "planner": planner(stable, chosen),
    }
    return render(request, "stables/stable.html", context)


def _choices(request: LeagueRequest) -> dict[int, int | None]:
    return {
        fixture: next(iter(ids(values)), None)
        for name, values in request.POST.lists()
        for fixture in ids([name.removeprefix("contest-")])
    }


@require_POST
@needs(Can.TAKE_PART)
def change_manager(request: MemberRequest, pk: int, stable_id: int) -> HttpResponse:
    season = open_season_with_stables(request, pk)
    with refusal_shown(request):
        if request.POST.get("do") == "take over":
            managers.take_over(season, stable_id, request.user)
        else:
            managers.step_down(season, stable_id, request.user)
    if stable := season.stables.filter(pk=stable_id).first():
        return redirect(stable)
    return redirect("stables", request.slug, pk)


@require_safe
def download(request: LeagueRequest) -> StreamingHttpResponse:
    return csv_download(f"{request.slug} stables", stable_rows(request.league))


def edit(request: MemberRequest, pk: int) -> HttpResponse:
    raise NotImplementedError
