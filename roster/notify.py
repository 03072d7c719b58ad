"""Notifying every server process through Postgres, which waits for the transaction to commit."""

from django.db import connection
from django.db.models import Model

CHANNEL = "gurgitate"
ACCESS, CONTEST = "access", "contest"


def notify(topic: str, pk: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{topic} {pk}"])


def clock_topic(model: type[Model]) -> str:
    return f"due:{model._meta.label_lower}"


def wake_clock(model: type[Model]) -> None:
    """Tell the one clock that watches this model's rows that a due time has changed."""
    notify(clock_topic(model), 0)
