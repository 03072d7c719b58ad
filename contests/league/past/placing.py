"""Gives each of a file's results its eater and its place."""

from collections.abc import Iterable, Iterator, Mapping

from django.contrib.humanize.templatetags.humanize import ordinal

from charts.pieces.faults import Fault, Faults
from charts.sheets.notes import Notes
from contests.league.past.pieces import PastContest, PastResult
from contests.typed.lines import LARGEST_TYPED_FIELD, TypedLine, places

_SPLIT_THEM = "If these are two contests, choose a column that parts them, such as a division."


def place_all(contests: Iterable[PastContest], keys: Mapping[str, str], notes: Notes) -> None:
    """`keys` has the eater's key for each name as it is written."""
    faults = Faults()
    for contest in contests:
        faults += _seat(contest, keys, notes)
        if (size := len(contest.results)) > LARGEST_TYPED_FIELD:
            message = f"{contest} has {size:,} eaters, and the limit is {LARGEST_TYPED_FIELD}."
            faults.append(Fault(f"{message} {_SPLIT_THEM}", contest.row))
        else:
            faults += _place(contest, notes)
    faults.raise_any()


def _seat(contest: PastContest, keys: Mapping[str, str], notes: Notes) -> Iterator[Fault]:
    """Drops any result that only repeats another."""
    seated: dict[str, PastResult] = {}
    for result in contest.results:
        result.key = keys[result.name_now]
        if (first := seated.setdefault(result.key, result)) is result:
            continue
        if (first.total, first.status) == (result.total, result.status):
            repeat = f"{result.name}, as in row {first.row}"
            notes.row("Left out, as a repeat of another row", result.row, repeat)
        else:
            message = f"{first.name} is in {contest} on row {first.row} too, with another total."
            yield Fault(f"{message} {_SPLIT_THEM}", result.row)
    contest.results = list(seated.values())


def _place(contest: PastContest, notes: Notes) -> Iterator[Fault]:
    """A file may count ties and the disqualified in its own way, but no eater may move up.

    That would make a winner of the runner-up when the real winner's row is missing.
    """
    results = contest.results
    lines = [TypedLine(0, each.total, each.status, each.claimed_place) for each in results]
    for result, place in zip(results, places(lines), strict=True):
        result.place = place
    for result in results:
        if (claimed := result.claimed_place) is None or claimed == result.place:
            continue
        as_good = sum(not other.place or other.total >= result.total for other in results)
        if result.place and claimed > as_good:
            message = (
                f"{result.name} is placed {ordinal(claimed)}, but the totals in {contest} give "
                f"{ordinal(result.place)}. Add the missing rows or totals, or leave out the "
                "column of places."
            )
            yield Fault(message, result.row)
            return
        detail = f"{result.name}, {result.place or 'none'} and not {claimed}"
        notes.row("Places follow from the totals", result.row, detail)
