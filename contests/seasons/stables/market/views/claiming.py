"""Making a claim, and changing one's list of them."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render

from charts.pieces.faults import RuleError
from charts.requests import showing_rule_errors
from contests.seasons.models import Season
from contests.seasons.stables.market import claiming
from contests.seasons.stables.market.claims import claim_order
from contests.seasons.stables.market.scouting import Scout
from contests.seasons.stables.market.views.fields import first_id
from contests.seasons.stables.market.window import Window, stable_run_by
from contests.seasons.stables.views.draft import open_season_with_stables
from roster.access import Can, MemberRequest, needs


@needs(Can.TAKE_PART)
def claims(request: MemberRequest, pk: int) -> HttpResponse:
    season = open_season_with_stables(request, pk)
    with showing_rule_errors(request):
        if request.method != "POST":
            return _form(request, season)
        _act(request, season)
    return redirect("market", request.slug, pk)


def _act(request: MemberRequest, season: Season) -> None:
    sent, by = request.POST, request.user
    match sent.get("do", "claim"):
        case "claim":
            eater, release = first_id(sent, "eater"), first_id(sent, "release")
            before = first_id(sent, "before") or None
            claiming.claim(season, by, eater, release, enter="enter" in sent, before=before)
            messages.success(request, "Your claim is in. Nobody else can see it.")
        case "withdraw":
            claiming.withdraw(season, first_id(sent, "claim"), by)
            messages.success(request, "The claim is withdrawn.")
        case "first":
            claiming.put_first(season, first_id(sent, "claim"), by)
        case _:
            raise BadRequest


def _form(request: MemberRequest, season: Season) -> HttpResponse:
    mine, window = stable_run_by(season, request.user), Window(season)
    if why := window.why_no_claims:
        raise RuleError(why)
    scout, wanted = Scout(season, window), first_id(request.GET, "eater")
    if wanted not in scout.outlook.undrafted():
        raise RuleError("Choose one of the free eaters to claim.")
    order = claim_order(season, season.stables.all())
    context = {
        "season": season,
        "contests": scout.contests,
        "next": window.ahead[0],
        "wanted": scout.prospect(scout.outlook.eaters[wanted]),
        "own": scout.stable(mine.pk, with_retired=True),
        "turn": order.index(mine) + 1,
        "turns": len(order),
    }
    return render(request, "market/claim.html", context)
