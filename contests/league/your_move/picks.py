"""The contests that one person could still pick in, and when picks next open."""

from collections.abc import Collection, Iterator

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from charts.queries import compiled
from contests.league.your_move.reminder import Deadline, Need, Reminder
from contests.league.your_move.seasons import BETWEEN_VISITS, Date, SeasonForUser
from contests.models import Entry, Stage
from contests.seasons.picks.models import Pick
from roster.models import User


def pick_reminders(user: User, seasons: list[SeasonForUser]) -> Iterator[Reminder]:
    locked = [(s, date) for s in seasons for date in s.calendar if date.stage == Stage.LOCKED]
    opening = [(s, date) for s in seasons if (date := _opening_soon(s))]
    if not (locked or opening):
        return
    backed = dict(_backed(user.pk, [d.pk for s in seasons for d in s.calendar]))
    unpicked = [(each, date) for each, date in locked if date.pk not in backed]
    fields = _fields([date.pk for _, date in unpicked])
    for each, date in unpicked:
        used = {backed.get(other.pk) for other in each.calendar if other.stage != Stage.VOID}
        if any(pk == date.pk and eater not in used for pk, eater in fields):
            text = f"Picks are open for {date.name}, until the first card."
            url = f"{reverse('contest', args=[date.pk])}#picks"
            yield Reminder(each.league, text, "Pick a winner", url, date.start())
    for each, date in opening:
        if any(other.pk in backed for other in each.calendar):
            text, url = f"Picks for {date.name} are coming up.", reverse("contest", args=[date.pk])
            opens = Deadline.of("They open", date.due_at)
            yield Reminder(each.league, text, "See the contest", url, opens, Need.NONE)


def _opening_soon(each: SeasonForUser) -> Date | None:
    """Picks may be open for a day or less, so those who make them are told when to come back."""
    now = timezone.now()
    ahead = next((date for date in each.calendar if date.stage == Stage.SCHEDULED), None)
    opens = ahead and ahead.entries_close_at and ahead.due_at
    return ahead if opens and now < opens < now + BETWEEN_VISITS else None


@compiled
def _backed(user: int, fixtures: Collection[int]) -> QuerySet[Pick, tuple[int, int]]:
    picks = Pick.objects.filter(user=user, fixture__in=fixtures)
    return picks.values_list("fixture", "entry__eater")


@compiled
def _fields(contests: Collection[int]) -> QuerySet[Entry, tuple[int, int]]:
    seats = Entry.objects.filter(contest__in=contests, contest__on_paper_at=None)
    return seats.values_list("contest", "eater")
