"""The points race as a chart."""

from collections.abc import Callable
from itertools import accumulate

from django.utils.safestring import SafeString

from charts.names import surnames
from contests.line_chart import Series, line_chart
from contests.seasons.standings import Standings

SHOWN = 8


def points_race(
    table: Standings, rounds: int, shorten: Callable[[list[str]], list[str]] = surnames
) -> SafeString:
    rows = table.rows[:SHOWN]
    series = []
    for index, (row, label) in enumerate(zip(rows, shorten([r.name for r in rows]), strict=True)):
        earned = [0.0] * (table.rounds + 1)
        for result in row.results:  # A stable can have two seats in the final.
            earned[result.round] += float(result.points)
        totals = accumulate(earned)
        style = f"seat-{index if row.colour is None else row.colour}{' bold' * (row.place == 1)}"
        series.append(Series(label, list(enumerate(totals)), style, row.points_text))
    every = 1 + rounds // 11
    ticks = [(n, str(n) if n and n % every == 0 else "") for n in range(max(rounds, 1) + 1)]
    return line_chart(series, title="Points after each contest", x_ticks=ticks)
