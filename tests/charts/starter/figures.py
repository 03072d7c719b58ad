"""The table in docs/starter-box.md: `python -m tests.charts.starter.figures`."""

import sys
from statistics import median, stdev

from charts.pieces.amount import format_short
from charts.starter.box import FOODS
from tests.charts.starter.trials import expected_totals, record_rate, suggested_fields


def row(food):
    trial = suggested_fields(food, fields=10, contests=1000)
    places = (median(shares[place] for shares in trial.shares) for place in (1, 4, 9))
    return [
        food.chart.name,
        f"{format_short(food.record)} {food.chart.unit} in {food.chart.minutes}",
        str(len(expected_totals(food))),
        f"{stdev(trial.forms):.1%}",
        f"{record_rate(food, contests=1000):.1%}",
        f"{min(trial.favourite_wins):.0%}–{max(trial.favourite_wins):.0%}",
        " / ".join(f"{share:.2f}" for share in places),
        f"{trial.pushed / trial.eaten:.1%}",
        f"{trial.unfinished:.1%}",
    ]


if __name__ == "__main__":
    sys.stdout.writelines(f"| {' | '.join(row(food))} |\n" for food in FOODS)
