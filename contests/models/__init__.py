from contests.models.chart_set import ChartSet
from contests.models.contest import Contest, Stage
from contests.models.draw import Draw
from contests.models.entry import Entry

__all__ = ["ChartSet", "Contest", "Draw", "Entry", "Stage"]
