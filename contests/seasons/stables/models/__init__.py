from contests.seasons.stables.models.condition import ConditionNews
from contests.seasons.stables.models.draft import USUAL_STABLE, Draft, Queue, Signing
from contests.seasons.stables.models.market import Claim, Trade
from contests.seasons.stables.models.stable import (
    Colour,
    Holding,
    LeagueStable,
    SecretEntry,
    Stable,
    StableSeat,
)

__all__ = [
    "USUAL_STABLE",
    "Claim",
    "Colour",
    "ConditionNews",
    "Draft",
    "Holding",
    "LeagueStable",
    "Queue",
    "SecretEntry",
    "Signing",
    "Stable",
    "StableSeat",
    "Trade",
]
