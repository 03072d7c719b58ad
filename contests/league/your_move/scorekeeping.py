"""The tables whose score a host has handed to this person."""

from collections.abc import Iterator

from django.urls import reverse

from contests.league.your_move.reminder import Need, Reminder
from contests.models import Contest
from roster.models import User


def scorekeeping_reminders(user: User) -> Iterator[Reminder]:
    contests = Contest.objects.in_play().filter(scorekeeper=user, league__archived=False)
    for contest in contests.select_related("league"):
        text, url = f"You keep the score of {contest.name}.", reverse("keypad", args=[contest.pk])
        yield Reminder(contest.league, text, "Open the keypad", url, need=Need.NOW)
