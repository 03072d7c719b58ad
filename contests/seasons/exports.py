"""A league's results as CSV."""

from charts.pieces.amount import format_amount
from charts.sheets.writing import Rows
from contests.models import Entry
from contests.models.contest import ContestQuerySet

RESULTS = "contest_id,contest,date,food,unit,minutes,place,eater,total,status,season,points,stable"
_CONTESTS_AT_A_TIME = 200


def result_rows(contests: ContestQuerySet) -> Rows:
    yield RESULTS.split(",")
    ids = list(contests.finished().values_list("pk", flat=True))
    for start in range(0, len(ids), _CONTESTS_AT_A_TIME):
        entries = (
            Entry.objects.filter(contest__in=ids[start : start + _CONTESTS_AT_A_TIME])
            .order_by("contest__ended_at", "contest", "place", "seat")
            .values_list(
                "contest",
                *(f"contest__{name}" for name in ("name", "date", "food_name", "unit", "minutes")),
                *("place", "name", "total", "status"),
            )
        )
        for *about, total, status in entries:
            yield [*about, format_amount(total), status, "", "", ""]
