"""Who runs each seated eater's stable, and how the eater came to it."""

from collections import defaultdict
from operator import itemgetter
from typing import NamedTuple

from contests.league.briefing import queries
from contests.league.briefing.form import Facts
from contests.league.briefing.recent import Recent
from contests.seasons.models import Fixture
from contests.seasons.stables.models import Claim, Trade


class _Stable(NamedTuple):
    name: str
    manager: str | None
    starts_each: int | None
    has_claimed: bool
    has_accepted_trade: bool


class Stables:
    def __init__(self, fixture: Fixture, recent: Recent) -> None:
        self.fixture, self.recent = fixture, recent
        field, here = fixture.contest.field, recent.seats[fixture.pk]
        self._seated = {entry: pk for entry in field if (pk := here[entry.eater_id].stable)}
        rows = queries.rows(queries.STABLES, season=fixture.season_id)
        self._rows = {row[0]: _Stable(*row[1:]) for row in rows}
        self.names = {pk: row.name for pk, row in self._rows.items()}
        self.seats: dict[int, list[int]] = defaultdict(list)
        for entry, stable in self._seated.items():
            self.names[stable] = entry.stable  # As on the shirt, if it was renamed after the lock.
            self.seats[stable].append(entry.seat)

    def facts(self) -> Facts:
        recent, moves, facts = self.recent, self._latest_moves(), {}
        for entry, stable in self._seated.items():
            _, manager, starts_each, *_ = self._rows[stable]
            seats = (recent.seats[each.pk].get(entry.eater_id) for each in recent.in_season)
            starts = 1 + sum(bool(seat and seat.stable) for seat in seats)
            facts[entry.eater_id] = {
                "manager": manager or "",
                "is_last_start": not self.fixture.is_final and 1 < starts == starts_each,
                **moves.get((entry.eater_id, stable), {}),
            }
        return facts

    def _latest_moves(self) -> dict[tuple[int, int], dict[str, object]]:
        """By the eater and the stable that they joined. Most seasons need no query for it."""
        moves: list[tuple[object, int, int, dict[str, object]]] = []
        if any(row.has_claimed for row in self._rows.values()):
            won = Claim.objects.filter(stable__in=self._rows, status=Claim.Status.WON)
            for at, eater, stable, name in won.values_list(
                "at", "eater", "stable", "release__name"
            ):
                moves.append((at, eater, stable, {"claimed_for": name}))
        if any(row.has_accepted_trade for row in self._rows.values()):
            made = Trade.objects.filter(receiver__in=self._rows, status=Trade.Status.ACCEPTED)
            for trade in made.prefetch_related("gives", "gets"):
                one = (trade.proposer_id, trade.gives.all())
                other = (trade.receiver_id, trade.gets.all())
                for (seller, sold), (buyer, paid) in ((one, other), (other, one)):
                    names = sorted(eater.name for eater in paid)
                    deal = {"traded_from": self.names[seller], "traded_for": names}
                    moves += [(trade.at, eater.pk, buyer, dict(deal)) for eater in sold if names]
        moves.sort(key=itemgetter(0))
        return {(eater, stable): move for _, eater, stable, move in moves}
