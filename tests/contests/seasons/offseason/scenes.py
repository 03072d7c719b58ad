"""Short seasons, and what the off-seasons between them did."""

from contests.seasons.models import OffSeason
from tests import cast


def made(league, name, **options):
    return cast.season(league, ["Hot Dogs"], name=name, **options)


def played(league, name, **options):
    season = made(league, name, **options)
    cast.simulate(season)
    return season


def held_after():
    return list(OffSeason.objects.order_by("pk").values_list("season__name", flat=True))


def cards(league):
    return {eater.pk: eater.values() for eater in league.eaters.all()}


def make_ancient(eaters):
    """So far past their peak that half of them retire each year."""
    eaters.update(age=70, career={"peak": 30})
