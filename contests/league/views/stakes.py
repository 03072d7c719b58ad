"""What a contest means for its season."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from contests.access import open_contest
from contests.league.outcome import outcome
from contests.league.past.reenacting import compare
from contests.league.stakes import stakes
from contests.models import Contest, Stage
from contests.models.contest import IN_PLAY
from contests.seasons.models import Fixture, fixture_of
from contests.seasons.stables.models import Stable
from roster.access import LeagueRequest

_REPLAYS_SHOWN = 5


def stakes_context(contest: Contest, fixture: Fixture | None) -> dict[str, object]:
    if contest.stage == Stage.FINISHED:
        if real := contest.reenacts:
            return {"comparison": compare(contest, real)}
        replays = contest.reenactments.exclude(stage=Stage.VOID).order_by("-pk")[:_REPLAYS_SHOWN]
        return {"outcome": outcome(contest, fixture), "reenactments": contest.is_typed and replays}
    if not fixture or contest.is_over:
        return {}
    entered = contest.stage in IN_PLAY and fixture.season.has_stables
    stables = (
        Stable.objects.shown().filter(seats__entry__contest=contest).distinct() if entered else ()
    )
    return {"stakes": stakes(fixture), "stables_entered": stables}


@require_safe
def panel(request: LeagueRequest, pk: int) -> HttpResponse:
    contest = open_contest(request, pk)
    if not request.htmx:
        return redirect(contest)
    fixture = fixture_of(contest)
    context = {"contest": contest, "fixture": fixture, **stakes_context(contest, fixture)}
    return render(request, "league/stakes.html", context)
