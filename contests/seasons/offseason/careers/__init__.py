"""How eaters improve, fade, retire and are replaced. docs/off-season-model.md gives the method.

Plain Python, with no database. All chance comes from the `rng` that the caller passes.
"""

from contests.seasons.offseason.careers.card import Card, top_ten_level
from contests.seasons.offseason.careers.career import Career, first_career
from contests.seasons.offseason.careers.identities import name_forms
from contests.seasons.offseason.careers.level import Level
from contests.seasons.offseason.careers.outcome import Aged, Outcome, off_season
from contests.seasons.offseason.careers.rookies import Rookie
from contests.seasons.offseason.careers.stories import Story

__all__ = [
    "Aged",
    "Card",
    "Career",
    "Level",
    "Outcome",
    "Rookie",
    "Story",
    "first_career",
    "name_forms",
    "off_season",
    "top_ten_level",
]
