"""Offers between stables: making, answering, withdrawing and reversing them."""

from collections.abc import Collection, Iterable

from charts.pieces.faults import RuleError
from contests.seasons.models import Season
from contests.seasons.stables.market.autopilot import valuation
from contests.seasons.stables.market.lapsing import lapse, lapse_offers_for, open_offers
from contests.seasons.stables.market.moves import moves, seats_filled
from contests.seasons.stables.market.window import Window, stable_run_by
from contests.seasons.stables.models import Stable, Trade
from contests.seasons.stables.models.stable import owners_in
from contests.seasons.stables.outlook import Outlook
from contests.seasons.stables.signals import trade_made
from contests.seasons.writes import season_write
from roster.log import log
from roster.models import Eater, User

MOST_OFFERS = 10
"""Open at once, from one stable."""


def propose(
    season: Season,
    by: User,
    to: int,
    gives: Collection[int],
    gets: Collection[int],
    *,
    counters: int | None = None,
) -> Trade:
    """Make the stable `to` an offer, perhaps in place of its own. Autopilot answers at once."""
    with season_write(season) as stored:
        mine = stable_run_by(stored, by)
        if not (other := stored.stables.exclude(pk=mine.pk).filter(pk=to).first()):
            raise RuleError("Choose another stable of this season to trade with.")
        if counters is not None:
            _still_open(other.trades_proposed.filter(pk=counters, offered_to=by)).close(
                Trade.Status.COUNTERED
            )
        gives, gets = set(gives), set(gets)
        if not gives or len(gives) != len(gets):
            raise RuleError("Choose the same number of eaters from each stable, one at least.")
        trade = Trade(season=stored, proposer=mine, receiver=other, offered_by=by)
        trade.offered_to_id = other.manager.user_id if other.manager else None
        eaters = stored.league.eaters.in_bulk(gives | gets)
        if len(eaters) < len(gives | gets):
            raise RuleError("One of those eaters is not in this league.")
        if why := _obstacle(trade, map(eaters.__getitem__, gives), map(eaters.__getitem__, gets)):
            raise RuleError(why)
        made = open_offers(stored).filter(proposer=mine).prefetch_related("gives", "gets")
        if any(set(each.eaters) == set(eaters.values()) for each in made):
            raise RuleError("You have made that offer already.")
        if len(made) >= MOST_OFFERS:
            raise RuleError(f"You have {MOST_OFFERS} offers open. Withdraw one first.")
        trade.save()
        trade.gives.set(gives)
        trade.gets.set(gets)
        if not other.manager:
            _let_autopilot_answer(trade)
        return trade


def accept(season: Season, pk: int, by: User) -> None:
    with season_write(season) as stored:
        trade = _still_open(stored.trades.filter(pk=pk, offered_to=by))
        if why := _obstacle(trade, trade.gives.all(), trade.gets.all()):
            raise RuleError(why)
        _complete(trade, by)


def decline(season: Season, pk: int, by: User) -> None:
    with season_write(season) as stored:
        _still_open(stored.trades.filter(pk=pk, offered_to=by)).close(Trade.Status.DECLINED)


def withdraw(season: Season, pk: int, by: User) -> None:
    with season_write(season) as stored:
        _still_open(stored.trades.filter(pk=pk, offered_by=by)).close(Trade.Status.WITHDRAWN)


def reverse(season: Season, pk: int, by: User) -> None:
    """A host sends a trade's eaters back, in public."""
    with season_write(season) as stored:
        if not (move := next((m for m in moves(stored) if m.trade and m.trade.pk == pk), None)):
            raise RuleError("No such trade has been made.")
        if move.why_it_stands:
            raise RuleError(move.why_it_stands)
        trade = stored.trades.get(pk=pk)
        trade.close(Trade.Status.REVERSED, f"Reversed by {by.username}.")
        _move(trade, trade.gets.all(), trade.gives.all(), by, "reversed the trade between")


def hand_over_offers(stable: Stable) -> None:
    """The stable has changed hands, inside that write. Its old manager's offers bind nobody."""
    offers = open_offers(stable.season)
    lapse(offers.filter(proposer=stable), f"{stable.name} has changed hands.")
    if stable.manager:
        lapse(offers.filter(receiver=stable), f"{stable.name} has changed hands.")
    # One at a time, since accepting one offer can end the next.
    while trade := offers.filter(receiver=stable).order_by("pk").first():
        trade.offered_to = None
        if why := _obstacle(trade, trade.gives.all(), trade.gets.all()):
            trade.close(Trade.Status.LAPSED, why)
        else:
            _let_autopilot_answer(trade)


def _still_open(found: Iterable[Trade]) -> Trade:
    """Another's offer gets the same answer as one that does not exist."""
    if not (trade := next(iter(found), None)):
        raise RuleError("You have no such offer.")
    if trade.status != Trade.Status.OFFERED:
        became = "has lapsed" if trade.status == Trade.Status.LAPSED else f"was {trade.status}"
        raise RuleError(f"Nothing was changed: that offer {became}. {trade.reason}".strip())
    return trade


def _obstacle(trade: Trade, gives: Iterable[Eater], gets: Iterable[Eater]) -> str:
    """Why the trade cannot be made now, if it cannot."""
    if why := Window(trade.season).why_no_trades:
        return why
    owners = dict(owners_in(trade.season_id))
    for stable, eaters in (trade.proposer, gives), (trade.receiver, gets):
        for eater in eaters:
            if owners.get(eater.pk) != stable.pk:
                return f"{eater.name} is not with {stable.name}."
            if eater.retired:
                return f"{eater.name} has retired."
    return ""


def _let_autopilot_answer(trade: Trade) -> None:
    outlook = Outlook(trade.season)
    now = outlook.owned_by(trade.receiver_id)
    after = set(now) ^ {eater.pk for eater in trade.eaters}
    accepts, reason = valuation(outlook).verdict(now, after)
    if accepts:
        _complete(trade, None, reason)
    else:
        trade.close(Trade.Status.DECLINED, reason)


def _complete(trade: Trade, by: User | None, reason: str = "") -> None:
    seats = seats_filled(trade.season)
    trade.seats_before = sum(seats[eater.pk] for eater in trade.eaters)
    trade.close(Trade.Status.ACCEPTED, reason)
    _move(
        trade, trade.gives.all(), trade.gets.all(), by or trade.offered_by, "made a trade between"
    )


def _move(
    trade: Trade,
    to_receiver: Iterable[Eater],
    to_proposer: Iterable[Eater],
    by: User | None,
    action: str,
) -> None:
    season, one, other = trade.season, trade.proposer, trade.receiver
    edits = []
    for eaters, old, new in (to_receiver, one, other), (to_proposer, other, one):
        edits += [(eater.name, old.name, new.name) for eater in eaters]
        season.holdings.filter(eater__in=eaters).update(stable=new)
    lapse_offers_for(season, trade.eaters)
    log(season.league, by, action, f"{one.name} and {other.name}", edits, season_id=season.pk)
    trade_made.send(Trade, trade=trade)
