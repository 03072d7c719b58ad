"""What a correction changes, in words, and the result that it replaces."""

from collections.abc import Iterator, Sequence

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import timezone
from django.utils.formats import date_format

from charts.pieces.amount import format_short, format_signed
from contests.commentary.words import counted
from contests.engine.line import Status
from contests.models import Contest, Entry
from contests.typed.display import by_place
from contests.typed.submission import Submission

NO_CHANGE = "Nothing here differs from the result that is saved."
_MOST_MOVES_NAMED = 4


def changes(contest: Contest, stored: Sequence[Entry], new: Submission) -> list[str]:
    return [*_of_details(contest, new), *_of_entries(stored, new.entries)]


def _of_details(contest: Contest, new: Submission) -> Iterator[str]:
    if new.name != contest.name:
        yield f"The name: {contest.name} → {new.name}."
    if (new.day, new.year_only) != (contest.date, contest.year_only):
        yield f"The date: {contest.date_text} → {date_format(new.day)}."
    if new.began != contest.on_paper_at:
        was, now = (
            date_format(timezone.localtime(at, contest.league.zone), "g:i a T") if at else "unknown"
            for at in (contest.on_paper_at, new.began)
        )
        yield f"When play began: {was} → {now}."


def _of_entries(stored: Sequence[Entry], entries: Sequence[Entry]) -> Iterator[str]:
    """What the host changed comes first, so that the places that follow from it do not bury it."""
    before = {entry.eater_id: entry for entry in by_place(stored)}
    moved = []
    for entry in by_place(entries):
        if not (old := before.pop(entry.eater_id, None)):
            yield f"{entry.name} is added: {_result(entry)}."
        elif (old.total, old.status) != (entry.total, entry.status):
            yield _new_result(old, entry)
        else:
            if _sheet(old) != _sheet(entry):
                was, now = _sheet(old) or "none", _sheet(entry) or "none"
                yield f"{entry.name}’s minutes: {was} → {now}."
            if old.place != entry.place:
                moved.append((old, entry))
    for old in before.values():
        yield f"{old.name} is taken out: was {_result(old)}."
    yield from _of_places(moved)


def _of_places(moved: Sequence[tuple[Entry, Entry]]) -> Iterator[str]:
    """If many move, only those who gain or lose the win are named."""
    is_few = len(moved) <= _MOST_MOVES_NAMED
    named = [(old, new) for old, new in moved if is_few or 1 in {old.place, new.place}]
    yield from (_new_result(old, new) for old, new in named)
    if rest := len(moved) - len(named):
        yield f"The place changes for {counted(rest, 'other eater')}."


def _new_result(old: Entry, new: Entry) -> str:
    return f"{new.name}: {_result(old)} → {_result(new)}."


def _result(entry: Entry) -> str:
    place = ordinal(entry.place) if entry.place else "disqualified"
    return f"{place} with {entry.total_text}{', withdrew' * (entry.status == Status.WITHDREW)}"


def _sheet(entry: Entry) -> str:
    extras = {"PUSH": entry.push, "ADJ": entry.adjustment}
    said = [f"{label} {format_signed(n)}" for label, n in extras.items() if n is not None]
    return ", ".join([*map(format_short, entry.amounts or []), *said])


def kept_copy(stored: Sequence[Entry]) -> list[dict[str, object]]:
    """All that was typed, in a form that outlives a renamed or deleted eater."""
    return [
        {
            "place": entry.place,
            "name": entry.name,
            "total": entry.total_text,
            "status": entry.status,
            "sheet": _sheet(entry),
        }
        for entry in by_place(stored)
    ]
