"""Sending a request and taking back what it did."""

from contextlib import contextmanager

from django.db import connection

from tests.access.world import undone

WRITES = ("INSERT", "UPDATE", "DELETE")


@contextmanager
def writes():
    """A list that gathers each statement that would change a row."""
    found = []

    def note(execute, sql, *rest):
        if sql.lstrip().startswith(WRITES):
            found.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield found


def attempt(client, method, path, form=None, headers=None):
    """The answer, and whether anything was written on the way to it."""
    with undone(client), writes() as written:
        response = getattr(client, method)(path, form, headers=headers)
        response.getvalue()
    return response, bool(written)
