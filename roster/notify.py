"""Notifying every server process through Postgres, which waits for the transaction to commit."""

from django.db import connection

CHANNEL = "gurgitate"
ACCESS, CONTEST, CLOCK = "access", "contest", "clock"


def notify(topic: str, pk: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{topic} {pk}"])
