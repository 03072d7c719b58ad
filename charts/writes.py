"""One write at a time to a box, and so to its league.

Every write holds its box's row before any other row of the league. Writes therefore cannot
deadlock, and each sees all that the one before it did.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection, transaction
from django.db.models import QuerySet
from psycopg.errors import LockNotAvailable

from charts.models import Box
from charts.pieces.faults import RuleError
from charts.queries import compiled

LONGEST_WAIT = "2s"
"""A request that waits holds a thread, which other leagues need too."""


class BusyError(RuleError):
    """Another write went on for too long. The same request may well work in a moment."""


@contextmanager
def box_write(**which: object) -> Iterator[Box]:
    """A transaction that holds the box that one lookup finds. Yields the box as it now is."""
    try:
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SELECT set_config('lock_timeout', %s, true)", [LONGEST_WAIT])
            [(lookup, value)] = which.items()
            if not (boxes := _held(value, lookup=lookup)):
                raise RuleError("Someone has just deleted this, so nothing was changed.")
            yield boxes[0]
    except OperationalError as error:
        if isinstance(error.__cause__, LockNotAvailable):
            message = "The league is busy with another change, so this one was not made. Try again."
            raise BusyError(message) from None
        raise


@compiled
def _held(value: object, *, lookup: str) -> QuerySet[Box]:
    return Box.objects.select_for_update(no_key=True, of=["self"]).filter(**{lookup: value})[:1]
