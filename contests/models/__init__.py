from contests.models.chart_set import ChartSet
from contests.models.contest import Contest, Source, Stage
from contests.models.correction import Correction
from contests.models.draw import Draw
from contests.models.entry import Entry
from contests.models.odds import Odds
from contests.models.table_action import TableAction

__all__ = [
    "ChartSet",
    "Contest",
    "Correction",
    "Draw",
    "Entry",
    "Odds",
    "Source",
    "Stage",
    "TableAction",
]
