"""The contests that one person could still pick in."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef
from django.urls import reverse

from contests.league.your_move.reminder import Reminder
from contests.league.your_move.seasons import SeasonForUser
from contests.models import Entry, Stage
from contests.seasons.picks.models import Pick
from roster.models import User


def pick_reminders(user: User, seasons: list[SeasonForUser]) -> Iterator[Reminder]:
    locked = [(s, date) for s in seasons for date in s.calendar if date.stage == Stage.LOCKED]
    if not locked:
        return
    mine = Pick.objects.standing().filter(user=user)
    used = mine.filter(
        fixture__season=OuterRef("contest__fixture__season"), entry__eater=OuterRef("eater")
    )
    choices = Entry.objects.filter(
        ~Exists(mine.filter(fixture=OuterRef("contest"))),
        ~Exists(used),
        contest__in=[date.pk for _, date in locked],
    )
    unpicked = set(choices.values_list("contest", flat=True))
    for each, date in locked:
        if date.pk in unpicked:
            text = f"Picks are open for {date.name}, until the first card."
            url = f"{reverse('contest', args=[date.pk])}#picks"
            yield Reminder(each.league, text, "Pick a winner", url, date.start())
