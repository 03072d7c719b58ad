"""Settling the claims on free eaters, all together, as a contest locks."""

from collections import defaultdict, deque
from collections.abc import Iterable

from django.utils import timezone

from contests.seasons.models import Fixture, Season
from contests.seasons.stables.market.autopilot import replacement
from contests.seasons.stables.market.lapsing import lapse, lapse_offers_for, open_offers
from contests.seasons.stables.market.window import Window
from contests.seasons.stables.models import Claim, Holding, SecretEntry, Stable
from contests.seasons.stables.outlook import Outlook
from contests.seasons.stables.table import stable_standings


def claim_order(season: Season, stables: Iterable[Stable]) -> list[Stable]:
    """Worst first. Of two that are level, the one that came later in the draft goes first."""
    places = {row.key: row.place for row in stable_standings(season).rows}
    return sorted(stables, key=lambda stable: (places[stable.pk], stable.order), reverse=True)


def settle_claims(fixture: Fixture) -> None:
    """Called inside the write that locks a contest, before the stables' eaters are seated.

    Each stable in turn gets its first claim that can still be met, and so on round again.
    """
    season = fixture.season
    offers = open_offers(season)
    if offers.exists() and Window(season).locked + 1 >= season.draft.trade_deadline:
        lapse(offers, "The trade deadline has passed.")
    if not (lists := _lists(season)):
        return
    settlement = _Settlement(fixture)
    turns = deque(claim_order(season, settlement.stables.values()))
    while turns:
        stable = turns.popleft()
        claims = lists[stable.pk]
        while claims:
            if settlement.settle(claims.popleft()):
                turns.append(stable)
                break


def _lists(season: Season) -> dict[int, deque[Claim]]:
    """Each stable's claims in order. Autopilot's name a retired eater, and as yet no other."""
    lists = defaultdict[int, deque[Claim]](deque)
    waiting = Claim.objects.filter(stable__season=season, status=Claim.Status.WAITING)
    for claim in waiting.select_related("eater", "release"):
        lists[claim.stable_id].append(claim)
    retired = season.holdings.filter(stable__manager=None, eater__retired=True)
    for holding in retired.select_related("eater"):
        claim = Claim(stable_id=holding.stable_id, release=holding.eater, enter=False)
        lists[holding.stable_id].append(claim)
    return lists


class _Settlement:
    def __init__(self, fixture: Fixture) -> None:
        self.fixture, self.season = fixture, fixture.season
        self.outlook = Outlook(self.season)
        self.stables = self.season.stables.in_bulk()
        self.free = self.outlook.undrafted()
        """Whoever is released now is left out, so that every manager gets a chance at them."""
        self.entered: set[int] = set()
        """The stables that have entered a claimed eater."""

    def settle(self, claim: Claim) -> bool:
        """Say whether it was won."""
        if not claim.pk:
            if not (best := replacement(self.outlook, claim.stable_id, self.free)):
                return False
            claim.eater = self.outlook.eaters[best]
        if why := self._obstacle(claim):
            claim.status, claim.outcome = Claim.Status.LOST, why
        else:
            self._sign(claim)
            claim.status, claim.outcome = Claim.Status.WON, self._enter(claim)
        claim.fixture, claim.at = self.fixture, timezone.now()
        claim.save()
        return not why

    def _obstacle(self, claim: Claim) -> str:
        owners, name = self.outlook.owners, claim.eater.name
        if (owner := owners.get(claim.eater_id)) == claim.stable_id:
            return f"An earlier claim of yours had signed {name}."
        if owners.get(claim.release_id) != claim.stable_id:
            return f"{claim.release.name} had already left your stable."
        if owner:
            return f"{self.stables[owner].name} had an earlier turn, and signed {name}."
        if claim.eater_id not in self.free:
            return f"{name} {'has retired' if claim.eater.retired else 'was no longer free'}."
        return ""

    def _sign(self, claim: Claim) -> None:
        self.season.holdings.filter(eater=claim.release).delete()
        Holding.objects.create(season=self.season, stable_id=claim.stable_id, eater=claim.eater)
        del self.outlook.owners[claim.release_id]
        self.outlook.owners[claim.eater_id] = claim.stable_id
        self.free.remove(claim.eater_id)
        lapse_offers_for(self.season, [claim.release])

    def _enter(self, claim: Claim) -> str:
        """Enter the eater if the claim asks for that and they can be, and say what was done."""
        contest, forecaster = self.fixture.contest, self.outlook.forecaster
        if not claim.enter:
            return "Signed."
        if claim.stable_id in self.entered:
            return f"Signed. An earlier claim of yours had your seat in {contest.name}."
        if not claim.eater.rating(forecaster.box.foods[contest.food_id]):
            return f"Signed, but has no rating for {contest.name}."
        if self.outlook.starts_used[claim.eater_id] >= self.season.draft.starts_each:
            return "Signed, but has no starts left."
        SecretEntry.objects.update_or_create(
            stable_id=claim.stable_id, fixture=self.fixture, defaults={"eater": claim.eater}
        )
        self.entered.add(claim.stable_id)
        return f"Signed, and entered in {contest.name}."
