"""Making an offer, and answering one."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from charts.fields import ids
from charts.pieces.faults import RuleError
from charts.requests import showing_rule_errors
from contests.seasons.stables.market import trades
from contests.seasons.stables.market.lapsing import open_offers
from contests.seasons.stables.market.scouting import Scout
from contests.seasons.stables.market.views.fields import first_id
from contests.seasons.stables.market.window import Window, stable_run_by
from contests.seasons.stables.models import Stable, Trade
from contests.seasons.stables.views.draft import open_season_with_stables
from roster.access import Can, MemberRequest, needs, require

_ANSWERS = {
    "accept": (trades.accept, "The trade is made."),
    "decline": (trades.decline, "The offer is declined."),
    "withdraw": (trades.withdraw, "The offer is withdrawn."),
    "reverse": (trades.reverse, "The trade is reversed."),
}


@needs(Can.TAKE_PART)
def offer(request: MemberRequest, pk: int) -> HttpResponse:
    season = open_season_with_stables(request, pk)
    sent = request.POST if request.method == "POST" else request.GET
    with showing_rule_errors(request):
        mine, window = stable_run_by(season, request.user), Window(season)
        if why := window.why_no_trades:
            raise RuleError(why)
        others = season.stables.shown().exclude(pk=mine.pk)
        if not (other := others.filter(pk=first_id(sent, "to")).first()):
            raise RuleError("Choose a stable to trade with.")
        if request.method != "POST" or not _propose(request, other):
            return _form(request, sent, mine, other, Scout(season, window))
    return redirect("market", request.slug, pk)


def _propose(request: MemberRequest, to: Stable) -> bool:
    """Say whether the offer stands or was accepted. If not, the manager may want to change it."""
    sent = request.POST
    gives, gets = ids(sent.getlist("gives")), ids(sent.getlist("gets"))
    counters = first_id(sent, "counters") or None
    try:
        trade = trades.propose(to.season, request.user, to.pk, gives, gets, counters=counters)
    except RuleError as error:
        messages.error(request, str(error))
        return False
    name = trade.receiver.name
    if trade.status == Trade.Status.OFFERED:
        messages.success(request, f"Your offer is with {name}.")
    elif trade.status == Trade.Status.ACCEPTED:
        messages.success(request, f"{name} accepts. {trade.reason}")
    else:
        messages.warning(request, f"{name} declines. {trade.reason}")
    return trade.status != Trade.Status.DECLINED


def _form(
    request: MemberRequest, sent: QueryDict, mine: Stable, other: Stable, scout: Scout
) -> HttpResponse:
    season = mine.season
    theirs = open_offers(season).filter(proposer=other, offered_to=request.user)
    countered = theirs.filter(pk=first_id(sent, "counters")).first()
    ticked = ids([*sent.getlist("gives"), *sent.getlist("gets")])
    if countered and request.method != "POST":
        ticked = [eater.pk for eater in countered.eaters]
    context = {
        "season": season,
        "other": other,
        "countered": countered,
        "contests": scout.contests,
        "ticked": ticked,
        "sides": [
            ("You get", "gets", scout.stable(other.pk)),
            ("You give", "gives", scout.stable(mine.pk)),
        ],
    }
    return render(request, "market/offer.html", context)


@require_POST
@needs(Can.TAKE_PART)
def answer(request: MemberRequest, pk: int, trade_id: int) -> HttpResponse:
    season, do = open_season_with_stables(request, pk), request.POST.get("do", "")
    if do not in _ANSWERS:
        raise BadRequest
    if do == "reverse":
        require(request, Can.HOST)
    action, done = _ANSWERS[do]
    with showing_rule_errors(request):
        action(season, trade_id, request.user)
        messages.success(request, done)
    return redirect("market", request.slug, pk)
