"""What a contest means for its season."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from contests.access import open_contest
from contests.league.outcome import outcome
from contests.league.stakes import stakes
from contests.models import Contest, Stage
from contests.seasons.models import Fixture, fixture_of
from roster.access import LeagueRequest


def stakes_context(contest: Contest, fixture: Fixture | None) -> dict[str, object]:
    if contest.stage == Stage.FINISHED:
        return {"outcome": outcome(contest, fixture)}
    return {"stakes": stakes(fixture)} if fixture and not contest.is_over else {}


@require_safe
def panel(request: LeagueRequest, pk: int) -> HttpResponse:
    contest = open_contest(request, pk)
    if not request.htmx:
        return redirect(contest)
    fixture = fixture_of(contest)
    context = {"contest": contest, "fixture": fixture, **stakes_context(contest, fixture)}
    return render(request, "league/stakes.html", context)
