from contests.seasons.models.award import Award
from contests.seasons.models.champion import Champion
from contests.seasons.models.off_season import CardChange, OffSeason
from contests.seasons.models.season import Fixture, FixtureQuerySet, Season, fixture_of
from contests.seasons.models.simulation import Simulation

__all__ = [
    "Award",
    "CardChange",
    "Champion",
    "Fixture",
    "FixtureQuerySet",
    "OffSeason",
    "Season",
    "Simulation",
    "fixture_of",
]
