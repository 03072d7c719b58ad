"""When the market is open, and to whom."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from charts.pieces.faults import RuleError
from charts.queries import compiled
from contests.models import Stage
from contests.seasons.models import Fixture, Season
from contests.seasons.stables.models import Draft, Stable
from roster.models import User


class Coming(NamedTuple):
    """A contest that stables can still enter."""

    pk: int
    name: str
    food_id: int


class Window:
    """How far a season has got, and so whether its stables can still trade and claim."""

    def __init__(
        self, season: Season, rows: Sequence[tuple[str, int, str, int]] | None = None
    ) -> None:
        """`rows` spares the query: the stage, id, name and food of each contest but the final."""
        self.draft = season.draft
        if rows is None:
            rows = _calendar(season.pk)
        self.ahead = [Coming(*row[1:]) for row in rows if row[0] == Stage.SCHEDULED]
        self.locked = len(rows) - len(self.ahead)

    @property
    def why_no_claims(self) -> str:
        if self.draft.phase != Draft.Phase.DONE:
            return "The market opens when the draft is done."
        return "" if self.ahead else "The market has closed for this season."

    @property
    def why_no_trades(self) -> str:
        if not self.draft.trade_deadline:
            return "This season is played without trades."
        if self.locked >= self.draft.trade_deadline:
            return "The trade deadline has passed."
        return self.why_no_claims

    @property
    def deadline(self) -> Coming:
        """While trading is open, the contest whose lock will end it."""
        return self.ahead[: self.draft.trade_deadline - self.locked][-1]


@compiled
def _calendar(season: int) -> QuerySet[Fixture, tuple[str, int, str, int]]:
    fixtures = Fixture.objects.filter(season=season).regular().in_order()
    return fixtures.values_list("contest__stage", "pk", "contest__name", "contest__food")


def stable_run_by(season: Season, user: User) -> Stable:
    """Ask this inside the write, since a stable can change hands after a request is let in."""
    if stable := season.stables.filter(manager__user=user).first():
        return stable
    raise RuleError("You run no stable in this season.")
