"""What the market is waiting for one manager to do, and what it has to tell them."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from contests.models import Contest
from contests.seasons.reminders import Reminder
from contests.seasons.stables.market.window import Window
from contests.seasons.stables.models import Claim, Stable, Trade

_ANSWERS = (Trade.Status.ACCEPTED, Trade.Status.DECLINED, Trade.Status.REVERSED)


def market_reminders(stable: Stable) -> Iterator[Reminder]:
    """News is told until a later contest starts."""
    season = stable.season
    if not (season.under_way and stable.manager):
        return
    url, user = reverse("market", args=[season.league.slug, season.pk]), stable.manager.user_id
    since = Contest.objects.filter(fixture__season=season, started_at__gt=OuterRef("at"))

    to_answer = Q(offered_to=user, status=Trade.Status.OFFERED)
    answered = Q(offered_by=user, offered_to__isnull=False, status__in=_ANSWERS)
    undone = Q(proposer=stable) | Q(receiver=stable), Q(status=Trade.Status.REVERSED)
    trades = season.trades.filter(to_answer | (answered | Q(*undone)) & ~Exists(since))
    latest = list(trades.select_related("proposer", "receiver").order_by("-at"))
    if offers := [trade for trade in latest if trade.status == Trade.Status.OFFERED]:
        text = f"{offers[0].proposer.name} has offered you a trade."
        if len(offers) > 1:
            text = f"You have {len(offers)} offers of a trade."
        yield Reminder(text, "Answer", url)
    elif latest:
        yield Reminder(_answer(latest[0], stable), "See the market", url)

    claims = stable.claims.filter(by=user).exclude(Exists(since.exclude(pk=OuterRef("fixture"))))
    news = list(claims.select_related("eater"))
    waiting = [claim.release_id for claim in news if claim.status == Claim.Status.WAITING]
    retired = stable.holdings.filter(eater__retired=True).exclude(eater__in=waiting)
    name = retired.values_list("eater__name", flat=True).first()
    if name and not Window(season).why_no_claims:
        yield Reminder(f"{name} has retired from {stable.name}.", "Claim another", f"{url}#claims")
    if news and not waiting:
        won = " and ".join(claim.eater.name for claim in news if claim.status == Claim.Status.WON)
        text = f"You claimed and signed {won}." if won else "Your claims signed nobody."
        yield Reminder(text, "See your claims", f"{url}#claims")


def _answer(trade: Trade, stable: Stable) -> str:
    other = trade.receiver if trade.proposer_id == stable.pk else trade.proposer
    if trade.status == Trade.Status.REVERSED:
        return f"A host reversed your trade with {other.name}."
    return f"{other.name} {trade.status} your offer."
