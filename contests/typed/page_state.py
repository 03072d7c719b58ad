"""The result form's values: how they open, and how a paste or another host's save joins them."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from django.http import QueryDict
from django.utils import timezone

from charts.names import fold
from contests.models import Contest, Entry
from contests.typed.display import by_place, eat_off_winners
from contests.typed.rows import Row, put_rows, row_of, sent_rows


@dataclass(frozen=True)
class Shown:
    details: dict[str, list[str]]
    rows: list[Row]


def _as_stored(contest: Contest, stored: Sequence[Entry]) -> Shown:
    began = contest.on_paper_at and timezone.localtime(contest.on_paper_at, contest.league.zone)
    day = began.date() if began else min(contest.date, contest.league.today())
    details = {
        "name": [contest.name],
        "date": ["" if contest.year_only else day.isoformat()],
        "time": [f"{began:%H:%M}" if began else ""],
        "eat_off": [entry.eater.key for entry in eat_off_winners(stored)],
    }
    return Shown(details, [row_of(entry) for entry in by_place(stored)])


def opening(contest: Contest, stored: Sequence[Entry]) -> QueryDict:
    shown, values = _as_stored(contest, stored), QueryDict(mutable=True)
    for name, each in shown.details.items():
        values.setlist(name, each)
    put_rows(values, shown.rows)
    values["by_minute"] = "on" if any(row.has_sheet for row in shown.rows) else ""
    values["seen"] = msgspec.json.encode(shown).decode() if contest.is_typed else ""
    return values


def catch_up(values: QueryDict, contest: Contest, stored: Sequence[Entry]) -> bool:
    """If someone has saved since the page was opened, take whatever this host left as it was.

    So two hosts who correct different lines do not undo each other. Says whether anyone had.
    """
    if not contest.is_typed:
        return False
    now = _as_stored(contest, stored)
    try:
        seen = msgspec.json.decode(values.get("seen", ""), type=Shown)
    except msgspec.DecodeError:  # The page was opened before there was any result.
        seen = Shown({}, [])
    if seen == now:
        return False
    for name, each in now.details.items():
        if values.getlist(name) == seen.details.get(name):
            values.setlist(name, each)
    was, saved = ({fold(row.eater): row for row in each.rows} for each in (seen, now))
    rows = [(fold(row.eater), row) for row in sent_rows(values)]
    merged = [saved.get(key) if row == was.get(key) else row for key, row in rows]
    merged += [row for key, row in saved.items() if key not in was and key not in dict(rows)]
    put_rows(values, [row for row in merged if row])
    if any(row.has_sheet for row in now.rows):
        values["by_minute"] = "on"
    values["seen"] = msgspec.json.encode(now).decode()
    return True


def with_pasted(rows: Sequence[Row], pasted: Sequence[Row]) -> list[Row]:
    """A pasted result takes its eater's line, or else a new one."""
    merged, lines = list(rows), {fold(row.eater): at for at, row in enumerate(rows) if row.eater}
    for row in pasted:
        if (at := lines.pop(fold(row.eater), None)) is None:
            merged.append(row)
        elif row.has_result:
            merged[at] = row
    return merged
