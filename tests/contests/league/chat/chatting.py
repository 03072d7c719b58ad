"""Short ways to connect a chat, to read what it would be told, and to run its clock."""

import threading
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from contests.league.chat import actions, sending
from contests.league.chat.models import Chat, Message, Service, State
from contests.league.chat.news import compose
from contests.league.chat.post import StaleError
from contests.seasons.stables import draft, managers
from contests.seasons.stables.models import Draft
from tests import cast
from tests.contests.league.chat.stand_in import forbidden_address

SITE = "https://eat.example"
MAX_ID = "80351110224678912"


def connect(league, address=None, service="discord"):
    """Without the test message that connecting sends."""
    host = league.memberships.filter(role="host").first().user
    actions.connect(league, address or forbidden_address(), Service(service), SITE, host)
    Message.objects.filter(chat=league.pk).delete()
    return Chat.objects.get(league=league)


def told():
    """The kind and words of each waiting message that is still true. They then count as sent."""
    posts = []
    for message in Message.objects.waiting().order_by("pk"):
        with suppress(StaleError):
            posts.append((message.kind, compose(message)))
            Message.objects.filter(pk=message.pk).update(state=State.SENT)
    Message.objects.drop("Stale.")
    return posts


def kinds_told():
    return [kind for kind, _ in told()]


def stabled_season(league, *users, drafted=True, **options):
    rules = Draft(eaters_each=2, starts_each=3, trade_deadline=3)
    season = cast.season(league, ["Hot Dogs"] * 2, None, draft=rules, field_size=4, **options)
    for user in users:
        if not season.stables.filter(manager__user=user).exists():
            managers.name_stable(season, f"Team {user}", user)
    if drafted:
        draft.finish(season)
    return season


def wait_for_senders():
    for thread in threading.enumerate():
        if thread.name == sending.THREAD_NAME:
            thread.join()


def tick():
    sending.tick()
    wait_for_senders()


def skip_waits():
    past = timezone.now() - timedelta(seconds=1)
    Message.objects.update(due_at=past)
    Chat.objects.update(quiet_until=past)


def send_all():
    while Message.objects.sendable().exists():
        skip_waits()
        tick()
