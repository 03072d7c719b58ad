"""The Market page."""

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from charts.queries import compiled
from contests.seasons.stables.managers import stable_of
from contests.seasons.stables.market.moves import PUBLIC, moves
from contests.seasons.stables.market.scouting import Scout
from contests.seasons.stables.market.window import Window
from contests.seasons.stables.models import Claim, Stable, Trade
from contests.seasons.stables.models.stable import shown_in
from contests.seasons.stables.views.draft import open_season_with_stables
from roster.access import Can, LeagueRequest

_FREE_SHOWN, _MOVES_SHOWN, _ENDED_SHOWN = 8, 12, 3


@require_safe
def market(request: LeagueRequest, pk: int) -> HttpResponse:
    season = open_season_with_stables(request, pk)
    window, stables = Window(season), {stable.pk: stable for stable in shown_in(season)}
    mine = stable_of(request, list(stables.values())) if Can.TAKE_PART in request.can else None
    shows = request.GET.get("all")
    made = moves(season, None if shows == "moves" else _MOVES_SHOWN + 1)
    more_moves = shows != "moves" and len(made) > _MOVES_SHOWN
    for move in made:
        if move.claim:
            move.claim.stable = stables[move.claim.stable_id]
    trades = _offers(season.pk, request.user.pk) if mine else []
    for trade in [*trades, *(move.trade for move in made if move.trade)]:
        trade.season = season
        trade.proposer, trade.receiver = stables[trade.proposer_id], stables[trade.receiver_id]
    offers = [trade for trade in trades if trade.status == Trade.Status.OFFERED]
    context: dict[str, object] = {
        "season": season,
        "window": window,
        "mine": mine,
        "others": [stable for stable in stables.values() if stable != mine],
        # The oldest first, so that one which arrives does not move another's buttons.
        "offers": sorted(offers, key=lambda trade: (trade.proposer == mine, trade.pk)),
        "ended": [trade for trade in trades if trade.status != Trade.Status.OFFERED],
        "moves": made[:_MOVES_SHOWN] if more_moves else made,
        "more_moves": more_moves,
    }
    if mine:
        context |= _claims(request, mine)
    if not window.why_no_claims:
        scout = Scout(season, window)
        free = scout.free()
        shown = free if shows == "free" else free[:_FREE_SHOWN]
        context |= {"contests": scout.contests, "free": shown, "more_free": len(free) - len(shown)}
        if mine:
            context["own"] = scout.stable(mine.pk, with_retired=True)
            context["held"] = scout.outlook.owned_by(mine.pk)
    return render(request, "market/market.html", context)


@compiled
def _offers(season: int, user: int | None) -> QuerySet[Trade]:
    """This person's open offers, and then the last that came to nothing."""
    theirs = Q(offered_by=user) | Q(offered_to=user)
    trades = Trade.objects.filter(theirs, season=season).exclude(status__in=PUBLIC)
    ended = trades.exclude(status=Trade.Status.OFFERED).order_by("-at")[:_ENDED_SHOWN]
    shown = trades.filter(Q(status=Trade.Status.OFFERED) | Q(pk__in=ended))
    return shown.prefetch_related("gives", "gets").order_by("-at")


def _claims(request: LeagueRequest, mine: Stable) -> dict[str, object]:
    """This person's waiting claims, and those that were settled last."""
    claims = _latest_claims(mine.pk, request.user.pk)
    for claim in claims:
        claim.stable = mine
    return {
        "waiting": [claim for claim in claims if claim.status == Claim.Status.WAITING],
        "settled": [claim for claim in claims if claim.status != Claim.Status.WAITING],
    }


@compiled
def _latest_claims(stable: int, user: int | None) -> QuerySet[Claim]:
    theirs = Claim.objects.filter(stable=stable, by=user)
    last = theirs.exclude(fixture=None).order_by("-at").values("fixture")[:1]
    return theirs.filter(Q(fixture=None) | Q(fixture__in=last)).select_related("eater", "release")
