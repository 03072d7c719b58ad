"""The public record of a season's market: trades that were made, and claims that were won."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count

from contests.seasons.models import Season
from contests.seasons.stables.models import Claim, StableSeat, Trade

PUBLIC = (Trade.Status.ACCEPTED, Trade.Status.REVERSED)


@dataclass(frozen=True)
class Move:
    """A trade or a claim."""

    at: datetime
    trade: Trade | None = None
    claim: Claim | None = None
    why_it_stands: str = ""
    """Why a host cannot reverse the trade, if they cannot."""


def seats_filled(season: Season) -> Counter[int]:
    """How often each eater has been seated for any stable, by id."""
    seats = StableSeat.objects.filter(stable__season=season).values_list("entry__eater")
    return Counter(dict(seats.annotate(Count("pk"))))


def moves(season: Season, most: int | None = None) -> list[Move]:
    """The newest come first."""
    made = season.trades.filter(status__in=PUBLIC).prefetch_related("gives", "gets")
    won = Claim.objects.filter(stable__season=season, status=Claim.Status.WON)
    trades = list(made.select_related("offered_by", "offered_to").order_by("-at")[:most])
    claims = won.select_related("eater", "release", "by").order_by("-at")[:most]
    seats = seats_filled(season) if trades else Counter()
    both: list[Trade | Claim] = [*trades, *claims]
    listed, moved_since = [], set[int]()
    for each in sorted(both, key=lambda each: each.at, reverse=True)[:most]:
        if isinstance(each, Claim):
            listed.append(Move(each.at, claim=each))
            moved_since |= {each.eater_id, each.release_id}
        else:
            why = _why_it_stands(each, moved_since, seats)
            listed.append(Move(each.at, trade=each, why_it_stands=why))
            if each.status == Trade.Status.ACCEPTED:
                moved_since |= {eater.pk for eater in each.eaters}
    return listed


def _why_it_stands(trade: Trade, moved_since: set[int], seats: Counter[int]) -> str:
    if trade.status == Trade.Status.REVERSED:
        return "That trade has been reversed already."
    if not trade.season.under_way:
        return "The season is over, so the trade stands."
    if sum(seats[eater.pk] for eater in trade.eaters) > trade.seats_before:
        return "One of its eaters has played since, so the trade stands."
    if any(eater.pk in moved_since for eater in trade.eaters):
        return "One of its eaters has moved again, so the trade stands."
    return ""
