"""The market's pages."""

from contests.seasons.stables.market.views.claiming import claims
from contests.seasons.stables.market.views.overview import market
from contests.seasons.stables.market.views.trading import answer, offer

__all__ = ["answer", "claims", "market", "offer"]
