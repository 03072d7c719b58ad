"""Reads the starter box's CSV files from `contents/`."""

import csv
from collections import defaultdict
from importlib.resources import files


def read_table(name: str) -> list[dict[str, str]]:
    path = files("charts.starter") / "contents" / f"{name}.csv"
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def read_charts(name: str) -> dict[str, list[dict[str, str]]]:
    """A file of several charts, divided by its `name` column."""
    charts = defaultdict(list)
    for row in read_table(name):
        charts[row["name"]].append(row)
    return dict(charts)
