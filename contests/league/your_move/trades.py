"""Offers to answer, and the answers to one's own. An answer is told until a contest starts."""

from collections.abc import Collection, Iterator

from django.db.models import QuerySet

from charts.queries import compiled
from contests.league.your_move.reminder import Deadline, Need, Reminder
from contests.league.your_move.seasons import SeasonForUser
from contests.seasons.stables.models import Trade
from roster.models import User

_ANSWERS = (Trade.Status.ACCEPTED, Trade.Status.DECLINED, Trade.Status.REVERSED)


def trade_reminders(user: User, playing: list[SeasonForUser]) -> Iterator[Reminder]:
    latest = _trades([each.season.pk for each in playing])
    for each in playing:
        own = [trade for trade in latest if _is_told(user, each, trade)]
        if offers := [trade for trade in own if trade.status == Trade.Status.OFFERED]:
            yield _offers(each, offers)
        elif own and each.is_news(own[0].at):
            text, url = _answer(each, own[0]), each.url("market")
            yield Reminder(each.league, text, "See the market", url, need=Need.NONE)


@compiled
def _trades(seasons: Collection[int]) -> QuerySet[Trade]:
    told = [Trade.Status.OFFERED, *_ANSWERS]
    return Trade.objects.filter(season__in=seasons, status__in=told).order_by("-at")


def _is_told(user: User, each: SeasonForUser, trade: Trade) -> bool:
    """An offer and its answer are the secret of two people, even if a stable changes hands."""
    if not each.mine or trade.season_id != each.season.pk:
        return False
    if trade.status == Trade.Status.OFFERED:
        return trade.offered_to_id == user.pk
    if trade.status == Trade.Status.REVERSED:
        return each.mine.pk in (trade.proposer_id, trade.receiver_id)
    return trade.offered_by_id == user.pk and trade.offered_to_id is not None


def _other_side(each: SeasonForUser, trade: Trade) -> str:
    sides = (trade.proposer_id, trade.receiver_id)
    return next(s.name for s in each.stables if s.pk in sides and s != each.mine)


def _offers(each: SeasonForUser, offers: list[Trade]) -> Reminder:
    text = f"{_other_side(each, offers[0])} has offered you a trade."
    if len(offers) > 1:
        text = f"You have {len(offers)} offers of a trade."
    return Reminder(each.league, text, "Answer", each.url("market", "#offers"), _trading_ends(each))


def _trading_ends(each: SeasonForUser) -> Deadline | None:
    if each.window.why_no_trades:
        return None
    last = each.window.deadline.pk
    closing = next(date for date in each.open_dates if date.pk == last).closing("")
    return closing and Deadline("Trading ends by", closing.at)


def _answer(each: SeasonForUser, trade: Trade) -> str:
    if trade.status == Trade.Status.REVERSED:
        return f"A host reversed your trade with {_other_side(each, trade)}."
    return f"{_other_side(each, trade)} {trade.status} your offer."
