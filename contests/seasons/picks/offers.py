"""The field as one person may back it."""

from dataclasses import dataclass

from contests.seasons.models import Fixture
from contests.seasons.picks.backing import used_elsewhere
from contests.seasons.picks.models import Pick
from contests.seasons.picks.prices import chances_at_lock, pays
from contests.table.chances import percent
from roster.models import User


@dataclass(frozen=True, slots=True)
class Offer:
    seat: str
    name: str
    chance: str
    pays: str
    used_in: str
    is_mine: bool


def offers(fixture: Fixture, user: User) -> list[Offer]:
    """The favourite first."""
    chances, used = chances_at_lock(fixture.contest), used_elsewhere(fixture, user)
    mine = Pick.objects.filter(fixture=fixture, user=user).values_list("entry", flat=True).first()
    return [
        Offer(
            str(entry.seat),
            entry.name,
            percent(chances[entry.seat]),
            str(pays(chances[entry.seat])),
            used.get(entry.eater_id, ""),
            entry.pk == mine,
        )
        for entry in sorted(fixture.contest.field, key=lambda entry: -chances[entry.seat])
    ]
