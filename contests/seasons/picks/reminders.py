"""The contests that one person could still pick in."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef

from contests.models import Entry, Stage
from contests.seasons.models import Fixture
from contests.seasons.picks.models import Pick
from contests.seasons.reminders import Reminder
from roster.access import Can, LeagueRequest

_MOST = 3


def pickers_reminders(request: LeagueRequest) -> Iterator[Reminder]:
    if Can.TAKE_PART not in request.can:
        return
    mine = Pick.objects.standing().filter(user=request.user.pk)
    used = mine.filter(
        fixture__season=OuterRef("contest__fixture__season"), entry__eater=OuterRef("eater")
    )
    fixtures = Fixture.objects.filter(
        ~Exists(mine.filter(fixture=OuterRef("pk"))),
        Exists(Entry.objects.filter(~Exists(used), contest=OuterRef("pk"))),
        contest__league=request.league,
        contest__stage=Stage.LOCKED,
    )
    for fixture in fixtures.in_order()[:_MOST]:
        text = f"Picks are open for {fixture.contest.name}, until the first card."
        yield Reminder(text, "Pick a winner", f"{fixture.contest.get_absolute_url()}#picks")
