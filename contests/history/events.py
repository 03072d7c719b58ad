"""What has been done before in an event that comes round each season."""

from django.db.models import F

from contests.history.results import PLAYED
from contests.models import Contest, Entry
from contests.seasons.models import Fixture

PAST_WINNERS = 6
_SHARING = 12
"""The most totals that are read in search of those who share a record."""


def past_winners(fixture: Fixture) -> list[Entry]:
    """The latest first. A league's finals are one event, whatever each is called."""
    winners = Entry.objects.results().filter(place=1, contest__league=fixture.season.league_id)
    if fixture.is_final:
        winners = winners.filter(contest__fixture__is_final=True)
    else:
        winners = winners.filter(contest__fixture__series=fixture.series)
    named = winners.select_related("contest").annotate(
        eater_name=F("eater__name"), season_name=F("contest__fixture__season__name")
    )
    return list(named.order_by("-contest__ended_at", "-contest", "seat")[:PAST_WINNERS])


def record_holders(contest: Contest) -> list[Entry]:
    """Who holds the record that this contest could break, each as they first reached it."""
    totals = Entry.objects.comparable_with(contest).annotate(eater_name=F("eater__name"))
    best = list(totals.order_by("-total", *PLAYED, "place", "seat")[:_SHARING])
    holders: dict[int, Entry] = {}
    for entry in best:
        if entry.total == best[0].total:
            holders.setdefault(entry.eater_id, entry)
    return list(holders.values())
