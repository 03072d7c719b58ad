"""Views of cards already drawn: a replay, one turn, the commentary and the shuffle's check."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from charts.pieces.faults import RuleError
from contests import exports
from contests.access import open_contest, open_locked_contest
from contests.engine import record
from contests.models import Stage
from contests.spoilers.addresses import onward
from contests.spoilers.missed import spoilers_of
from contests.table.frames import replay_frame
from contests.table.scene import Scene
from contests.table.stepping import asked_for, game_at
from contests.table.turn_display import TurnDisplay
from roster.access import LeagueRequest
from roster.models import Pace
from roster.sharing import watch_url


@require_safe
def replay(request: LeagueRequest, pk: int) -> HttpResponse:
    """The table after `at` cards, or one `step` on from there."""
    contest = open_contest(request, pk)
    if contest.stage != Stage.FINISHED or contest.is_typed:
        url = contest.get_absolute_url()
        return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
    at, step = asked_for(request)
    game = game_at(contest.setup(), contest.cards(), at, step)
    frame, spoilers = replay_frame(contest, game), spoilers_of(request)
    spoilers.page_is_safe = not game.finished
    if game.finished and (step or request.htmx):  # Played to its end, not opened there by a link.
        spoilers.see_finish_of(contest)
    if request.htmx and request.htmx.target != "share-link":
        return HttpResponse(frame.html)
    context = {
        "contest": contest,
        "frame": frame,
        "at": len(game.cards),
        "paces": Pace.values,
        "onward": onward(request),
        "following": next((each for each in spoilers.missed if each != contest), None),
        "share_url": watch_url(request, request.path),
    }
    return render(request, "contests/replay.html", context)


@require_safe
def turn(request: LeagueRequest, pk: int, minute: int, seat: int) -> HttpResponse:
    contest = open_locked_contest(request, pk)
    game = contest.game()
    for each in game.turns:
        if (each.minute, each.seat + 1) == (minute, seat):
            context = {
                "contest": contest,
                "display": TurnDisplay(game, each, contest.field[each.seat]),
            }
            spoilers_of(request).page_is_safe = bool(request.htmx)  # Opened from a replay.
            partial = "#turn" if request.htmx else ""
            return render(request, f"contests/one_turn.html{partial}", context)
    raise Http404


@require_safe
def commentary(request: LeagueRequest, pk: int) -> HttpResponse:
    contest = open_locked_contest(request, pk)
    lines = Scene(contest, contest.game()).transcript()
    return render(request, "contests/commentary.html", {"contest": contest, "lines": lines})


@require_safe
def fair_deck(request: LeagueRequest, pk: int) -> HttpResponse:
    contest = open_contest(request, pk)
    if contest.is_typed:
        messages.info(request, "This result was typed in, so it has no shuffle to check.")
        return redirect(contest)
    context: dict[str, object] = {"contest": contest}
    if contest.at_table:
        context["notes"] = contest.actions.exclude(text="").select_related("by").order_by("number")
        return render(request, "contests/keypad/fair.html", context)
    if contest.seed:
        try:
            context["verified"] = record.replay(exports.record(contest)).verified
        except RuleError as error:
            context["failure"] = str(error)
    return render(request, "contests/fair.html", context)
