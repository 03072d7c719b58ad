"""Secret entries that are missing, or have lapsed."""

from collections.abc import Iterator

from django.utils import timezone

from contests.league.your_move.reminder import Reminder
from contests.league.your_move.seasons import BETWEEN_VISITS, Date, SeasonForUser, by_stable
from contests.seasons.stables.entries import why_lapsed
from contests.seasons.stables.models import Stable


def entry_reminders(playing: list[SeasonForUser]) -> Iterator[Reminder]:
    stables = by_stable([each for each in playing if each.open_dates])
    entries = why_lapsed(stables) if stables else {}
    for each in stables.values():
        assert each.mine
        yield from _lapsed(each, each.mine, entries.get(each.mine.pk, {}))
        yield from _missing(each, each.mine, entries.get(each.mine.pk, {}))


def _lapsed(each: SeasonForUser, mine: Stable, entries: dict[int, str]) -> Iterator[Reminder]:
    if gone := [date for date in each.open_dates if entries.get(date.pk)]:
        text = f"Your entry for {gone[0].name} has lapsed. {entries[gone[0].pk]}"
        if others := len(gone) - 1:
            text += f" {others} more {'has' if others == 1 else 'have'} lapsed too."
        url = _row(mine, gone[0])
        yield Reminder(each.league, text, "Choose again", url, gone[0].closing("Entries close"))


def _missing(each: SeasonForUser, mine: Stable, entries: dict[int, str]) -> Iterator[Reminder]:
    """The next contest, and any other that closes before a weekly visitor is back."""
    first, *later = each.open_dates
    back_by = timezone.now() + BETWEEN_VISITS
    soon = [d for d in later if (at := d.entries_close_at or d.starts_at) and at < back_by]
    if missing := [date for date in [first, *soon] if date.pk not in entries]:
        others = f", or for {len(missing) - 1} more this week" if missing[1:] else ""
        text = f"{mine.name} has no entry yet for {missing[0].name}{others}."
        url, closing = _row(mine, missing[0]), missing[0].closing("Entries close")
        yield Reminder(each.league, text, "Enter an eater", url, closing)


def _row(mine: Stable, date: Date) -> str:
    """The contest's row in the planner, which late in a season is far below its top."""
    return f"{mine.get_absolute_url()}#entry-{date.pk}"
