from functools import partial
from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from contests.engine.setup import LARGEST_FIELD
from contests.league.big_screen import now_showing
from contests.models import Contest
from contests.seasons.models import fixture_of
from contests.seasons.points_race import points_race
from contests.seasons.stables.table import stable_standings
from contests.seasons.standings import standings
from contests.spoilers.missed import spoilers_of
from contests.table.finish import finish
from contests.table.frames import frame
from contests.templatetags.open_pages import fingerprint
from contests.typed.display import TypedResult
from roster.access import LeagueRequest
from roster.sharing import watch_url


@require_safe
def screen(request: LeagueRequest) -> HttpResponse:
    showing = request.GET.get("showing", "")
    now = now_showing(request.league, showing)
    link = fingerprint(request.league.visibility + watch_url(request, "/"))
    if request.htmx and (now.key, link) == (showing, request.GET.get("link")):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    # Once it is on, the screen is for the whole room, and moves on without asking.
    is_in_play = now.scene == "contest" and now.contest and not now.contest.is_over
    spoilers_of(request).page_is_safe = bool(request.htmx or is_in_play)
    context: dict[str, object] = {"now": now, "contest": now.contest, "season": now.season}
    context["watch_link"] = link
    if now.scene == "contest" and now.contest:
        context["frame"] = frame(now.contest)
    elif now.contest:
        context["field"] = now.contest.entries.select_related("eater").order_by("seat")
    if now.scene == "next" and now.latest:
        context["latest"] = _result(now.latest)
    if now.season:
        table = standings(now.season)
        race = partial(points_race, table, table.rounds)  # Drawn only if the scene shows it.
        context |= {"table": table, "race": race}
        context["stables"] = now.season.has_stables and stable_standings(now.season, table)
    return render(request, f"league/screen.html{'#show' if request.htmx else ''}", context)


def _result(contest: Contest) -> dict[str, object]:
    result = TypedResult(contest, contest.field) if contest.is_typed else None
    return {
        "contest": contest,
        "finish": result.finish() if result else finish(contest, contest.game()),
        "entries": contest.entries.order_by("place", "seat")[:LARGEST_FIELD],
        "is_exhibition": not fixture_of(contest),
    }
