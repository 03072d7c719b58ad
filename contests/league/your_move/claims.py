"""A retired eater to replace, and what came of one's claims."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from django.db.models import F, QuerySet

from charts.queries import compiled
from contests.league.your_move.reminder import Need, Reminder
from contests.league.your_move.seasons import SeasonForUser, by_stable
from contests.seasons.stables.models import Claim, Holding
from roster.models import User


def claim_reminders(user: User, playing: list[SeasonForUser]) -> Iterator[Reminder]:
    if not (mine := by_stable(playing)):
        return
    claims = _claims(mine, user.pk)
    yield from _retirements(mine, claims)
    for pk, each in mine.items():
        own = [claim for claim in claims if claim.stable_id == pk]
        news = [claim for claim in own if each.is_news(claim.at, despite=claim.fixture_id)]
        if news and all(claim.status != Claim.Status.WAITING for claim in own):
            won = " and ".join(claim.who for claim in news if claim.status == Claim.Status.WON)
            text = f"You claimed and signed {won}." if won else "Your claims signed nobody."
            url = each.url("market", "#claims")
            yield Reminder(each.league, text, "See your claims", url, need=Need.NONE)


def _retirements(mine: dict[int, SeasonForUser], claims: Sequence[Claim]) -> Iterator[Reminder]:
    leaving = {(c.stable_id, c.release_id) for c in claims if c.status == Claim.Status.WAITING}
    for pk, eater, name in _retired(mine):
        each = mine[pk]
        if each.mine and (pk, eater) not in leaving and not each.window.why_no_claims:
            text, url = f"{name} has retired from {each.mine.name}.", each.url("market", "#claims")
            closing = each.open_dates[0].closing("Claims close")
            yield Reminder(each.league, text, "Claim another", url, closing)


@compiled
def _claims(stables: Collection[int], user: int) -> QuerySet[Any]:
    return Claim.objects.filter(stable__in=stables, by=user).annotate(who=F("eater__name"))


@compiled
def _retired(stables: Collection[int]) -> QuerySet[Holding, tuple[int, int, str]]:
    retired = Holding.objects.filter(stable__in=stables, eater__retired=True)
    return retired.values_list("stable", "eater", "eater__name")
