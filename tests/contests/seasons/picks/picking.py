"""Short ways to make and read picks."""

from contests.seasons.models import fixture_of
from contests.seasons.picks.models import Pick
from tests import cast


def lock(season, number):
    return fixture_of(cast.lock(cast.contests_of(season)[number]))


def shared_seats(one, other):
    """Where the same eater sits in two contests."""
    seats = {entry.eater_id: entry.seat for entry in other.contest.field}
    return next((e.seat, seats[e.eater_id]) for e in one.contest.field if e.eater_id in seats)


def post(client, fixture, **data):
    return client.post(f"/contests/{fixture.pk}/pick/", data, headers=cast.HTMX)


def panel(client, fixture):
    return cast.body(client.get(f"/contests/{fixture.pk}/picks/", headers=cast.HTMX))


def picked():
    return list(Pick.objects.order_by("pk").values_list("fixture", "entry__seat"))


def price(fixture, *chances):
    fixture.contest.odds.filter(drawn=0).update(chances=[*chances, *[0] * (10 - len(chances))])


def finish(fixture, *winners):
    """Play it out, and then put these seats first."""
    cast.step(fixture.contest, "end")
    fixture.contest.entries.update(place=len(winners) + 1)
    fixture.contest.entries.filter(seat__in=winners).update(place=1)
