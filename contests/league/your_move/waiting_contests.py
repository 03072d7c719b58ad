"""Contests in play that wait for a host, or for the member who keeps their score."""

from collections.abc import Collection, Iterator

from django.db.models import Q, QuerySet
from django.urls import reverse

from charts.queries import compiled
from contests.league.your_move.reminder import Need, Reminder
from contests.models import Contest, Stage
from roster.models import Role, User


def contest_reminders(user: User) -> Iterator[Reminder]:
    hosted = [pk for pk, role in user.roles.items() if role == Role.HOST]
    for contest in _waiting(user.pk, hosted):
        text, action, page = f"{contest.name} is waiting for a card.", "Carry on", "contest"
        if contest.is_on_paper:
            text = f"{contest.name} is waiting for its result from paper."
            action, page = "Type it in", "type-result"
        elif contest.scorekeeper_id:
            text = f"You keep the score of {contest.name}."
            action, page = "Open the keypad", "keypad"
        yield Reminder(
            contest.league, text, action, reverse(page, args=[contest.pk]), need=Need.NOW
        )


@compiled
def _waiting(user: int, hosted: Collection[int]) -> QuerySet[Contest]:
    paused = Q(stage=Stage.RUNNING, pace="", scorekeeper=None)
    on_paper = Q(stage=Stage.LOCKED, on_paper_at__isnull=False)
    waiting = Contest.objects.in_play().filter(
        Q(paused | on_paper, league__in=hosted) | Q(scorekeeper=user, on_paper_at=None),
        league__archived=False,
    )
    return waiting.select_related("league").order_by("pk")
